"""One person's terminal: bytes and pages go in, lines and bytes come out.

Keys wait in a queue until a line is asked for. So what is typed ahead is echoed under the prompt
that it answers, and a password typed ahead is never echoed at all.
"""

from collections import deque
from enum import Enum, auto

from wcwidth import clip, width

from paravia_protocol.blocks import Board, Choice, Choices, Page, Prompt, Role, prose
from paravia_protocol.terminal import board
from paravia_protocol.terminal.editor import Completer, Editor
from paravia_protocol.terminal.frames import CLEAR, move_to
from paravia_protocol.terminal.keys import Key, KeyDecoder
from paravia_protocol.terminal.layout import text_of
from paravia_protocol.terminal.profile import Presentation, Profile, fit
from paravia_protocol.terminal.promptrow import PromptRow

BELL = "\a"
NEW_LINE = "\r\n"
MOST_TABS = 4
PAGES_KEPT = 200
LEAST_TO_TYPE_IN = 4  # columns beside the prompt


class Signal(Enum):
    """What can end a line other than its text."""

    CANCELLED = auto()
    TOO_LONG = auto()
    GOODBYE = auto()


class Console:
    def __init__(self, longest_line: int) -> None:
        self.echoes = False  # true in character mode, where the server shows what is typed
        self.completer: Completer = lambda _: ()
        self.profile = Profile()
        self._decoder = KeyDecoder()
        self._keys: deque[Key | str] = deque()
        self._tabs = 0
        self._editor = Editor(longest_line)
        self._prompt: Prompt | None = None
        self._row = PromptRow()
        self._screen: board.BoardScreen | None = None
        self._chronicle: deque[Page] = deque(maxlen=PAGES_KEPT)
        self._pages: list[Page] = []
        self._output: list[str] = []

    @property
    def typed_ahead(self) -> bool:
        return bool(self._keys)

    def adopt(self, profile: Profile) -> None:
        if profile != self.profile and self._screen:
            self._screen.adopt(profile)
        self.profile = profile
        self._decoder.use(profile.charset)

    def set_echo(self, echoes: bool) -> None:
        """The prompt is drawn again, since busybox prints a banner under it at this moment."""
        self.echoes = echoes
        self._output.append(self._row.erase())

    def receive(self, data: bytes) -> None:
        self._tabs = 0
        self._keys.extend(self._decoder.feed(data))

    def show(self, page: Page) -> None:
        """It waits for the next prompt, which decides whether it goes on the board."""
        self._pages.append(page)

    def ring(self) -> None:
        self._output.append(BELL)

    def stage(self, staged: Board | None, clock: str = "") -> None:
        if staged and not self._screen:
            self._make_way()
            self._output.append(board.ENTER)
            self._screen = board.BoardScreen(staged, self.profile, self._chronicle)
        if self._screen and staged:
            self._screen.stage(staged, clock)
        elif self._screen:
            self._output.append(board.LEAVE)
            self._screen = None
            if self.profile.view is Presentation.BOARD:  # the game is left, and its past with it
                self._chronicle.clear()
            elif self.profile.width < 80 or self.profile.height < 24:
                self.show(
                    Page(prose('The window is small for the board, but "set view board" tries.'))
                )
            self._row.forget()

    def ask(self, prompt: Prompt | None) -> bool:
        """Put up the waiting pages, the prompt and what was being typed. True if it is new."""
        changed, self._prompt = prompt != self._prompt, prompt
        if self._screen:
            self._update(self._screen, changed)
        else:
            text = "".join([text_of(page, self.profile) for page in self._pages])
            if text or (changed and not (self.echoes and prompt)):
                self._make_way()
            self._output.append(text)
        self._pages.clear()
        written = not self._row.text
        self._draw()
        return written and prompt is not None

    def answer(self) -> str | Signal | None:
        """Work through the waiting keys, as far as the end of a line."""
        pressed = bool(self._keys)
        while self._keys and self._prompt:
            if (answer := self._press(self._keys.popleft(), self._prompt)) is not None:
                return answer
        if pressed:
            self.ask(self._prompt)
        return None

    def output(self) -> bytes:
        text, self._output = "".join(self._output), []
        return text.encode(self.profile.charset, "replace")

    def _press(self, key: Key | str, prompt: Prompt) -> str | Signal | None:
        editor, screen = self._editor, self._screen
        match key:
            case str() | Key.BACKSPACE:
                editor.press(key)
            case Key.ENTER:
                reading = screen and self.echoes and not editor.text and not prompt.secret
                if not (screen and reading and screen.turn_page(forward=True)):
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
                self._complete()
            case Key.PAGE_UP | Key.PAGE_DOWN if screen:
                screen.turn_page(forward=key is Key.PAGE_DOWN)
            case Key.REDRAW if screen:
                screen.forget()
            case Key.REDRAW:
                self._make_way()
            case _:
                editor.press(key)
        return None

    def _complete(self) -> None:
        """A few for each packet: nobody types more, and a flood of them would hold others up."""
        self._tabs += 1
        if self._tabs <= MOST_TABS and (candidates := self._editor.complete(self.completer)):
            self.show(Page(Choices(tuple(map(Choice, candidates)), numbered=False)))

    def _end_line(self, prompt: Prompt, signal: Signal | None) -> str | Signal:
        if self._screen:
            self._screen.put_away()
            if self._editor.text and not prompt.secret and not signal:
                self.show(Page(prose(f"> {self._editor.text}", role=Role.FAINT)))
            if self.echoes:
                self._output.append(self._row.erase())
            else:  # the client's own Enter has scrolled the screen
                self._screen.forget()
        else:
            if self.echoes:
                self.ask(prompt)
            if self.echoes or prompt.secret or signal is Signal.CANCELLED:
                self._output.append(NEW_LINE)
        self._prompt = None
        self._row.forget()
        text = self._editor.take(remember=not prompt.secret and signal is None)
        return signal or text

    def _make_way(self) -> None:
        """Clear the prompt's row. A client that edits its own line keeps that row as it is."""
        if self._row.text:
            blank = self._row.erase()
            self._output.append(blank if self.echoes else NEW_LINE)

    def _update(self, screen: board.BoardScreen, prompt_changed: bool) -> None:
        changes, last_row = screen.update(self._pages), self.profile.height - 1
        if changes.startswith(CLEAR) or (prompt_changed and not self.echoes):
            self._row.forget()
            self._output += (changes, move_to(last_row), "\x1b[K")
        elif changes and self.echoes:
            self._output += (changes, move_to(last_row, self._row.column))
        elif changes:  # only the client knows where its cursor is
            self._output += ("\x1b7", changes, "\x1b8")

    def _draw(self) -> None:
        if self._prompt is None:
            return
        text = fit(self._prompt.text, self.profile.charset)
        column = width(text)
        if self.echoes:
            room = self.profile.width - 2
            if column > room - LEAST_TO_TYPE_IN:  # its end is the part that matters
                text, column = (
                    clip(text, column - room + LEAST_TO_TYPE_IN, column),
                    room - LEAST_TO_TYPE_IN,
                )
            if self._editor.text and not self._prompt.secret:
                typed, cursor = self._editor.window(room - column, self.profile.charset)
                text, column = text + typed, column + cursor
        self._output.append(self._row.draw(text, column))
