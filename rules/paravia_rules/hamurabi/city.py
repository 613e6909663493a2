"""The city of Sumer. Nothing in it is secret, so it is both the state and the view."""

from dataclasses import dataclass
from enum import StrEnum

RATION = 20  # bushels that feed one person for a year
ACRES_A_BUSHEL = 2  # of seed
ACRES_A_PERSON = 10


class Question(StrEnum):
    BUY = "buy"
    SELL = "sell"
    FEED = "feed"
    PLANT = "plant"
    CONTINUE = "continue"


class Ending(StrEnum):
    STOPPED = "stopped"
    STEWARD_QUIT = "steward_quit"
    DESERTED = "deserted"
    IMPEACHED = "impeached"
    RATED_IMPEACHED = "rated_impeached"
    RATED_TYRANT = "rated_tyrant"
    RATED_FAIR = "rated_fair"
    RATED_FANTASTIC = "rated_fantastic"


@dataclass(frozen=True, slots=True)
class YearReport:
    """The steward's report on the year before."""

    starved: int = 0
    arrivals: int = 5
    plague: bool = False
    crop: int = 3  # bushels an acre
    harvest: int = 3000
    rats: float = 200


@dataclass(frozen=True, slots=True)
class City:
    year: int = 1
    people: int = 100
    acres: int = 1000
    bushels: float = 2800  # FOCAL's rats leave fractions
    price: int | None = None
    asks: Question | None = None
    report: YearReport = YearReport()
    fed: int = 0  # people provided for, this year
    patience: int = 1
    total_starved: int = 0
    average_starved: float = 0
    assassins: int | None = None
    ending: Ending | None = None
