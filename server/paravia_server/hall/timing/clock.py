"""The time, and the one scheduler that waits on it."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> object: ...


class Clock:
    """Seconds since the epoch. Tests put their own in its place."""

    def now(self) -> float:
        return time.time()

    def call_later(self, seconds: float, ring: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, ring)

    async def sleep(self, seconds: float) -> None:
        rung = asyncio.Event()
        self.call_later(seconds, rung.set)
        await rung.wait()
