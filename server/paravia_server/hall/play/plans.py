"""Plans: the standing orders that a player leaves for their turns."""

from collections.abc import Sequence

from paravia_rules import Order, Refusal
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.play.turns import TURN_OVER, carry_out, require_help_allowed
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import UNDER_WAY, Author, Status
from paravia_server.hall.records.seat import Halt, OpenTurn
from paravia_server.hall.records.table import Record

LONGEST = 20  # orders
NO_DEALS = "A plan cannot hold a deal: that takes a ruler in person."


def set_plan(draft: TableDraft, account: Account, orders: Sequence[Order]) -> None:
    if len(orders) > LONGEST:
        raise DeniedError("bad_plan", f"A plan has room for {LONGEST} orders.")
    if any(map(draft.game.out_of_turn, orders)):
        raise DeniedError("bad_plan", NO_DEALS)
    _amend(draft, account, plan=tuple(orders))


def let_run(draft: TableDraft, account: Account, runs: bool) -> None:
    """Choose whether the plan runs by itself when the turn comes."""
    _amend(draft, account, plan_runs=runs)


def _amend(draft: TableDraft, account: Account, **changed: object) -> None:
    seat = draft.seat_of(account)
    draft.require(Status.OPEN, *UNDER_WAY)
    require_help_allowed(draft.record.terms)
    if (turn := draft.record.turn_of(seat)) and draft.record.status is Status.PLAYING:
        draft.amend_seat(seat, plan_from=turn.number + 1)
    draft.amend_seat(seat, **changed)


def is_due(record: Record, turn: OpenTurn) -> bool:
    """Say whether the seat's plan should now run by itself."""
    seat = record.seats[turn.seat]
    if not (seat.plan and seat.plan_runs) or turn.plan_tried or turn.number < seat.plan_from:
        return False
    # Someone must have given an order since it last ran, or plans alone would finish the game.
    return record.touched >= seat.plan_ran


def remaining(draft: TableDraft, seat: int) -> tuple[Order, ...]:
    """Return the part of a seat's plan that its turn has not yet passed."""
    return draft.game.planned(draft.view_for(seat), draft.record.seats[seat].plan)


def run(draft: TableDraft, turn: OpenTurn, author: Author = Author.PLAN) -> None:
    """Play what remains of the plan, as far as its first refusal."""
    draft.amend_turn(turn.seat, plan_tried=True)
    draft.amend_seat(turn.seat, plan_ran=draft.record.number + 1)
    orders = remaining(draft, turn.seat)
    progress = carry_out(draft, turn, orders, author)
    stop, left = progress.stop, draft.record.turn_of(turn.seat)
    if left and isinstance(stop, Refusal) and stop is not TURN_OVER and author is Author.PLAN:
        draft.amend_turn(turn.seat, halt=Halt(orders[progress.played], stop, left.entries))
