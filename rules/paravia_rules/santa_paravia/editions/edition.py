"""Everything in which editions of Santa Paravia differ, in the order of a turn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from paravia_rules.dice import Draws
from paravia_rules.santa_paravia.events import Cause
from paravia_rules.santa_paravia.italy import Italy, Realm, Whole, Work, last_to_score, points


class Settlers(NamedTuple):
    serfs: int
    merchants: int


class Levy(NamedTuple):
    customs: int
    sales_tax: int
    income_tax: int


@dataclass(frozen=True, eq=False)
class Edition:
    id: str
    whole: Whole  # rounds a float to a whole number
    roll: Callable[[Draws, int], int]  # a die of n sides, counted from 0 or from 1
    draws_for_peppone: bool

    # Harvest
    grade: Callable[[int], int]  # of the weather
    hands: Callable[[Realm], int]  # the hectares that the serfs can work
    crop: Callable[[int, Draws], float]  # steres a hectare, from the weather
    land_price: Callable[[int, float, Draws], float]  # from the weather and scarcity
    grain_price: Callable[[int, float, Draws], float]

    # Market
    limited_credit: bool  # which also means works for cash only
    grain_cost: Callable[[int], int]  # from thousandths of a florin
    land_cost: Whole
    land_pay: Whole

    # People
    share: Callable[[float, int, Whole, Draws], int]  # of the serfs, up to a percentage
    dead_join_serfs: bool
    gentry_die: int  # nobles and clergy come if this die beats the income tax
    draws_settlers: Callable[[int, int, Whole], bool]  # from the release and the demand
    settlers: Callable[[float, int, Draws], Settlers]  # from the surplus and the serfs
    restless: Callable[[int, int], int]  # the most who flee, from the serfs and the harshness

    # Invasion. An attacker is a seat, or None for Peppone.
    army: Callable[[Realm], int]
    safe_army: Callable[[int], int]  # the fewest soldiers that nobody attacks, from the land
    attackers: Callable[[Italy], tuple[int | None, ...]]
    claim: Callable[[int, int], int]  # from the attacker's soldiers and land
    peppone_soldiers: int | None  # with none he claims by the dice

    # Taxes and works
    levy: Callable[[Realm, float], Levy]  # from the realm and how briskly it trades
    bankrupt_grain: int | None
    market_works: float

    # The end of a turn
    titles: tuple[str, ...]
    deserved_rank: Callable[[int, int, int], int]  # from points, level and justice
    deathbed_promotion: bool
    crown_wins_at_once: bool
    causes: tuple[Cause, ...]
    winner: Callable[[Italy, "Edition"], int | None]

    # Only `intrigue` changes these.
    arrivals: bool = True  # whether newcomers follow the release of grain
    # The amount of a good that is paid for at the season's price. A sale is negative.
    charged: Callable[[Realm, str, int], float] = lambda realm, good, amount: amount
    # What so many more of a work cost beyond their base prices, in percent of one of them.
    surcharge: Callable[[Realm, Work, int], int] = lambda realm, what, amount: 0
    rats: float = 1  # times what they usually eat
    points: Callable[[Realm, Whole], int] = points
    last_to_score: Callable[[Work], int] = last_to_score

    @property
    def crown(self) -> int:
        return len(self.titles)
