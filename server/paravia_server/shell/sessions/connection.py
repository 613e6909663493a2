"""What the shell needs of a door: a connection, and what is known of whoever arrives by it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from paravia_protocol.blocks import Board, Page
from paravia_protocol.prompts import Answer, Prompt, Signal
from paravia_protocol.terminal.capabilities import Capabilities, Overrides
from paravia_protocol.terminal.editor import Completer
from paravia_server.hall.records.account import Account


class HangupError(Exception):
    """The connection is closed, or is to be closed."""


class Connection(Protocol):
    """Only `answer` waits. Pages go out with the next prompt, or when the connection closes."""

    address: str
    encrypted: bool

    @property
    def capabilities(self) -> Capabilities: ...

    @property
    def can_clear(self) -> bool:
        """Say whether `clear` erases the screen, and does not merely scroll it away."""

    def clear(self, keep_unshown: bool) -> None:
        """Leave nothing that was shown or typed. The pages that wait for a prompt may be kept."""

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


async def _nothing(_: Account) -> None:
    pass


@dataclass(frozen=True)
class Arrival:
    account: Account | None = None  # already authenticated by the door
    first_line: str = ""  # as if typed at the entrance
    door: str = "telnet"
    link: str = ""  # the code of a table or night, and perhaps a key
    query: Mapping[str, str] = field(default_factory=dict)  # what a page's address adds to it
    zone: str | None = None  # the browser's, for an account that has set none
    guests_word: str | None = None  # the password that a guest was given on this connection
    logged_in: Callable[[Account], Awaitable[None]] = _nothing  # called after a typed login
    has_quit: Callable[[Account], Awaitable[None]] = _nothing

    @property
    def remembers(self) -> bool:
        """Say whether the client stays signed in by itself, as a browser does."""
        return self.logged_in is not _nothing
