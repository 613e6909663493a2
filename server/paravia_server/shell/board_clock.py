"""The clock on the board. One job a table serves everyone who looks at it."""

from math import ceil

from paravia_server.hall import Hall
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.tables.table import Table

ONLOOKERS_STEP = 5  # seconds
BEATS = 16  # a second; tables tick together on one, since waking costs more than a tick does


def keep_ticking(hall: Hall, table: Table, hurried: bool) -> None:
    """Call when a board's clock moves: hurried if it is the mover's. It stops when none does."""
    set_for: set[bool] = table.drawing("tick", set)  # so each commit sets the next tick afresh
    if hurried in set_for or True in set_for:
        return
    timer, mover = table.record.timer, table.record.mover
    if not (timer and timer.deadline and mover):
        return
    set_for.add(hurried)
    remaining = timer.remaining(hall.clock.now())
    left = _next_face(remaining, hurried)

    async def tick() -> None:
        set_for.clear()
        if left % ONLOOKERS_STEP:
            notify_each(hall.presence.of([mover.account or 0]), lambda looker: looker.redraw())
            keep_ticking(hall, table, hurried=False)  # in case the mover has gone
        else:
            notify_each(table.audience, lambda looker: looker.redraw())

    when = ceil((timer.deadline - left) * BEATS) / BEATS if remaining else None
    hall.scheduler.set(f"tick {table.record.code}", when, tick)


def _next_face(remaining: float, hurried: bool) -> int:
    """The ruler to move sees every second, and the rest every fifth.

    News brings the time with it, so they are spared a tick that would come hard on its heels.
    """
    if remaining > 3600:
        return (ceil(remaining / 60 - 1e-3) - 1) * 60
    if hurried:
        return max(0, ceil(remaining - 1e-3) - 1)
    return max(0, round(remaining / ONLOOKERS_STEP) - 1) * ONLOOKERS_STEP
