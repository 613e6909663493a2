"""A table's next state, worked out aside. Nobody sees any of it until it is committed."""

from dataclasses import replace
from typing import Any

from paravia_protocol.wire.changes import changes
from paravia_protocol.wire.codec import codec_for
from paravia_rules import Dice, Game, Order, Played, Refusal, Setup
from paravia_server.hall.accounts import Account
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.news import Move
from paravia_server.hall.record import Author, Entry, Record, Status


class Draft:
    def __init__(self, game: Game[Any, Any], record: Record, state: Any, now: float) -> None:
        self.game = game
        self.record = record
        self.state = state
        self.now = now
        self.moves: list[Move] = []
        self.notices: list[str] = []
        self._view_data: Any = None

    @property
    def view(self) -> Any:
        return self.game.view(self.state)

    def amend(self, **changed: Any) -> None:
        self.record = replace(self.record, **changed)

    def amend_seat(self, at: int, **changed: Any) -> None:
        seats = self.record.seats
        self.amend(seats=(*seats[:at], replace(seats[at], **changed), *seats[at + 1 :]))

    def announce(self, notice: str) -> None:
        self.notices.append(notice)
        self.amend(updated=self.now)

    def begin(self) -> None:
        terms, dice = self.record.terms, Dice(self.record.seed)
        started = self.game.start(Setup(len(self.record.seats), terms.level), dice)
        self.amend(status=Status.PLAYING)
        self._enter(started, dice, None, Author.TABLE)

    def play(self, order: Order, author: Author) -> Refusal | None:
        """One plain order of the ruler whose move it is."""
        dice = Dice(self.record.seed, self.record.draws)
        played = self.game.play(self.state, order, dice)
        if played.refusal is None or played.events:  # FOCAL's steward remembers a refusal
            self._enter(played, dice, order, author)
        return played.refusal

    def seat_of(self, account: Account) -> int:
        seat = self.record.seat_of(account.id)
        if seat is None:
            raise DeniedError("not_seated", "You have no seat at this table.")
        if self.record.seats[seat].resigned:
            raise DeniedError("resigned", "You have resigned from this game.")
        return seat

    def require_owner(self, account: Account) -> None:
        record = self.record
        if account.id != record.owner:
            owner = next((s.name for s in record.seats if s.account == record.owner), "its owner")
            raise DeniedError("not_owner", f"This is for the table's owner, {owner}, to decide.")

    def require(self, *allowed: Status) -> None:
        if self.record.status not in allowed:
            raise DeniedError(*_OUT_OF_SEASON[self.record.status])

    def _enter(self, played: Played[Any], dice: Dice, order: Order | None, author: Author) -> None:
        codec, record = codec_for(self.game), self.record
        before = self._view_data or (self.state and codec.to_data(self.view))
        self.state = played.state
        self._view_data = codec.to_data(self.view)
        entry = Entry(
            number=record.number + 1,
            time=self.now,
            seat=record.turn.seat if record.turn and author is not Author.TABLE else None,
            author=author,
            revision=self.game.revision,
            order=order,
            events=played.events,
            changes=changes(before, self._view_data),
        )
        self.moves.append(Move(entry, self.view))
        turn = self.game.turn(self.view)
        status = record.status if turn else Status.FINISHED
        self.amend(draws=dice.used, number=entry.number, turn=turn, status=status, updated=self.now)


_OUT_OF_SEASON = {
    Status.OPEN: ("not_started", "The game has not started yet."),
    Status.PLAYING: ("started", "The game has already started."),
    Status.FINISHED: ("over", "That game has ended."),
    Status.CLEARED: ("cleared", "That table has been cleared away."),
}
