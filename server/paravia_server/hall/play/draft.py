"""A table's next state, worked out aside. Nobody sees any of it until it is committed."""

from collections.abc import Iterable
from typing import Any

from paravia_protocol.wire.codec import codec_for
from paravia_rules import Dice, Game, Order, Played, Refusal, Setup
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.journal import Author, Entry, Move
from paravia_server.hall.records.status import Status
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.services import Services

ABANDONED = 8 * 86_400  # idle so long, a table is anyone's who has a seat


class TableDraft:
    def __init__(
        self, services: Services, game: Game[Any, Any], record: Record, state: Any
    ) -> None:
        self.services = services
        self.game = game
        self.before = self.record = record
        self.state = state
        self.now = services.clock.now()
        self.moves: list[Move] = []
        self.notices: list[str] = []
        self.called: frozenset[int] = frozenset()
        self.halt: tuple[Order, Refusal] | None = None

    @property
    def view(self) -> Any:
        return self.game.view(self.state)

    def amend(self, **changed: Any) -> None:
        """The record stays the same object unless something differs."""
        for name, value in changed.items():
            if getattr(self.record, name) != value:
                self.record = self.record._replace(**changed)
                return

    def amend_seat(self, at: int, **changed: Any) -> None:
        seats = self.record.seats
        self.amend(seats=(*seats[:at], seats[at]._replace(**changed), *seats[at + 1 :]))

    def announce(self, notice: str) -> None:
        self.notices.append(notice)
        self.amend(updated=self.now)

    def call(self, accounts: Iterable[int]) -> None:
        self.called = self.called.union(accounts)

    def begin(self) -> None:
        terms, dice = self.record.terms, Dice(self.record.seed)
        started = self.game.start(Setup(len(self.record.seats), terms.level, terms.years), dice)
        self.amend(status=Status.PLAYING)
        self._enter(started, dice, None, Author.TABLE)

    def play(self, order: Order, author: Author) -> Refusal | None:
        """One plain order of the ruler whose move it is."""
        dice = Dice(self.record.seed, self.record.draws)
        played = self.game.play(self.state, order, dice)
        if played.refusal is None or played.events:  # FOCAL's steward remembers a refusal
            self._enter(played, dice, order, author)
        return played.refusal

    def play_all(self, orders: Iterable[Order], author: Author) -> None:
        """Orders that come from the rules themselves, and so cannot be refused."""
        for order in orders:
            if refusal := self.play(order, author):
                raise RuntimeError(f"the adviser's {order} was refused: {refusal}")

    def seat_of(self, account: Account) -> int:
        seat = self.record.seat_of(account.id)
        if seat is None or self.record.seats[seat].kicked:
            raise DeniedError("not_seated", "You have no seat at this table.")
        if self.record.seats[seat].resigned:
            raise DeniedError("resigned", "You have resigned from this game.")
        return seat

    def require_owner(self, account: Account) -> None:
        record = self.record
        abandoned = (
            self.now > record.updated + ABANDONED and record.owner not in self.services.presence
        )
        if abandoned and account.id in record.players:
            self.amend(owner=account.id)
        elif account.id != record.owner:
            owner = record.owners_seat.name if record.owners_seat else "its owner"
            raise DeniedError("not_owner", f"This is for the table's owner, {owner}, to decide.")

    def require(self, *allowed: Status) -> None:
        if self.record.status not in allowed:
            raise DeniedError(*_DENIALS_BY_STATUS[self.record.status])

    def _enter(self, played: Played[Any], dice: Dice, order: Order | None, author: Author) -> None:
        record, before = self.record, None if self.state is None else self.view
        self.state, view = played.state, self.game.view(played.state)
        turn = self.game.turn(view)
        entry = Entry(
            number=record.number + 1,
            time=self.now,
            seat=record.turn.seat if record.turn and author is not Author.TABLE else None,
            author=author,
            revision=self.game.revision,
            order=order,
            events=played.events,
            changes=codec_for(self.game).changes_between(before, view),
            round=turn.round if turn else None,
        )
        self.moves.append(Move(entry, view))
        status = record.status if turn else Status.FINISHED
        given = author in (Author.PERSON, Author.PROGRAM, Author.AUTO)
        self.amend(
            draws=dice.used,
            number=entry.number,
            turn=turn,
            status=status,
            updated=self.now,
            touched=entry.number if given else record.touched,
            turn_began=record.turn_began if turn == record.turn else entry.number,
        )
        if entry.seat is not None and turn != record.turn:
            self._count_turn(entry.seat, author)

    def _count_turn(self, at: int, author: Author) -> None:
        """A turn is to the credit of whoever ends it."""
        seat, own = self.record.seats[at], author in (Author.PERSON, Author.PLAN)
        seen = self.record.number if author in (Author.PERSON, Author.AUTO) else seat.seen
        self.amend_seat(at, turns=seat.turns + 1, own_turns=seat.own_turns + own, seen=seen)


_DENIALS_BY_STATUS = {
    Status.OPEN: ("not_started", "The game has not started yet."),
    Status.PLAYING: ("started", "The game has already started, and is going on."),
    Status.PAUSED: ("paused", 'The game is paused until its owner types "unpause".'),
    Status.ADJOURNED: ("adjourned", 'The game is adjourned until its owner types "reopen".'),
    Status.FINISHED: ("over", "That game has ended."),
    Status.CLEARED: ("cleared", "That table has been cleared away."),
}
