"""This module words what orders at home would cost or bring, before they are given."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Facts, Role, prose
from paravia_rules import Order, Refusal
from paravia_rules.santa_paravia import cautions, intents
from paravia_rules.santa_paravia.governing import preview
from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Collect, EndTurn, Release, Trade
from paravia_server.games.santa_paravia import briefing, refusals
from paravia_server.games.santa_paravia.figures import Figures
from paravia_server.games.santa_paravia.names import Names
from paravia_server.screens.words import number, some

# This words what a ledger's rates, and a release if one is given, would do about settlers.
Settlers = Callable[[Ledger, int | None], str]


def of(names: Names, before: Ledger, orders: Sequence[Order], settlers: Settlers) -> list[Block]:
    """Preview orders as far as the end of the present phase."""
    ledger, last = before, None
    warnings: list[Block] = []
    for order in orders:
        plain = intents.resolve(ledger, order)
        if isinstance(plain, Refusal):
            return _refused(ledger, order, plain)
        if caution := cautions.caution(ledger, order):
            warnings = [prose(briefing.warning(names, caution), role=Role.BAD, code="caution")]
        for last in plain:
            if (ledger.phase, last) in ((Phase.TAXES, Collect()), (Phase.WORKS, EndTurn())):
                continue  # the ledger knows what it brings
            after = preview(ledger, last)
            if isinstance(after, Refusal):
                return _refused(ledger, last, after)
            ledger = after
            if isinstance(last, Release):
                break
        if isinstance(last, Release | Collect | EndTurn):
            break
    if before.phase is Phase.TAXES:
        return [*_taxes(names, ledger, settlers), *warnings]
    return [prose(_outcome(before, ledger, last, settlers), code="preview"), *warnings]


def _refused(ledger: Ledger, order: Order, refusal: Refusal) -> list[Block]:
    return [prose(refusals.explain(ledger, order, refusal), role=Role.BAD, code=refusal.reason)]


def _taxes(names: Names, ledger: Ledger, settlers: Settlers) -> list[Block]:
    show = Figures(ledger, names.seats[ledger.seat].lady)
    rates = Facts(tuple(replace(rate, note=f"{rate.note} florins") for rate in show.rates()))
    crown = some(ledger.points_for(ledger.rules.crown), "point")
    revenue, treasury = some(sum(ledger.revenue), "florin"), number(ledger.treasury_after_taxes)
    text = f"Brings {revenue}, making {treasury}. {settlers(ledger, None)}"
    return [rates, prose(f"{text} The crown needs {crown}.", code="preview")]


def _outcome(before: Ledger, after: Ledger, last: Order | None, settlers: Settlers) -> str:
    realm, spent = after.realm, before.realm.treasury - after.realm.treasury
    price = f"{'Costs' if spent >= 0 else 'Brings'} {some(abs(spent), 'florin')}"
    if isinstance(last, Release):
        bought = realm.grain + last.amount - before.realm.grain
        verb = "buying" if bought > 0 else "selling"
        trade = f", {verb} {number(abs(bought))} for {some(abs(spent), 'florin')}" if bought else ""
        kept = f"{number(realm.grain)} stay, and the fields take {number(after.seed)} of seed."
        fed = f"Gives {some(last.amount, 'stere')}{trade}. {kept}"
        return f"{fed} {settlers(after, last.amount)}".strip()
    if isinstance(last, Trade):
        stock = some(getattr(realm, last.good), briefing.UNITS[last.good])
        left = f"{price}. You would have {stock} and {some(realm.treasury, 'florin')}."
        changes = last.good == "land" and after.points != before.points
        return f"{left} Points go from {before.points} to {after.points}." if changes else left
    points = some(after.points, "point")
    return f"{price}. You would have {some(realm.treasury, 'florin')} and at least {points}."
