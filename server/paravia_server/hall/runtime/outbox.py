"""The outbox, in which an alert is committed together with its cause."""

from collections.abc import Callable, Sequence

from paravia_server.hall.errors import saved
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.account import AlertKind, Subscription, Way
from paravia_server.hall.runtime.presence import Presence
from paravia_server.hall.timing.clock import Clock
from paravia_server.settings import Settings
from paravia_server.store import Store
from paravia_server.store.alerts import AlertRow
from paravia_server.store.database import Write

WATCHING_SECONDS = 10  # whoever typed so lately is looking at the screen, and sees the cause


class Outbox:
    def __init__(self, store: Store, settings: Settings, clock: Clock, presence: Presence) -> None:
        self._store = store
        self._clock = clock
        self._presence = presence
        urls = {Way.NTFY: settings.alerts_ntfy, Way.EMAIL: settings.alerts_email}
        self.ways = {way: url for way, url in urls.items() if url}  # those that the host has set up
        if settings.alerts_push:
            self.ways[Way.PUSH] = ""  # each browser gives its own URL
        self.channels = store.subscriptions.channels()  # the URLs, by the night's or table's code
        self.on_added: Callable[[str], None] = lambda way: None

    def subscription(self, account: int) -> Subscription:
        packed = self._store.subscriptions.load(account)
        return CODEC.decode(packed, Subscription) if packed else Subscription()

    def to_player(
        self, account: int, kind: AlertKind, code: str, mark: float = 0
    ) -> list[AlertRow]:
        """Return an alert for each way by which this player wants it."""
        is_looking = self._presence.is_active(account, self._clock.now() - WATCHING_SECONDS)
        # Whether a message was seen is for its inbox to say.
        if not self.ways or (is_looking and kind is not AlertKind.MESSAGE):
            return []
        chosen = self.subscription(account)
        ways = (way for way in self.ways if chosen.target(way) and chosen.wants(kind))
        return [self.alert(way, account, kind, code, mark) for way in ways]

    def to_channel(
        self, way: str | None, kind: AlertKind, code: str, mark: float = 0
    ) -> list[AlertRow]:
        """Return an alert for the channel of the night or table with this code, if it has one."""
        return [self.alert(way, 0, kind, code, mark)] if way in self.channels else []

    async def remove_channel(self, way: str) -> None:
        await saved(self._store.subscriptions.remove_channel(way))
        self.channels.pop(way, None)

    def alert(
        self, way: str, account: int, kind: AlertKind, code: str = "", mark: float = 0
    ) -> AlertRow:
        now = self._clock.now()
        return AlertRow(way, account, kind, code, mark, caused=now, due=now)

    async def commit(self, alerts: Sequence[AlertRow], *causes: Write[object]) -> None:
        await saved(self._store.alerts.add(alerts, lambda sql: [write(sql) for write in causes]))
        for way in {alert.way for alert in alerts}:
            self.on_added(way)
