"""Work that sends a great deal is done in slices, so that it holds nobody up."""

import asyncio
from collections.abc import Callable, Sequence

from paravia_server.hall.news import Visitor
from paravia_server.hall.runtime.presence import notify_each

PAUSE_SECONDS = 0.001
TOLD_AT_ONCE = 64  # visitors, who take about as long to tell as an order takes to play


async def let_others_run() -> None:
    """Leave the loop idle for a moment.

    A bare yield is not enough. Each send releases the interpreter's lock and takes it straight
    back, which keeps the thread that commits waiting for as long as the sends go on.
    """
    await asyncio.sleep(PAUSE_SECONDS)


async def notify_in_slices(visitors: Sequence[Visitor], call: Callable[[Visitor], None]) -> None:
    for start in range(0, len(visitors), TOLD_AT_ONCE):
        if start:
            await let_others_run()
        notify_each(visitors[start : start + TOLD_AT_ONCE], call)
