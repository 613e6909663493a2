"""What every table and night shares."""

from collections.abc import Callable

from paravia_server.hall.clock import Clock, Scheduler
from paravia_server.hall.presence import Presence
from paravia_server.hall.record import Uptime
from paravia_server.hall.saving import unawaited
from paravia_server.settings import Settings
from paravia_server.store import Store

HEARTBEAT = 60  # so a crash is credited with at most a minute more downtime than it caused
Seeds = Callable[[], bytes]


class House:
    def __init__(self, store: Store, settings: Settings, clock: Clock, seeds: Seeds) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock
        self.seeds = seeds
        self.scheduler = Scheduler(clock)
        self.presence = Presence()
        run, downtime, seen = store.uptime.last() or (0, 0.0, clock.now())
        self.uptime = Uptime(run + 1, downtime + max(0, clock.now() - seen))

    async def beat(self) -> None:
        """Note that the server is up, now and from now on."""
        now = self.clock.now()
        self.scheduler.set("heartbeat", now + HEARTBEAT, self.beat)
        await unawaited(self.store.uptime.mark(self.uptime.run, self.uptime.downtime, now))
