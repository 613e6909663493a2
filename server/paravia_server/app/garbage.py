"""When Python looks for cycles.

Play leaves none: they come from closed connections, about a hundred objects each. Left to itself
Python looks every few seconds, and among ten thousand lines each look stalls them all.
"""

import asyncio
import gc
import sys

LEAST = 20_000  # new objects between two looks
SECONDS = 0.25


async def collect_seldom() -> None:
    """Only once the heap has grown by about half, so the pauses stay in step with the garbage."""
    gc.freeze()
    gc.disable()
    frozen, allowance = sys.getallocatedblocks(), LEAST
    while True:
        await asyncio.sleep(SECONDS)
        if gc.get_count()[0] > allowance:
            gc.collect()
            allowance = max(LEAST, (sys.getallocatedblocks() - frozen) // 4)  # two blocks an object
