"""Sending the outbox's alerts. Each way has a queue of its own, so none waits for another.

Push goes to many services, so its queue waits for no answer either.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

from paravia_server.hall.accounts.admission import HOUR
from paravia_server.hall.alerts.delivery import Post, deliver, is_usable
from paravia_server.hall.alerts.failures import Failure, Outlook
from paravia_server.hall.alerts.posts import TEST, Posts
from paravia_server.hall.alerts.push import WebPush
from paravia_server.hall.errors import DeniedError, saved, saved_or_logged
from paravia_server.hall.records.account import REQUESTED, AlertKind, Target, Way
from paravia_server.hall.records.game import Status
from paravia_server.hall.runtime.presence import IDLE_SECONDS
from paravia_server.hall.runtime.rate_limits import RateLimits
from paravia_server.hall.runtime.services import Services
from paravia_server.settings import SettingsError
from paravia_server.store.alerts import AlertRow

log = logging.getLogger(__name__)
DAY = 24 * HOUR
FIRST_PAUSE, LONGEST_PAUSE = 20, HOUR  # each pause is twice the one before
UNANSWERED_PAUSE = HOUR / 4
LATE_TRY = 100  # what the try after an unanswered one counts as; a day has room for far fewer
REMEMBERED_SECONDS = 90 * DAY  # longer than a turn can last
STOPPING_SECONDS = 1  # for what is being sent, which is otherwise sent again after the start
SENT_ONCE = (AlertKind.TURN, AlertKind.CLOCK, AlertKind.INVITATION, AlertKind.MESSAGE)
FROM_PEOPLE = (
    AlertKind.INVITATION,
    AlertKind.MESSAGE,
    AlertKind.MOVED,
    AlertKind.CALLED_OFF,
    AlertKind.RESTORED,
)
MOST_FROM_PEOPLE = 10  # in an hour, to one player by each way or to one channel


class Sender:
    def __init__(self, services: Services, posts: Posts, push: WebPush) -> None:
        self._services = services
        self._outbox = services.outbox
        self._store = services.store.alerts
        self._posts = posts
        self._push = push
        self._working: dict[str, asyncio.Task[object]] = {}  # by way
        self._pushing: dict[Hashable, asyncio.Task[object]] = {}  # by alert
        self._stopping = False
        self._from_people = RateLimits(services.clock, MOST_FROM_PEOPLE / HOUR, MOST_FROM_PEOPLE)
        # These are by way, and count from the server's start.
        self.sent: Counter[str] = Counter()
        self.failures: Counter[str] = Counter()
        self.given_up: Counter[str] = Counter()
        self.failing: dict[str, str] = {}  # why the latest try failed, if it did

    @property
    def urls(self) -> dict[str, str]:
        """Return the URL of each way that is set up. They hold secrets."""
        return {str(way): url for way, url in self._outbox.ways.items()} | self._outbox.channels

    def waiting(self, way: str) -> int:
        return self._store.waiting(way)

    def may_have_channel(self, code: str) -> bool:
        """Say whether this is the code of a night, or of a table that has not ended."""
        game = self._services.store.games.load(code)
        is_over = game is None or game.status in (Status.FINISHED, Status.CLEARED)
        return not is_over or self._services.store.nights.load(code) is not None

    async def start(self) -> None:
        for name, url in self._outbox.ways.items():
            if name is Way.PUSH:
                await self._push.start(self._posts.ways_in().url)
            elif not is_usable(name, url):
                raise SettingsError(f"Apprise cannot use alerts_{name}; see docs/alerts.md")
        self._outbox.on_added = self._schedule
        for way in self.urls:
            self._schedule(way)
        self._services.scheduler.set("old alerts", self._services.clock.now() + HOUR, self._sweep)

    async def stop(self) -> None:
        self._stopping = True
        if tasks := self._tasks():
            await asyncio.wait(tasks, timeout=STOPPING_SECONDS)
        for task in self._tasks():
            task.cancel()

    def _tasks(self) -> list[asyncio.Task[object]]:
        return [*self._working.values(), *self._pushing.values()]

    async def _send(
        self, way: str, target: Target, post: Post, alert: Hashable = None
    ) -> Failure | None:
        """Try once, and return why that failed, or None if it did not."""
        if isinstance(target, str):
            failure = await deliver(way, self.urls[way], target, post)
        else:
            failure = await self._push.deliver(target, post, alert)
        if failure is None:
            self.sent[way] += 1
            self.failing.pop(way, None)
        else:
            if self.failing.get(way) != failure.why:
                log.warning("alerts by %s are failing: %s", name_of(way), failure.why)
            self.failures[way] += 1
            self.failing[way] = failure.why
        return failure

    async def test(self, way: str, target: Target) -> Failure | None:
        return await self._send(way, target, self._posts.finished(TEST, way))

    def _schedule(self, way: str, not_before: float = 0) -> None:
        first = self._store.first(way)
        when = max(first.due, not_before) if first else None
        self._services.scheduler.set(f"alerts {way}", when, partial(self._send_due, way))

    async def _send_due(self, way: str) -> None:
        if way in self._working or not (task := asyncio.current_task()):
            return
        now = self._services.clock.now
        self._working[way], not_before = task, now() + FIRST_PAUSE
        try:
            with suppress(DeniedError):  # a write has failed, and that is logged
                while (
                    not self._stopping and (alert := self._store.first(way)) and alert.due <= now()
                ):
                    await self._attend_to(alert)
                not_before = 0
        finally:
            del self._working[way]
            if not self._stopping:
                self._schedule(way, not_before)

    async def _attend_to(self, alert: AlertRow) -> None:
        """Send an alert, put it off, or drop it."""
        presence, now = self._services.presence, self._services.clock.now()
        unasked = alert.kind not in REQUESTED
        if alert[:5] in self._pushing:  # its last try is still unanswered
            return await saved(self._store.postpone(alert, now + FIRST_PAUSE, alert.tries))
        if now > alert.caused + DAY:
            self.given_up[alert.way] += 1
            return await saved(self._store.remove(alert))
        if unasked and presence.active_at.get(alert.account, 0) > alert.caused:  # they have seen it
            return await saved(self._store.remove(alert))
        if unasked and presence.is_active(alert.account, now - IDLE_SECONDS):
            return await saved(self._store.postpone(alert, now + FIRST_PAUSE, alert.tries))
        # The next try is stored first, so that neither a fault nor a full disk causes a flood.
        # It also lets the cause's own commit reach memory before the post is made from that.
        pause = min(FIRST_PAUSE * 2**alert.tries, LONGEST_PAUSE)
        await saved(self._store.postpone(alert, now + pause, alert.tries + 1))
        addressed = self._posts.addressed(alert) if alert.way in self.urls else None
        if addressed is None:
            return await saved(self._store.remove(alert))
        if alert.kind in FROM_PEOPLE and not alert.tries:
            if (limit := self._from_people[alert.way, alert.account]).wait:
                return await saved(self._store.postpone(alert, now + limit.wait + 1, 0))
            limit.spend()
        if alert.way != Way.PUSH:
            return await self._try(alert, *addressed)
        self._pushing[alert[:5]] = self._services.scheduler.spawn(self._try_push(alert, *addressed))
        return None

    async def _try_push(self, alert: AlertRow, target: Target, post: Post) -> None:
        try:
            with suppress(DeniedError):  # a write has failed, and that is logged
                await self._try(alert, target, post)
        finally:
            del self._pushing[alert[:5]]

    async def _try(self, alert: AlertRow, target: Target, post: Post) -> None:
        """Send an alert, and leave it waiting only if another try makes sense."""
        if failure := await self._send(alert.way, target, post, alert[:6]):
            if failure.outlook is Outlook.MAY_PASS:
                return None
            # One that may have arrived is repeated only once, or a slow service would get dozens.
            if failure.outlook is Outlook.UNKNOWN and alert.tries < LATE_TRY:
                due = self._services.clock.now() + UNANSWERED_PAUSE
                return await saved(self._store.postpone(alert, due, LATE_TRY))
            self.given_up[alert.way] += 1
        done = self._store.mark_sent if alert.kind in SENT_ONCE else self._store.remove
        return await saved(done(alert))

    async def _sweep(self) -> None:
        now = self._services.clock.now()
        self._services.scheduler.set("old alerts", now + DAY, self._sweep)
        await saved_or_logged(self._store.remove_older(now - REMEMBERED_SECONDS))
        for way in [*self._outbox.channels]:
            if not (self.may_have_channel(way) or self.waiting(way)):
                with suppress(DeniedError):  # it is logged, and tried again tomorrow
                    await self._outbox.remove_channel(way)


def name_of(way: str) -> str:
    return way if way in tuple(Way) else f"channel {way}"
