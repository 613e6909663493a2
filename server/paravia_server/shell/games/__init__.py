"""Each game's orders as they are typed, by the game's name."""

from paravia_server.shell.command import Command, Dialect
from paravia_server.shell.games import hamurabi, santa_paravia

DIALECTS: dict[str, Dialect] = {
    "santa-paravia": santa_paravia.DIALECT,
    "hamurabi": hamurabi.DIALECT,
}


def every_order() -> list[Command]:
    return [command for dialect in DIALECTS.values() for command in dialect.commands]
