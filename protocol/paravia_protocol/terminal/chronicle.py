"""What has been said under one person's board, and the sheet that may be laid over it."""

from collections import deque
from functools import lru_cache
from weakref import WeakSet

from paravia_protocol.blocks import Page
from paravia_protocol.terminal.capabilities import Capabilities
from paravia_protocol.terminal.display import KINDS
from paravia_protocol.terminal.frames import Frame
from paravia_protocol.terminal.layout import lines_of
from paravia_protocol.terminal.panel import Panel, rule

# Each board keeps its share of so many pages, within these bounds: so the most, up to 500 boards.
ALL_PAGES, MOST_PAGES, LEAST_PAGES = 100_000, 200, 50
_in_use: "WeakSet[Chronicle]" = WeakSet()


class Chronicle:
    """A sheet is a long answer, or the chronicle's own past."""

    __slots__ = ("__weakref__", "_pages", "_sheet", "_top", "_unseen")

    def __init__(self) -> None:
        self._pages: deque[Page] = deque()
        self._sheet: tuple[Page, ...] = ()
        self._top = 0  # the sheet's first line on show
        self._unseen = False  # something has been said under the sheet

    def advance(self, panel: Panel, pages: tuple[Page, ...], old: Frame | None) -> Frame:
        """The next frame, once these pages are added."""
        told, sheet, slid = _sorted(panel, pages, old)
        if sheet:
            self._sheet, self._top, self._unseen = (sheet,), 0, False
        if told:
            if not self._pages:
                _in_use.add(self)
            self._pages += told
            if len(self._pages) > LEAST_PAGES:
                self._trim()
        if not self._sheet:
            return slid or Frame(panel, self._tail(panel.capabilities, len(panel.chronicle)))
        self._unseen |= bool(told) and not sheet
        return self._covered(panel)

    def put_away(self) -> None:
        self._sheet = ()

    def turn_page(self, panel: Panel, forward: bool) -> bool:
        """Back from the board is the past. False if there was no sheet to go on in."""
        height = _sheet_height(panel)
        if not self._sheet and forward:
            return False
        if not self._sheet:
            self._sheet, self._unseen = tuple(self._pages), False
            self._top = max(0, len(self._sheet_lines(panel)) - height)
        elif not forward:
            self._top = max(0, self._top - height)
        elif self._top + height < len(self._sheet_lines(panel)):
            self._top += height
        else:
            self._sheet = ()
        return True

    def _trim(self) -> None:
        share = min(MOST_PAGES, max(LEAST_PAGES, ALL_PAGES // len(_in_use)))
        while len(self._pages) > share:
            self._pages.popleft()

    def _tail(self, capabilities: Capabilities, room: int) -> tuple[str, ...]:
        lines: tuple[str, ...] = ()
        for page in reversed(self._pages):
            lines = _lines(page, capabilities) + lines
            if len(lines) >= room:
                return lines[-room:]
        return ("",) * (room - len(lines)) + lines

    def _sheet_lines(self, panel: Panel) -> list[str]:
        return [line for page in self._sheet for line in _lines(page, panel.capabilities)]

    def _covered(self, panel: Panel) -> Frame:
        height, lines = _sheet_height(panel), self._sheet_lines(panel)
        self._top = min(self._top, max(0, len(lines) - 1))
        more = self._top + height < len(lines)
        notes: tuple[str, ...] = ("Enter for more" if more else "Enter for the board",)
        notes += ("Page Up",) * (self._top > 0) + ("news is waiting",) * self._unseen
        shown = (*lines[self._top :], *[""] * height)[:height]
        return Frame(panel, shown, rule(notes, panel.capabilities))


def _sheet_height(panel: Panel) -> int:
    return len(panel.body) + len(panel.chronicle) - 1


@lru_cache(maxsize=KINDS)
def _sorted(
    panel: Panel, pages: tuple[Page, ...], old: Frame | None
) -> tuple[list[Page], Page | None, Frame | None]:
    """Those that join the chronicle, any sheet, and the new frame if the old has enough of it."""
    room, told, sheet = len(panel.chronicle), [], None
    lines = old.lines if old and not old.foot else ()
    for page in pages:
        added = _lines(page, panel.capabilities)
        if page.sheet and len(added) > room:
            sheet = page
        elif added:
            told.append(page)
            lines += added
    return told, sheet, Frame(panel, lines[-room:]) if len(lines) >= room else None


def _lines(page: Page, capabilities: Capabilities) -> tuple[str, ...]:
    """Rows are scarce here, so the blank line above an opening heading is left out."""
    lines = lines_of(page, capabilities)
    return lines[1:] if lines and not lines[0] else lines
