"""What is stored of a game night."""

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
    """A member of a night. `rsvp` and `table` apply to the next date only."""

    account: int
    name: str
    rsvp: Rsvp | None = None
    table: int | None = None  # the table that the organiser has moved them to, counted from 1


@dataclass(frozen=True, slots=True)
class Lobby:
    run: int  # the server's run, so that a restart gives everyone time to come back
    seats_at: float


@dataclass(frozen=True, slots=True)
class Sitting:
    """A table that a night has decided on. It is made after that commit, even after a crash."""

    code: str
    accounts: tuple[int, ...] = ()  # none for an adjourned table that reopens
    starts: float | None = None  # the hour of its date, however late it is seated


@dataclass(frozen=True, slots=True)
class Night:
    """A game night. Its dates are days in `terms.zone`, so a clock change cannot move them."""

    code: str
    name: str
    organiser: int
    terms: Terms
    day: str | None  # the day of the next date, or None if there is none
    hour: str
    weekly: bool
    rivals: tuple[Strength, ...] = ()
    members: tuple[Member, ...] = ()
    moved: float | None = None  # the start of the next date, if that one has been moved
    lobby: Lobby | None = None
    sittings: tuple[Sitting, ...] = ()
    tables: tuple[str, ...] = ()  # the latest date's tables, and earlier ones still unfinished
    season: int = 1
    champions: tuple[str, ...] = ()  # by season
    skipped: tuple[str, ...] = ()  # later weekly dates that are called off

    @property
    def starts(self) -> float | None:
        if self.day is None:
            return None
        return self.moved or zones.moment(date.fromisoformat(self.day), self.hour, self.terms.zone)

    @property
    def next_day(self) -> date | None:
        return None if self.starts is None else zones.local(self.starts, self.terms.zone).date()

    def meets_on(self, day: date | None) -> bool:
        """Say whether this is the next date's day, or that of a later one which still stands."""
        if day is None or self.day is None or self.next_day is None:
            return False
        weekly = self.weekly and (day - date.fromisoformat(self.day)).days % 7 == 0
        later = day > max(self.next_day, date.fromisoformat(self.day))
        return day == self.next_day or (weekly and later and day.isoformat() not in self.skipped)

    def member(self, account: int) -> Member | None:
        return next((member for member in self.members if member.account == account), None)
