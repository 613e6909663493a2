"""How often something may be done."""

from paravia_server.hall.clock import Clock


class Allowance:
    """A bucket of `burst` turns that refills at `rate` a second. A rate of 0 means no limit."""

    __slots__ = ("_burst", "_clock", "_full_at", "_rate")

    def __init__(self, clock: Clock, rate: float, burst: float) -> None:
        self._clock = clock
        self._rate = rate
        self._burst = burst
        self._full_at = 0.0

    @property
    def wait(self) -> float:
        """Seconds until the next turn."""
        if not self._rate:
            return 0
        return max(0, self._full_at - self._clock.now() - (self._burst - 1) / self._rate)

    def spend(self) -> None:
        if self._rate:
            self._full_at = max(self._full_at, self._clock.now()) + 1 / self._rate
