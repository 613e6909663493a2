"""What the shell needs of a door: lines in, blocks out."""

from typing import Protocol

from paravia_protocol.blocks import Page, Prompt
from paravia_protocol.terminal.console import Signal
from paravia_protocol.terminal.editor import Completer
from paravia_protocol.terminal.profile import Profile, Wishes


class HangupError(Exception):
    """The line is closed."""


class Line(Protocol):
    """Only `answer` waits. Pages go out with the next prompt, or when the line closes."""

    address: str
    encrypted: bool

    @property
    def profile(self) -> Profile: ...

    def prefer(self, wishes: Wishes) -> None: ...

    def complete_with(self, completer: Completer) -> None: ...

    def show(self, page: Page) -> None: ...

    def ring(self) -> None: ...

    def ask(self, prompt: Prompt) -> None: ...

    async def answer(self) -> str | Signal:
        """Raises HangupError."""

    def close(self) -> None: ...
