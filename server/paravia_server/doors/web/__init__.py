"""The browser door: one page, and a WebSocket that carries lines in and blocks out."""

import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from paravia_server.doors import Spawn
from paravia_server.doors.accepting import accepting
from paravia_server.doors.web.routes import Routes
from paravia_server.hall import Hall


@asynccontextmanager
async def serving(
    hall: Hall, listener: socket.socket, spawn: Spawn, tls: ssl.SSLContext | None
) -> AsyncIterator[None]:
    http_server = Routes(hall, spawn).http_server
    try:
        async with accepting(http_server, listener, tls):
            yield
    finally:
        await http_server.clear()
