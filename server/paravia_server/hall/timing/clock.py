"""The source of the current time, and the one scheduler for every job that waits for a time.

The system's time jumps when it is set, rightly or wrongly, and when the machine wakes. So the
server counts time on a monotonic clock. Once the system has disagreed with that for a minute,
the server takes the system's time in one step, and allows for the step as it does for downtime.
"""

import asyncio
import heapq
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

log = logging.getLogger(__name__)

POLL_SECONDS = 2
SETTLING_SECONDS = 60  # for which the system must keep to a new time before it is believed
TOLERANCE_SECONDS = 2
# Some systems' monotonic clocks run on during sleep, and all do while a process is suspended.
LONGEST_PAUSE = 10  # seconds between two readings, beyond which the server was not running
LONGEST_LIKELY_DOWNTIME = 180 * 86_400
Job = Callable[[], Coroutine[Any, Any, object]]


class Alarm(Protocol):
    def cancel(self) -> object: ...


class Clock:
    """A clock that counts seconds since the epoch. Tests put their own in its place."""

    system_time = staticmethod(time.time)
    system_monotonic = staticmethod(time.monotonic)

    def __init__(self) -> None:
        self._began = self.system_time()
        self._read_at = self.system_monotonic()
        self._elapsed = 0.0
        self._difference = 0.0  # by which the system's time is ahead
        self._differs_since = 0.0
        self._poll: Alarm | None = None

    def monotonic(self) -> float:
        """Return the seconds for which the server has been running. No step changes this."""
        reading = self.system_monotonic()
        self._elapsed += min(reading - self._read_at, LONGEST_PAUSE)
        self._read_at = reading
        return self._elapsed

    def now(self) -> float:
        return self._began + self.monotonic()

    def resume_from(self, stopped: float) -> None:
        """Go on from the time of the last stop, if the system's time is too late to be believed."""
        if self.now() - stopped > LONGEST_LIKELY_DOWNTIME:
            self._began = stopped - self.monotonic()

    def follow_system(self, on_step: Callable[[float], None]) -> None:
        """Keep to the system's time until `stop`, and report the seconds of each step."""
        self._poll = self.call_later(POLL_SECONDS, lambda: self.follow_system(on_step))
        difference = self.system_time() - self.now()
        if abs(difference - self._difference) > TOLERANCE_SECONDS:
            self._difference, self._differs_since = difference, self.monotonic()
        has_settled = self.monotonic() - self._differs_since >= SETTLING_SECONDS
        if has_settled and abs(difference) > TOLERANCE_SECONDS:
            self._began += difference
            self._difference = 0
            on_step(difference)

    def stop(self) -> None:
        if self._poll:
            self._poll.cancel()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        elapsed = asyncio.Event()
        self.call_later(seconds, elapsed.set)
        await elapsed.wait()


class Scheduler:
    """The scheduler keeps at most one job for each key, and one alarm for the earliest job."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._jobs: dict[str, tuple[float, Job]] = {}
        self._queue: list[tuple[float, str]] = []  # may hold times that have been replaced
        self._alarm: Alarm | None = None
        self._running: set[asyncio.Task[object]] = set()
        self._stopped = False

    def set(self, key: str, when: float | None, job: Job) -> None:
        if when is None or self._stopped:
            self.cancel(key)
            return
        queued = key in self._jobs and self._jobs[key][0] == when
        self._jobs[key] = when, job
        if not queued:
            heapq.heappush(self._queue, (when, key))
            if len(self._queue) > 2 * len(self._jobs) + 64:
                self._requeue()
            if self._queue[0] == (when, key):
                self._set_alarm()

    def cancel(self, key: str) -> None:
        self._jobs.pop(key, None)

    def allow_for(self, step: float) -> None:
        """Let no job wait longer because the clock was set back.

        A job that waits for a date then runs early, so it must check the time for itself.
        """
        self._jobs = {key: (when + min(0, step), job) for key, (when, job) in self._jobs.items()}
        self._requeue()
        self._set_alarm()

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """Run a task that nobody waits for. A failure is only logged."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def idle(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def stop(self) -> None:
        self._stopped = True
        self._jobs.clear()
        self._queue.clear()
        self._set_alarm()
        await self.idle()

    def _requeue(self) -> None:
        self._queue = sorted((when, key) for key, (when, _) in self._jobs.items())

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a background job failed", exc_info=error)

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        now = self._clock.now()
        while self._queue:
            when, key = self._queue[0]
            current = key in self._jobs and self._jobs[key][0] == when
            if current and when > now:
                break
            heapq.heappop(self._queue)
            if current:
                self.spawn(self._jobs.pop(key)[1]())
        if self._queue:
            self._alarm = self._clock.call_later(self._queue[0][0] - now, self._set_alarm)
