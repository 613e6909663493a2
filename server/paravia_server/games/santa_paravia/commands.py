"""The orders of Santa Paravia."""

import re
from collections.abc import Callable
from functools import partial

from paravia_protocol.prompts import choice_question
from paravia_rules import Most, Order
from paravia_rules.santa_paravia import orders as o
from paravia_rules.santa_paravia.italy import Work
from paravia_server.games.santa_paravia.manual import TOPICS
from paravia_server.games.santa_paravia.names import JUSTICE
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, offering
from paravia_server.shell.game_commands import GameCommands
from paravia_server.shell.parsing.words import (
    DoubtError,
    MissingError,
    UnreadableError,
    first_word,
    is_most,
    nothing_more,
    pick,
    whole_number,
    with_amount,
)

LIKELY_PERCENT = 1000  # a larger number with no % is more likely steres
PERCENT = re.compile(r"(?<=\S) ?(%|percent)$")
WORKS = {name: what for what in Work for name in (what.value, what.value.rstrip("s") + "s")}
TEMPERS = {word.split()[-1]: step for step, word in JUSTICE.items()} | {JUSTICE[1]: 1}


def _thing_and_amount(text: str) -> tuple[str, str]:
    """Either way round: `grain 500`, `500 grain`, `500 steres of grain`."""
    thing, amount = first_word(text)
    if thing and (is_most(thing) or not thing[0].isalpha()):
        amount, _, thing = text.replace(" of ", " ").rpartition(" ")
        if is_most(thing) or not thing[0].isalpha():
            return "", text
    return thing, amount


def _trade(goods: dict[str, type[o.Trade]], text: str) -> Order:
    good, amount = _thing_and_amount(text)
    if not good:
        raise MissingError(choice_question("Grain or land?", *goods))
    if good in WORKS:
        raise UnreadableError(
            "not_on_the_market", f'That is for the public works, with "build {good}".'
        )
    return with_amount(pick(good, goods, "on the market"), amount)


def _feed(text: str) -> Order:
    if text.endswith(("stere", "steres")):
        return o.Provide(whole_number(text))
    order = with_amount(o.Feed, PERCENT.sub("", text))
    if isinstance(order, o.Feed) and order.amount > LIKELY_PERCENT and not PERCENT.search(text):
        raise DoubtError(text, f"{order.amount:,} steres")
    return order


def _release(text: str) -> Order:
    return _feed(text) if PERCENT.search(text) else with_amount(o.Release, text)


def _rate(kind: type[o.SetRate], text: str) -> Order:
    return with_amount(kind, PERCENT.sub("", text.removeprefix("tax").strip()))


def _justice(text: str) -> Order:
    if text[:1].isalpha() and not is_most(text):
        return o.SetJustice(pick(text, TEMPERS, "a kind of justice"))
    return with_amount(o.SetJustice, text)


def _build(text: str) -> Order:
    thing, amount = _thing_and_amount(text.removeprefix("a "))
    if not thing:
        raise MissingError(
            choice_question("Build what: market, mill, palace, cathedral or soldiers?", *Work)
        )
    what = pick(thing, WORKS, "something to build")
    if is_most(amount):
        return Most(o.Build(what))
    return o.Build(what, amount=whole_number(amount) if amount else 1)


def _done(text: str) -> Order:
    nothing_more(text)
    return o.Done()


def _order(
    word: str, usage: str, summary: str, read: Callable[[str], Order], *offers: str
) -> Command:
    phase = summary.partition(":")[0]
    return Command(
        word,
        usage,
        summary,
        Place.TURN,
        order=read,
        aliases=("wealth",) if word == "income" else (),
        details=TOPICS.get(phase, ()),
        completions=offering(*offers),
    )


_buy = partial(_trade, {"grain": o.BuyGrain, "land": o.BuyLand})
_sell = partial(_trade, {"grain": o.SellGrain, "land": o.SellLand})

COMMANDS = GameCommands(
    (
        _order("buy", "grain|land N", "market: buy, on credit if need be", _buy, "grain", "land"),
        _order("sell", "grain|land N", "market: sell", _sell, "grain", "land"),
        _order("feed", "P%", "market: give P% of the demand, buying what is lacking", _feed),
        _order("release", "N", "market: give N steres from the store", _release),
        _order("customs", "N", "taxes: 0 to 100%", partial(_rate, o.SetCustoms)),
        _order("sales", "N", "taxes: 0 to 50%", partial(_rate, o.SetSalesTax)),
        _order("income", "N", "taxes: 0 to 25%", partial(_rate, o.SetIncomeTax)),
        _order("justice", "N", "taxes: 1, very fair, to 4, outrageous", _justice, *TEMPERS),
        _order("build", "WHAT [N]", "works: N of them, or none", _build, *Work),
        _order("done", "", "collect the taxes, or end the year", _done),
    ),
    counted={f"build {what}": o.Build(what) for what in Work},
)
