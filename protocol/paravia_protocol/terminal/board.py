"""The full-screen presentation: the panel, the chronicle under it, and only what changed sent."""

import re
from collections import deque
from functools import lru_cache

from wcwidth import width

from paravia_protocol.blocks import Board, Page, Role
from paravia_protocol.terminal.layout import lines_of
from paravia_protocol.terminal.paint import paint
from paravia_protocol.terminal.panel import CLOCK_WIDTH, Panel, Row, panel_of, rule, whole
from paravia_protocol.terminal.profile import Profile

ENTER = "\x1b[?1049h"
CLEAR = "\x1b[H\x1b[2J"
LEAVE = CLEAR + "\x1b[?1049l"  # cleared first, for terminals with no second screen
_RUNS = re.compile(r"(\x1b\[.*?\x1b\[0m)")  # each leaves the colours as it found them
BLANK: Row = ((0, ""),)


def move_to(row: int, column: int = 0) -> str:
    return f"\x1b[{row + 1};{column + 1}H" if column else f"\x1b[{row + 1}H"


class BoardScreen:
    """Everything above the prompt's row. A long answer, or the past, is laid over it as a sheet."""

    def __init__(self, board: Board, chronicle: deque[Page]) -> None:
        self._board = board
        self._clock = ""
        self._chronicle = chronicle
        self._fresh: list[Page] = []
        self._sheet: tuple[Page, ...] = ()
        self._top = 0  # the sheet's first line on show
        self._rows: tuple[Row, ...] = ()  # as they stand on the screen
        self._span = range(0)  # the chronicle's rows among them

    def stage(self, board: Board, clock: str) -> None:
        if board.deciding and not self._board.deciding:
            self._sheet = ()  # the turn comes before whatever was being read
        self._board, self._clock = board, clock

    def add(self, page: Page) -> None:
        self._fresh.append(page)

    def forget(self) -> None:
        """The screen can no longer be trusted, so the next update draws all of it."""
        self._rows = ()

    def put_away(self) -> None:
        self._sheet = ()

    def turn_page(self, profile: Profile, forward: bool) -> bool:
        """Back from the board is the chronicle's past. False if there was no sheet to go on in."""
        height = self._sheet_height(profile)
        if not self._sheet and forward:
            return False
        if not self._sheet:
            self._sheet = tuple(self._chronicle)
            self._top = max(0, len(self._sheet_lines(profile)) - height)
        elif not forward:
            self._top = max(0, self._top - height)
        elif self._top + height < len(self._sheet_lines(profile)):
            self._top += height
        else:
            self._sheet = ()
        return True

    def update(self, profile: Profile) -> str:
        panel = panel_of(self._board, profile)
        first = len(panel.title) + len(panel.body)
        span = range(first, profile.height - 1 - len(panel.choices))
        added = self._take_fresh(profile, len(span))
        rows = self._title(panel, profile)
        if self._sheet:
            rows += self._sheet_rows(profile)
            span = range(0)
        else:
            rows += [*panel.body, *self._tail(profile, len(span))]
        rows += panel.choices

        old, scrolls = self._rows, span == self._span and 0 < added < len(span)
        self._rows, self._span = tuple(rows), span
        return _difference(old, self._rows, span, added * scrolls)

    def _take_fresh(self, profile: Profile, room: int) -> int:
        """Returns the number of lines that the chronicle has gained."""
        added = 0
        for page in self._fresh:
            count = len(_filled(page, profile))
            if page.sheet and count > room:
                self._sheet, self._top = (page,), 0
            elif count:
                self._chronicle.append(page)
                added += count
        self._fresh.clear()
        return added

    def _title(self, panel: Panel, profile: Profile) -> list[Row]:
        clock = paint(self._clock.rjust(CLOCK_WIDTH), Role.STRONG, profile) if self._clock else ""
        return [(*panel.title[0], (profile.width - 1 - CLOCK_WIDTH, clock)), *panel.title[1:]]

    def _tail(self, profile: Profile, room: int) -> list[Row]:
        rows: list[Row] = []
        for page in reversed(self._chronicle):
            rows[:0] = _filled(page, profile)
            if len(rows) >= room:
                return rows[-room:]
        return [BLANK] * (room - len(rows)) + rows

    def _sheet_height(self, profile: Profile) -> int:
        panel = panel_of(self._board, profile)
        return profile.height - len(panel.title) - len(panel.choices) - 2

    def _sheet_lines(self, profile: Profile) -> list[Row]:
        return [line for page in self._sheet for line in _filled(page, profile)]

    def _sheet_rows(self, profile: Profile) -> list[Row]:
        height, lines = self._sheet_height(profile), self._sheet_lines(profile)
        self._top = min(self._top, max(0, len(lines) - 1))
        more = self._top + height < len(lines)
        notes = "Enter for more" if more else "Enter for the board", *["Page Up"] * (self._top > 0)
        return [*[*lines[self._top :], *[BLANK] * height][:height], rule(notes, profile)]


def _filled(page: Page, profile: Profile) -> list[Row]:
    """Rows are scarce here, so the blank line above an opening heading is left out."""
    if (rows := page.layouts.get((profile, "rows"))) is None:
        lines = lines_of(page, profile)
        rows = page.layouts[profile, "rows"] = whole(lines[1:] if lines and not lines[0] else lines)
    return rows


@lru_cache(maxsize=16)  # a crowd that saw the same screen is sent the same change
def _difference(old: tuple[Row, ...], new: tuple[Row, ...], span: range, scroll: int) -> str:
    start = ""
    if len(old) != len(new):
        start, old = CLEAR, (BLANK,) * len(new)
    elif scroll:  # the terminal moves the chronicle's old lines, so they are not sent again
        first, end = span.start, span.stop
        start = f"\x1b[{first + 1};{end}r{move_to(end - 1)}" + "\n" * scroll + "\x1b[r"
        old = (*old[:first], *old[first + scroll : end], *[BLANK] * scroll, *old[end:])
    pairs = enumerate(zip(old, new, strict=True))
    return start + "".join(
        _changes(at, before, row) for at, (before, row) in pairs if before != row
    )


def _changes(at: int, old: Row, new: Row) -> str:
    alike = [column for column, _ in old] == [column for column, _ in new]
    output = []
    for index, (column, text) in enumerate(new):
        before = old[index][1] if alike else None
        if before is not None and width(before) == width(text):
            output.append(_within(at, column, before, text))
        else:
            last = index == len(new) - 1 and old != BLANK
            output.append(move_to(at, column) + text + ("\x1b[K" if last else ""))
    return "".join(output)


def _within(at: int, column: int, old: str, new: str) -> str:
    """Of two texts as wide as each other, such as a label, a new figure and its note."""
    if old == new:
        return ""
    before, after = _RUNS.split(old), _RUNS.split(new)
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    while before and after and before[0] == after[0]:
        column += width(after[0])
        del before[0], after[0]
    return move_to(at, column) + "".join(after)
