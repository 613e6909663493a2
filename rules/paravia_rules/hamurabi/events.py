"""What happens in Sumer, and what a ruler is warned of."""

from dataclasses import dataclass

from paravia_rules.game import Caution, Event
from paravia_rules.hamurabi.city import Ending, Report


@dataclass(frozen=True)
class Reported(Event):
    tag = "reported"
    year: int
    report: Report


@dataclass(frozen=True)
class Traded(Event):
    """Acres are negative for a sale."""

    tag = "traded"
    acres: int
    price: int


@dataclass(frozen=True)
class Fed(Event):
    tag = "fed"
    bushels: int
    people: int


@dataclass(frozen=True)
class Planted(Event):
    tag = "planted"
    acres: int


@dataclass(frozen=True)
class StoreEmptied(Event):
    """FOCAL skips the rest of the year's questions. After a purchase it eats the acres."""

    tag = "store_emptied"
    acres_eaten: int


@dataclass(frozen=True)
class Rebuked(Event):
    """FOCAL's steward has less patience left."""

    tag = "rebuked"
    patience: int


@dataclass(frozen=True)
class Ended(Event):
    tag = "ended"
    ending: Ending


EVENTS = (Reported, Traded, Fed, Planted, StoreEmptied, Rebuked, Ended)


class Insult(Caution):
    """A negative number makes the steward quit."""


@dataclass(frozen=True)
class Famine(Caution):
    starving: int
    impeached: bool


@dataclass(frozen=True)
class Waste(Caution):
    """Food beyond what anyone can eat, out of the seed."""

    bushels: int
