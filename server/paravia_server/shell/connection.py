"""A connection is what the shell needs of a door: it reads typed lines and shows blocks."""

from collections.abc import Callable
from typing import Protocol

from paravia_protocol.blocks import Board, Page
from paravia_protocol.prompts import Answer, Prompt, Signal
from paravia_protocol.terminal.capabilities import Capabilities, Overrides
from paravia_protocol.terminal.editor import Completer


class HangupError(Exception):
    """The connection is closed, or is to be closed."""


class Connection(Protocol):
    """Only `answer` waits. Pages go out with the next prompt, or when the connection closes."""

    address: str
    encrypted: bool

    @property
    def capabilities(self) -> Capabilities: ...

    @property
    def typed_ahead(self) -> bool:
        """Say whether more input is waiting, as it is from a piped script."""

    @property
    def splits_lines(self) -> bool:
        """Say whether the client cuts a line at each `;` itself, as MUD clients do."""

    def prefer(self, overrides: Overrides) -> None: ...

    def attach(self, completer: Completer, on_change: Callable[[], None]) -> None:
        """Set the completer, and what to call when the capabilities change, as in a resize."""

    def detach(self) -> None:
        """Drop every reference to the session, which has ended."""

    def keep_alive(self) -> None: ...

    def show(self, page: Page) -> None: ...

    def ring(self) -> None: ...

    def ask(self, prompt: Prompt, board: Board | None, clock: str) -> None: ...

    async def answer(self) -> Answer | Signal:
        """Wait for the next typed line or signal. Raise HangupError if the connection closes."""

    def close(self) -> None: ...
