"""A clock that moves only when a test moves it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from paravia_server.hall.timing.clock import Clock

MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp()


@dataclass
class Alarm:
    when: float
    ring: object

    def cancel(self):
        self.ring = None


class StoppedClock(Clock):
    def __init__(self):
        self.time = MONDAY_NOON
        self.alarms = []

    def now(self):
        return self.time

    def call_later(self, seconds, ring):
        self.alarms.append(Alarm(self.time + seconds, ring))
        return self.alarms[-1]

    def ring_next(self, until):
        """Move to the next alarm and ring it. False, and at `until`, if none comes before."""
        self.alarms = [alarm for alarm in self.alarms if alarm.ring]
        alarm = min(self.alarms, key=lambda alarm: alarm.when, default=None)
        if alarm is None or alarm.when > until:
            self.time = until
            return False
        self.time = max(self.time, alarm.when)
        ring, alarm.ring = alarm.ring, None
        ring()
        return True
