"""The browser door: one page, and a WebSocket that carries lines in and blocks out."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from paravia_server.doors import Spawn
from paravia_server.doors.web.routes import Routes
from paravia_server.hall import Hall

BACKLOG = 1024
HANDSHAKE_SECONDS = 10


@asynccontextmanager
async def serving(
    hall: Hall, listener: socket.socket, spawn: Spawn, tls: ssl.SSLContext | None
) -> AsyncIterator[None]:
    porch = Routes(hall, spawn).porch
    door = await asyncio.get_running_loop().create_server(
        porch,
        sock=listener,
        backlog=BACKLOG,
        ssl=tls,
        ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
    )
    try:
        yield
    finally:
        door.close()
        await porch.clear()
