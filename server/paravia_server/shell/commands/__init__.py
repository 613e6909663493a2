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
    replay,
    scores,
    talk,
)
from paravia_server.shell.commands.help import help_command
from paravia_server.shell.games import every_order

# Where two share a word and neither is at home, the earlier is meant.
_ALL_BUT_HELP = (
    *going.COMMANDS,
    *game.COMMANDS,
    *plans.COMMANDS,
    *owner.COMMANDS,
    *nights.COMMANDS,
    *gallery.COMMANDS,
    *replay.COMMANDS,
    *scores.COMMANDS,
    *talk.COMMANDS,
    *account.COMMANDS,
    *credentials.COMMANDS,
)
COMMANDS = (*_ALL_BUT_HELP, help_command(_ALL_BUT_HELP))


def command_words() -> frozenset[str]:
    return frozenset(word for command in (*COMMANDS, *every_order()) for word in command.words)
