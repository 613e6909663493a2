"""The clock on the board. One job a table serves everyone who looks at it."""

from math import ceil

from paravia_server.hall import Hall
from paravia_server.hall.presence import reach
from paravia_server.hall.table import Table

ONLOOKERS_STEP = 5  # seconds; the ruler to move sees every one


def keep_ticking(hall: Hall, table: Table) -> None:
    """Call whenever a board is drawn. It stops by itself when nobody has one."""
    if (key := f"tick {table.record.code}") in hall.scheduler:
        return
    timer, now = table.record.timer, hall.clock.now()
    if not (timer and timer.deadline and timer.deadline > now):
        return
    step = 60 if timer.remaining(now) > 3600 else 1
    left = (ceil(timer.remaining(now) / step - 1e-3) - 1) * step

    async def tick() -> None:
        mover, everyone = table.record.mover, left % ONLOOKERS_STEP == 0
        lookers = (
            table.audience
            if everyone
            else hall.presence.of([mover.account] if mover and mover.account else [])
        )
        reach(lookers & table.audience, lambda visitor: visitor.redraw())
        if not everyone:
            keep_ticking(hall, table)

    hall.scheduler.set(key, timer.deadline - left if left >= 0 else None, tick)
