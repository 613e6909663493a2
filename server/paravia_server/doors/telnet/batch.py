"""Gathers the writes to many connections."""

import asyncio

from paravia_server.doors.terminal import TerminalConnection
from paravia_server.hall.runtime.presence import notify_each


class WriteBatch:
    """Flushes the connections that were added in one pass of the event loop, after that pass.

    Wording an event for a whole crowd and then writing it costs less than doing both by turns.
    """

    def __init__(self) -> None:
        self._connections: list[TerminalConnection] = []

    def add(self, connection: TerminalConnection) -> None:
        if not self._connections:
            asyncio.get_running_loop().call_soon(self._flush)
        self._connections.append(connection)

    def _flush(self) -> None:
        connections, self._connections = self._connections, []
        notify_each(connections, TerminalConnection.flush)
