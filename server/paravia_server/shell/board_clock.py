"""Moving the clock on the board. One job serves all of a table's onlookers."""

from math import ceil

from paravia_server.hall import Hall
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.tables.table import Table
from paravia_server.screens.table_screen import turn_on_show

ONLOOKERS_STEP = 5  # seconds
BEATS = 16  # a second; tables tick together on one, since waking costs more than a tick does


def keep_ticking(hall: Hall, table: Table, acting: int | None) -> None:
    """Have the boards redrawn when their clock next moves: one acting seat's, or everyone's.

    Each redrawing asks for the next, so the ticking stops when no board shows a clock.
    """
    turn = turn_on_show(table.public, acting)
    if not (turn and turn.clock and turn.clock.deadline):
        return
    account = table.public.seats[turn.seat].account or 0

    async def tick() -> None:
        viewers = table.audience if acting is None else hall.presence.of([account])
        notify_each(viewers, lambda viewer: viewer.redraw())

    remaining = turn.clock.remaining(hall.clock.now())
    due = turn.clock.deadline - _next_face(remaining, hurried=acting is not None)
    when = ceil(due * BEATS) / BEATS if remaining else None
    hall.scheduler.set(f"tick {table.record.code} {acting}", when, tick)


def _next_face(remaining: float, hurried: bool) -> int:
    """The ruler to move sees every second, and the rest every fifth.

    News brings the time with it, so they are spared a tick that would come hard on its heels.
    """
    if remaining > 3600:
        return (ceil(remaining / 60 - 1e-3) - 1) * 60
    if hurried:
        return max(0, ceil(remaining - 1e-3) - 1)
    return max(0, round(remaining / ONLOOKERS_STEP) - 1) * ONLOOKERS_STEP
