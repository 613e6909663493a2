"""Orders: who may give them, for which turn, and how a line of them is carried out."""

from collections.abc import Sequence
from typing import NamedTuple

from paravia_rules import Caution, Finish, Order, Refusal
from paravia_server.hall.audience import secrets
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play import absence, turn_clock
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.play.undo import Trail, take_back
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Author, Status, Terms
from paravia_server.hall.records.seat import OpenTurn, UndoStep

TURN_OVER = Refusal("turn_over")
TOO_MANY_ORDERS = "too_many_orders"


class Progress(NamedTuple):
    """The number of a line's orders that were played, and what stopped the rest."""

    played: int
    stop: Refusal | Caution | None = None
    idle: tuple[Order, ...] = ()  # those that came to nothing, like `max` with no money


def require_turn(draft: TableDraft, account: Account, number: int) -> OpenTurn:
    """Return the account's open turn, if that is the numbered one. Deny it otherwise."""
    seat = draft.seat_of(account)
    draft.require(Status.PLAYING)
    if not draft.game.reigns(draft.view, seat):
        raise DeniedError("reign_over", "Your reign is over, but you may watch and talk.")
    own = draft.record.turn_of(seat)
    if own and own.number == number:
        return own
    if not own and draft.record.turn_numbered(number):
        awaited = ", ".join(draft.record.seats[turn.seat].name for turn in draft.record.turns)
        raise DeniedError("not_your_turn", f"It is not your move. The table awaits {awaited}.")
    raise DeniedError("stale", "That order came too late: its turn is over.")


def require_round(draft: TableDraft, account: Account, number: int) -> OpenTurn:
    """Return the account's numbered turn, open or ended, while any seat is still playing it."""
    seat, record = draft.seat_of(account), draft.record
    going_on = record.turn_numbered(number)
    if record.turn_of(seat) or not (going_on and draft.game.reigns(draft.view, seat)):
        return require_turn(draft, account, number)
    draft.require(Status.PLAYING)
    if not secrets.knows_turn(record, seat):
        raise DeniedError("sealed_by_another", "This year was played before the seat was yours.")
    return OpenTurn(seat, number, going_on.round, going_on.began)


def give(
    draft: TableDraft,
    account: Account,
    number: int,
    orders: Sequence[Order],
    warn_from: int | None = None,
) -> Progress:
    """Play an account's orders for the numbered turn, as `carry_out` does."""
    require = require_round if orders and draft.game.out_of_turn(orders[0]) else require_turn
    turn = require(draft, account, number)
    absence.come_back(draft, account)
    return carry_out(draft, turn, orders, _author(account), warn_from)


def carry_out(
    draft: TableDraft,
    turn: OpenTurn,
    orders: Sequence[Order],
    author: Author,
    warn_from: int | None = None,
) -> Progress:
    """Play orders until one is refused, or from index `warn_from` on until one needs a warning."""
    game, most = draft.game, draft.services.settings.orders_per_turn
    idle: tuple[Order, ...] = ()
    with Trail(draft, turn, author) as trail:
        for at, given in enumerate(orders):
            may_deal = game.out_of_turn(given) and draft.record.turn_numbered(turn.number)
            if not (may_deal or draft.is_open(turn)):
                return Progress(at, TURN_OVER, idle)
            view, present = draft.view_for(turn.seat), draft.record.turn_of(turn.seat) or turn
            order = given.recalled(draft.past(turn.seat))
            if warn_from is not None and at >= warn_from and (caution := game.caution(view, order)):
                return Progress(at, caution, idle)
            plain = game.resolve(view, order)
            if isinstance(plain, Refusal):
                return Progress(at, plain, idle)
            if not plain:
                idle += (order,)
            elif present.entries > most and not game.ends_phase(plain[-1]):
                return Progress(at, Refusal(TOO_MANY_ORDERS, most), idle)
            for step in plain:
                if isinstance(step, Finish):
                    raise DeniedError("not_owner", "An order cannot end the game.")
                number, refusal = draft.record.number, draft.play(turn.seat, step, author, order)
                if draft.record.number != number:  # a refusal that has events is an entry too
                    trail.note(step)
                if refusal:
                    return Progress(at, refusal, idle)
    return Progress(len(orders), None, idle)


def undo(draft: TableDraft, account: Account, number: int) -> UndoStep:
    """Take back the account's latest line in the numbered turn, as `take_back` does."""
    turn, most = require_turn(draft, account, number), draft.services.settings.orders_per_turn
    if turn.entries > most:  # or a phase could be ended and taken back for ever
        text = f"{most} orders are enough for one turn, so no more are taken back."
        raise DeniedError(TOO_MANY_ORDERS, text)
    return take_back(draft, turn)


def reopen(draft: TableDraft, account: Account, number: int) -> Refusal | None:
    """Go back into the numbered turn, which the account has ended while others play it still.

    Its clock goes on as if the turn had never ended, so that this gains no time.
    """
    seat, others = draft.seat_of(account), draft.record.turns
    draft.require(Status.PLAYING)
    if (order := draft.game.reopening()) is None or others[0].number != number:
        raise DeniedError("stale", "That came too late: the turn is over.")
    require_round(draft, account, number)
    absence.come_back(draft, account)
    if refusal := draft.play(seat, order, _author(account)):
        return refusal
    clock = turn_clock.rejoined(draft, seat, others)
    if clock and not clock.remaining(draft.now):
        raise DeniedError("out_of_time", "Your time for this turn has run out.")
    entries = draft.record.seats[seat].entries + 1  # the turn's limit counts them all
    draft.amend_turn(seat, began=others[0].began, clock=clock, plan_tried=True, entries=entries)
    return None


def _author(account: Account) -> Author:
    return Author.PROGRAM if account.is_bot else Author.PERSON


def require_help_allowed(terms: Terms) -> None:
    """Deny the adviser and plans to a try at a daily game."""
    if terms.is_try:
        raise DeniedError("unaided", "The daily game is played with no adviser and no plan.")


def auto(draft: TableDraft, account: Account, number: int) -> None:
    """Let the adviser play the rest of the account's turn."""
    require_help_allowed(draft.record.terms)
    turn = require_turn(draft, account, number)
    absence.come_back(draft, account)
    while draft.is_open(turn):
        draft.play_all(turn.seat, draft.game.advise(draft.view_for(turn.seat)), Author.AUTO)
