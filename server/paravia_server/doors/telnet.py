"""The telnet door. telnetlib3 parses the protocol; this says which of it we speak."""

import asyncio
import logging
import socket
import ssl
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from telnetlib3 import TelnetReader, TelnetWriter
from telnetlib3.server_base import BaseServer
from telnetlib3.telopt import BINARY, DO, ECHO, EOR, IAC, IP, NAWS, NOP, SGA, TTYPE, WILL, WONT

from paravia_protocol.blocks import Board
from paravia_protocol.prompts import Prompt
from paravia_protocol.terminal.capabilities import Presentation, detect, is_mud_client
from paravia_server.doors import LINGER_SECONDS, Spawn
from paravia_server.doors.accepting import accepting
from paravia_server.doors.terminal import TerminalConnection
from paravia_server.hall import Hall
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.shell import welcome

# Below ERROR it logs every connection, and at its lowest level every password.
logging.getLogger("telnetlib3").setLevel(logging.ERROR)

READ_SIZE = 1024
CHUNK, CHUNK_SECONDS = 512, 0.02  # 25 KB a second, far more than anyone types
LONGEST_SUBNEGOTIATION = 8192
MOST_COMMANDS = 1024  # in one packet
MOST_TYPE_NAMES = 3  # the third is where a MUD client lists its abilities
_EVERY_OPTION = frozenset(bytes([option]) for option in range(256))
_NOT_WANTED = _EVERY_OPTION - {TTYPE, NAWS, BINARY, SGA}
_NOT_OFFERED = _EVERY_OPTION - {ECHO, SGA, BINARY, EOR}
_NOT_OFFERED_BY_LINE = _NOT_OFFERED | {ECHO, SGA}
_NOT_OFFERED_FOR_PASSWORD = _NOT_OFFERED | {SGA}
_WIPE = b"\r   \r"  # netcat prints a telnet command as three stray characters


class Writer(TelnetWriter):
    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        """Others would let a client start decompression, or pile up messages."""
        if buf and buf[0] in (TTYPE, NAWS):
            super().handle_subnegotiation(buf)


class WriteBatch:
    """Sends what was said in one pass of the loop together, after it.

    Wording an event for a whole crowd and then writing it costs less than doing both by turns.
    """

    def __init__(self) -> None:
        self._lines: list[TerminalConnection] = []

    def add(self, line: TerminalConnection) -> None:
        if not self._lines:
            asyncio.get_running_loop().call_soon(self._send)
        self._lines.append(line)

    def _send(self) -> None:
        lines, self._lines = self._lines, []
        notify_each(lines, TerminalConnection.flush)


class TelnetConnection(TerminalConnection):
    def __init__(
        self,
        hall: Hall,
        batch: WriteBatch,
        transport: asyncio.Transport,
        reader: TelnetReader,
        writer: Writer,
    ) -> None:
        address = transport.get_extra_info("peername")[0]
        super().__init__(hall.settings, address, transport.get_extra_info("ssl_object") is not None)
        self._transport, self._reader, self._writer = transport, reader, writer
        self._batch = batch
        self._names: list[str] = []
        self._size = 0, 0
        self._offered = False  # character mode
        self._by_line = False  # settled: the client edits its own lines
        self._hiding = False
        self._awaiting_input = False

        # The editing keys are ours, so the library's tables of them need not be kept for each line.
        writer.slc_simulated, writer.slctab = False, writer.default_slc_tab
        writer._slc_callback.clear()
        self._refuse(_NOT_OFFERED)
        writer.always_dont = cast("set[bytes]", _NOT_WANTED)
        writer.set_ext_callback(TTYPE, self._named)
        writer.set_ext_callback(NAWS, self._resized)
        writer.set_iac_callback(IP, lambda _: reader.feed_data(b"\x03"))
        # One question only, and nothing waits for its answer.
        writer.iac(DO, TTYPE)
        writer.write(b"\r")

    def negotiate(self) -> None:
        """Take the next step, after anything that the client has said."""
        writer = self._writer
        if self._by_line:
            return
        if not self._offered:
            if writer.remote_option.get(TTYPE) is False:
                self._offer()
        elif writer.local_option.enabled(SGA):
            if ECHO not in writer.local_option:
                writer.iac(WILL, ECHO)
            if self.console.echoes != writer.local_option.enabled(ECHO):
                self.console.echoes = not self.console.echoes
                self._describe()
        elif writer.local_option.get(SGA) is False:
            self._keep_to_lines()

    def _named(self, name: str) -> None:
        if self._offered or self._by_line:
            return
        repeated = name in self._names
        self._names.append(name[:40])
        self._describe()
        if repeated or len(self._names) == MOST_TYPE_NAMES:
            self._offer()
        else:
            self._writer.request_ttype()

    def _offer(self) -> None:
        self._writer.iac(DO, NAWS)
        if is_mud_client(self._names):
            self._keep_to_lines()
            return
        self._offered = True
        for command, option in ((WILL, SGA), (WILL, BINARY), (DO, BINARY)):
            self._writer.iac(command, option)

    def _keep_to_lines(self) -> None:
        self._by_line = True
        self.console.echoes = False
        self._refuse(_NOT_OFFERED_FOR_PASSWORD if self._hiding else _NOT_OFFERED_BY_LINE)
        self._writer.iac(WILL, EOR)

    def _refuse(self, options: frozenset[bytes]) -> None:
        self._writer.always_wont = cast("set[bytes]", options)  # shared, and only ever read

    def _resized(self, rows: int, columns: int) -> None:
        self._size = columns, rows
        self._describe()

    def _describe(self) -> None:
        capabilities = detect(self._names).sized(*self._size)
        if capabilities.view is Presentation.BOARD and not self.console.echoes:
            capabilities = capabilities._replace(view=Presentation.SCROLL)
        self.detected(capabilities)

    def keep_alive(self) -> None:
        """Some routers ignore TCP's own probes, but none ignores data. Netcat would print it."""
        if TTYPE in self._writer.remote_option and not self.closed:
            self._writer.send_iac(IAC + NOP)

    def ask(self, prompt: Prompt, board: Board | None, clock: str) -> None:
        if prompt.secret != self._hiding and not self.console.echoes:
            self._hide(prompt.secret)
        needs_mark = self.console.ask(prompt, board, clock) and self._by_line
        if self._awaiting_input and not needs_mark:  # news, which others are being told too
            self._batch.add(self)
            return
        self.flush()
        if needs_mark and not self.closed:
            _ = self._writer.send_eor() or self._writer.send_ga()

    def _hide(self, hiding: bool) -> None:
        """A client stops showing what is typed while it believes that we will."""
        writer, self._hiding = self._writer, hiding
        self.flush()
        if self._by_line:
            self._refuse(_NOT_OFFERED_FOR_PASSWORD if hiding else _NOT_OFFERED_BY_LINE)
        writer.pending_option[WILL + ECHO] = False
        writer.iac(WILL if hiding else WONT, ECHO)
        if TTYPE not in writer.remote_option:
            writer.write(_WIPE)

    async def _read(self) -> bytes:
        self._awaiting_input = True
        try:
            return await self._reader.read(READ_SIZE)
        except OSError:
            return b""
        finally:
            self._awaiting_input = False

    def _write(self, data: bytes) -> int:
        transport = self._transport
        if transport.is_closing():
            return 0
        transport.write(data.replace(IAC, IAC + IAC))  # all that the library's four calls would do
        return transport.get_write_buffer_size()

    def _hang_up(self, at_once: bool) -> None:
        self._reader.feed_eof()
        if at_once:
            self._transport.abort()
            return
        self._transport.close()
        # Closing waits for the output to be read, which may be never.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self._transport.abort)


class TelnetProtocol(BaseServer):
    """Without `TelnetServer`, whose negotiation, timeout and compression would all be undone."""

    def __init__(self, hall: Hall, spawn: Spawn, batch: WriteBatch) -> None:
        super().__init__(encoding=False, writer_factory=Writer)
        self._hall = hall
        self._spawn = spawn
        self._batch = batch
        self._connection: TelnetConnection | None = None
        self._backlog = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        if transport.get_extra_info("peername") is None:  # gone already
            transport.close()
            return
        reader, writer = cast("TelnetReader", self.reader), cast("Writer", self.writer)
        self._connection = TelnetConnection(
            self._hall, self._batch, cast("asyncio.Transport", transport), reader, writer
        )
        self._spawn(welcome(self._hall, self._connection))

    def begin_negotiation(self) -> None:
        """The line does its own, and the first prompt does not wait for it."""

    def check_negotiation(self, final: bool = False) -> bool:
        return True

    def data_received(self, data: bytes) -> None:
        if data.count(IAC) > MOST_COMMANDS:
            self._transport.abort()
        elif self._backlog:
            self._backlog += data
        elif self._take(data):
            self._transport.pause_reading()

    def _take(self, data: bytes) -> bool:
        """A morsel at a time, so that no flood holds the loop. True if some is left for later."""
        if (
            not (self._connection and self.reader and self.writer)
            or self._connection.closed
            or self._closing
        ):
            return False
        size = CHUNK if len(self.reader._buffer) < READ_SIZE else 0
        negotiating = self.writer.is_oob or IAC in data
        super().data_received(data[:size])
        # The library would answer commands to a client that never reads, and spend a second of
        # CPU before it capped a subnegotiation.
        deaf = self._transport.get_write_buffer_size() > self._hall.settings.outbox_bytes
        if deaf or len(self.writer._sb_buffer) > LONGEST_SUBNEGOTIATION:
            self._transport.abort()
            return False
        if negotiating:
            self._connection.negotiate()
        self._backlog = data[size:]
        if self._backlog:
            asyncio.get_running_loop().call_later(CHUNK_SECONDS, self._take_more)
        return bool(self._backlog)

    def _take_more(self) -> None:
        if not self._take(self._backlog) and not (self._closing or self._transport.is_closing()):
            self._transport.resume_reading()

    def eof_received(self) -> bool:  # type: ignore[override]
        """Stay open for the replies, as `printf ... | nc -N` expects."""
        assert self.reader
        self.reader.feed_eof()
        return self._transport.get_extra_info("ssl_object") is None


@asynccontextmanager
async def serving(
    hall: Hall, listener: socket.socket, spawn: Spawn, tls: ssl.SSLContext | None
) -> AsyncIterator[None]:
    batch = WriteBatch()
    async with accepting(lambda: TelnetProtocol(hall, spawn, batch), listener, tls):
        yield
