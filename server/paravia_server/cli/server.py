"""The store, the hall and the doors, wired together."""

import asyncio
import errno
import os
import socket
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from paravia_server.cli.invitation import ways_in
from paravia_server.doors.telnet import TelnetProtocol
from paravia_server.hall import Hall
from paravia_server.hall.clock import Clock
from paravia_server.hall.hall import random_seed
from paravia_server.hall.house import House, Seeds
from paravia_server.settings import Settings, SettingsError
from paravia_server.shell import command_words
from paravia_server.store import Store

BACKLOG = 1024
FAREWELL_SECONDS = 2
KEEPALIVE = {"SO_KEEPALIVE": 1, "TCP_KEEPIDLE": 120, "TCP_KEEPINTVL": 30, "TCP_KEEPCNT": 4}


@dataclass
class Server:
    store: Store
    hall: Hall
    ports: dict[str, int] = field(default_factory=dict)  # by door
    visits: set[asyncio.Task[None]] = field(default_factory=set)

    def spawn(self, visit: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(visit)
        self.visits.add(task)
        task.add_done_callback(self.visits.discard)

    async def see_out(self) -> None:
        await self.hall.close()
        if self.visits:
            await asyncio.wait(self.visits, timeout=FAREWELL_SECONDS)
        for visit in self.visits:
            visit.cancel()


@asynccontextmanager
async def running(
    settings: Settings, clock: Clock | None = None, seeds: Seeds = random_seed
) -> AsyncIterator[Server]:
    async with AsyncExitStack() as stack:
        store = Store(settings.data)
        stack.callback(store.close)
        server = Server(
            store, Hall(House(store, settings, clock or Clock(), seeds), command_words())
        )
        stack.push_async_callback(server.see_out)

        listener = stack.enter_context(listen(settings.host, settings.port, "--port"))
        # Inherited by each connection: it finds dead lines, and keeps netcat's alive.
        for name, value in KEEPALIVE.items():
            if option := getattr(socket, name, None):
                listener.setsockopt(
                    socket.SOL_SOCKET if name[0] == "S" else socket.IPPROTO_TCP, option, value
                )
        server.ports["telnet"] = listener.getsockname()[1]
        server.hall.ways_in = ways_in(settings, server.ports)
        await server.hall.open()
        door = await asyncio.get_running_loop().create_server(
            lambda: TelnetProtocol(server.hall, server.spawn), sock=listener.dup(), backlog=BACKLOG
        )
        stack.callback(door.close)
        yield server


def listen(host: str, port: int, flag: str) -> socket.socket:
    """With no host, one socket for every address of both families."""
    try:
        if not host:
            both = socket.has_dualstack_ipv6()
            family = socket.AF_INET6 if both else socket.AF_INET
            return socket.create_server(("", port), family=family, dualstack_ipv6=both)
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0])  # IPv4, if it has one
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise SettingsError(f"cannot listen on {host!r}: it is not an address") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SettingsError(f"port {port} is already in use; pass another {flag}") from error
        reason = os.strerror(error.errno or 0).lower()
        raise SettingsError(f"cannot listen on {host or '*'} port {port}: {reason}") from error
