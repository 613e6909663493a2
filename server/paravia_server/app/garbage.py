"""The schedule of Python's cyclic garbage collector.

Play leaves no cycles, nor does a session that ends. They come from the libraries behind SSH and the
browser, some dozens of objects for each closed connection. By default Python collects every few
seconds, and with ten thousand connections each collection stalls them.
"""

import asyncio
import gc
from collections.abc import Sized

SPARE_OBJECTS = 100_000  # reading a very long journal makes a fifth of them
OBJECTS_PER_VISITOR = 400  # one at a busy table keeps up to 300
POLL_SECONDS = 0.25


async def collect_seldom(visitors: Sized) -> None:
    """Collect only when there are more new objects than those who are connected account for."""
    gc.freeze()
    gc.disable()
    while True:
        await asyncio.sleep(POLL_SECONDS)
        if gc.get_count()[0] > SPARE_OBJECTS + OBJECTS_PER_VISITOR * len(visitors):
            gc.collect()
