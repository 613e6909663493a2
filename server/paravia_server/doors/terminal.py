"""This module implements `Connection` for a terminal, over any stream of bytes."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from time import monotonic

from paravia_protocol.blocks import Board, Page, prose
from paravia_protocol.prompts import Answer, Prompt, Signal
from paravia_protocol.terminal.capabilities import Capabilities, Overrides, Presentation
from paravia_protocol.terminal.console import Console
from paravia_protocol.terminal.editor import Completer
from paravia_server.settings import Settings
from paravia_server.shell import HangupError

MOST_LINE_BYTES = 65_536  # bytes without an Enter, after which the connection is closed
ESCAPE_SECONDS = 0.1  # a terminal sends the rest of a key's sequence sooner than this


class TerminalConnection(ABC):
    __slots__ = (
        "_changed", "_detected", "_outbox_bytes", "_overrides", "address", "capabilities", "closed",
        "console", "encrypted", "on_change", "ring", "show",
    )  # fmt: skip

    def __init__(self, settings: Settings, address: str, encrypted: bool) -> None:
        self.address = address
        self.encrypted = encrypted
        self.console = Console(settings.line_length)
        self.show, self.ring = self.console.show, self.console.ring
        self._outbox_bytes = settings.outbox_bytes
        self.capabilities = self._detected = Capabilities()
        self._overrides = Overrides()
        self.closed = False
        self._changed = False
        self.on_change: Callable[[], None] = lambda: None

    @abstractmethod
    async def _read(self) -> bytes:
        """Wait for input and return it. Return no bytes once the input has ended."""

    @abstractmethod
    def _write(self, data: bytes) -> int:
        """Send the data without waiting, and return how many bytes are still unsent."""

    @abstractmethod
    def _hang_up(self, at_once: bool) -> None:
        """Close the stream, which ends `_read`. Send pending output first unless `at_once`."""

    def _adopt(self) -> None:
        self.capabilities = self._detected.preferring(self._overrides)
        self.console.adopt(self.capabilities)

    def detected(self, capabilities: Capabilities) -> None:
        self._detected = capabilities
        self._adopt()
        if not self._changed:  # draw once for a burst of resizes
            self._changed = True
            asyncio.get_running_loop().call_soon(self._show_change)

    def _show_change(self) -> None:
        self._changed = False
        self.on_change()

    @property
    def typed_ahead(self) -> bool:
        return self.console.typed_ahead

    @property
    def can_clear(self) -> bool:
        return Presentation.BOARD in (self._detected.view, self.capabilities.view)

    def clear(self, keep_unshown: bool) -> None:
        self.console.clear(self.can_clear, keep_unshown)

    def prefer(self, overrides: Overrides) -> None:
        self._overrides = overrides
        self._adopt()

    def attach(self, completer: Completer, on_change: Callable[[], None]) -> None:
        self.console.completer = completer
        self.on_change = on_change

    def detach(self) -> None:
        self.attach(lambda _: (), lambda: None)

    def keep_alive(self) -> None:  # noqa: B027
        """Do nothing. A stream that has no keep-alive of its own overrides this."""

    def ask(self, prompt: Prompt, board: Board | None, clock: str) -> None:
        self.console.ask(prompt, board, clock)
        self.flush()

    async def answer(self) -> Answer | Signal:
        if ahead := self.typed_ahead:
            self.console.note_typed_ahead()
            await asyncio.sleep(0)  # a long paste must not keep everyone else waiting
        taken = 0
        while not self.closed:
            if (answer := self.console.answer()) is not None:
                return Answer(answer, ahead=ahead) if isinstance(answer, str) else answer
            self.flush()
            asked = monotonic()
            if not (data := await self._read()):
                break
            if taken:  # let other connections run between reads
                await asyncio.sleep(0)
            if (taken := taken + len(data)) > MOST_LINE_BYTES:
                self.show(Page(prose("That line has no end, so the connection is closed.")))
                break
            self.console.receive(data, after_pause=monotonic() - asked > ESCAPE_SECONDS)
        raise HangupError

    def flush(self) -> None:
        data = self.console.output()
        if data and not self.closed and self._write(data) > self._outbox_bytes:
            self.closed = True
            self._hang_up(at_once=True)

    def close(self) -> None:
        self.console.ask(None)
        self.flush()
        if not self.closed:
            self.closed = True
            self._hang_up(at_once=False)
