"""Reading a line of orders and giving it: one commit, unless a question is asked on the way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from paravia_protocol.blocks import Block
from paravia_protocol.text import quoted
from paravia_rules import Caution, Order, Refusal
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.hall import Hall
from paravia_server.hall.play import plans, turns
from paravia_server.hall.records.game import Entry
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import GameCommands, commands_at
from paravia_server.shell.lines.lookup import find, is_deal
from paravia_server.shell.parsing.grammar import NeedsPositionError, Position
from paravia_server.shell.parsing.words import (
    MOST_COMMANDS,
    MissingError,
    TwoReadingsError,
    UnreadableError,
    first_command,
    first_word,
    fold,
)
from paravia_server.shell.rooms.table import TableRoom, seated
from paravia_server.shell.sessions.questions import Questions, confirm_order
from paravia_server.shell.sessions.reader import CancelledByPlayerError, InsteadError
from paravia_server.shell.sessions.session import Session

RECENT_ENTRIES = 40


class OrderStoppedError(Exception):
    """An order was refused, or withdrawn at a warning. The rest of its line is dropped."""

    def __init__(self, order: Order, refusal: Refusal | None) -> None:
        self.order = order
        self.refusal = refusal


class Unanswered(NamedTuple):
    table: str
    turn: int
    missing: MissingError


# For each account that has logged in since the start: the question about an order that it has
# not answered, if any. A new connection takes the question up.
_unanswered: WeakKeyDictionary[Hall, dict[int, Unanswered | None]] = WeakKeyDictionary()


def _open_questions(hall: Hall) -> dict[int, Unanswered | None]:
    if hall not in _unanswered:
        hall.held_by_account.append(_unanswered.setdefault(hall, {}))
    return _unanswered[hall]


@dataclass
class Orders(Questions):
    """These are the orders of one line, which are gathered and then given together."""

    for_turn = True
    _pending: list[Order] = field(default_factory=list)

    async def take(self, text: str, missing: MissingError | None = None) -> None:
        """Read one order, asking for what it lacks. With `missing`, begin by asking for that."""
        _may_give(self.session, missing.stem if missing else text)
        await self.complete(self._read, text, missing)

    async def give(self) -> None:
        orders, self._pending = self._pending, []
        if orders:
            await give(self.session, orders)

    async def _read(self, text: str) -> None:
        room = seated(self.session)
        grammar = commands_at(room.table.public).grammar
        try:
            orders = grammar.read(text, None if self._pending else position(self.session))
        except NeedsPositionError:
            await self.give()
            orders = grammar.read(text, position(self.session))
        if orders is None:
            menu = series([choice.command for choice in room.choices().choices], "or")
            raise UnreadableError("unknown_command", f"{quoted(text)} is no order. Try {menu}.")
        self._pending += orders

    async def _ask_for(self, missing: MissingError, stem: str) -> str:
        await self.give()  # so that the question's figures are up to date
        session, question = self.session, missing.question
        room, open_ones = _may_give(session, stem), _open_questions(session.hall)
        if isinstance(question, Order):
            if refusal := room.table.game.out_of_phase(room.view, question):
                raise DeniedError(refusal.reason, room.presenter.refusal(question, refusal))
            question = room.presenter.question(question)
        open_ones[session.me.id] = Unanswered(room.code, room.turn, MissingError(question, stem))
        try:
            answer = await self._ask(question)
        except (InsteadError, CancelledByPlayerError):
            open_ones[session.me.id] = None
            raise
        open_ones[session.me.id] = None
        if question.limits and question.limits.suggestion is None and fold(answer) in ("0", "none"):
            raise CancelledByPlayerError
        return answer


def _may_give(session: Session, text: str) -> TableRoom:
    """Deny an order that is not for the player to give now. A deal needs no open turn."""
    room = seated(session)
    require = turns.require_round if is_deal(session, text) else turns.require_turn
    require(room.table.draft(), session.me, session.answering)
    return room


def question_to_resume(session: Session) -> MissingError | None:
    """Return the question that was open when the account's last connection ended, if it stands.

    If it does not, say so, or its answer would pick from the menu.
    """
    if session.came_by_itself and len(session.hall.presence.devices(session.me.id)) > 1:
        return None  # the question is another device's, which its owner may be using
    open_ones, room = _open_questions(session.hall), session.room
    known, left = session.me.id in open_ones, open_ones.get(session.me.id)
    open_ones[session.me.id] = None
    in_turn = isinstance(room, TableRoom) and room.place is Place.TURN
    stands = left and (in_turn or is_deal(session, left.missing.stem))
    if left and isinstance(room, TableRoom) and stands and left[:2] == (room.code, room.turn):
        return left.missing
    if left:
        session.reader.withdraw("the turn went on while you were away")
    elif in_turn and not known and room.choices().numbered:
        session.reader.withdraw()  # a restart forgets questions, so one may have been open
    return None


async def give(session: Session, orders: Sequence[Order]) -> None:
    """Give the orders, and raise at the first that is not played. What came before it stands."""
    room = seated(session)
    seat, agreed = room.seat, 0
    while orders:
        warn_from = agreed if session.wants("questions") else None
        progress = await room.change(turns.give, session.answering, orders, warn_from)
        for order in progress.idle if room.seat == seat else ():  # or the keyboard has passed on
            why = room.presenter.why_idle(room.subject, order)
            text = f'"{room.presenter.phrase(order)}" comes to nothing. {why}'
            session.say("comes_to_nothing", text)
        orders, agreed, stop = orders[progress.played :], 0, progress.stop
        if isinstance(stop, Caution):
            if not await confirm_order(
                session, "caution", room.presenter.warning(stop), "Go ahead?"
            ):
                session.say("never_mind", "Never mind.")
                raise OrderStoppedError(orders[0], None)
            agreed = 1
        elif stop:
            orders = [await _remedy(session, orders[0], stop), *orders[1:]]


async def reopen(session: Session) -> None:
    """Go back into a turn that the player has ended, in a game that is played at once."""
    room = seated(session)
    if refusal := await room.change(turns.reopen, session.answering):
        order = room.table.game.reopening()
        assert order
        raise DeniedError(refusal.reason, room.presenter.refusal(order, refusal))


async def _remedy(session: Session, order: Order, refusal: Refusal) -> Order:
    """Explain a refusal, and return the order that the player accepts in its place, if any."""
    if refusal is turns.TURN_OVER:
        raise DeniedError("turn_over", "Your turn is over, so the rest of that line was dropped.")
    presenter = seated(session).presenter
    if refusal.reason == turns.TOO_MANY_ORDERS:
        enough = f"{refusal.limit} orders are enough for one turn"
        raise DeniedError(refusal.reason, f"{enough}. Only those that end a phase are still taken.")
    why, remedy = presenter.refusal(order, refusal), presenter.remedy(order, refusal)
    if not (remedy and session.wants("questions")):
        session.complain(refusal.reason, f"{why} {remedy[0]}" if remedy else why)
    elif await confirm_order(session, refusal.reason, f"{why} {remedy[0]}", "Do that?"):
        return remedy[1]
    raise OrderStoppedError(order, refusal)


def _own_entries(room: TableRoom) -> list[Entry]:
    entries = room.table.journal.entries(max(0, room.record.number - RECENT_ENTRIES))
    return [entry for entry in entries if entry.seat == room.seat]


def latest_order(room: TableRoom) -> Order | None:
    """Return the player's latest order, unless they have since undone something."""
    return next((entry.order for entry in reversed(_own_entries(room))), None)


def position(session: Session) -> Position:
    room = seated(session)

    def recent() -> list[Order]:
        return [entry.order for entry in _own_entries(room) if entry.order]

    return Position(room.table.game, room.view, recent, session.reader.before_the_news)


def parts(game: GameCommands, line: str) -> Iterator[str]:
    """Split a line that holds only orders."""
    grammar = game.grammar
    while line := line.strip("; "):
        part, line = first_command(
            line, grammar.understands, grammar.is_order, grammar.is_one_order
        )
        yield part


def read_whole(game: GameCommands, part: str, at: Position | None) -> Sequence[Order]:
    """Read an order for a plan or a preview, which cannot ask for what it lacks."""
    text, (word, rest) = part, first_word(part)
    if not (game.grammar.understands(part) or game.grammar.is_deal(part)):  # it may be cut short
        command = find(word, game.orders, Place.TURN)
        text = f"{command.word} {rest}" if command else ""
    try:
        orders = game.grammar.read(text, at) if text else None
    except MissingError as missing:
        incomplete = UnreadableError("incomplete_order", f"{quoted(part)} is not complete.")
        raise missing.slip or incomplete from None
    except NeedsPositionError:
        if game.grammar.is_deal(text):
            raise DeniedError("bad_plan", plans.NO_DEALS) from None
        why = f"{quoted(part)} depends on one year's figures, so no plan can hold it."
        raise UnreadableError("incomplete_order", why) from None
    if not orders:
        raise UnreadableError("not_an_order", f"{quoted(part)} is not an order.")
    return orders


def of_line(session: Session, line: str) -> list[Block]:
    """Return the preview of a line of orders."""
    room = seated(session)
    require = turns.require_round if is_deal(session, line) else turns.require_turn
    turn = require(draft := room.table.draft(), session.me, room.turn)
    game, at = commands_at(room.table.public), position(session)
    try:
        read = [read_whole(game, part, at) for part in islice(parts(game, line), MOST_COMMANDS)]
    except TwoReadingsError as two:
        raise two.refusal() from None
    if not read:
        text = f'Give an order, as in "preview {game.grammar.example[0]}".'
        raise UnreadableError("not_an_order", text)
    recalled = [order.recalled(draft.past(turn.seat)) for orders in read for order in orders]
    return room.presenter.preview(recalled)
