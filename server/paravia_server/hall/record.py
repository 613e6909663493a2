"""What is kept of a table, apart from the game's own state. Field names are the stored keys."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from paravia_rules import Event, Game, Order, Strength, Turn, find


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    FINISHED = "finished"
    CLEARED = "cleared"  # never started; the row stays so that its code is not reused


class Author(StrEnum):
    PERSON = "person"
    AUTO = "auto"
    COMPUTER = "computer"
    TABLE = "table"  # the start, and an end by agreement


@dataclass(frozen=True, slots=True)
class Terms:
    game: str
    edition: str
    seats: int
    level: int = 1

    @property
    def rules(self) -> Game[Any, Any]:
        return find(self.game, self.edition)


@dataclass(frozen=True, slots=True)
class Seat:
    """A computer ruler has a strength and no account."""

    name: str
    lady: bool
    account: int | None = None
    strength: Strength | None = None
    resigned: bool = False

    @property
    def held(self) -> bool:
        """By an account that still plays it."""
        return self.account is not None and not self.resigned

    @property
    def standing(self) -> str:
        """A word for who plays this seat, unless it is simply its holder."""
        return "resigned" if self.resigned else "bot" if self.strength else ""


@dataclass(frozen=True, slots=True)
class Record:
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

    @property
    def fingerprint(self) -> str:
        """On show from the start, so that the seed can be checked at the end."""
        return hashlib.sha256(self.seed).hexdigest()

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.turn.seat] if self.turn else None

    @property
    def players(self) -> list[int]:
        """The accounts that hold a seat."""
        return [s.account for s in self.seats if s.account is not None and not s.resigned]

    @property
    def ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.CLEARED)

    def seat_of(self, account: int) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.account == account), None)


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the journal. The first has no order, and its changes are the whole view."""

    number: int
    time: float
    seat: int | None
    author: Author
    revision: int
    order: Order | None
    events: tuple[Event, ...]
    changes: dict[str, Any]
