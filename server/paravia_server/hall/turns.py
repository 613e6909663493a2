"""Orders, and who may give them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from paravia_rules import Caution, Finish, Order, Refusal, Turn
from paravia_server.hall import seating
from paravia_server.hall.accounts import Account
from paravia_server.hall.draft import Draft
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.record import UNDER_WAY, Author, Status

TURN_OVER = Refusal("turn_over")
TOO_MANY_ORDERS = "too_many_orders"


@dataclass(frozen=True)
class Reply:
    """How far a line of orders got, and what stopped it."""

    played: int
    stop: Refusal | Caution | None = None
    idle: tuple[Order, ...] = ()  # those that came to nothing, like `max` with no money


def give(
    draft: Draft, account: Account, turn: int, orders: Sequence[Order], warn_from: int | None = None
) -> Reply:
    """Orders for the numbered turn. From index `warn_from` on, a trap stops the line."""
    require_turn(draft, account, turn)
    seating.come_back(draft, account)
    return carry_out(draft, orders, Author.PROGRAM if account.is_bot else Author.PERSON, warn_from)


def carry_out(
    draft: Draft, orders: Sequence[Order], author: Author, warn_from: int | None = None
) -> Reply:
    turn = draft.record.turn
    idle: tuple[Order, ...] = ()
    for at, order in enumerate(orders):
        if draft.record.turn != turn:
            return Reply(at, TURN_OVER, idle)
        warns = warn_from is not None and at >= warn_from
        if warns and (caution := draft.game.caution(draft.view, order)):
            return Reply(at, caution, idle)
        plain = draft.game.resolve(draft.view, order)
        if isinstance(plain, Refusal):
            return Reply(at, plain, idle)
        if not plain:
            idle += (order,)
        elif _too_busy(draft) and not draft.game.ends_phase(plain[-1]):
            return Reply(at, Refusal(TOO_MANY_ORDERS, draft.house.settings.orders_per_turn), idle)
        for step in plain:
            if isinstance(step, Finish):
                raise DeniedError("not_owner", "An order cannot end the game.")
            if refusal := draft.play(step, author):
                return Reply(at, refusal, idle)
    return Reply(len(orders), None, idle)


def _too_busy(draft: Draft) -> bool:
    return draft.record.number - draft.record.turn_began > draft.house.settings.orders_per_turn


def auto(draft: Draft, account: Account, turn: int) -> None:
    require_turn(draft, account, turn)
    seating.come_back(draft, account)
    play_out(draft, draft.game.advise, Author.AUTO)


def play_out(draft: Draft, adviser: Callable[[Any], Sequence[Order]], author: Author) -> None:
    """The rest of this turn."""
    turn = draft.record.turn
    while draft.record.turn == turn:
        draft.play_all(adviser(draft.view), author)


def resign(draft: Draft, account: Account) -> None:
    seat = draft.seat_of(account)
    if draft.record.status is Status.OPEN:
        seating.stand(draft, seat)
        return
    draft.require(*UNDER_WAY)
    draft.amend_seat(seat, resigned=True)
    if len(draft.record.seats) == 1:
        draft.play(Finish(), Author.TABLE)
    else:
        draft.announce(f"{account.name} resigns. The adviser will govern the realm.")


def require_turn(draft: Draft, account: Account, number: int) -> Turn:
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
