"""The command table. A game's own orders are in `shell.games`."""

from paravia_server.shell.commands import (
    account,
    credentials,
    gallery,
    game,
    going,
    nights,
    owner,
    plans,
    scores,
    talk,
)
from paravia_server.shell.commands.help import help_command
from paravia_server.shell.games import every_order

_ALL_BUT_HELP = tuple(
    command
    for module in (going, game, plans, owner, nights, gallery, scores, talk, account, credentials)
    for command in module.COMMANDS
)
COMMANDS = (*_ALL_BUT_HELP, help_command(_ALL_BUT_HELP))


def command_words() -> frozenset[str]:
    return frozenset(word for command in (*COMMANDS, *every_order()) for word in command.words)
