"""Taking connections on a listening socket, with or without TLS."""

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
    door = await asyncio.get_running_loop().create_server(
        protocol,
        sock=listener,
        backlog=BACKLOG,
        ssl=tls,
        ssl_handshake_timeout=HANDSHAKE_SECONDS if tls else None,
    )
    try:
        yield
    finally:
        door.close()  # without waiting: the hall sees its visitors out
