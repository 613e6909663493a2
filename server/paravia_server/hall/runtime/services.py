"""The services that every table and night shares."""

from collections.abc import Callable

from paravia_server.hall.records.seat import Uptime
from paravia_server.hall.runtime.outbox import Outbox
from paravia_server.hall.runtime.presence import Presence
from paravia_server.hall.runtime.saving import saved_or_logged
from paravia_server.hall.runtime.slices import Backlog
from paravia_server.hall.timing.clock import Clock
from paravia_server.hall.timing.scheduler import Scheduler
from paravia_server.settings import Settings
from paravia_server.store import Store

HEARTBEAT = 60  # so a crash is credited with at most a minute more downtime than it caused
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
        run, downtime, seen = store.uptime.last() or (0, 0.0, clock.now())
        self.uptime = Uptime(run + 1, downtime + max(0, clock.now() - seen))

    async def record_uptime(self) -> None:
        """Record that the server is up, and schedule the next such record."""
        now = self.clock.now()
        self.scheduler.set("heartbeat", now + HEARTBEAT, self.record_uptime)
        await saved_or_logged(self.store.uptime.mark(self.uptime.run, self.uptime.downtime, now))
