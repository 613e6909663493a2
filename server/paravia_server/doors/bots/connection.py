"""A bot's connection, which reads frames and writes to a bounded outbox."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any

from paravia_protocol.wire.frames import LARGEST_REQUEST, Frames
from paravia_protocol.wire.messages import Report, encode
from paravia_server.doors import LINGER_SECONDS


class BotConnection:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, outbox_bytes: int
    ) -> None:
        self._reader, self._writer = reader, writer
        self._outbox_bytes = outbox_bytes
        # What a bot asks for stops at this mark, which leaves the rest of the outbox for news.
        writer.transport.set_write_buffer_limits(outbox_bytes // 4)

    async def frames(self) -> AsyncGenerator[dict[str, Any], None]:
        frames = Frames(LARGEST_REQUEST)
        while received := await self._reader.read(LARGEST_REQUEST):
            frames.feed(received)
            for data in frames:
                yield data

    def send(self, report: Report) -> None:
        self.write(encode(report))

    def write(self, frames: bytes) -> None:
        """Write without waiting. A bot that has stopped reading is disconnected, and can resume."""
        transport = self._writer.transport
        if not transport.is_closing():
            transport.write(frames)
            if transport.get_write_buffer_size() > self._outbox_bytes:
                transport.abort()

    async def wait_for_reader(self) -> None:
        """Wait, in the bot's own task, until it has read enough. Raise if it is disconnected."""
        await asyncio.sleep(0)  # or a fast reader would have the loop to itself
        await self._writer.drain()
        if self._writer.is_closing():
            raise ConnectionAbortedError

    async def linger(self) -> None:
        """Discard input for a while: closing on unread input can lose the bot our last message."""
        with suppress(OSError):  # TimeoutError is an OSError
            if self._writer.can_write_eof() and not self._writer.is_closing():
                self._writer.write_eof()
            async with asyncio.timeout(LINGER_SECONDS):
                while await self._reader.read(LARGEST_REQUEST):
                    pass

    def close(self) -> None:
        if not self._writer.is_closing():
            self._writer.close()
            # Closing waits for the output to be read, which may be never.
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._writer.transport.abort)
