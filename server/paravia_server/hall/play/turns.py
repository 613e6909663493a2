"""Orders, and who may give them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from paravia_rules import Caution, Finish, Order, Refusal, Turn
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play import absence
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.journal import Author
from paravia_server.hall.records.status import Status

TURN_OVER = Refusal("turn_over")
TOO_MANY_ORDERS = "too_many_orders"


@dataclass(frozen=True)
class Progress:
    """How far a line of orders got, and what stopped it."""

    played: int
    stop: Refusal | Caution | None = None
    idle: tuple[Order, ...] = ()  # those that came to nothing, like `max` with no money


def give(
    draft: TableDraft,
    account: Account,
    turn: int,
    orders: Sequence[Order],
    warn_from: int | None = None,
) -> Progress:
    """Orders for the numbered turn. From index `warn_from` on, a trap stops the line."""
    require_turn(draft, account, turn)
    absence.come_back(draft, account)
    return carry_out(draft, orders, Author.PROGRAM if account.is_bot else Author.PERSON, warn_from)


def carry_out(
    draft: TableDraft, orders: Sequence[Order], author: Author, warn_from: int | None = None
) -> Progress:
    turn = draft.record.turn
    idle: tuple[Order, ...] = ()
    for at, order in enumerate(orders):
        if draft.record.turn != turn:
            return Progress(at, TURN_OVER, idle)
        warns = warn_from is not None and at >= warn_from
        if warns and (caution := draft.game.caution(draft.view, order)):
            return Progress(at, caution, idle)
        plain = draft.game.resolve(draft.view, order)
        if isinstance(plain, Refusal):
            return Progress(at, plain, idle)
        if not plain:
            idle += (order,)
        elif _too_busy(draft) and not draft.game.ends_phase(plain[-1]):
            return Progress(
                at, Refusal(TOO_MANY_ORDERS, draft.services.settings.orders_per_turn), idle
            )
        for step in plain:
            if isinstance(step, Finish):
                raise DeniedError("not_owner", "An order cannot end the game.")
            if refusal := draft.play(step, author):
                return Progress(at, refusal, idle)
    return Progress(len(orders), None, idle)


def _too_busy(draft: TableDraft) -> bool:
    return draft.record.number - draft.record.turn_began > draft.services.settings.orders_per_turn


def auto(draft: TableDraft, account: Account, turn: int) -> None:
    require_turn(draft, account, turn)
    absence.come_back(draft, account)
    play_out(draft, draft.game.advise, Author.AUTO)


def play_out(draft: TableDraft, adviser: Callable[[Any], Sequence[Order]], author: Author) -> None:
    """The rest of this turn."""
    turn = draft.record.turn
    while draft.record.turn == turn:
        draft.play_all(adviser(draft.view), author)


def require_turn(draft: TableDraft, account: Account, number: int) -> Turn:
    seat, turn = draft.seat_of(account), draft.record.turn
    draft.require(Status.PLAYING)
    assert turn
    if not draft.game.reigns(draft.view, seat):
        raise DeniedError("reign_over", "Your reign is over, but you may watch and talk.")
    if turn.seat != seat and number == turn.number:
        mover = draft.record.seats[turn.seat].name
        raise DeniedError("not_your_turn", f"It is not your turn: {mover} is playing.")
    if turn.number != number:
        raise DeniedError("stale", "That order came too late: its turn is over.")
    return turn
