"""The running server, which joins the store, the hall and the doors."""

import asyncio
import socket
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from typing import Any

from paravia_server import games
from paravia_server.app import admin_socket, maintenance
from paravia_server.app.banner import ways_in
from paravia_server.doors import telnet
from paravia_server.doors.listening import Certificate, listen
from paravia_server.hall import Hall, forgetting, renaming
from paravia_server.hall.hall import random_seed
from paravia_server.hall.operator import Operator
from paravia_server.hall.runtime.services import Seeds, Services
from paravia_server.hall.timing.clock import Clock
from paravia_server.settings import Settings, SettingsError
from paravia_server.shell import command_words
from paravia_server.store import Store

CLOSING_SECONDS = 2  # for sessions to end before they are cancelled


@dataclass
class Server:
    store: Store
    hall: Hall
    certificate: Certificate | None
    ports: dict[str, int] = field(default_factory=dict)  # by door
    fingerprints: dict[str, str] = field(default_factory=dict)  # of the SSH host keys, by type
    sessions: set[asyncio.Task[None]] = field(default_factory=set)

    def spawn(self, session: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(session)
        self.sessions.add(task)
        task.add_done_callback(self.sessions.discard)

    def reload(self) -> None:
        if self.certificate:
            self.certificate.reload()

    async def close(self) -> None:
        await self.hall.close()
        if self.sessions:
            await asyncio.wait(self.sessions, timeout=CLOSING_SECONDS)
        for session in self.sessions:
            session.cancel()


@asynccontextmanager
async def running(
    settings: Settings, clock: Clock | None = None, seeds: Seeds = random_seed
) -> AsyncIterator[Server]:
    """Start a server, yield it once every door is open, and stop it on exit."""
    games.install()
    if not settings.doors:
        raise SettingsError(
            "telnet is off and no other door is open; pass --party, --ssh-port or --web-port"
        )
    wants_tls = "tls" in settings.doors or settings.web_tls or settings.bot_tls
    certificate = Certificate(settings.tls_cert, settings.tls_key) if wants_tls else None
    async with AsyncExitStack() as stack:
        store = stack.enter_context(closing(Store(settings.data)))
        hall = Hall(Services(store, settings, clock or Clock(), seeds), command_words())
        hall.clock.follow_system(hall.allow_for)
        stack.callback(hall.clock.stop)
        server = Server(store, hall, certificate)

        # Every port is bound before any is served, so a mistake in one admits nobody.
        addresses = {door: (settings.host, port) for door, port in settings.doors.items()}
        if isinstance(settings.metrics_port, int):
            addresses["metrics"] = settings.metrics_host, settings.metrics_port
        listeners = {}
        for door, (host, port) in addresses.items():
            flag = "--port" if door == "telnet" else f"--{door}-port"
            listeners[door] = stack.enter_context(listen(host, port, flag))
            server.ports[door] = listeners[door].getsockname()[1]
        hall.ways_in = ways_in(settings, server.ports)

        try:
            await hall.open()
            renaming.resume(hall)
            forgetting.sweep_hourly(hall)
            for door, listener in listeners.items():
                await _open(door, listener.dup(), server, stack)
            operator = Operator(hall, store)
            await stack.enter_async_context(admin_socket.serving(operator, settings.data))
            if settings.daily_backups:
                maintenance.back_up_daily(hall, operator)
            yield server
        finally:
            await server.close()  # before the doors close, so that players can be told


async def _open(door: str, listener: socket.socket, server: Server, stack: AsyncExitStack) -> None:
    """Serve a door until the stack closes. Its libraries are imported only now."""
    hall, spawn = server.hall, server.spawn
    secure = {"tls": True, "web": hall.settings.web_tls, "bot": hall.settings.bot_tls}.get(door)
    tls = server.certificate.context if secure and server.certificate else None
    stack.callback(listener.close)
    match door:
        case "telnet" | "tls":
            await stack.enter_async_context(telnet.serving(hall, listener, spawn, tls))
        case "ssh":
            from paravia_server.doors import ssh

            server.fingerprints = await stack.enter_async_context(
                ssh.serving(hall, listener, spawn)
            )
        case "web":
            from paravia_server.doors import web

            await stack.enter_async_context(web.serving(hall, listener, spawn, tls))
        case "bot":
            from paravia_server.doors import bots

            await stack.enter_async_context(bots.serving(hall, listener, spawn, tls))
        case "metrics":
            from paravia_server.app import metrics

            stats = server.store.database.stats
            await stack.enter_async_context(metrics.serving(hall, stats, listener))
