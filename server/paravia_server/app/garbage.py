"""The schedule of Python's cyclic garbage collector.

Play leaves no cycles: they come from closed connections, about a hundred objects each. By default
Python collects every few seconds, and with ten thousand connections each collection stalls them.
"""

import asyncio
import gc
import sys

LEAST_NEW_OBJECTS = 100_000  # between two collections; reading a long journal makes a fifth of it
POLL_SECONDS = 0.25


async def collect_seldom() -> None:
    """Collect only when the heap has grown by about half, so that pauses follow the garbage."""
    gc.freeze()
    gc.disable()
    frozen, allowance = sys.getallocatedblocks(), LEAST_NEW_OBJECTS
    while True:
        await asyncio.sleep(POLL_SECONDS)
        if gc.get_count()[0] > allowance:
            gc.collect()
            objects = (sys.getallocatedblocks() - frozen) // 2  # an object takes about two blocks
            allowance = max(LEAST_NEW_OBJECTS, objects // 2)
