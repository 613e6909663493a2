"""Accepts connections on a listening socket, with or without TLS."""

import asyncio
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

BACKLOG = 1024
HANDSHAKE_SECONDS = 10


@asynccontextmanager
async def accepting(
    protocol: Callable[[], asyncio.BaseProtocol],
    listener: socket.socket,
    tls: ssl.SSLContext | None,
) -> AsyncIterator[None]:
    """Give each new connection to a new protocol until the context ends."""
    server = await asyncio.get_running_loop().create_server(
        protocol,
        sock=listener,
        backlog=BACKLOG,
        ssl=tls,
        ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
    )
    try:
        yield
    finally:
        server.close()  # There is no need to wait, since the hall closes the open connections.
