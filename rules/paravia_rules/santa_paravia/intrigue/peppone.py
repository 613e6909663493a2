"""Baron Peppone's choice of a city to ride on, and the size of his band."""

from collections import Counter
from collections.abc import Mapping
from statistics import median

from paravia_rules.dice import Draws
from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.powers import times
from paravia_rules.santa_paravia.intrigue.state import Council, IntrigueView, Ride

BAND = 2.5  # times the median army
FLORINS_A_RIDER = 15


def band(view: IntrigueView, paid: int = 0) -> int:
    """Return his riders, if he keeps purses that count for so much."""
    armies = [view.cities[seat].realm.soldiers for seat in view.living]
    news = times(HERALDS[view.herald].band) if view.herald else 1
    return round(BAND * news * median(armies)) + paid // FLORINS_A_RIDER


def weighed(view: IntrigueView, seat: int, florins: int) -> int:
    """Return what a ruler's purse counts for, with their palace and fiefs."""
    return florins * (100 + home.powers(view, seat).purses) // 100


def threatened(view: IntrigueView) -> list[int]:
    """Return the seats among which he draws lots if no offer is the best."""
    rested = [seat for seat in view.living if not view.cities[seat].realm.raided]
    worth = {seat: home.points(view.cities[seat]) for seat in rested or view.living}
    return [seat for seat in worth if worth[seat] == max(worth.values())]


def ride(view: IntrigueView, councils: Mapping[int, Council], dice: Draws) -> Ride:
    offers = Counter[int]()
    for seat, council in councils.items():
        if council.against is not None:
            offers[council.against] += weighed(view, seat, council.purse)
    best = [seat for seat in offers if offers[seat] == max(offers.values())]
    candidates = best if len(best) == 1 else threatened(view)
    target = candidates[dice.below(len(candidates))]
    paid = sum(council.purse for council in councils.values() if council.against == target)
    return Ride(target, band(view, offers[target]), paid)
