"""The answers of Hamurabi. A number needs no command word."""

from functools import partial

from paravia_rules import Order
from paravia_rules.hamurabi.orders import ANSWERS, Answer, Continue, Stop
from paravia_server.games.hamurabi import manual
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, offering
from paravia_server.shell.commands.navigation import play_alone
from paravia_server.shell.game_commands import GameCommands
from paravia_server.shell.parsing.words import is_most, nothing_more, with_amount


def _bare(text: str) -> Order | None:
    numeric = is_most(text) or (text and not text[0].isalpha())
    return with_amount(Answer, text) if numeric else None


def _say(order: Order, text: str) -> Order:
    nothing_more(text)
    return order


def _command(word: str, usage: str, summary: str, read: partial[Order]) -> Command:
    return Command(word, usage, summary, Place.TURN, order=read)


OPENER = Command(
    "hamurabi",
    "[EDITION]",
    "rule Sumer alone",
    Place.INSIDE,
    partial(play_alone, "hamurabi"),
    aliases=("hammurabi",),
    completions=offering(*manual.EDITIONS),
)
COMMANDS = GameCommands(
    (
        *(
            _command(question, "N", "or just the number, when asked", partial(with_amount, kind))
            for question, kind in ANSWERS.items()
        ),
        _command("yes", "", "go on, when the steward asks", partial(_say, Continue())),
        _command("no", "", "end the reign, when the steward asks", partial(_say, Stop())),
    ),
    openers={OPENER: "rule Sumer alone for ten years"},
    bare=_bare,
)
