"""The full-screen presentation: the panel, the chronicle under it, and the clock in its corner."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache

from paravia_protocol.blocks import Board, Page, Role
from paravia_protocol.terminal.frames import CLEAR, Frame, difference, move_to
from paravia_protocol.terminal.layout import lines_of
from paravia_protocol.terminal.paint import brush
from paravia_protocol.terminal.panel import CLOCK_WIDTH, panel_of, rule
from paravia_protocol.terminal.profile import Profile

ENTER = "\x1b[?1049h"
LEAVE = CLEAR + "\x1b[?1049l"  # cleared first, for terminals with no second screen


class BoardScreen:
    """Everything above the prompt's row. A long answer, or the past, is laid over it as a sheet."""

    __slots__ = ("_board", "_chronicle", "_clock", "_face", "_frame", "_panel", "_sheet", "_top")

    def __init__(self, board: Board, profile: Profile, chronicle: deque[Page]) -> None:
        self._board = board
        self._panel = panel_of(board, profile)
        self._clock = ""
        self._chronicle = chronicle
        self._sheet: tuple[Page, ...] = ()
        self._top = 0  # the sheet's first line on show
        self._frame: Frame | None = None  # as it stands on the screen
        self._face = ""  # and the clock

    def stage(self, board: Board, clock: str) -> None:
        self._clock = clock
        if board is not self._board:
            if board.deciding and not self._board.deciding:
                self._sheet = ()  # the turn comes before whatever was being read
            self._board, self._panel = board, panel_of(board, self._panel.profile)

    def adopt(self, profile: Profile) -> None:
        self._panel = panel_of(self._board, profile)
        self.forget()

    def forget(self) -> None:
        """The screen can no longer be trusted, so the next update draws all of it."""
        self._frame, self._face = None, ""

    def put_away(self) -> None:
        self._sheet = ()

    def turn_page(self, forward: bool) -> bool:
        """Back from the board is the chronicle's past. False if there was no sheet to go on in."""
        height = self._sheet_height
        if not self._sheet and forward:
            return False
        if not self._sheet:
            self._sheet = tuple(self._chronicle)
            self._top = max(0, len(self._sheet_lines()) - height)
        elif not forward:
            self._top = max(0, self._top - height)
        elif self._top + height < len(self._sheet_lines()):
            self._top += height
        else:
            self._sheet = ()
        return True

    def update(self, pages: Iterable[Page]) -> str:
        old, panel = self._frame, self._panel
        room = len(panel.chronicle)
        added: tuple[str, ...] = ()
        for page in pages:
            lines = _lines(page, panel.profile)
            if page.sheet and len(lines) > room:
                self._sheet, self._top = (page,), 0
            elif lines:
                self._chronicle.append(page)
                added += lines

        if self._sheet:
            changes = self._show(self._covered())
        elif not old or old.foot or old.panel.chronicle != panel.chronicle:
            changes = self._show(Frame(panel, self._tail(room)))
        elif added or panel is not old.panel:
            changes = self._show(Frame(panel, (old.lines + added)[-room:]), len(added))
        else:
            changes = ""
        if self._face != self._clock:
            self._face = self._clock
            changes += _corner(self._clock, panel.profile)
        return changes

    def _show(self, frame: Frame, scroll: int = 0) -> str:
        old, self._frame = self._frame, frame
        return difference(old, frame, scroll)

    def _tail(self, room: int) -> tuple[str, ...]:
        lines: tuple[str, ...] = ()
        for page in reversed(self._chronicle):
            lines = _lines(page, self._panel.profile) + lines
            if len(lines) >= room:
                return lines[-room:]
        return ("",) * (room - len(lines)) + lines

    @property
    def _sheet_height(self) -> int:
        return len(self._panel.body) + len(self._panel.chronicle) - 1

    def _sheet_lines(self) -> list[str]:
        return [line for page in self._sheet for line in _lines(page, self._panel.profile)]

    def _covered(self) -> Frame:
        height, lines = self._sheet_height, self._sheet_lines()
        self._top = min(self._top, max(0, len(lines) - 1))
        more = self._top + height < len(lines)
        notes = "Enter for more" if more else "Enter for the board", *["Page Up"] * (self._top > 0)
        shown = (*lines[self._top :], *[""] * height)[:height]
        return Frame(self._panel, shown, rule(notes, self._panel.profile))


def _lines(page: Page, profile: Profile) -> tuple[str, ...]:
    """Rows are scarce here, so the blank line above an opening heading is left out."""
    lines = lines_of(page, profile)
    return lines[1:] if lines and not lines[0] else lines


@lru_cache(maxsize=1024)
def _corner(clock: str, profile: Profile) -> str:
    column = profile.width - 1 - CLOCK_WIDTH
    return move_to(0, column) + brush(profile)(clock.rjust(CLOCK_WIDTH), Role.STRONG)
