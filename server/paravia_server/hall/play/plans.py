"""Standing orders, and the regent who follows them."""

from collections.abc import Sequence

from paravia_rules import Order, Refusal
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.play.turns import TURN_OVER, carry_out
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.journal import Author
from paravia_server.hall.records.status import UNDER_WAY, Status
from paravia_server.hall.records.table import Record

LONGEST = 20  # orders


def set_plan(draft: TableDraft, account: Account, orders: Sequence[Order]) -> None:
    if len(orders) > LONGEST:
        raise DeniedError("bad_plan", f"A plan has room for {LONGEST} orders.")
    draft.amend_seat(_planner(draft, account), plan=tuple(orders))


def let_run(draft: TableDraft, account: Account, runs: bool) -> None:
    draft.amend_seat(_planner(draft, account), plan_runs=runs)


def _planner(draft: TableDraft, account: Account) -> int:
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


def run(draft: TableDraft, author: Author = Author.PLAN) -> None:
    """What is left of the mover's plan, as far as its first refusal."""
    turn, mover = draft.record.turn, draft.record.mover
    assert turn
    assert mover
    draft.amend(planned=turn.number)
    draft.amend_seat(turn.seat, plan_ran=draft.record.number + 1)
    orders = draft.game.planned(draft.view, mover.plan)
    progress = carry_out(draft, orders, author)
    if (
        isinstance(progress.stop, Refusal)
        and progress.stop is not TURN_OVER
        and author is Author.PLAN
    ):
        draft.halt = orders[progress.played], progress.stop


def regent(draft: TableDraft) -> None:
    """The rest of this turn: by the plan where it has something to say, and safely elsewhere."""
    turn, mover = draft.record.turn, draft.record.mover
    assert turn
    assert mover
    while draft.record.turn == turn:
        if draft.record.planned != turn.number and draft.game.planned(draft.view, mover.plan):
            run(draft, Author.REGENT)
        else:
            draft.play_all(draft.game.regent(draft.view), Author.REGENT)
