"""The clock on the board. One job a table serves everyone who looks at it."""

from math import ceil

from paravia_server.hall import Hall
from paravia_server.hall.presence import reach
from paravia_server.hall.table import Table
from paravia_server.shell.session import Session

ONLOOKERS_STEP = 5  # seconds


def keep_ticking(hall: Hall, table: Table) -> None:
    """Call whenever a clock is drawn. It stops by itself when nobody has one."""
    if (key := f"tick {table.record.code}") in hall.scheduler:
        return
    timer, now = table.record.timer, hall.clock.now()
    if not (timer and timer.deadline and timer.deadline > now):
        return
    # The ruler to move sees every second, and the rest every fifth.
    mover = table.record.mover
    visitor = hall.presence.players.get(mover.account or 0) if mover else None
    hurried = isinstance(visitor, Session) and visitor.boarded and visitor in table.audience
    step = 60 if timer.remaining(now) > 3600 else 1 if hurried else ONLOOKERS_STEP
    left = (ceil(timer.remaining(now) / step - 1e-3) - 1) * step

    async def tick() -> None:
        table.moment.clear()
        lookers = [visitor] if visitor and left % ONLOOKERS_STEP else table.audience
        reach(lookers, lambda looker: looker.redraw())
        if left % ONLOOKERS_STEP:
            keep_ticking(hall, table)

    hall.scheduler.set(key, timer.deadline - left if left >= 0 else None, tick)
