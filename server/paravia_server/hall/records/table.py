"""What is kept of a table, apart from the game's own state. Field names are the stored keys."""

import hashlib
from typing import NamedTuple

from paravia_rules import Turn
from paravia_server.hall.records.seat import Seat, TurnClock
from paravia_server.hall.records.status import Status
from paravia_server.hall.records.terms import Terms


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
    timer: TurnClock | None = None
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
