"""A `Connection` over SSH."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import asyncssh

from paravia_protocol.terminal.capabilities import detect
from paravia_server.doors import LINGER_SECONDS, Spawn
from paravia_server.doors.terminal import TerminalConnection
from paravia_server.hall import Hall
from paravia_server.shell import Arrival, run_session

WINDOW = 16_384  # A client may send this many bytes before we read them.


def _socket_queue_bytes(connection: asyncssh.connection.SSHConnection) -> int:
    """Return how much output is waiting to be sent on the connection's socket.

    This is our only use of a private attribute of asyncssh, which neither exposes its transport
    nor heeds `pause_writing`. tests/test_ssh_and_tls.py fails if the attribute changes.
    """
    transport = connection._transport
    return transport.get_write_buffer_size() if transport else 0


class SshConnection(TerminalConnection, asyncssh.SSHServerSession[bytes]):
    """A `Connection` over the one session channel that an SSH client may open."""

    def __init__(
        self, hall: Hall, spawn: Spawn, address: str, arrival: Callable[[], Arrival]
    ) -> None:
        super().__init__(hall.settings, address, encrypted=True)
        self._hall, self._spawn, self._arrival = hall, spawn, arrival
        self._input = bytearray()
        self._arrived = asyncio.Event()
        self._ended = False
        self.started = False
        self._terminal_type: str | None = None

    @property
    def typed_ahead(self) -> bool:
        return super().typed_ahead or bool(self._input)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_connection()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object
    ) -> bool:
        self._terminal_type = term_type
        self.console.echoes = True
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal_type is not None:
            self.detected(detect([self._terminal_type]).sized(width, height))

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.started = True
        self._spawn(run_session(self._hall, self, replace(self._arrival(), door="SSH")))

    def data_received(self, data: bytes, datatype: object) -> None:
        self._input += data
        self._arrived.set()
        if len(self._input) > WINDOW:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._ended = True
        self._arrived.set()
        return True  # The channel stays open for the replies.

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.closed:  # The client closed the channel, but may keep its socket open.
            self.closed = True
            self._hang_up(at_once=False)

    async def _read(self) -> bytes:
        while not (self._input or self._ended):
            self._arrived.clear()
            self._channel.resume_reading()
            await self._arrived.wait()
        data, self._input = bytes(self._input[:1024]), self._input[1024:]
        return data

    def _write(self, data: bytes) -> int:
        if self._channel.is_closing():
            return 0
        self._channel.write(data)
        # A client can open its window wide and then not read, so the socket's queue counts too.
        return self._channel.get_write_buffer_size() + _socket_queue_bytes(self._connection)

    def _hang_up(self, at_once: bool) -> None:
        self.eof_received()
        if at_once:
            self._connection.abort()
        else:
            self._channel.exit(0)
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._connection.abort)
