"""A draft of a table's next state, which nobody sees until it is committed."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from paravia_protocol.wire.codec import codec_for
from paravia_rules import Dice, Finish, Game, Order, Played, Refusal, Setup, Turn
from paravia_rules.game import Given
from paravia_server.hall.accounts.computer_rulers import character_of
from paravia_server.hall.audience import secrets
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.audience.views import RecentPlay
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Author, Entry, Move, Status
from paravia_server.hall.records.seat import OpenTurn, UndoStep
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.services import Services
from paravia_server.store.talk import SERVER, Delivery


class TableDraft:
    def __init__(
        self,
        services: Services,
        game: Game[Any, Any],
        record: Record,
        state: Any,
        since_last_turn: Callable[[int], RecentPlay],
    ) -> None:
        self.services = services
        self.game = game
        self.before = self.record = record
        self.state = state
        self._since_last_turn = since_last_turn
        self.now = services.clock.now()
        self.moves: list[Move] = []
        self._states: list[Any] = []  # after each move
        self.notices: list[Notice] = []
        self.messages: list[Delivery] = []
        self.called: frozenset[int] = frozenset()

    @property
    def view(self) -> Any:
        return self.game.view(self.state)

    def view_for(self, seat: int) -> Any:
        return self.game.view_for(self.state, seat)

    def amend(self, **changed: Any) -> None:
        """Change fields of the record, which stays the same object unless one of them differs."""
        for name, value in changed.items():
            if getattr(self.record, name) != value:
                self.record = replace(self.record, **changed)
                return

    def amend_seat(self, at: int, **changed: Any) -> None:
        seats = self.record.seats
        self.amend(seats=(*seats[:at], replace(seats[at], **changed), *seats[at + 1 :]))

    def amend_turn(self, seat: int, **changed: Any) -> None:
        """Change fields of this seat's open turn, if it has one."""
        turns = self.record.turns
        self.amend(turns=tuple([replace(t, **changed) if t.seat == seat else t for t in turns]))

    def reset_clocks(self) -> None:
        self.amend(turns=tuple(replace(turn, clock=None) for turn in self.record.turns))

    def is_open(self, turn: OpenTurn) -> bool:
        """Say whether this turn is still going on."""
        present = self.record.turn_of(turn.seat)
        return present is not None and present.number == turn.number

    def announce(self, code: str, text: str, how: str = "") -> None:
        self.notices.append(Notice(code, text, how))
        self.amend(updated=self.now)

    def write_to(self, account: int, text: str) -> None:
        """Leave a notice in this account's inbox, for news that must not be missed."""
        self.messages.append(Delivery(account, SERVER, "", text, self.now))

    def call(self, accounts: Iterable[int]) -> None:
        """Have these accounts brought to the table, or told that it is ready for them."""
        self.called = self.called.union(accounts)

    def begin(self) -> None:
        terms, dice = self.record.terms, Dice(self.record.seed)
        setup = Setup(len(self.record.seats), terms.level, terms.years, fixed_deck=bool(terms.day))
        started = self.game.start(setup, dice)
        self.amend(status=Status.PLAYING)
        self._add_entry(started, dice, None, None, Author.TABLE)

    def finish(self) -> None:
        """End the game as things stand."""
        self.amend(ended_early=True)
        dice, order = Dice(self.record.seed, self.record.draws), Finish()
        self._add_entry(self.game.play(self.state, order, dice), dice, None, order, Author.TABLE)

    def past(self, seat: int) -> Iterator[Given]:
        """Yield what the seat's holder did in their latest turns. It is read only if needed."""
        for entry in self._since_last_turn(seat).past.entries:
            if entry.seat == seat:
                yield Given(entry.meant or entry.order, entry.events)

    def play(
        self, seat: int, order: Order, author: Author, meant: Order | None = None
    ) -> Refusal | None:
        """Play one plain order for a seat, which may be a part of another that was `meant`."""
        dice, before = Dice(self.record.seed, self.record.draws), self.state
        played = self.game.play_for(self.state, seat, order, dice)
        if played.refusal is None or played.events:  # some editions remember a refusal
            self._add_entry(played, dice, seat, order, author, meant=meant)
            if self.game.out_of_turn(order):
                for other in secrets.insiders(self.game, self.moves[-1].entry) - {seat}:
                    self._put_to(other, order, before)
        return played.refusal

    def _put_to(self, at: int, order: Order, before: Any) -> None:
        """Let another seat's order reach this one. A computer answers it at once."""
        game, record, seat = self.game, self.record, self.record.seats[at]
        if game.own_draws(self.state, at) != game.own_draws(before, at):
            self.amend_turn(at, undo=(UndoStep((order,), record.number - 1, None),))
        if seat.computer:
            answers = game.answer(self.view_for(at), seat.computer, character_of(seat.name))
            self.play_all(at, answers, Author.COMPUTER)
        elif self._would_miss_an_offer(at):
            assert seat.account
            self.write_to(seat.account, f"An offer awaits your answer at table {record.code}.")

    def _would_miss_an_offer(self, at: int) -> bool:
        """Say whether a player has an offer, and no turn that would bring them back to see it."""
        record, seat = self.record, self.record.seats[at]
        connected = self.services.presence.is_connected(seat.account)
        is_away = record.terms.by_correspondence and not connected
        has_sealed = secrets.knows_turn(record, at) and record.turn_of(at) is None
        return is_away and has_sealed and bool(self.game.answer(self.view_for(at)))

    def advice(self, at: int) -> tuple[Order, ...]:
        """Return the next orders of a realm that the server rules."""
        seat = self.record.seats[at]
        assert seat.computer
        return self.game.advise(self.view_for(at), seat.computer, character_of(seat.name))

    def play_all(self, seat: int, orders: Iterable[Order], author: Author) -> None:
        """Play orders that come from the rules themselves, so that a refusal would be a bug."""
        for order in orders:
            if refusal := self.play(seat, order, author):
                raise RuntimeError(f"the adviser's {order} was refused: {refusal}")

    def restore(self, seat: int, state: Any, number: int) -> None:
        """Go back to the state after the numbered entry. No dice may have been drawn since."""
        dice = Dice(self.record.seed, self.record.draws)
        self._add_entry(Played(state), dice, seat, None, Author.PERSON, restores=number)

    def seat_of(self, account: Account) -> int:
        """Return the seat that this account still plays, or deny that it has one."""
        seat = self.record.seat_of(account.id)
        if seat is None or self.record.seats[seat].kicked:
            raise DeniedError("not_seated", "You have no seat at this table.")
        if self.record.seats[seat].resigned:
            raise DeniedError("resigned", "You have resigned from this game.")
        return seat

    def require(self, *allowed: Status) -> None:
        if self.record.status not in allowed:
            status = self.record.status
            raise DeniedError(*_DENIALS_BY_STATUS[status], _WAYS_ON.get(status, ""))

    def moves_for(self, seat: int | None) -> tuple[Move, ...]:
        """Return the draft's moves as this seat's holder, or else a watcher, may know them."""
        game, record, moves = self.game, self.record, []
        for (entry, view), state in zip(self.moves, self._states, strict=True):
            if seat is not None and secrets.knows_entry(record, seat, entry.number):
                view = game.view_for(state, seat)
            moves.append(Move(entry, view))
        return tuple(secrets.known_moves(game, record, moves, seat))

    def _add_entry(
        self,
        played: Played[Any],
        dice: Dice,
        seat: int | None,
        order: Order | None,
        author: Author,
        restores: int | None = None,
        meant: Order | None = None,
    ) -> None:
        """Add an entry to the journal, and update the record to match the game."""
        record, before = self.record, None if self.state is None else self.view
        self.state, view = played.state, self.game.view(played.state)
        turns = self.game.turns(view)
        entry = Entry(
            number=record.number + 1,
            time=self.now,
            seat=seat,
            author=author,
            revision=self.game.revision,
            order=order,
            events=played.events,
            changes=codec_for(self.game).changes_between(before, view),
            round=turns[0].round if turns else None,
            restores=restores,
            meant=None if meant == order else meant,
        )
        self.moves.append(Move(entry, view))
        self._states.append(self.state)
        given = author in (Author.PERSON, Author.PROGRAM, Author.AUTO)
        # A secret order is no activity, or the lists and other seats' plans would betray it.
        public = secrets.known_entry(self.game, record, entry, None) is not None
        self.record = replace(
            record,
            draws=dice.used,
            number=entry.number,
            secrets=record.secrets + (not public),
            status=record.status if turns else Status.FINISHED,
            updated=self.now if public else record.updated,
            touched=entry.number if given and public else record.touched,
        )
        for at in () if public else secrets.insiders(self.game, entry):
            if secrets.knows_turn(record, at):
                self.amend_seat(at, secrets=record.seats[at].secrets + 1)
        if turns and not (record.turns and record.turns[0].round == entry.round):
            self.amend(standings=tuple(self.game.standings(view)))
        is_own = given or author is Author.PLAN
        if seat is not None and is_own and not record.seats[seat].has_played:
            self.amend_seat(seat, has_played=True, turns_before=record.turns[0].round - 1)
        self._open_turns(turns, seat)
        if (own := record.turn_of(seat)) and not self.is_open(own):
            self._count_turn(own, author)

    def _open_turns(self, turns: Iterable[Turn], mover: int | None) -> None:
        """Keep the turns that go on, with their clocks, and open those that are new."""
        record, opened = self.record, []
        known = {(turn.seat, turn.number): turn for turn in record.turns}
        for turn in turns:
            kept = known.get((turn.seat, turn.number))
            if kept is None:
                kept = OpenTurn(turn.seat, turn.number, turn.round, record.number)
                self.amend_seat(turn.seat, step=record.number_for(turn.seat))
                if record.seats[turn.seat].held and not secrets.knows_turn(record, turn.seat):
                    self.amend_seat(turn.seat, knows_after=record.number)
            elif kept.seat == mover:
                kept = replace(kept, entries=kept.entries + 1)
            opened.append(kept)
        self.amend(turns=tuple(opened))
        if mover is not None:
            self.amend_seat(mover, step=record.number_for(mover))

    def _count_turn(self, turn: OpenTurn, author: Author) -> None:
        """Credit a turn to whoever first ended it."""
        at, seat = turn.seat, self.record.seats[turn.seat]
        in_person = author in (Author.PERSON, Author.AUTO)
        seen = self.record.number if in_person else seat.seen
        self.amend_seat(at, entries=turn.entries + 1, seen=seen)
        if seat.turns == turn.round:  # it was reopened
            return
        own = author in (Author.PERSON, Author.PLAN)
        self.amend_seat(at, turns=seat.turns + 1, own_turns=seat.own_turns + own)
        if in_person or author is Author.REGENT:
            counted = (
                d.after_turn(in_person) if d.seat == at else d for d in self.record.departures
            )
            self.amend(departures=tuple(filter(None, counted)))


_DENIALS_BY_STATUS = {
    Status.OPEN: ("not_started", "The game has not started yet."),
    Status.PLAYING: ("started", "The game has already started, and is going on."),
    Status.PAUSED: ("paused", "The game is paused."),
    Status.ADJOURNED: ("adjourned", "The game is adjourned."),
    Status.FINISHED: ("over", "That game has ended."),
    Status.CLEARED: ("cleared", "That table has been cleared away."),
}
_WAYS_ON = {
    Status.PAUSED: 'Its owner can type "unpause".',
    Status.ADJOURNED: 'Its owner can type "reopen".',
}
