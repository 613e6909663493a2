"""The clock on the board. One job a table serves everyone who looks at it."""

from math import ceil

from paravia_server.hall import Hall
from paravia_server.hall.presence import reach
from paravia_server.hall.table import Table
from paravia_server.shell.session import Session

ONLOOKERS_STEP = 5  # seconds
BEATS = 16  # a second; tables tick together on one, since waking costs more than a tick does


def keep_ticking(hall: Hall, table: Table) -> None:
    """Call whenever a clock is drawn. It stops by itself when nobody has one."""
    timer, mover = table.record.timer, table.record.mover
    if keep_ticking in table.moment or not (timer and timer.deadline and mover):
        return
    table.moment[keep_ticking] = True
    visitor, remaining = (
        hall.presence.players.get(mover.account or 0),
        timer.remaining(hall.clock.now()),
    )
    hurried = isinstance(visitor, Session) and visitor.boarded and visitor in table.audience
    left = _next_face(remaining, hurried)

    async def tick() -> None:
        table.moment.clear()
        if visitor and left % ONLOOKERS_STEP:
            reach([visitor], lambda looker: looker.redraw())
            keep_ticking(hall, table)
        else:
            reach(table.audience, lambda looker: looker.redraw())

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
