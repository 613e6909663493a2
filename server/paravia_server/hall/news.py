"""What the hall tells those who are in it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from paravia_rules import Order, Refusal
from paravia_server.hall.accounts import Account
from paravia_server.hall.night import Night
from paravia_server.hall.record import Entry, Record, Status


class Move(NamedTuple):
    entry: Entry
    view: Any  # after it


@dataclass(frozen=True, eq=False)
class News:
    """One commit of one table."""

    before: Record
    record: Record
    moves: tuple[Move, ...] = ()
    notices: tuple[str, ...] = ()
    called: frozenset[int] = frozenset()  # the accounts that should come to the table now
    halt: tuple[Order, Refusal] | None = None  # what stopped the mover's plan
    more: bool = False  # the server moves next, at once
    tellings: dict[object, Any] = field(default_factory=dict)  # so that each is worded once

    @cached_property
    def concerns(self) -> frozenset[int]:
        """The accounts whose turn it was, or now is."""
        movers = self.before.mover, self.record.mover
        return frozenset(mover.account for mover in movers if mover and mover.account is not None)

    @property
    def summons(self) -> int | None:
        """The account whose turn has just come, or is running out."""
        record, before, mover = self.record, self.before, self.record.mover
        if self.more or not (mover and mover.held and record.status is Status.PLAYING):
            return None
        began = (record.turn, record.status, record.planned) != (
            before.turn,
            before.status,
            before.planned,
        )
        return mover.account if began or self.warns else None

    @property
    def warns(self) -> bool:
        now, before = self.record.timer, self.before.timer
        return bool(now and now.warned and before and not before.warned)


@dataclass(frozen=True, eq=False)
class NightNews:
    before: Night
    night: Night
    notices: tuple[str, ...]
    opened: tuple[str, ...]  # the codes of the tables just seated


class Channel(StrEnum):
    HALL = "hall"
    TABLE = "table"
    GALLERY = "gallery"
    PRIVATE = "private"
    SERVER = "server"


@dataclass(frozen=True, eq=False)
class Remark:
    channel: Channel
    text: str
    speaker: str = ""
    account: int | None = None
    member: bool = False  # of the night in whose chat it is said


class Visitor(ABC):
    """Someone on a connection. None of these calls may wait."""

    account: Account | None
    address: str

    @property
    @abstractmethod
    def spoken(self) -> bool:
        """Whether they listen to the game, which takes longer than looking."""

    @abstractmethod
    def hear(self, news: News) -> None: ...

    @abstractmethod
    def hear_of_night(self, news: NightNews) -> None: ...

    @abstractmethod
    def overhear(self, remark: Remark) -> None: ...

    @abstractmethod
    def redraw(self) -> None:
        """Something on the board has changed that is not news, such as the clock."""

    @abstractmethod
    def keep_alive(self) -> None: ...

    @abstractmethod
    def dismiss(self, reason: str) -> None: ...
