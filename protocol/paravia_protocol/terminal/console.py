"""One person's terminal: bytes and pages go in, lines and bytes come out.

Keys wait in a queue until a line is asked for. So what is typed ahead is echoed under the prompt
that it answers, and a password typed ahead is never echoed at all.
"""

from collections import deque
from enum import Enum, auto

from wcwidth import width

from paravia_protocol.blocks import Choice, Choices, Page, Prompt, Role
from paravia_protocol.terminal.editor import Completer, Editor
from paravia_protocol.terminal.keys import Key, KeyDecoder
from paravia_protocol.terminal.layout import lines_of
from paravia_protocol.terminal.paint import paint
from paravia_protocol.terminal.profile import Profile, fit

BELL = "\a"
NEW_LINE = "\r\n"


class Signal(Enum):
    """What can end a line other than its text."""

    CANCELLED = auto()
    TOO_LONG = auto()
    GOODBYE = auto()


class Console:
    def __init__(self, longest_line: int) -> None:
        self.echoes = False  # true in character mode, where the server shows what is typed
        self.completer: Completer = lambda _: ()
        self._profile = Profile()
        self._decoder = KeyDecoder()
        self._keys: deque[Key | str] = deque()
        self._editor = Editor(longest_line)
        self._prompt: Prompt | None = None
        self._drawn = ""  # the prompt's row, as it stands on the screen
        self._column = 0
        self._output: list[str] = []

    @property
    def profile(self) -> Profile:
        return self._profile

    @property
    def typed_ahead(self) -> bool:
        return bool(self._keys)

    def adopt(self, profile: Profile) -> None:
        self._profile = profile
        self._decoder.use(profile.charset)

    def receive(self, data: bytes) -> None:
        self._keys.extend(self._decoder.feed(data))

    def show(self, page: Page) -> None:
        lines = lines_of(page, self._profile)
        if lines:
            self._make_way()
            self._output += (NEW_LINE.join(lines), NEW_LINE)

    def ring(self) -> None:
        self._output.append(BELL)

    def ask(self, prompt: Prompt) -> bool:
        """Put up the prompt, with whatever was being typed. True if it had to be written."""
        if prompt != self._prompt:
            self._make_way()
        self._prompt, written = prompt, not self._drawn
        self._draw()
        return written

    def answer(self) -> str | Signal | None:
        """Work through the waiting keys, as far as the end of a line."""
        while self._keys and self._prompt:
            if (answer := self._press(self._keys.popleft(), self._prompt)) is not None:
                return answer
        self._draw()
        return None

    def output(self) -> bytes:
        text, self._output = "".join(self._output), []
        return text.encode(self._profile.charset, "replace")

    def _press(self, key: Key | str, prompt: Prompt) -> str | Signal | None:
        editor = self._editor
        match key:
            case str() | Key.BACKSPACE:
                editor.press(key)
            case Key.ENTER:
                return self._end_line(prompt, Signal.TOO_LONG if editor.overflowed else None)
            case Key.CANCEL:
                return self._end_line(prompt, Signal.CANCELLED)
            case Key.END_OF_INPUT if not editor.text:
                return self._end_line(prompt, Signal.GOODBYE)
            case Key.TAB if not self.echoes or prompt.secret:
                editor.press(" ")
            case _ if not self.echoes:
                pass  # an edit that its user cannot see would be a trap
            case Key.UP | Key.DOWN if prompt.secret:
                pass
            case Key.TAB:
                if candidates := editor.complete(self.completer):
                    self.show(Page(Choices(tuple(map(Choice, candidates)), numbered=False)))
            case Key.REDRAW:
                self._make_way()
            case _:
                editor.press(key)
        return None

    def _end_line(self, prompt: Prompt, signal: Signal | None) -> str | Signal:
        self._draw()
        if self.echoes or prompt.secret or signal is Signal.CANCELLED:
            self._output.append(NEW_LINE)
        self._prompt, self._drawn, self._column = None, "", 0
        text = self._editor.take(remember=not prompt.secret and signal is None)
        return signal or text

    def _make_way(self) -> None:
        """Clear the prompt's row. A client that edits its own line keeps that row as it is."""
        if self._drawn:
            self._output.append(f"\r{' ' * width(self._drawn)}\r" if self.echoes else NEW_LINE)
            self._drawn, self._column = "", 0

    def _draw(self) -> None:
        """Only carriage returns, spaces and backspaces are used: every terminal has those."""
        if self._prompt is None:
            return
        row = paint(self._prompt.text, Role.PLAIN, self._profile)
        column = width(row)
        if self.echoes and self._editor.text and not self._prompt.secret:
            typed, cursor = self._editor.window(self._profile.width - 2 - column)
            row, column = row + fit(typed, self._profile.charset), column + cursor
        if (row, column) == (self._drawn, self._column):
            return
        drawn = width(self._drawn)
        if row.startswith(self._drawn) and self._column == drawn:
            self._output.append(row[len(self._drawn) :])
        else:
            self._output.append("\r" + row + " " * (drawn - width(row)))
        self._output.append("\b" * (max(drawn, width(row)) - column))
        self._drawn, self._column = row, column
