"""The three editions of Hamurabi, and the rules in which they differ."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import floor

from paravia_rules.dice import Draws

BEST_ROLL = 5


def roll(dice: Draws) -> int:
    return dice.below(BEST_ROLL) + 1


@dataclass(frozen=True)
class Edition:
    id: str
    term: int | None  # years until the rating; without one the steward asks whether to go on
    impeachment: float | None  # the share of the people whose starving ends the reign
    price: Callable[[Draws], int]
    acres_kept: int
    has_seed: Callable[[int, float], bool]
    has_hands: Callable[[int, int], bool]
    rats: Callable[[float], float]
    plague: Callable[[float], bool]
    steward_strikes: bool
    empty_store_ends_year: bool


AHL_1978 = Edition(
    id="ahl-1978",
    term=10,
    impeachment=0.45,
    price=lambda dice: 17 + dice.below(10),
    acres_kept=1,
    has_seed=lambda seed, bushels: seed <= bushels,
    has_hands=lambda acres, workable: acres < workable,
    rats=floor,
    plague=lambda r: floor(10 * (2 * r - 0.3)) <= 0,  # 20%, though the listing says 15%
    steward_strikes=False,
    empty_store_ends_year=False,
)

DEC_1975 = replace(AHL_1978, id="dec-1975", has_seed=lambda seed, bushels: seed < bushels)

FOCAL_1969 = Edition(
    id="focal-1969",
    term=None,
    impeachment=None,
    price=lambda dice: 17 + roll(dice),
    acres_kept=0,
    has_seed=lambda seed, bushels: seed < bushels + 1,
    has_hands=lambda acres, workable: acres <= workable,
    rats=lambda eaten: eaten,
    plague=lambda r: floor(10 * r) == 0,
    steward_strikes=True,
    empty_store_ends_year=True,
)

EDITIONS = (AHL_1978, DEC_1975, FOCAL_1969)
