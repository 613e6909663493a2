"""The HTTP server for Prometheus metrics and /healthz."""

import socket
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily as Counter
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.core import Metric, SummaryMetricFamily
from prometheus_client.registry import Collector

from paravia_server.hall import Hall
from paravia_server.hall.alerts.sender import Sender
from paravia_server.hall.records.account import Way
from paravia_server.store.database import WriteStats


@dataclass(eq=False)
class ServerCollector(Collector):
    """A collector that reads the figures only on request, so that they cost nothing in play."""

    hall: Hall
    stats: WriteStats

    def collect(self) -> Iterator[Metric]:
        hall, stats = self.hall, self.stats
        yield Gauge("paravia_connections", "Open connections", hall.admission.connections)
        yield Gauge("paravia_players", "Accounts logged in", len(hall.presence.connected()))
        yield Gauge("paravia_tables", "Tables in memory", hall.repository.in_memory)
        yield Counter("paravia_writes", "Writes committed", stats.writes)
        yield Counter("paravia_failed_writes", "Writes that failed", stats.failures)
        yield SummaryMetricFamily("paravia_commit_seconds", "Commits", stats.commits, stats.seconds)
        refusals = Counter("paravia_turned_away", "Refused arrivals", labels=["reason"])
        for reason, count in hall.admission.turned_away.items():
            refusals.add_metric([reason], count)
        yield refusals
        yield from _alerts(hall.sender)


def _alerts(sender: Sender) -> Iterator[Metric]:
    waiting = {way: sender.waiting(way) for way in sender.urls}
    for family, name, about, counts in (
        (Counter, "paravia_alerts_sent", "Alerts sent", sender.sent),
        (Counter, "paravia_alert_failures", "Tries that failed", sender.failures),
        (Counter, "paravia_alerts_given_up", "Alerts given up", sender.given_up),
        (Gauge, "paravia_alerts_waiting", "Alerts yet to be sent", waiting),
    ):
        # A night's code lets anyone join it, so all channels are counted as one.
        totals: dict[str, int] = defaultdict(int)
        for way in sender.urls:
            totals[way if way in tuple(Way) else "channel"] += counts[way]
        metric = family(name, about, labels=["way"])
        for way, total in totals.items():
            metric.add_metric([way], total)
        yield metric


@asynccontextmanager
async def serving(hall: Hall, stats: WriteStats, listener: socket.socket) -> AsyncIterator[None]:
    registry = CollectorRegistry()
    registry.register(ServerCollector(hall, stats))
    ProcessCollector(registry=registry)

    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(registry), headers=headers)

    async def health(_: web.Request) -> web.Response:
        if stats.failing:
            return web.Response(status=503, text="the last write failed\n")
        return web.Response(text="ok\n")

    app = web.Application()
    app.add_routes([web.get("/metrics", metrics), web.get("/healthz", health)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()
