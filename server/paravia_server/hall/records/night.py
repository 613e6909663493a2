"""What is kept of a game night. Field names are the stored keys."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from paravia_rules import Strength
from paravia_server.hall.records.terms import Terms
from paravia_server.hall.timing import zones


class Rsvp(StrEnum):
    YES = "yes"
    NO = "no"
    WATCH = "watch"


@dataclass(frozen=True, slots=True)
class Member:
    """The answer and the table are for the next date only."""

    account: int
    name: str
    rsvp: Rsvp | None = None
    table: int | None = None  # from 1, where the organiser has moved them


@dataclass(frozen=True, slots=True)
class Lobby:
    run: int  # of the server, so that a restart gives everyone time to come back
    seats_at: float


@dataclass(frozen=True, slots=True)
class Sitting:
    """A table that is decided on. It is made afterwards, and after a crash it still is."""

    code: str
    accounts: tuple[int, ...] = ()  # none for an adjourned table that reopens
    starts: float | None = None  # the hour of its date, however late it is seated


@dataclass(frozen=True, slots=True)
class Night:
    """Its dates are days on the calendar of `terms.zone`, so a clock change cannot move them."""

    code: str
    name: str
    organiser: int
    terms: Terms
    day: str | None  # of the next date; None when there is no more
    hour: str
    weekly: bool
    rivals: tuple[Strength, ...] = ()
    members: tuple[Member, ...] = ()
    moved: float | None = None  # the next date alone
    lobby: Lobby | None = None
    sittings: tuple[Sitting, ...] = ()
    tables: tuple[str, ...] = ()  # of the latest date, and earlier ones still unfinished
    season: int = 1
    champions: tuple[str, ...] = ()  # by season

    @property
    def starts(self) -> float | None:
        if self.day is None:
            return None
        return self.moved or zones.moment(date.fromisoformat(self.day), self.hour, self.terms.zone)

    def member(self, account: int) -> Member | None:
        return next((member for member in self.members if member.account == account), None)
