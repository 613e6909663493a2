"""What the hall tells those who are in it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from paravia_server.hall.accounts import Account
from paravia_server.hall.record import Entry, Record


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
    more: bool = False  # the server moves next, at once
    tellings: dict[object, Any] = field(default_factory=dict)  # so that each is worded once

    @property
    def summons(self) -> int | None:
        """The account whose turn has just come."""
        mover = self.record.mover
        began = self.record.turn != self.before.turn
        return mover.account if began and mover and mover.held else None


class Channel(StrEnum):
    HALL = "hall"
    TABLE = "table"
    SERVER = "server"


@dataclass(frozen=True, eq=False)
class Remark:
    channel: Channel
    speaker: str
    text: str


class Visitor(Protocol):
    """Someone on a connection. None of these calls may wait."""

    account: Account | None

    def hear(self, news: News) -> None: ...

    def overhear(self, remark: Remark) -> None: ...

    def dismiss(self, reason: str) -> None: ...
