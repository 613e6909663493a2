"""This module defines what a game adds to the shell, and holds each game's additions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from paravia_rules import Order
from paravia_server.shell.command import Command


@dataclass(frozen=True)
class GameCommands:
    orders: tuple[Command, ...]  # understood at its tables
    # These open one of its tables. The hall's menu lists them with their labels.
    openers: Mapping[Command, str] = field(default_factory=dict)
    # This reads an order that needs no command word, such as a bare number.
    bare: Callable[[str], Order | None] = lambda _: None
    # These choices mean a count of one when typed, but ask how many when picked by number.
    counted: Mapping[str, Order] = field(default_factory=dict)


# `paravia_server.games` fills this by game name, so that the shell names no game.
GAME_COMMANDS: dict[str, GameCommands] = {}


def every_order() -> list[Command]:
    return [command for game_commands in GAME_COMMANDS.values() for command in game_commands.orders]


def openers() -> dict[Command, str]:
    return {
        c: label
        for game_commands in GAME_COMMANDS.values()
        for c, label in game_commands.openers.items()
    }
