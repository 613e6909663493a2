"""A city's likely share of the settlers, and the reasons for the adviser's orders at home."""

from collections.abc import Sequence
from typing import Any

from paravia_rules import Order
from paravia_rules.santa_paravia import taxes
from paravia_rules.santa_paravia.intrigue import home, peppone
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, OwnYear
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.orders import (
    Build,
    BuyGrain,
    BuyLand,
    Collect,
    Release,
    SellGrain,
    SellLand,
    SetRate,
)
from paravia_server.games.santa_paravia.briefing import worth_of
from paravia_server.games.santa_paravia.intrigue.odds import percent
from paravia_server.games.santa_paravia.intrigue.roads import uses
from paravia_server.games.santa_paravia.names import WORK_NAMES
from paravia_server.screens.words import number, some

USUAL_FEEDING = 1.3  # of the demand, which a rival is supposed to give until it is known
SAMPLE_FEEDINGS = (1.0, USUAL_FEEDING, 1.6)


def settlers_share(view: IntrigueView, own: OwnYear, fed: float | None = None) -> str:
    """Return a ruler's share of the settlers, if the rivals keep last year's rates and feeding."""
    return _share(view, own, home.fed(view, own) if fed is None else fed, _rivals(view, own))


def _rivals(view: IntrigueView, own: OwnYear) -> float:
    last = {city.seat: city.fed / 100 for city in view.reckoning.cities} if view.reckoning else {}
    return sum(
        home.appeal_of(view, seat, view.cities[seat].realm, last.get(seat, USUAL_FEEDING))
        for seat in view.living
        if seat != own.seat
    )


def _share(view: IntrigueView, own: OwnYear, fed: float, rivals: float) -> str:
    appeal = home.appeal_of(view, own.seat, own.realm, fed)
    return percent(appeal / (appeal + rivals) if appeal else 0)


def in_words(view: IntrigueView, own: OwnYear) -> str:
    if view.phases[own.seat] is not Phase.MARKET:
        return f"That appeal should draw {settlers_share(view, own)} of this year's settlers."
    rivals = _rivals(view, own)
    shares = [f"{_share(view, own, fed, rivals)} at {percent(fed)}" for fed in SAMPLE_FEEDINGS]
    helped = " Your peace adds to it." * home.has_peace(view, own.seat)
    return f"Your likely share of the settlers, by feeding: {', '.join(shares)}.{helped}"


def reasons(view: IntrigueView, advice: Sequence[Order]) -> list[str]:
    """Say what speaks for the adviser's orders at the market, the taxes or the works."""
    own, said = view.own, []
    assert own
    ledger = home.ledger(view, own.seat)
    for order in advice:
        match order:
            case BuyGrain():
                said.append("The store is short of this release and the seed.")
            case SellGrain():
                said.append("Spare grain would only feed the rats.")
            case SellLand():
                said.append("The florins are of more use now than the land and its points.")
            case BuyLand():
                said.append("Land earns points, and feeds the city.")
            case Release(steres):
                fed = steres / view.cities[own.seat].season.demand
                share = settlers_share(view, own, fed)
                said.append(f"Feeding {percent(fed)} should draw {share} of the settlers.")
            case SetRate(amount):
                change: dict[str, Any] = {order.rate: amount}
                own = own._replace(realm=own.realm._replace(**change))
            case Collect():
                florins = some(sum(taxes.revenue(ledger.rules, own.realm)), "florin")
                share = settlers_share(view, own)
                said.append(f"Those rates bring {florins}, and {share} of the settlers.")
            case Build(Work.SOLDIERS):
                band = number(peppone.band(view))
                said.append(f"Soldiers fight from next year, and Peppone has {band}.")
            case Build(what):
                use = uses(home.powers(view, own.seat))[what]
                said.append(f"{WORK_NAMES[what]}: {worth_of(ledger, what)}, and each {use}.")
    idle = f"The adviser would keep your {some(own.realm.treasury, 'florin')} for later."
    return [*dict.fromkeys(said)] or [
        idle if own.realm.treasury > 0 else "Builders give no credit."
    ]
