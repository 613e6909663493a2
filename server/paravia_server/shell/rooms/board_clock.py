"""This module redraws a table's screens as time passes. One job serves all of its onlookers."""

from math import ceil, floor, inf

from paravia_server.hall import Hall
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.tables.table import Table
from paravia_server.screens.table_screen import turn_on_show

ONLOOKERS_STEP = 5  # seconds
TICKS_PER_SECOND = 16  # tables tick together, since waking the loop costs more than a tick does


def schedule_beat(hall: Hall, table: Table, when: float) -> None:
    """Have the table's players redrawn when the next beat of its news is due, and then the rest."""

    async def beat() -> None:
        viewers = table.viewers
        notify_each(viewers.everyone - viewers.watchers.keys(), lambda viewer: viewer.redraw())
        hall.backlog.add([*viewers.watchers], lambda viewer: viewer.redraw())

    hall.scheduler.set(f"beat {table.record.code} {when}", when, beat)


def schedule_tick(hall: Hall, table: Table, acting: int | None) -> float:
    """Have one acting seat's board redrawn when its clock next moves, or everyone's. Say when.

    Each redrawing asks for the next, so the ticking stops when no board shows a clock. All who ask
    between two ticks get the same time, so a busy viewer does not put it off.
    """
    turn = turn_on_show(table.public, acting)
    if not (turn and (clock := turn.clock) and clock.deadline):
        return inf
    account = table.public.seats[turn.seat].account or 0

    async def tick() -> None:
        if acting is None:
            hall.backlog.add([*table.viewers.everyone], lambda viewer: viewer.redraw())
        else:
            notify_each(hall.presence.of([account]), lambda viewer: viewer.redraw())

    now = hall.clock.now()
    since = floor(now * TICKS_PER_SECOND) / TICKS_PER_SECOND
    if acting is None:  # news updates their clock too, so a tick just after it is skipped
        since = max(since, min(now, table.public.updated) + ONLOOKERS_STEP / 2)
    remaining = clock.remaining(since)
    step = 60 if remaining > 3600 else ONLOOKERS_STEP if acting is None else 1
    due = clock.deadline - (ceil(remaining / step) - 1) * step
    when = ceil(due * TICKS_PER_SECOND) / TICKS_PER_SECOND if remaining else None
    hall.scheduler.set(f"tick {table.record.code} {acting}", when, tick)
    return when or inf
