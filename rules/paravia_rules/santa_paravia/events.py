"""Santa Paravia's events."""

from dataclasses import dataclass
from enum import StrEnum

from paravia_rules.game import Event
from paravia_rules.santa_paravia.italy import Work


class Cause(StrEnum):
    OLD_AGE = "old_age"
    PNEUMONIA = "pneumonia"
    TYPHOID = "typhoid"
    SMALLPOX = "smallpox"
    ROBBERS = "robbers"
    FOOD_POISONING = "food_poisoning"


@dataclass(frozen=True)
class RealmEvent(Event):
    seat: int


@dataclass(frozen=True)
class Harvested(RealmEvent):
    """A turn begins. The grade runs from 0, drought, to 4, excellent."""

    tag = "harvested"
    year: int
    grade: int
    rats: int
    harvest: int


@dataclass(frozen=True)
class Traded(RealmEvent):
    """Grain or land was bought or sold. `amount` is negative for a sale."""

    tag = "traded"
    good: str
    amount: int
    florins: int


@dataclass(frozen=True)
class Released(RealmEvent):
    tag = "released"
    release: int
    demand: int
    born: int
    died: int
    settlers: int
    fled: int
    merchants: int
    nobles: int
    clergy: int


@dataclass(frozen=True)
class Earned(RealmEvent):
    tag = "earned"
    markets: int
    mills: int
    soldiers_pay: int


@dataclass(frozen=True)
class Invaded(RealmEvent):
    """A realm was attacked by a seat, or by Baron Peppone if `attacker` is None.

    In the ports `land` can be negative.
    """

    tag = "invaded"
    attacker: int | None
    land: int
    soldiers: int


@dataclass(frozen=True)
class RateSet(RealmEvent):
    tag = "rate_set"
    rate: str
    value: int


@dataclass(frozen=True)
class Collected(RealmEvent):
    tag = "collected"
    revenue: int
    interest: int


@dataclass(frozen=True)
class Bankrupted(RealmEvent):
    tag = "bankrupted"


@dataclass(frozen=True)
class Built(RealmEvent):
    """Works were built. `joined` counts the merchants, nobles, clergy or soldiers they brought."""

    tag = "built"
    what: Work
    amount: int
    florins: int
    joined: int


@dataclass(frozen=True)
class YearEnded(RealmEvent):
    tag = "year_ended"
    year: int
    points: int


@dataclass(frozen=True)
class Promoted(RealmEvent):
    tag = "promoted"
    rank: int


@dataclass(frozen=True)
class Died(RealmEvent):
    tag = "died"
    year: int
    cause: Cause


@dataclass(frozen=True)
class Ended(Event):
    tag = "ended"
    winner: int | None
    crowned: bool


EVENTS = (
    *(Harvested, Traded, Released, Earned, Invaded, RateSet, Collected, Bankrupted),
    *(Built, YearEnded, Promoted, Died, Ended),
)
