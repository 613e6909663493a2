"""Limits on how often something may be done."""

from collections.abc import Hashable
from functools import partial

from paravia_server.hall.timing.clock import Clock

SWEEP = 1000  # keys
SWEEP_SECONDS = 3600


class RateLimit:
    """A bucket of `burst` tokens that refills at `rate` a second. A rate of 0 means no limit."""

    __slots__ = ("_burst", "_clock", "_full_at", "_rate")

    def __init__(self, clock: Clock, rate: float, burst: float) -> None:
        self._clock = clock
        self._rate = rate
        self._burst = burst
        self._full_at = 0.0

    @property
    def wait(self) -> float:
        """Return the seconds until a token is available."""
        if not self._rate:
            return 0
        return max(0, self._full_at - self._clock.monotonic() - (self._burst - 1) / self._rate)

    def spend(self) -> None:
        if self._rate:
            self._full_at = max(self._full_at, self._clock.monotonic()) + 1 / self._rate

    def refund(self) -> None:
        if self._rate:
            self._full_at -= 1 / self._rate

    @property
    def is_full(self) -> bool:
        return self._full_at <= self._clock.monotonic()


class RateLimits:
    """A rate limit for each key. Full ones are forgotten, so that memory stays bounded."""

    def __init__(self, clock: Clock, rate: float, burst: float) -> None:
        self._clock = clock
        self._is_watched = False  # a sweep by time is to come
        self._fresh = partial(RateLimit, clock, rate, burst)
        self._kept: dict[Hashable, RateLimit] = {}
        self._sweep_at = SWEEP

    def __getitem__(self, key: Hashable) -> RateLimit:
        if key not in self._kept:
            if len(self._kept) >= self._sweep_at:
                self._sweep()
            self._kept[key] = self._fresh()
            self._watch()
        return self._kept[key]

    def _sweep(self) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if not kept.is_full}
        self._sweep_at = SWEEP + 2 * len(self._kept)

    def _watch(self) -> None:
        """Sweep in a while, so that a crowd's keys do not stay until the next crowd comes."""
        if self._kept and not self._is_watched:
            self._is_watched = True
            self._clock.call_later(SWEEP_SECONDS, self._sweep_by_time)

    def _sweep_by_time(self) -> None:
        self._is_watched = False
        self._sweep()
        self._watch()
