"""The one stream of settlers, which the cities share by their appeal."""

from collections.abc import Sequence
from math import sqrt

from paravia_rules.dice import Draws
from paravia_rules.santa_paravia.intrigue.state import Arrivals
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Realm

LEAST_FED = 0.95  # of the demand, at which a city has no appeal
TOLERANCE = 130  # the burden of taxes and justice at which a city has no appeal


def appeal(realm: Realm, fed: float) -> float:
    """Return the appeal of a city with these rates, which got this part of its demand."""
    burden = realm.customs + realm.sales_tax + 2 * realm.income_tax + 8 * realm.justice
    return sqrt(max(0, fed - LEAST_FED)) * max(0, TOLERANCE - burden) ** 2


def stream(year: int, rulers: int) -> tuple[float, ...]:
    """Return how many serfs, merchants, nobles and clergy come in a year."""
    return tuple(rulers * each for each in (110 + 8 * (year - FIRST_YEAR), 32, 1.4, 2.8))


def share_out(year: int, appeals: Sequence[float], dice: Draws) -> list[Arrivals]:
    """Return each city's arrivals. A fraction of a person is the chance of one more."""
    coming, total = stream(year, len(appeals)), sum(appeals) or 1
    return [Arrivals(*(int(n * own / total + dice.draw()) for n in coming)) for own in appeals]


def settle(realm: Realm, arrivals: Arrivals) -> Realm:
    return realm._replace(
        serfs=realm.serfs + arrivals.serfs,
        merchants=realm.merchants + arrivals.merchants,
        nobles=realm.nobles + arrivals.nobles,
        clergy=realm.clergy + arrivals.clergy,
    )
