"""What the screens are told of the hall. Each field is named here, so no secret slips through."""

import dataclasses
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from paravia_server.hall.records.game import Entry, ReadOpenings, Status, Terms
from paravia_server.hall.records.night import Member
from paravia_server.hall.records.seat import Handover, Offer, OpenTurn, Seat
from paravia_server.hall.records.table import Record

T = TypeVar("T")


@dataclass(eq=False)
class Shared:
    """A value that never changes. What is made from it serves every viewer, and goes with it."""

    made: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        value: T | None = self.made.get(key)
        if value is None:
            value = self.made[key] = make()
        return value


@dataclass(eq=False)
class TableView(Shared):
    """A table as of one commit."""

    code: str
    terms: Terms
    status: Status
    seats: tuple[Seat, ...]
    turns: dict[int, OpenTurn]  # by seat; each clock's deadline is when it will really run out
    players: tuple[int, ...]
    owner: int
    key: str | None
    night: str | None
    rematch: str | None
    updated: float
    revealed_seed: str | None
    watchers: int
    handovers: tuple[Handover, ...] = ()
    offers: tuple[Offer, ...] = ()
    placings: tuple[tuple[int, str], ...] = ()  # at the end: each person's place and name
    void: bool = False  # the game was ended in a way that nobody wins
    anyone_unpauses: float | None = None
    read_openings: ReadOpenings = tuple  # a table that is only listed has none

    def __post_init__(self) -> None:
        """Work out once what every viewer asks many times."""
        seats = self.seats
        self.seat_by_account: dict[int | None, int] = {
            seat.account: at for at, seat in enumerate(seats) if seat.account and not seat.aside
        }
        self.acting_by_account = {
            seats[at].account: at for at in self.turns if seats[at].held and not seats[at].aside
        }
        # The round being played is None before the start and after the end.
        self.round = next((turn.round for turn in self.turns.values()), None)
        # These accounts have several seats, or one that is not in their own name.
        self.keyboards = {seat.account for seat in seats if seat.keyboard_of}

    @classmethod
    def of(
        cls, record: Record, watchers: int = 0, read_openings: ReadOpenings = tuple
    ) -> "TableView":
        return cls(
            code=record.code,
            terms=record.terms,
            status=record.status,
            seats=record.seats,
            turns={turn.seat: _with_true_deadline(turn) for turn in record.turns},
            players=record.players,
            owner=record.owner,
            key=record.key,
            night=record.night,
            rematch=record.rematch,
            updated=record.updated,
            revealed_seed=record.revealed_seed,
            watchers=watchers,
            handovers=record.handovers,
            offers=record.offers,
            placings=_placings(record) if record.placings else (),
            void=record.void,
            anyone_unpauses=record.anyone_unpauses,
            read_openings=read_openings,
        )

    def as_of(self, number: int) -> "TableView":
        """Return this view with each seat's holder at the journal's entry of this number."""
        return self.with_seats(_seats_at(self.seats, self.handovers, number))

    def with_seats(self, seats: tuple[Seat, ...]) -> "TableView":
        return dataclasses.replace(self, seats=seats)

    @property
    def past(self) -> Callable[[], list["PastYear"]]:
        """Return what reads the start of each round so far, and the end of a finished game.

        It does not refer to this view, so what is made from the view may keep it without a cycle.
        """
        return partial(_past, self.read_openings, self.seats, self.handovers)

    @property
    def awaited(self) -> list[Seat]:
        """Return the seats that have an open turn."""
        return [self.seats[at] for at in self.turns]


def _past(
    read: ReadOpenings, seats: tuple[Seat, ...], handovers: tuple[Handover, ...]
) -> list["PastYear"]:
    return [PastYear(at, _seats_at(seats, handovers, at), view) for at, view in read()]


def _seats_at(
    seats: tuple[Seat, ...], handovers: tuple[Handover, ...], number: int
) -> tuple[Seat, ...]:
    former = {h.seat: h.former for h in reversed(handovers) if h.after >= number}
    return tuple(former.get(at, seat) for at, seat in enumerate(seats))


def _placings(record: Record) -> tuple[tuple[int, str], ...]:
    names = {holder.account: holder.account_name for _, holder in record.holders}
    return tuple(sorted((placing.place, names[placing.account]) for placing in record.placings))


def _with_true_deadline(turn: OpenTurn) -> OpenTurn:
    clock = turn.clock
    if clock is None or clock.away_since is None:
        return turn
    return replace(turn, clock=replace(clock, deadline=clock.runs_out))


class PastYear(NamedTuple):
    """An opening in the journal, with those who held the seats at the time."""

    number: int
    seats: tuple[Seat, ...]
    view: Any


@dataclass(eq=False)
class PastTurns(Shared):
    """The entries up to a seat's open turn."""

    entries: list[Entry]
    ended: int  # of the turns that the seat ended in them


class RecentPlay(NamedTuple):
    """The journal's entries that one seat's report is made from, the earliest first."""

    past: PastTurns
    present: list[Entry]  # since its open turn began


class Arrangement(NamedTuple):
    """The way in which the members in a night's lobby would be seated now."""

    reopening: list[TableView]
    tables: list[list[Member]]
    left_over: list[Member]

    @property
    def is_empty(self) -> bool:
        return not (self.reopening or any(self.tables))


class FreeRealm(NamedTuple):
    """A realm that a latecomer could take over, if the table's owner agrees."""

    table: str
    ruler: str
    owner: str
    computer: bool  # or else its ruler is a person who is not here


class Openings(NamedTuple):
    """The places at a night's tables that a latecomer could fill."""

    seats: list[str]  # the codes of tables that have room and have not started
    realms: list[FreeRealm]


class WaysIn(NamedTuple):
    """The link and the commands by which friends reach this server."""

    url: str = ""
    commands: tuple[str, ...] = ()
