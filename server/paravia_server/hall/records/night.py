"""What is stored of a game night."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from enum import StrEnum

from paravia_protocol.values import Value
from paravia_rules import Strength
from paravia_server.hall.records.game import Terms
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.repeats import WEEKLY, Repeat

HORIZON = timedelta(days=3 * 366)  # after the next date; no later one is counted out
EVENING = 6 * 3600  # seconds after the hour, in which there are latecomers and rematches
TOO_LATE = 3 * 3600  # seconds after the hour, when a date is given up
LAST_MINUTE = 60


class Rsvp(StrEnum):
    YES = "yes"
    NO = "no"
    WATCH = "watch"
    MAYBE = "maybe"


_ANSWERS = {
    Rsvp.YES: "Coming",
    Rsvp.MAYBE: "Maybe",
    Rsvp.WATCH: "Watching",
    Rsvp.NO: "Not coming",
    None: "No answer",
}


class AskedSeat(Value, frozen=True):
    """A ruler's seat at one of a night's tables."""

    table: str
    ruler: str


class Member(Value, frozen=True):
    """A member of a night. All but the account and name is forgotten when a date ends."""

    account: int
    name: str
    rsvp: Rsvp | None = None
    table: int | None = None  # the table that the organiser has moved them to, counted from 1
    asked_again: bool = False  # the date has changed since they last answered
    asks_for: AskedSeat | None = None  # as a latecomer
    remark: str = ""  # given with the answer, for the organiser


class KeptDate(Value, frozen=True):
    """The move and the answers of a date that was the next one, and may be so again."""

    day: str
    moved: float | None
    members: tuple[Member, ...]


class Lobby(Value, frozen=True):
    run: int  # the server's run, so that a restart gives everyone time to come back
    seats_at: float
    warned: bool = False  # its last minute has begun

    def due(self, run: int, now: float) -> float:
        if run != self.run:
            return now
        return self.seats_at if self.warned else self.seats_at - LAST_MINUTE


class NextRound(Value, frozen=True):
    """A round that the organiser has called. Only those who say yes to it are seated."""

    lobby: Lobby
    by_points: bool  # the leaders share a table; otherwise the tables are mixed
    playing: tuple[int, ...] = ()  # accounts
    sitting_out: tuple[int, ...] = ()

    @property
    def manner(self) -> str:
        return "with the leaders at one table" if self.by_points else "mixed afresh"


class Evening(Value, frozen=True):
    """A date from its first seating until its winner is named."""

    began: float
    season: int
    rounds: tuple[tuple[str, ...], ...]  # the codes of each seating's tables
    idle_since: float | None = None  # while none of those tables is in play
    next_round: NextRound | None = None

    @property
    def tables(self) -> list[str]:
        return [code for seating in self.rounds for code in seating]


class EveningWon(Value, frozen=True):
    began: float
    ended: float
    season: int
    names: tuple[str, ...]  # several, if they share it
    points: float

    @property
    def verdict(self) -> str:
        return f"The evening goes to {with_points(self.names, self.points)}."


class Sitting(Value, frozen=True):
    """A table that a night has decided on. It is made after that commit, even after a crash."""

    code: str
    accounts: tuple[int, ...] = ()  # none for an adjourned table that reopens
    starts: float | None = None  # the hour of its date, however late it is seated
    for_latecomers: bool = False  # it waits for more of them, until its owner starts it


class Night(Value, frozen=True):
    """A game night. Its dates are days in `terms.zone`, so a clock change cannot move them."""

    code: str
    name: str
    organiser: int
    terms: Terms
    day: str | None  # the day of the next date, or None if there is none
    hour: str
    weekly: bool  # it repeats on a weekday, in the weeks that `weeks` gives
    rivals: tuple[Strength, ...] = ()
    members: tuple[Member, ...] = ()
    moved: float | None = None  # the start of the next date, if that one has been moved
    lobby: Lobby | None = None
    sittings: tuple[Sitting, ...] = ()
    tables: tuple[str, ...] = ()  # the latest date's tables, and earlier ones still unfinished
    season: int = 1
    champions: tuple[str, ...] = ()  # by season; the names in a tie are joined by " and "
    skipped: tuple[str, ...] = ()  # the days that are called off, in the order of that
    kept: tuple[KeptDate, ...] = ()
    began: float | None = None  # the start of the latest date that was seated
    barred: tuple[int, ...] = ()  # the accounts that the organiser has removed
    revision: int = 0  # counts the changes that a calendar shows
    missed: str | None = None  # the day of the first date of those that have passed with no game
    reminded: float | None = None  # the start of the latest date whose reminder has fallen due
    weeks: Repeat = WEEKLY
    evening: Evening | None = None
    evenings_won: tuple[EveningWon, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.code})"

    @property
    def repeat(self) -> Repeat | None:
        return self.weeks if self.weekly else None

    @property
    def next_round(self) -> NextRound | None:
        return self.evening.next_round if self.evening else None

    @property
    def starts(self) -> float | None:
        return None if self.day is None else self.start_of(self.day)

    @property
    def next_day(self) -> date | None:
        return None if self.day is None else self.held_on(self.day)

    @property
    def answers(self) -> dict[str, list[str]]:
        """Return the members' names under each answer that is given, such as "Coming"."""
        names = {w: [m.name for m in self.members if m.rsvp is r] for r, w in _ANSWERS.items()}
        return {word: who for word, who in names.items() if who}

    def is_evening(self, now: float) -> bool:
        return self.began is not None and now <= self.began + EVENING

    def usual_start(self, day: str) -> float:
        return zones.moment(date.fromisoformat(day), self.hour, self.terms.zone)

    def start_of(self, day: str) -> float:
        """Return when the date that belongs to this day starts, even if it has been moved."""
        kept = self.kept_date(day)
        moved = self.moved if day == self.day else kept and kept.moved
        return moved or self.usual_start(day)

    def held_on(self, day: str) -> date:
        """Return the day to which a date has been moved, or else its own."""
        return zones.local(self.start_of(day), self.terms.zone).date()

    def kept_date(self, day: str | None) -> KeptDate | None:
        return next((kept for kept in self.kept if kept.day == day), None)

    def days_from(self, day: str) -> Iterator[str]:
        """Yield this day of a date and every later one, even those that are called off."""
        first = date.fromisoformat(day)
        return map(date.isoformat, self.repeat.days_from(first) if self.repeat else [first])

    def day_after(self, day: str) -> str | None:
        """Return the day of the date that follows this day's, or None if there is only one."""
        # A date that was moved as far as the following one stands for both.
        ends = self.start_of(day) + 3600
        later = (d for d in self.days_from(day) if d > day and d not in self.skipped)
        return next((d for d in later if self.usual_start(d) >= ends), None)

    def meets_on(self, day: date | None) -> bool:
        """Say whether this is the next date's day, or that of a later one which still stands."""
        if day is None or self.day is None or self.next_day is None:
            return False
        usual = date.fromisoformat(self.day)
        if self.repeat and max(self.next_day, usual) < day <= usual + HORIZON:
            return day.isoformat() not in self.skipped and self.repeat.falls_on_both(usual, day)
        return day == self.next_day

    def called_off(self, now: float) -> list[str]:
        """Return the days that are called off and could still be held."""
        return [day for day in self.skipped if now < self.start_of(day) + TOO_LATE]

    def champion(self, season: int) -> str:
        """Return who won a closed season, as in "Ada" or "Ada, Bruno and Chiara"."""
        names = self.champions[season - 1]
        return names.replace(" and ", ", ", max(0, names.count(" and ") - 1))

    def member(self, account: int) -> Member | None:
        return next((member for member in self.members if member.account == account), None)


def with_points(names: Sequence[str], points: float) -> str:
    """Return words such as "Ada, on 20 points" or "Ada and Bruno, on 15.5 points each"."""
    *others, last = names
    figure = f"{points:g} point{'s' * (points != 1)}"
    return f"{', '.join(others)} and {last}, on {figure} each" if others else f"{last}, on {figure}"
