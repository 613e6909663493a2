"""The table of commands that drives parsing, help and completion, and what each game adds to it."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field

from paravia_protocol.blocks import Block
from paravia_protocol.controls import Part
from paravia_rules import Order, Refusal
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.records.game import Scenario, Status
from paravia_server.screens.places import Place
from paravia_server.shell.parsing.grammar import Grammar
from paravia_server.shell.parsing.words import MissingError
from paravia_server.shell.sessions.session import Session

Action = Callable[[Session, str], Awaitable[None]]


class Phrases:
    """These give, for a command in some places, the other ways to say it, with commas between."""

    def __init__(self, said: Mapping[tuple[str, Place], str]) -> None:
        self.said = said
        self._meanings: dict[str, list[tuple[str, Place]]] = {}
        for meaning, phrases in said.items():
            for phrase in phrases.split(", "):
                self._meanings.setdefault(phrase, []).append(meaning)

    def meaning(self, phrase: str, place: Place) -> str | None:
        for command, home in self._meanings.get(phrase, ()):
            if place in home:
                return command
        return None


@dataclass(frozen=True, eq=False)
class Command:
    """A command's whole word is understood anywhere, and a prefix only in its `home` places."""

    word: str
    usage: str  # empty if it takes no more words
    summary: str
    home: Place
    act: Action | None = None  # none for an order in a game, which its grammar reads
    aliases: tuple[str, ...] = ()
    details: tuple[str | Block, ...] = ()  # for `help WORD`
    whole: bool = False  # must be typed in full, never as a prefix
    owners: bool = False  # listed apart, under `help owner`
    whole_line: bool = False  # takes `;` as text
    whole_line_if: Callable[[str], bool] = lambda _: False  # does so after such words alone
    completions: Callable[[Session], Iterable[str]] = lambda _: ()
    # If a game's grammar has the same word, this says whether the rest of the text is not for it.
    claims: Callable[[Session, str], bool] | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return self.word, *self.aliases

    def takes_whole_line(self, rest: str) -> bool:
        return self.whole_line or self.whole_line_if(rest)

    @property
    def synopsis(self) -> str:
        return f"{self.word} {self.usage}".strip()


def offering(*words: str) -> Callable[[Session], Iterable[str]]:
    return lambda _: words


@dataclass(frozen=True)
class GameCommands:
    orders: tuple[Command, ...]  # the promised words of its orders, for help and completion
    grammar: Grammar
    openers: tuple[Command, ...] = ()  # the commands that open one of its tables
    # These choices mean a count of one when typed, but ask how many when picked by number.
    counted: Mapping[str, Order] = field(default_factory=dict)
    # This gives the question to ask after an order is refused, or its warning is heeded.
    ask_again: Callable[[Order, Refusal | None], MissingError | None] = lambda *_: None
    help_words: Mapping[str, str] = field(default_factory=dict)  # other words for each topic
    phrases: Phrases = field(default_factory=lambda: Phrases({}))
    starts: tuple[Part, ...] = ()  # its part of the hall's menu
    reopening: str = ""  # the command that takes a player back into a turn which they have ended
    lesson: Scenario | None = None  # what `learn` plays, if this is the main game


# `paravia_server.games` fills this by game name, so that the shell names no game.
GAME_COMMANDS: dict[str, GameCommands] = {}
# An edition may have commands of its own, whose grammar knows the rulers' names by seat.
EDITION_COMMANDS: dict[str, Callable[[tuple[str, ...]], GameCommands]] = {}


def commands_at(table: TableView) -> GameCommands:
    if own := EDITION_COMMANDS.get(table.terms.edition):
        drawn = table.status is not Status.OPEN  # until then nobody's seat is known
        return own(tuple([seat.name for seat in table.seats if drawn]))
    return GAME_COMMANDS[table.terms.game]


def every_order() -> list[Command]:
    every = *GAME_COMMANDS.values(), *(own(()) for own in EDITION_COMMANDS.values())
    return [command for game_commands in every for command in game_commands.orders]


def openers() -> list[Command]:
    return [
        command for game_commands in GAME_COMMANDS.values() for command in game_commands.openers
    ]
