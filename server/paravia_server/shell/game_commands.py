"""This module defines what a game adds to the shell, and holds each game's additions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from paravia_protocol.blocks import Choice
from paravia_protocol.controls import Part
from paravia_rules import Order, Refusal
from paravia_server.hall.records.status import Status
from paravia_server.hall.views import TableView
from paravia_server.shell.command import Command
from paravia_server.shell.parsing.grammar import Grammar
from paravia_server.shell.parsing.words import MissingError


@dataclass(frozen=True)
class GameCommands:
    orders: tuple[Command, ...]  # the promised words of its orders, for help and completion
    grammar: Grammar
    # These open one of its tables. The hall's menu lists them with their labels.
    openers: Mapping[Command, str] = field(default_factory=dict)
    # These choices mean a count of one when typed, but ask how many when picked by number.
    counted: Mapping[str, Order] = field(default_factory=dict)
    # This gives the question to ask after an order is refused, or its warning is heeded.
    ask_again: Callable[[Order, Refusal | None], MissingError | None] = lambda *_: None
    help_words: Mapping[str, str] = field(default_factory=dict)  # other words for each topic
    offers: tuple[Choice, ...] = ()  # for the end of the hall's menu, whose numbers must not move
    starts: tuple[Part, ...] = ()  # the same offers and openers, for the hall's panel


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


def openers() -> dict[Command, str]:
    return {
        c: label
        for game_commands in GAME_COMMANDS.values()
        for c, label in game_commands.openers.items()
    }
