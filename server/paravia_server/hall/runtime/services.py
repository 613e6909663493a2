"""The services that every table and night shares."""

import logging
from collections.abc import Callable

from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.records.seat import Uptime
from paravia_server.hall.runtime.outbox import Outbox
from paravia_server.hall.runtime.presence import Backlog, Presence
from paravia_server.hall.runtime.rate_limits import RateLimit, RateLimits
from paravia_server.hall.timing.clock import Clock, Scheduler
from paravia_server.hall.timing.durations import duration
from paravia_server.settings import Settings
from paravia_server.store import Store
from paravia_server.store.operator import UptimeRow

log = logging.getLogger(__name__)
HEARTBEAT = 60  # so a crash is credited with at most a minute more downtime than it caused
BURST_SECONDS = 4
Seeds = Callable[[], bytes]


class Services:
    def __init__(self, store: Store, settings: Settings, clock: Clock, seeds: Seeds) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock
        self.seeds = seeds
        self.scheduler = Scheduler(clock)
        self.presence = Presence()
        self.backlog = Backlog()
        self.outbox = Outbox(store, settings, clock, self.presence)
        # This is called with a night's code when one of its tables has changed its status.
        self.on_night_table: Callable[[str], None] = lambda night: None
        daily = settings.tables_per_day
        self.tables_opened = RateLimits(clock, daily / 86_400, daily)  # by the owner's account
        run, downtime, seen = store.uptime.last() or (0, 0.0, clock.now())
        clock.resume_from(seen)
        now = clock.now()
        self.uptime = Uptime(run + 1, downtime + now - seen)
        self._unrecorded_step = min(0, now - seen)  # the clock may have been set back meanwhile

    def pace(self) -> RateLimit:
        """Return a new rate limit for commands, at any door."""
        rate = self.settings.commands_per_second
        return RateLimit(self.clock, rate, rate * BURST_SECONDS)

    def allow_for(self, step: float) -> None:
        """Count a step of the clock as downtime, which a step back takes away again."""
        direction = "ahead" if step > 0 else "back"
        log.warning("following the system's clock %s by %s", direction, duration(round(abs(step))))
        self.uptime = Uptime(self.uptime.run, self.uptime.downtime + step)
        self._unrecorded_step += step
        self.presence.allow_for(step)
        self.scheduler.spawn(self.record_uptime())
        self.scheduler.allow_for(step)

    async def record_uptime(self) -> None:
        """Record that the server is up, and schedule the next such record."""
        row = UptimeRow(self.uptime.run, self.uptime.downtime, self.clock.now())
        self.scheduler.set("heartbeat", row.seen + HEARTBEAT, self.record_uptime)
        step, self._unrecorded_step = self._unrecorded_step, 0
        try:
            await saved(self.store.uptime.mark(row, step))
        except DeniedError:  # it is logged, and the next record makes up for it
            self._unrecorded_step += step
