"""A console drives one terminal. It takes bytes and pages, and gives typed lines and bytes.

Keys wait in a queue until a line is asked for. So what is typed ahead is echoed under the prompt
that it answers, and a password typed ahead is never echoed at all.
"""

from collections import deque

from msgspec.structs import replace

from paravia_protocol.blocks import Board, Choice, Choices, Page, Role, prose
from paravia_protocol.prompts import AnswerKind, Prompt, Signal
from paravia_protocol.terminal.board_layout import layout_of
from paravia_protocol.terminal.capabilities import MOST_HEIGHT, Capabilities, Presentation
from paravia_protocol.terminal.chronicle import Chronicle
from paravia_protocol.terminal.display import NEW_LINE, Display, draw_board, draw_lines
from paravia_protocol.terminal.editor import Completer, Editor
from paravia_protocol.terminal.frames import CLEAR
from paravia_protocol.terminal.keys import Key, KeyDecoder
from paravia_protocol.terminal.promptrow import NO_ROW

BELL = b"\a"
CLEAR_SCROLLBACK = "\x1b[3J"  # after CLEAR, which may itself push the screen into the scrollback
MOST_TABS = 4
_WITH_CHOICES = (AnswerKind.YES_OR_NO, AnswerKind.CHOICE)
TOO_SMALL = Page(prose('The window is small for the board, but "set view board" tries.'))


class Console:
    __slots__ = (
        "_board", "_chronicle", "_clock", "_decoder", "_display", "_editor", "_hidden", "_keys",
        "_output", "_pages", "_prompt", "_tabs", "completer",
    )  # fmt: skip

    def __init__(self, longest_line: int) -> None:
        self.completer: Completer = lambda _: ()
        self._decoder = KeyDecoder()
        self._keys: deque[Key | str] = deque()
        self._tabs = 0
        self._hidden = False  # the present line is not to be echoed, whatever its prompt
        self._editor = Editor(longest_line)
        self._display = Display()
        self._board: Board | None = None
        self._prompt: Prompt | None = None
        self._clock = ""
        self._chronicle = Chronicle()
        self._pages: tuple[Page, ...] = ()
        self._output = b""

    @property
    def typed_ahead(self) -> bool:
        return bool(self._keys)

    @property
    def echoes(self) -> bool:
        """Say whether the server shows what is typed, as it does in character mode."""
        return self._display.echoes

    @echoes.setter
    def echoes(self, echoes: bool) -> None:
        """Draw the prompt again on a change, since busybox prints a banner under it just then."""
        if echoes != self.echoes:
            self._leave_row(self._display.row.erasure)
            self._display = replace(self._display, echoes=echoes)

    def adopt(self, capabilities: Capabilities) -> None:
        if capabilities != self._display.capabilities:
            self._display = replace(self._display, capabilities=capabilities, frame=None)
        self._decoder.use(capabilities.charset)

    def receive(self, data: bytes, after_pause: bool = False) -> None:
        if after_pause:
            self._decoder.pause()
        self._tabs = 0
        self._keys.extend(self._decoder.feed(data))

    def note_typed_ahead(self) -> None:
        """Hide a line that was typed before a question with choices. It may be a password."""
        prompt = self._prompt
        self._hidden = bool(prompt and prompt.question and prompt.kind in _WITH_CHOICES)

    def show(self, page: Page) -> None:
        """Keep a page for the next prompt, which decides whether it goes on the board."""
        self._pages += (page,)

    def ring(self) -> None:
        self._output += BELL

    def clear(self, has_escapes: bool, keep_unshown: bool) -> None:
        """Leave nothing that was shown or typed. A plain terminal can only be scrolled."""
        self._leave_row(self._display.row_clearing)
        self._output += (
            CLEAR + CLEAR_SCROLLBACK if has_escapes else NEW_LINE * MOST_HEIGHT
        ).encode()
        self._display = replace(self._display, frame=None, prompt=None)
        self._chronicle = Chronicle()
        self._editor.forget()
        self._pages = self._pages if keep_unshown else ()

    def ask(self, prompt: Prompt | None, board: Board | None = None, clock: str = "") -> bool:
        """Draw the waiting pages, the prompt and the typed text. Return whether the prompt is new.

        The clock goes in the board's corner, or with no board before the prompt.
        """
        asked, self._prompt = self._prompt, prompt
        display, editor, before = self._display, self._editor, self._board
        text = prompt.text if prompt else None
        more_follows = prompt is not None and prompt.kind is AnswerKind.ANY_KEY
        if (
            more_follows
            and not (board or display.echoes)
            and asked
            and asked.kind is AnswerKind.ANY_KEY
        ):
            text = ""  # it cannot be erased here, so it would stand between every two beats
        # A password must not reach the drawing functions, which remember what they are given.
        shown = editor.text and prompt and not (prompt.secret or self._hidden)
        typed = (editor.text, editor.cursor) if shown else ("", 0)
        if board:
            if board.deciding and not (before and before.deciding):
                self._chronicle.close_sheet()  # the turn comes before whatever was being read
            old = display.frame
            layout = (
                old.layout if old and board is before else layout_of(board, display.capabilities)
            )
            frame = self._chronicle.advance(layout, self._pages, old, more_follows)
            drawn = draw_board(display, frame, clock, text, typed)
        else:
            if before:
                self._take_down_board(display.capabilities)
            if prompt and clock:
                text = f"[{clock}] {text}"
            drawn = draw_lines(display, self._pages, text, typed)
        self._board, self._clock, self._pages = board, clock, ()
        self._display, output, prompted = drawn
        self._output += output
        return prompted

    def answer(self) -> str | Signal | None:
        """Apply the waiting keys until one ends a line. Return that line or signal, or None."""
        pressed = bool(self._keys)
        while self._keys and (prompt := self._prompt) and self._display.prompt is not None:
            if prompt.kind is AnswerKind.ANY_KEY and self.echoes:
                if self._keys[0] in (Key.ENTER, " ") and not self._editor.text:
                    self._keys.popleft()
                return Signal.KEY
            if (answer := self._press(self._keys.popleft(), prompt)) is not None:
                return answer
        if pressed:
            self._ask_again()
        return None

    def output(self) -> bytes:
        output, self._output = self._output, b""
        return output

    def _ask_again(self) -> None:
        self.ask(self._prompt, self._board, self._clock)

    def _take_down_board(self, capabilities: Capabilities) -> None:
        self._chronicle.close_sheet()
        if capabilities.view is Presentation.BOARD:  # the player has left the game
            self._chronicle = Chronicle()
        elif capabilities.width < 80 or capabilities.height < 24:
            self.show(TOO_SMALL)

    def _press(self, key: Key | str, prompt: Prompt) -> str | Signal | None:
        editor, echoes = self._editor, self._display.echoes
        match key:
            case str() | Key.BACKSPACE:
                editor.press(key)
            case Key.ENTER:
                reading = echoes and not editor.text and not prompt.secret
                if not (reading and self._turn_page(forward=True)):
                    return self._end_line(prompt, Signal.TOO_LONG if editor.overflowed else None)
            case Key.CANCEL:
                return self._end_line(prompt, Signal.CANCELLED)
            case Key.END_OF_INPUT if not editor.text:
                return self._end_line(prompt, Signal.GOODBYE)
            case Key.TAB if not echoes or prompt.secret:
                editor.press(" ")
            case _ if not echoes:
                pass  # without echo the user could not see the edit
            case Key.UP | Key.DOWN if prompt.secret:
                pass
            case Key.TAB:
                self._complete()
            case Key.PAGE_UP | Key.PAGE_DOWN:
                self._turn_page(forward=key is Key.PAGE_DOWN)
            case Key.REDRAW:
                self._leave_row(self._display.row_clearing)
                self._forget_screen()
            case _:
                editor.press(key)
        return None

    def _turn_page(self, forward: bool) -> bool:
        if self._board is None:
            return False
        layout = layout_of(self._board, self._display.capabilities)
        return self._chronicle.turn_page(layout, forward)

    def _complete(self) -> None:
        """Complete a word, but only a few in each packet: a flood would hold others up."""
        self._tabs += 1
        if self._tabs <= MOST_TABS and (candidates := self._editor.complete(self.completer)):
            self.show(Page(Choices(tuple(map(Choice, candidates)), numbered=False)))

    def _end_line(self, prompt: Prompt, signal: Signal | None) -> str | Signal:
        echoes = self._display.echoes
        remember = not (prompt.secret or self._hidden or signal)
        if self._board:
            self._chronicle.close_sheet()
            if self._editor.text and remember:
                self.show(Page(prose(f"> {self._editor.text}", role=Role.FAINT)))
            if not echoes:  # the client's own Enter has scrolled the screen
                self._forget_screen()
            ending = self._display.row.erasure if echoes else ""
        else:
            if echoes:
                self._ask_again()
            ending = NEW_LINE if echoes or prompt.secret or signal is Signal.CANCELLED else ""
        self._output += ending.encode()
        self._display = replace(self._display, prompt=None, row=NO_ROW)
        text, self._hidden = self._editor.take(remember), False
        return signal or text

    def _leave_row(self, by: str) -> None:
        self._output += by.encode()
        self._display = replace(self._display, row=NO_ROW)

    def _forget_screen(self) -> None:
        """Forget what is on the screen, so that the next board is drawn whole."""
        self._display = replace(self._display, frame=None)
