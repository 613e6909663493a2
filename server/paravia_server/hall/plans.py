"""Standing orders, and the regent who follows them."""

from collections.abc import Sequence

from paravia_rules import Order, Refusal
from paravia_server.hall.accounts import Account
from paravia_server.hall.draft import Draft
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.record import UNDER_WAY, Author, Record, Status
from paravia_server.hall.turns import TURN_OVER, carry_out

LONGEST = 20  # orders


def set_plan(draft: Draft, account: Account, orders: Sequence[Order]) -> None:
    if len(orders) > LONGEST:
        raise DeniedError("bad_plan", f"A plan has room for {LONGEST} orders.")
    draft.amend_seat(_planner(draft, account), plan=tuple(orders))


def let_run(draft: Draft, account: Account, runs: bool) -> None:
    draft.amend_seat(_planner(draft, account), plan_runs=runs)


def _planner(draft: Draft, account: Account) -> int:
    seat, turn = draft.seat_of(account), draft.record.turn
    draft.require(Status.OPEN, *UNDER_WAY)
    if turn and turn.seat == seat and draft.record.status is Status.PLAYING:
        draft.amend_seat(seat, plan_from=turn.number + 1)
    return seat


def is_due(record: Record) -> bool:
    turn, mover = record.turn, record.mover
    if not (turn and mover and mover.plan and mover.plan_runs):
        return False
    # Once someone has given an order since it last ran, or plans alone would finish the game.
    return record.planned != turn.number >= mover.plan_from and record.touched >= mover.plan_ran


def run(draft: Draft, author: Author = Author.PLAN) -> None:
    """What is left of the mover's plan, as far as its first refusal."""
    turn, mover = draft.record.turn, draft.record.mover
    assert turn
    assert mover
    draft.amend(planned=turn.number)
    draft.amend_seat(turn.seat, plan_ran=draft.record.number + 1)
    orders = draft.game.planned(draft.view, mover.plan)
    reply = carry_out(draft, orders, author)
    if isinstance(reply.stop, Refusal) and reply.stop is not TURN_OVER and author is Author.PLAN:
        draft.halt = orders[reply.played], reply.stop


def regent(draft: Draft) -> None:
    """The rest of this turn: by the plan where it has something to say, and safely elsewhere."""
    turn, mover = draft.record.turn, draft.record.mover
    assert turn
    assert mover
    while draft.record.turn == turn:
        if draft.record.planned != turn.number and draft.game.planned(draft.view, mover.plan):
            run(draft, Author.REGENT)
        else:
            draft.play_all(draft.game.regent(draft.view), Author.REGENT)
