"""The source of the current time and of alarms."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> object: ...


class Clock:
    """A clock that counts seconds since the epoch. Tests put their own in its place."""

    now = staticmethod(time.time)

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        elapsed = asyncio.Event()
        self.call_later(seconds, elapsed.set)
        await elapsed.wait()
