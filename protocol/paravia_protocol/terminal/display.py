"""The state of a terminal's screen, and the bytes that change it.

A display is a value and each change is a pure, cached function. So when many people see the same
thing, the change is computed for the first and looked up for the rest.
"""

from functools import lru_cache
from typing import NamedTuple

from paravia_protocol.blocks import Page, Role
from paravia_protocol.terminal.board_layout import CLOCK_WIDTH
from paravia_protocol.terminal.capabilities import Capabilities, painter
from paravia_protocol.terminal.frames import CLEAR, Frame, difference, move_to
from paravia_protocol.terminal.layout import lines_of
from paravia_protocol.terminal.promptrow import NO_ROW, PromptRow, Typed, row_of
from paravia_protocol.values import Value

NEW_LINE = "\r\n"
ENTER = "\x1b[?1049h"
LEAVE = CLEAR + "\x1b[?1049l"  # cleared first, for terminals with no second screen
CACHED_DISPLAYS = 512  # one event can reach this many different displays and draw each once


class Display(Value, frozen=True):
    capabilities: Capabilities = Capabilities()
    echoes: bool = False  # true in character mode, where the server shows what is typed
    prompt: str | None = None  # only its text, which is quick to look up and shared between tables
    row: PromptRow = NO_ROW
    shows_board: bool = False
    frame: Frame | None = None  # None under a board too, when it must be redrawn in full
    clock: str = ""

    @property
    def row_clearing(self) -> str:
        """The text that clears the prompt's row, or moves past it if the client edits lines."""
        return self.row.erasure if self.echoes or not self.row.text else NEW_LINE


class Drawn(NamedTuple):
    display: Display
    output: bytes
    prompted: bool  # the prompt was written afresh


@lru_cache(maxsize=CACHED_DISPLAYS)  # a table's watchers are sent the same bytes
def draw_lines(old: Display, pages: tuple[Page, ...], prompt: str | None, typed: Typed) -> Drawn:
    """Draw the pages above the prompt, for the scroll and spoken presentations."""
    capabilities, echoes, row, output = old.capabilities, old.echoes, old.row, ""
    text = "".join([line + NEW_LINE for page in pages for line in lines_of(page, capabilities)])
    if old.shows_board:
        output, row = LEAVE, NO_ROW
    elif text or (_differ(prompt, old.prompt) and not (echoes and prompt is not None)):
        output, row = old.row_clearing, NO_ROW
    new = Display(capabilities, echoes, prompt, _row(old, prompt, typed) or row)
    return _drawn(new, output + text, row)


@lru_cache(maxsize=CACHED_DISPLAYS)  # a table's watchers are sent the same bytes
def draw_board(old: Display, frame: Frame, clock: str, prompt: str | None, typed: Typed) -> Drawn:
    """Draw whatever has changed in the frame, the clock and the prompt."""
    capabilities, echoes, row = old.capabilities, old.echoes, old.row
    changes, last_row = difference(old.frame, frame), capabilities.height - 1
    if clock != (old.clock if old.frame else ""):
        painted = painter(capabilities)(clock.rjust(CLOCK_WIDTH), Role.STRONG)
        changes += move_to(0, capabilities.width - 1 - CLOCK_WIDTH) + painted
    if not old.frame or (_differ(prompt, old.prompt) and not echoes):
        changes, row = f"{changes}{move_to(last_row)}\x1b[K", NO_ROW
    elif changes and echoes:
        changes += move_to(last_row, row.column)
    elif changes:  # only the client knows where its cursor is
        changes = f"\x1b7{changes}\x1b8"
    new = Display(capabilities, echoes, prompt, _row(old, prompt, typed) or row, True, frame, clock)
    return _drawn(new, changes if old.shows_board else old.row_clearing + ENTER + changes, row)


def _row(display: Display, prompt: str | None, typed: Typed) -> PromptRow | None:
    if prompt is None:
        return None
    return row_of(prompt, typed if display.echoes else None, display.capabilities)


def _drawn(new: Display, above: str, old_row: PromptRow) -> Drawn:
    output = (above + new.row.over(old_row)).encode(new.capabilities.charset, "replace")
    return Drawn(new, output, new.prompt is not None and not old_row.text)


def _differ(prompt: str | None, other: str | None) -> bool:
    return (prompt or "") != (other or "")
