"""When Python looks for cycles."""

import gc
import sys

LEAST = 50_000  # new objects between two looks


def collect_seldom() -> None:
    """Only once the heap has about doubled, so the pauses cost in proportion to the garbage.

    Play leaves no cycles: they come from closed connections, about a hundred objects each. But
    every look stalls all the lines, and among ten thousand it takes a good part of a second.
    """
    gc.freeze()
    gc.callbacks.append(_pace)
    gc.set_threshold(LEAST, 1, 1)


def _pace(phase: str, _: dict[str, int]) -> None:
    if phase == "stop":
        gc.set_threshold(max(LEAST, sys.getallocatedblocks() // 2), 1, 1)
