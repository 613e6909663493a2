"""What the hall tells those who are in it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from paravia_rules import Order, Refusal
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.journal import Move
from paravia_server.hall.records.night import Night
from paravia_server.hall.records.status import Status
from paravia_server.hall.records.table import Record


@dataclass(eq=False, slots=True)
class News:
    """One commit of one table. What every listener asks of it is worked out once."""

    before: Record
    record: Record
    moves: tuple[Move, ...] = ()
    notices: tuple[str, ...] = ()
    called: frozenset[int] = frozenset()  # the accounts that should come to the table now
    halt: tuple[Order, Refusal] | None = None  # what stopped the mover's plan
    more: bool = False  # the server moves next, at once
    code: str = field(init=False)
    concerns: set[int] = field(init=False)  # the accounts whose turn it was, or now is
    rematch: str | None = field(init=False)  # the code of one just agreed
    tellings: dict[object, Any] = field(default_factory=dict)  # so that each is worded once

    def __post_init__(self) -> None:
        before, record = self.before, self.record
        movers = before.mover, record.mover
        self.code = record.code
        self.concerns = {mover.account for mover in movers if mover and mover.account is not None}
        self.rematch = record.rematch if record.rematch != before.rematch else None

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
    def on_news(self, news: News) -> None: ...

    @abstractmethod
    def on_night_news(self, news: NightNews) -> None: ...

    @abstractmethod
    def on_remark(self, remark: Remark) -> None: ...

    @abstractmethod
    def redraw(self) -> None:
        """Something on the board has changed that is not news, such as the clock."""

    @abstractmethod
    def keep_alive(self) -> None: ...

    @abstractmethod
    def disconnect(self, reason: str) -> None: ...
