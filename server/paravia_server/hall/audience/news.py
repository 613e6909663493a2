"""What the hall tells its visitors: a table's news, a night's news, and chat."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from paravia_protocol.blocks import Choice
from paravia_server.hall.audience import secrets
from paravia_server.hall.audience.views import Shared, TableView
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Move, Status
from paravia_server.hall.records.night import AskedSeat, Member, Night
from paravia_server.store.talk import Delivery


class Notice(NamedTuple):
    """A message about something that is not a move. Like a denial, it has a code."""

    code: str
    text: str
    how: str = ""  # what to type about it
    offer: Choice | None = None  # the same, for someone who taps


@dataclass(eq=False)
class News(Shared):
    """The changes that one commit made at one table."""

    before: TableView
    after: TableView
    moves: tuple[Move, ...] = ()  # as anyone may know them
    notices: tuple[Notice, ...] = ()
    called: frozenset[int] = frozenset()  # the accounts that should come to the table now
    more: bool = False  # the server acts again at once
    automatic: frozenset[int] = frozenset()  # the seats whose turn it will play
    own_moves: Mapping[int, tuple[Move, ...]] = field(default_factory=dict)  # by seat, with secrets
    messages: tuple[Delivery, ...] = ()  # that the commit left in inboxes

    def moves_for(self, seat: int | None) -> tuple[Move, ...]:
        """Return the moves as the player who holds this seat may know them."""
        if seat is None or not self.after.seats[seat].held:
            return self.moves
        return self.own_moves.get(seat, self.moves)

    @cached_property
    def reveals(self) -> bool:
        """Say whether this resolves a round of secret orders, for which the turn clocks wait."""
        return secrets.reveals(self.after.terms.rules, self.before.round, self.after.round)

    def __post_init__(self) -> None:
        """Work out once what every listener asks."""
        before, after = self.before, self.after
        self.code = after.code
        self.rematch = after.rematch if after.rematch != before.rematch else None
        self.offers = {o.account: o for o in after.offers if o not in before.offers}  # new ones
        # These are the accounts whose turn it was or now is; those whose time is running out;
        # and those who must be told to move.
        self.concerns = {seat.account for seat in before.awaited + after.awaited} - {None}
        self.warned: set[int | None] = set()
        self.summoned: set[int | None] = set()
        for at, turn in after.turns.items():
            seat, was = after.seats[at], before.turns.get(at)
            if not seat.held or after.status is not Status.PLAYING or at in self.automatic:
                continue
            if turn.clock and turn.clock.warned and was and was.clock and not was.clock.warned:
                self.warned.add(seat.account)
            goes_on = was and (was.number, was.plan_tried) == (turn.number, turn.plan_tried)
            if seat.account in self.warned or not goes_on or before.status is not Status.PLAYING:
                self.summoned.add(seat.account)
        # These accounts may have more to do with the news than to read its story.
        self.involves = self.concerns.union(self.called, self.offers, after.keyboards)
        if self.own_moves or self.messages:
            self.involves.update(after.players, [message.account for message in self.messages])


@dataclass(frozen=True, eq=False)
class NightNews:
    before: Night
    night: Night
    notices: tuple[Notice, ...]
    opened: tuple[str, ...]  # the codes of the tables just seated
    messages: tuple[Delivery, ...] = ()  # that the commit left in inboxes

    @cached_property
    def requests(self) -> list[tuple[Member, AskedSeat]]:
        """Return the latecomers who have just asked for a realm, each with that realm."""
        earlier = {member.account: member.asks_for for member in self.before.members}
        return [
            (member, member.asks_for)
            for member in self.night.members
            if member.asks_for and member.asks_for != earlier.get(member.account)
        ]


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
    night: str = ""  # the name and code of the night to whose members it is told
    kept: Delivery | None = None  # a private one's copy in the hearer's inbox
    offer: Choice | None = None  # what an announcement invites its hearers to do
    rings: bool = False


class Visitor(ABC):
    """A person or a bot on a connection. None of these methods may block."""

    account: Account | None
    address: str
    door: str
    page = ""  # the name that a page gives itself, which outlasts its connections
    hidden = False  # it is a page that is out of view
    active_at = 0.0  # the time of its latest line, if there has been one
    has_left = False  # its connection was ended on purpose, and not lost

    @property
    def came_by_itself(self) -> bool:
        """Say whether a page has reconnected unasked, so that nobody may be looking at it."""
        return False

    @property
    def spoken(self) -> bool:
        """Say whether they use a screen reader, which takes longer than looking."""
        return False

    @abstractmethod
    def on_news(self, news: News) -> None: ...

    @abstractmethod
    def on_night_news(self, news: NightNews) -> None: ...

    @abstractmethod
    def on_remark(self, remark: Remark) -> None: ...

    @abstractmethod
    def redraw(self) -> None:
        """Show a change on the board that is not news, such as the clock's."""

    @abstractmethod
    def keep_alive(self) -> None: ...

    @abstractmethod
    def disconnect(self, notice: Notice) -> None:
        """Say why, and close the connection."""
