"""This package builds the command table. A game's own orders are in `paravia_server.games`."""

from paravia_server.shell.command import every_order, openers
from paravia_server.shell.commands import (
    account,
    alerts,
    club,
    daily,
    devices,
    gallery,
    game,
    holiday,
    keyboard,
    learn,
    names,
    navigation,
    nights,
    offers,
    owner,
    plans,
    reminders,
    replay,
    talk,
)
from paravia_server.shell.commands.help import help_command

# If two commands share a word and neither belongs to the player's place, the earlier is meant.
_ALL_BUT_HELP = (
    *navigation.COMMANDS,
    *learn.COMMANDS,
    *daily.COMMANDS,
    *offers.COMMANDS,
    *game.COMMANDS,
    *plans.COMMANDS,
    *reminders.COMMANDS,
    *keyboard.COMMANDS,
    *owner.COMMANDS,
    *nights.COMMANDS,
    *gallery.COMMANDS,
    *club.COMMANDS,
    *replay.COMMANDS,
    *talk.COMMANDS,
    *alerts.COMMANDS,
    *holiday.COMMANDS,
    *account.COMMANDS,
    *names.COMMANDS,
    *devices.COMMANDS,
)


COMMANDS = (*_ALL_BUT_HELP, help_command(_ALL_BUT_HELP))


def command_words() -> frozenset[str]:
    return frozenset(
        word for command in (*COMMANDS, *openers(), *every_order()) for word in command.words
    )
