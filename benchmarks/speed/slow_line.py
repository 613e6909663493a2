"""A relay on loopback that is as slow as a phone's line.

Chromium's own throttling delays requests, but not a WebSocket's frames.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

BYTES_A_SECOND, ROUND_TRIP_SECONDS = 1_600_000 / 8, 0.15
PACKET = 1460  # bytes
Packets = asyncio.Queue[tuple[float, bytes]]  # each with its arrival; an empty one is the end


class Direction:
    """One direction of the line, whose speed all connections share."""

    def __init__(self) -> None:
        self._free = 0.0  # when it will have sent all that it was given

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Pass on each packet when it would have arrived, and then the end of the stream."""
        packets: Packets = asyncio.Queue()  # uvloop's timers would not keep them in order
        delivery = asyncio.create_task(_deliver(packets, writer))
        with suppress(ConnectionError):
            while packet := await reader.read(PACKET):
                packets.put_nowait((self._arrival(packet), packet))
        packets.put_nowait((self._arrival(b""), b""))
        await delivery

    def _arrival(self, packet: bytes) -> float:
        self._free = max(self._free, monotonic()) + len(packet) / BYTES_A_SECOND
        return self._free + ROUND_TRIP_SECONDS / 2


async def _deliver(packets: Packets, writer: asyncio.StreamWriter) -> None:
    while True:
        arrival, packet = await packets.get()
        await asyncio.sleep(arrival - monotonic())
        if not packet or writer.is_closing():
            break
        writer.write(packet)
    writer.close()


@asynccontextmanager
async def slow_line(port: int) -> AsyncIterator[int]:
    """Yield a port that leads slowly to the given one."""
    up, down = Direction(), Direction()
    relays: list[asyncio.Task[None]] = []

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP_SECONDS)  # TCP's handshake
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(up.carry(reader, far_writer), down.carry(far_reader, writer))

    def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        relays.append(asyncio.create_task(relay(reader, writer)))

    async with await asyncio.start_server(accept, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]
    await asyncio.gather(*relays)
