"""The bots' door: typed requests, straight to the hall. docs/bots.md is its specification."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from paravia_server.doors import Spawn
from paravia_server.doors.bots.connection import Connection
from paravia_server.doors.bots.visit import Visit
from paravia_server.hall import Hall

BACKLOG = 1024
HANDSHAKE_SECONDS = 10


@asynccontextmanager
async def serving(
    hall: Hall, listener: socket.socket, spawn: Spawn, tls: ssl.SSLContext | None
) -> AsyncIterator[None]:
    def connected(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if peer := writer.get_extra_info("peername"):
            connection = Connection(reader, writer, hall.settings.outbox_bytes)
            spawn(Visit(hall, connection, peer[0]).run())
        else:  # gone already
            writer.close()

    door = await asyncio.start_server(
        connected,
        sock=listener,
        backlog=BACKLOG,
        ssl=tls,
        ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
    )
    try:
        yield
    finally:
        door.close()
