"""The `help` command is built from the command table and the manual."""

from collections.abc import Sequence

from paravia_protocol.blocks import Block, Glossary, Heading, prose
from paravia_protocol.text import quoted
from paravia_server.screens import manual
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import PRESENTERS, main_game
from paravia_server.screens.words import series
from paravia_server.shell.command import Command
from paravia_server.shell.game_commands import every_order
from paravia_server.shell.interpreter import known
from paravia_server.shell.parsing.words import UnreadableError, first_word, fold, starting_with
from paravia_server.shell.rooms.game import GameRoom
from paravia_server.shell.session import Session

RULES = ("rules", "instructions")


def help_command(general: Sequence[Command]) -> Command:
    async def act(session: Session, text: str) -> None:
        topic = first_word(fold(text))[0]
        commands = known(session, (*general, itself))
        session.show(*(_about(session, topic, commands) if topic else _overview(session, commands)))

    itself = Command(
        "help",
        "[TOPIC]",
        "this list, or a page of the manual",
        Place.ANYWHERE,
        act,
        aliases=("?",),
        completions=lambda _: ("rules", "commands", *manual.topics()),
    )
    return itself


def _overview(session: Session, commands: Sequence[Command]) -> list[Block]:
    place = session.room.place
    here = [command for command in commands if place in command.home and not command.owners]
    local = [c for c in here if Place.INSIDE not in c.home or place is Place.ENTRANCE]
    others = [command.word for command in here if command not in local]
    return [
        Heading("What you can type here"),
        _glossary(local),
        *([prose(f"Anywhere: {', '.join(others)}.")] if others else []),
        prose('"help rules" teaches the game. There is help on any command, and on these:'),
        prose(f"{series(['commands', 'owner', *manual.topics()])}."),
    ]


def _about(session: Session, topic: str, commands: Sequence[Command]) -> list[Block]:
    pages = dict(manual.topics())
    room = session.room
    game = room.record.terms.game if isinstance(room, GameRoom) else main_game()
    pages |= dict.fromkeys(RULES, PRESENTERS[game].instructions())
    for presenter in PRESENTERS.values():  # a game's title leads to its instructions too
        pages.setdefault(first_word(fold(presenter.title))[0], presenter.instructions())
    pages["commands"] = [_glossary(commands)]
    pages["owner"] = [_glossary([command for command in commands if command.owners])]
    at_home = [command for command in commands if room.place in command.home]
    for command in (*at_home, *commands, *every_order()):  # a word may mean two things
        for word in command.words:
            details = [prose(d) if isinstance(d, str) else d for d in command.details]
            pages.setdefault(word, [_glossary([command]), *details])
    found = starting_with(topic, pages)
    if len(found) != 1:
        hint = f"Did you mean {series(found, 'or')}?" if found else 'Type "help" for the topics.'
        raise UnreadableError("no_help", f"There is no help on {quoted(topic)}. {hint}")
    return [Heading(f"Help: {found[0]}"), *pages[found[0]]]


def _glossary(commands: Sequence[Command]) -> Glossary:
    return Glossary(tuple((command.synopsis, command.summary) for command in commands))
