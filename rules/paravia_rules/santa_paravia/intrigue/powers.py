"""The ways in which a fief or the herald can change the rules for a city."""

from collections.abc import Iterable
from typing import NamedTuple


class Powers(NamedTuple):
    """Each is a change in percent, unless it says otherwise. Those of several sources add up."""

    market_cost: int = 0
    mill_cost: int = 0
    palace_cost: int = 0
    cathedral_cost: int = 0
    soldiers_cost: int = 0
    land_cost: int = 0  # of a year's net purchases
    grain_pay: int = 0  # for a year's net sales
    customs: int = 0
    sales_tax: int = 0
    harvest: int = 0
    rats: int = 0
    appeal: int = 0
    peace_appeal: int = 0  # in a year that the city opens at peace with any other
    bids: int = 0  # what they count for
    purses: int = 0  # what they count for
    defence: int = 0
    raids: int = 0  # the strength of the city's army in a raid
    florins_lost: int = 0  # in a sack
    land_lost: int = 0  # in a sack
    raiders_glory: int = 0  # for sacking the city
    interest: int = 0  # percent of the treasury, paid to the city at the reckoning
    mill_rent: int = 0  # florins a year for each mill
    land_rent: int = 0  # florins a year for each 1,000 hectares
    market_merchants: int = 0  # who come each year for each market
    toll: int = 0  # florins for each rival who raids or aids
    spies: int = 0  # with any, the ruler learns who paid Peppone


def combined(powers: Iterable[Powers]) -> Powers:
    return Powers(*map(sum, zip(*powers, strict=True)))


def times(percent: int) -> float:
    """Return the factor for a change in percent, which is never below 0."""
    return (100 + percent) / 100 if percent > -100 else 0
