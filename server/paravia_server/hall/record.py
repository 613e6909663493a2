"""What is kept of a table, apart from the game's own state. Field names are the stored keys."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from math import ceil, inf
from typing import Any, NamedTuple

from paravia_rules import Event, Game, Order, Strength, Turn, find

CORRESPONDENCE = 3600  # a clock of so many seconds or more


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    PAUSED = "paused"
    ADJOURNED = "adjourned"
    FINISHED = "finished"
    CLEARED = "cleared"  # never started; the row stays so that its code is not reused
    DAMAGED = "damaged"  # only ever in the store's column, never in a record


UNDER_WAY = (Status.PLAYING, Status.PAUSED, Status.ADJOURNED)


class Author(StrEnum):
    PERSON = "person"
    PLAN = "plan"
    AUTO = "auto"
    REGENT = "regent"
    COMPUTER = "computer"
    PROGRAM = "program"
    TABLE = "table"  # the start, and an end by agreement


@dataclass(frozen=True, slots=True)
class Terms:
    game: str
    edition: str
    seats: int
    level: int = 1
    years: int | None = None
    clock: int | None = None  # seconds a turn; 0 is off, and None leaves it to the company
    until: str | None = None  # a time of day, in `zone`
    zone: str = "UTC"
    private: bool = False
    watchers: bool = True
    programs: bool = False  # whether bots may sit down uninvited

    @property
    def rules(self) -> Game[Any, Any]:
        return find(self.game, self.edition)

    @property
    def by_correspondence(self) -> bool:
        return (self.clock or 0) >= CORRESPONDENCE


class Seat(NamedTuple):
    """A computer ruler has a strength and no account."""

    name: str
    lady: bool
    account: int | None = None
    strength: Strength | None = None
    program: bool = False  # an account that is a bot
    resigned: bool = False
    kicked: bool = False
    substitute: bool = False
    clock: int | None = None  # in place of the table's
    plan: tuple[Order, ...] = ()
    plan_runs: bool = False  # unasked, when the turn comes
    plan_ran: int = 0  # the journal's number when it last did
    plan_from: int = 0  # the first such turn: never the one in which the plan was made
    missed: int = 0  # turns in a row
    turns: int = 0
    own_turns: int = 0  # those not left to `auto` or a regent
    seen: int = 0  # the journal's number when its holder last moved or was last here

    @property
    def held(self) -> bool:
        """By an account that still plays it."""
        return self.account is not None and not (self.resigned or self.kicked)

    @property
    def absent(self) -> bool:
        """So that a regent does not wait for the clock."""
        return self.kicked or self.missed >= 2

    @property
    def standing(self) -> str:
        """A word for who plays this seat, unless it is simply its holder."""
        if self.resigned:
            return "resigned"
        return "regent" if self.absent else "bot" if self.strength or self.program else ""


@dataclass(frozen=True, slots=True)
class Uptime:
    """Which run of the server this is, and how long it was down before it, in all."""

    run: int
    downtime: float


class Timer(NamedTuple):
    """The clock of one turn. It runs to `deadline`, or without one holds `left` seconds."""

    turn: int
    uptime: Uptime
    allowance: float
    left: float
    deadline: float | None = None
    away_since: float | None = None
    deserted_since: float | None = None
    warned: bool = False

    def remaining(self, now: float) -> float:
        return self.left if self.deadline is None else max(0, self.deadline - now)

    def next_second(self, now: float) -> float:
        """When a whole second less will remain."""
        return inf if self.deadline is None else self.deadline - (ceil(self.remaining(now)) - 1)


class Record(NamedTuple):
    code: str
    terms: Terms
    owner: int
    seed: bytes
    updated: float
    status: Status = Status.OPEN
    seats: tuple[Seat, ...] = ()
    draws: int = 0
    number: int = 0  # of the latest entry in the journal
    turn: Turn | None = None
    wake: float | None = None
    timer: Timer | None = None
    planned: int = 0  # the latest turn in which a plan was tried
    turn_began: int = 0  # the journal's number then
    touched: int = 0  # the journal's number at the latest order that someone gave
    closing: float | None = None  # the round that ends after this adjourns the table
    owner_away_since: float | None = None
    key: str | None = None  # of a private table
    invited: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    night: str | None = None
    rematch: str | None = None

    @property
    def fingerprint(self) -> str:
        """On show from the start, so that the seed can be checked at the end."""
        return hashlib.sha256(self.seed).hexdigest()

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.turn.seat] if self.turn else None

    @property
    def players(self) -> tuple[int, ...]:
        """The accounts that hold a seat."""
        return tuple(
            [seat.account for seat in self.seats if seat.account is not None and seat.held]
        )

    @property
    def ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.CLEARED)

    @property
    def has_room(self) -> bool:
        return self.status is Status.OPEN and len(self.seats) < self.terms.seats

    @property
    def owners_seat(self) -> Seat | None:
        at = self.seat_of(self.owner)
        return None if at is None else self.seats[at]

    @property
    def listed(self) -> bool:
        return self.key is None and (self.terms.watchers or self.status is Status.OPEN)

    @property
    def chat(self) -> str:
        """A night has one chat across its tables."""
        return self.night or self.code

    def seat_of(self, account: int) -> int | None:
        for at, seat in enumerate(self.seats):
            if seat.account == account:
                return at
        return None


class Entry(NamedTuple):
    """A line of the journal. The first has no order, and its changes are the whole view."""

    number: int
    time: float
    seat: int | None
    author: Author
    revision: int
    order: Order | None
    events: tuple[Event, ...]
    changes: dict[str, Any]
    round: int | None  # after it; None at the end
