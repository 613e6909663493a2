"""What is stored of a table, apart from the game's own state."""

import hashlib
from functools import cached_property

from paravia_protocol.values import Value
from paravia_server.hall.records.game import Status, Terms
from paravia_server.hall.records.seat import Departure, Handover, Offer, OpenTurn, Placing, Seat

OWNERS_PAUSE = 86_400  # seconds, after which any player may unpause a game by correspondence


class Record(Value, frozen=True, omit_defaults=True, dict=True):
    """A table's stored state. It holds the dice's seed, so screens get a `TableView` instead."""

    code: str
    terms: Terms
    owner: int
    seed: bytes
    updated: float
    status: Status = Status.OPEN
    seats: tuple[Seat, ...] = ()
    draws: int = 0
    number: int = 0  # the number of the latest entry in the journal
    wake: float | None = None  # when the server must next act here
    touched: int = 0  # the journal's number at the latest order that someone gave
    closing: float | None = None  # the round that ends after this adjourns the table
    owner_away_since: float | None = None
    key: str | None = None  # set only for a private table
    invited: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    offers: tuple[Offer, ...] = ()
    night: str | None = None
    sized_by_night: bool = False  # its night chose how many sit here, so the size must not count
    rematch: str | None = None
    handovers: tuple[Handover, ...] = ()  # the earliest first
    departures: tuple[Departure, ...] = ()
    ended_early: bool = False
    unrated: tuple[int, ...] = ()  # the accounts that began the game as guests
    paused: float | None = None  # when it was last paused; formats 1 and 2 do not say

    turns: tuple[OpenTurn, ...] = ()  # one for each seat that may act
    secrets: int = 0  # the entries in the journal of which a watcher may not know
    standings: tuple[int, ...] = ()  # the seats, best first, when the latest round began
    placings: tuple[Placing, ...] = ()  # once it has ended: of the people for whom it counts

    def turn_of(self, seat: int | None) -> OpenTurn | None:
        for turn in self.turns:
            if turn.seat == seat:
                return turn
        return None

    def turn_numbered(self, number: int) -> OpenTurn | None:
        """Return an open turn of this number, whichever seat's it is."""
        return next((turn for turn in self.turns if turn.number == number), None)

    def awaits(self, account: int) -> bool:
        """Say whether this account's seat has an open turn."""
        return self.turn_of(self.seat_of(account)) is not None

    def number_for(self, seat: int | None) -> int:
        """Return how many entries a seat's holder, or else a watcher, may know of."""
        holder = None if seat is None else self.seats[seat]
        return self.number - self.secrets + (holder.secrets if holder and holder.held else 0)

    @property
    def fingerprint(self) -> str:
        """Return the seed's hash, which is shown from the start so that it can be checked later."""
        return hashlib.sha256(self.seed).hexdigest()

    @property
    def revealed_seed(self) -> str | None:
        """Return the seed once the game is over. A try's would foretell the day's other tries."""
        is_revealed = self.status is Status.FINISHED and not self.terms.is_try
        return self.seed.hex() if is_revealed else None

    @cached_property
    def players(self) -> tuple[int, ...]:
        """Return the accounts that hold a seat."""
        return tuple({seat.account: None for seat in self.seats if seat.account and seat.held})

    @property
    def has_local_players(self) -> bool:
        return any(seat.keyboard_of for seat in self.seats)

    @property
    def holders(self) -> list[tuple[int, Seat]]:
        """Return each seat's number with each of its holders, the former ones first."""
        return [*((h.seat, h.former) for h in self.handovers), *enumerate(self.seats)]

    @property
    def ended(self) -> bool:
        return self.status in (Status.FINISHED, Status.CLEARED)

    @property
    def void(self) -> bool:
        """Say whether the game was ended early, alone or in its first round, so nobody wins."""
        if not self.ended_early:
            return False
        played = (seat for _, seat in self.holders if seat.account and seat.has_played)
        alone = len({(seat.account, seat.keyboard_of and seat.name) for seat in played}) < 2
        return alone or not all(seat.turns for seat in self.seats)

    @property
    def anyone_unpauses(self) -> float | None:
        """Return from when any player may end the present pause, or None if only the owner may."""
        if self.status is not Status.PAUSED or not self.terms.by_correspondence:
            return None
        return (self.paused or self.updated) + OWNERS_PAUSE

    @property
    def has_room(self) -> bool:
        return self.status is Status.OPEN and len(self.seats) < self.terms.seats

    @property
    def has_people(self) -> bool:
        """Say whether any seat is held by a person, and not by a bot."""
        return any(seat.held and not seat.program for seat in self.seats)

    @property
    def owners_seat(self) -> Seat | None:
        at = self.seat_of(self.owner)
        return None if at is None else self.seats[at]

    @property
    def listed(self) -> bool:
        return self.key is None and (self.terms.watchers or self.status is Status.OPEN)

    @property
    def chat(self) -> str:
        """Return the code of this table's chat. A night has one chat across its tables."""
        return self.night or self.code

    def seat_of(self, account: int) -> int | None:
        """Return the account's seat: of several, the one that has the keyboard."""
        for at, seat in enumerate(self.seats):
            if seat.account == account and not seat.aside:
                return at
        return None

    def seats_of(self, account: int | None) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if account and seat.account == account]

    def at_keyboard(self, account: int | None) -> list[int]:
        """Return the seats that the account still plays."""
        return [at for at in self.seats_of(account) if self.seats[at].held]

    def offer_to(self, account: int | None) -> Offer | None:
        return next((offer for offer in self.offers if offer.account == account), None)

    def taken_after(self, seat: int) -> int:
        """Return the number of the journal's last entry under an earlier holder, or 0."""
        return max((h.after for h in self.handovers if h.seat == seat), default=0)

    def has_held_another(self, account: int, seat: int) -> bool:
        return any(holder.account == account and at != seat for at, holder in self.holders)
