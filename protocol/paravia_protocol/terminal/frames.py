"""The contents of a full screen, and the shortest output that turns one frame into the next."""

import re

from wcwidth import width

from paravia_protocol.terminal.board_layout import BoardLayout, Row, as_rows
from paravia_protocol.terminal.capabilities import RESET
from paravia_protocol.values import Value

CLEAR = "\x1b[H\x1b[2J"
BLANK: Row = ((0, ""),)
# A coloured text, or the gap between two columns. Each leaves the colours as it found them.
_RUNS = re.compile(r"(\x1b\[.*?\x1b\[0m|  +)")


class Frame(Value, frozen=True):
    """A layout with the chronicle's last lines, or with a sheet's lines if there is a `foot`.

    A sheet and its foot cover both the layout's body and the chronicle.
    """

    layout: BoardLayout
    lines: tuple[str, ...]
    foot: Row | None = None

    @property
    def rows(self) -> list[Row]:
        layout, lines = self.layout, as_rows(self.lines)
        middle = [*lines, self.foot] if self.foot else [*layout.body, *lines]
        return [*layout.title, *middle, *layout.choices]


def move_to(row: int, column: int = 0) -> str:
    return f"\x1b[{row + 1};{column + 1}H" if column else f"\x1b[{row + 1}H"


def difference(old: Frame | None, new: Frame) -> str:
    """Return the output that turns `old` into `new`. With no old frame, redraw the screen."""
    if old == new:
        return ""
    after, span, start = new.rows, new.layout.chronicle, ""
    before = old.rows if old else [BLANK] * len(after)
    if not old:
        start = CLEAR
    elif scroll := _scroll(old, new):  # the terminal moves old lines, so they are not sent again
        first, end = span.start, span.stop
        start = f"\x1b[{first + 1};{end}r{move_to(end - 1)}" + "\n" * scroll + "\x1b[r"
        before[first:end] = before[first + scroll : end] + [BLANK] * scroll
    return start + "".join(
        [_changes(at, before[at], row) for at, row in enumerate(after) if row != before[at]]
    )


def _scroll(old: Frame, new: Frame) -> int:
    """Return how many lines the chronicle has scrolled up, or 0 if it cannot be scrolled."""
    if old.foot or new.foot or old.layout.chronicle != new.layout.chronicle:
        return 0
    for lines in range(room := len(old.lines)):
        if old.lines[lines:] == new.lines[: room - lines]:
            return lines
    return 0


def _changes(at: int, old: Row, new: Row) -> str:
    alike = [*dict(old)] == [*dict(new)]  # their pieces start at the same columns
    output = ""
    for index, (column, text) in enumerate(new):
        before = old[index][1] if alike else None
        if before == text:
            continue
        if before and width(before) == width(text):
            output += _replacement(at, column, before, text)
        else:
            last = index == len(new) - 1 and old != BLANK
            output += move_to(at, column) + text + ("\x1b[K" if last else "")
    return output


def _replacement(at: int, column: int, old: str, new: str) -> str:
    """Return the output that replaces a text by one as wide, sending as little as it can.

    Unchanged runs at either end are skipped, such as the label and the note around a new figure.
    """
    if new.startswith("\x1b") and new.count(RESET) == 1:  # one run, such as a row of the picture
        return move_to(at, column) + new
    before, after = _RUNS.split(old), _RUNS.split(new)
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    while before and after and before[0] == after[0]:
        column += width(after[0])
        del before[0], after[0]
    return move_to(at, column) + "".join(after)
