"""A `Connection` over telnet, and the options that it negotiates."""

import asyncio
from typing import cast

from msgspec.structs import replace
from telnetlib3.telopt import BINARY, DO, ECHO, EOR, IAC, IP, NAWS, NOP, SGA, TTYPE, WILL, WONT

from paravia_protocol.blocks import Board
from paravia_protocol.prompts import SECRETS, Prompt
from paravia_protocol.terminal.capabilities import Presentation, detect, is_mud_client
from paravia_server.doors import LINGER_SECONDS
from paravia_server.doors.telnet.streams import Reader, Writer
from paravia_server.doors.terminal import TerminalConnection
from paravia_server.hall import Hall
from paravia_server.hall.runtime.presence import notify_each

READ_SIZE = 1024
MOST_TYPE_NAMES = 3  # A MUD client lists its abilities in the third.
_EVERY_OPTION = frozenset(bytes([option]) for option in range(256))
_NOT_WANTED = _EVERY_OPTION - {TTYPE, NAWS, BINARY, SGA}
_NOT_OFFERED = _EVERY_OPTION - {ECHO, SGA, BINARY, EOR}
# What is refused, by whether the client is a MUD client and whether we may echo.
_REFUSED = {
    (False, True): _NOT_OFFERED,
    (False, False): _NOT_OFFERED | {ECHO},
    (True, True): _NOT_OFFERED | {SGA},
    (True, False): _NOT_OFFERED | {SGA, ECHO},
}
_WIPE = b"\r   \r"  # Netcat prints a telnet command as three stray characters.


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


class TelnetConnection(TerminalConnection):
    """A terminal that is asked its type, and then offered character mode or left in line mode.

    Any but a MUD client may change its mode later, as telnet's `mode line` does.
    """

    __slots__ = (
        "_awaiting_input", "_batch", "_by_line", "_hiding", "_is_mud_client", "_prompt_unmarked",
        "_reader", "_size", "_transport", "_type_known", "_type_names", "_writer",
    )  # fmt: skip

    def __init__(
        self,
        hall: Hall,
        batch: WriteBatch,
        transport: asyncio.Transport,
        reader: Reader,
        writer: Writer,
    ) -> None:
        address = transport.get_extra_info("peername")[0]
        super().__init__(hall.settings, address, transport.get_extra_info("ssl_object") is not None)
        self._transport, self._reader, self._writer = transport, reader, writer
        self._batch = batch
        self._type_names: list[str] = []
        self._is_mud_client = False
        self._size = 0, 0
        self._type_known = False
        self._by_line: bool | None = None  # whether the client edits its own lines, once settled
        self._hiding = False
        self._prompt_unmarked = False
        self._awaiting_input = False

        writer.drop_editing_keys()
        self._refuse(_NOT_OFFERED)
        writer.always_dont = cast("set[bytes]", _NOT_WANTED)
        writer.set_ext_callback(TTYPE, self._type_received)
        writer.set_ext_callback(NAWS, self._size_received)
        writer.set_iac_callback(IP, lambda _: reader.feed_data(b"\x03"))
        # Only the type is asked for at first, and nothing waits for the answer.
        writer.iac(DO, TTYPE)
        writer.write(b"\r")

    @property
    def typed_ahead(self) -> bool:
        return super().typed_ahead or self._reader.unread_bytes() > 1  # one may end a CR LF

    @property
    def _speaks_telnet(self) -> bool:
        return TTYPE in self._writer.remote_option

    def negotiate(self) -> None:
        """Take the next step of the negotiation, after any command from the client."""
        writer = self._writer
        if not self._type_known:
            if writer.remote_option.get(TTYPE) is False:
                self._choose_mode()
        elif not self._is_mud_client and SGA in writer.local_option:
            self._use_mode(by_line=not writer.local_option[SGA])
        if self._by_line is not False:
            self._mark_prompt()

    def _type_received(self, name: str) -> None:
        if self._type_known:
            return
        repeated = name in self._type_names
        self._type_names.append(name[:40])
        self._is_mud_client = is_mud_client(self._type_names)
        self._update_capabilities()
        if repeated or len(self._type_names) == MOST_TYPE_NAMES:
            self._choose_mode()
        else:
            self._writer.request_ttype()

    def _choose_mode(self) -> None:
        """Ask for the size, and offer character mode to any client but a MUD client."""
        self._type_known = True
        self._writer.iac(DO, NAWS)
        if self._is_mud_client:
            self._use_mode(by_line=True)
            return
        for command, option in ((WILL, SGA), (WILL, BINARY), (DO, BINARY)):
            self._writer.iac(command, option)

    def _use_mode(self, by_line: bool) -> None:
        if by_line != self._by_line:
            self._by_line = by_line
            self._offer_echo()
            if by_line:
                self._writer.iac(WILL, EOR)
        echoes = not by_line and self._writer.local_option.enabled(ECHO)
        if self.console.echoes != echoes:
            self.console.echoes = echoes
            self._update_capabilities()

    def _offer_echo(self) -> None:
        """Offer to echo in character mode or for a password, and otherwise withdraw the offer.

        A client stops its own echo while it believes that we echo, which hides a password.
        """
        writer, wanted = self._writer, self._hiding or self._by_line is False
        if self._by_line is not None:
            self._refuse(_REFUSED[self._is_mud_client, wanted])
        unanswered = writer.pending_option.pop(WILL + ECHO, False)
        if wanted:
            writer.iac(WILL, ECHO)
        elif unanswered or writer.local_option.enabled(ECHO):
            writer.iac(WONT, ECHO)

    def _refuse(self, options: frozenset[bytes]) -> None:
        self._writer.always_wont = cast("set[bytes]", options)  # It is shared, but only read.

    def _size_received(self, rows: int, columns: int) -> None:
        self._size = columns, rows
        self._update_capabilities()

    def _update_capabilities(self) -> None:
        capabilities = detect(self._type_names).sized(*self._size)
        if capabilities.view is Presentation.BOARD and not self.console.echoes:
            capabilities = replace(capabilities, view=Presentation.SCROLL)
        self.detected(capabilities)

    def keep_alive(self) -> None:
        """Send a NOP, since some routers ignore TCP's own probes but none ignores data.

        A client that has not spoken telnet is sent none, because netcat would print it.
        """
        if self._speaks_telnet and not self.closed:
            self._writer.send_iac(IAC + NOP)

    def ask(self, prompt: Prompt, board: Board | None, clock: str) -> None:
        # Both tests here save a call for every watcher of every event.
        if (prompt.kind in SECRETS) != self._hiding:
            self._hide(prompt.secret)
        self._prompt_unmarked |= self.console.ask(prompt, board, clock)
        if self._awaiting_input:  # Others are being sent this news too.
            self._batch.add(self)
        else:
            self.flush()
        if self._by_line is not False:
            self._mark_prompt()

    def _mark_prompt(self) -> None:
        """End a new prompt with EOR or GA, without which some MUD clients hold it back.

        Netcat would print the mark, so the first waits until the client has spoken telnet.
        """
        if self._prompt_unmarked and self._speaks_telnet:
            self._prompt_unmarked = False
            self.flush()
            if not self.closed:
                _ = self._writer.send_eor() or self._writer.send_ga()

    def _hide(self, hiding: bool) -> None:
        self._hiding = hiding
        if not self.console.echoes:
            self.flush()
            self._offer_echo()
            if not self._speaks_telnet:
                self._writer.write(_WIPE)

    async def _read(self) -> bytes:
        self._awaiting_input = True
        try:
            data = await self._reader.read(READ_SIZE)
        finally:
            self._awaiting_input = False
        if self._by_line and self._writer.local_option.enabled(BINARY):
            self._write(b"\r")  # In binary mode, telnet echoes Enter as a bare line feed.
        return data

    def _write(self, data: bytes) -> int:
        transport = self._transport
        if transport.is_closing():
            return 0
        # The library's own `write` takes four calls to do no more than this.
        transport.write(data.replace(IAC, IAC + IAC))
        return transport.get_write_buffer_size()

    def _hang_up(self, at_once: bool) -> None:
        self._reader.feed_eof()
        if at_once:
            self._transport.abort()
            return
        self._transport.close()
        # Closing waits for the output to be read, which may be never.
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self._transport.abort)
