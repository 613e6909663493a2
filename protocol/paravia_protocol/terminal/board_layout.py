"""The fixed parts of the board, laid out for one size of screen."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import wcwidth
from msgspec.structs import replace
from wcwidth import width

from paravia_protocol.blocks import (
    Board,
    Choice,
    Choices,
    Facts,
    Grid,
    Prose,
    Role,
    Span,
    prose,
)
from paravia_protocol.terminal import pictures
from paravia_protocol.terminal.capabilities import Capabilities, Charset, fit, painter
from paravia_protocol.terminal.layout import Layout

Row = tuple[tuple[int, str], ...]  # pieces, each with its column; all but the last are padded
CLOCK_WIDTH = 7
LEAST_CHRONICLE = 5
LEAST_REPORT = 2  # rows that a report may take even from the figures
TWO_COLUMNS = 79


@dataclass(frozen=True, eq=False, slots=True)
class BoardLayout:
    capabilities: Capabilities
    title: tuple[Row, ...]
    body: tuple[Row, ...]  # with the rule under it
    chronicle: range  # the rows that are left for it
    choices: tuple[Row, ...]


@lru_cache(maxsize=512)  # a table's watchers share one layout, and later caches key on its identity
def layout_of(board: Board, capabilities: Capabilities) -> BoardLayout:
    title, choices = _title(board, capabilities), _commands(board.choices, capabilities)
    end = capabilities.height - 1 - len(choices)  # the prompt has the last row
    spare = end - len(title) - 1 - LEAST_CHRONICLE  # the rule takes one row
    arrange = _wide if capabilities.width > TWO_COLUMNS else _narrow
    beside = max(len(board.picture.rows), len(board.facts.facts))
    if board.standings.whole:  # a decision rests on it, so the report may not crowd it out
        beside += len(board.standings.rows) + 1
    report = _report(board.report, capabilities, max(LEAST_REPORT, spare - beside))
    parts = arrange(board, capabilities, spare - len(report))
    body = (*parts, *report, rule(board.notes, capabilities))
    chronicle = range(len(title) + len(body), end)
    return BoardLayout(capabilities, tuple(title), body, chronicle, tuple(choices))


def rule(notes: tuple[str, ...], capabilities: Capabilities) -> Row:
    """Return a horizontal rule that carries as many of the notes as fit."""
    stroke, room = "-" if capabilities.charset is Charset.ASCII else "─", capabilities.width - 1
    paint, pieces, column = painter(capabilities), [], 0
    for note in notes:  # each a piece of its own, so that it can change alone
        text = f"{stroke * 2} {fit(note, capabilities.charset)} "
        if (end := column + width(text)) + 2 <= room:
            pieces.append((column, paint(text, Role.FAINT)))
            column = end
    return *pieces, (column, paint(stroke * (room - column), Role.FAINT))


def as_rows(lines: Sequence[str]) -> list[Row]:
    return [((0, line),) for line in lines]


def _title(board: Board, capabilities: Capabilities) -> list[Row]:
    """Return the title, followed by as many of the goal's figures as fit in its row."""
    room = capabilities.width - 1 - CLOCK_WIDTH
    figures, spare = [*board.goal.figures] if board.goal else [], room - width(board.title) - 2
    while figures and len(", ".join(figures)) > spare:
        figures.pop()
    goal = [f"  {', '.join(figures)}"] if figures else []
    lines = Layout(capabilities, room).all([prose(Span(board.title, Role.HEADING), *goal)])
    return as_rows([wcwidth.ljust(line, room) for line in lines])


def _commands(choices: Choices, capabilities: Capabilities) -> list[Row]:
    bare = Choices(tuple(Choice(choice.command) for choice in choices.choices), choices.numbered)
    return as_rows(Layout(capabilities, capabilities.width - 1).all([bare]))


def _report(report: tuple[Prose, ...], capabilities: Capabilities, rows: int) -> list[Row]:
    """Run the report's sentences together, leaving out the last ones if they do not fit."""
    room = capabilities.width - 1
    lengths = accumulate([sum([len(span.text) for span in each.spans]) for each in report])
    # Wrapping is slow, so a sentence that starts beyond the last row is not tried.
    for count in range(min(len(report), bisect_right([*lengths], rows * room) + 1), 0, -1):
        spans = [span for sentence in report[:count] for span in (Span(" "), *sentence.spans)]
        if count < len(report):
            spans.append(Span(' More: "report".', Role.FAINT))
        lines = Layout(capabilities, room).all([prose(*spans[1:])])
        if len(lines) <= rows or count == 1:
            return as_rows(lines[:rows])
    return []


def _wide(board: Board, capabilities: Capabilities, spare: int) -> list[Row]:
    room, cells = capabilities.width - 1, board.picture.rows
    large = 2 * len(cells[0]) + TWO_COLUMNS // 2 + 2 <= room
    large = large and 2 * len(cells) + 2 * LEAST_CHRONICLE <= spare
    picture = pictures.padded(board.picture, capabilities, 2 if large else 1)
    left = width(picture[0])
    right = _figures(board.facts, capabilities, room - left, len(picture))
    if len(picture) > len(cells):
        under = len(picture) - len(right) - 1
        if standings := _standings(board.standings, capabilities, room - left, under):
            return _beside(picture, [*right, "", *standings], left)
    top = _beside(picture, right, left)
    if len(top) > spare:
        return _narrow(board, capabilities, spare)
    return top + as_rows(_standings(board.standings, capabilities, room, spare - len(top)))


def _narrow(board: Board, capabilities: Capabilities, spare: int) -> list[Row]:
    """Stack as many of the board's parts as fit. The figures have priority during a decision."""
    room = capabilities.width - 1
    picture = pictures.draw(board.picture, capabilities)
    figures = _figures(board.facts, capabilities, room, len(board.facts.facts))
    first, second = (figures, picture) if board.deciding else (picture, figures)
    lines = first if len(first) <= spare else ()
    standings = _standings(board.standings, capabilities, room, spare - len(lines))
    if len(lines) + len(second) + len(standings) <= spare:
        lines = [*picture, *figures] if lines else second
    return as_rows([*lines, *standings])


def _beside(left: Sequence[str], right: Sequence[str], column: int) -> list[Row]:
    return [((0, a), (column, b)) for a, b in pictures.beside(left, right)]


def _figures(facts: Facts, capabilities: Capabilities, room: int, rows: int) -> list[str]:
    """Lay out the facts, dropping their notes if they would take more than `rows` lines."""
    lines = Layout(capabilities, room).all([facts])
    if len(lines) <= rows:
        return lines
    bare = Facts(tuple(replace(fact, note="") for fact in facts.facts))
    return Layout(capabilities, room).all([bare])


def _standings(grid: Grid, capabilities: Capabilities, room: int, rows: int) -> list[str]:
    """Lay out the whole grid if it fits, else each ruler's name and first figure, else nothing."""
    count = len(grid.rows)
    if count == 1:
        return []
    if count < rows and len(full := Layout(capabilities, room).all([grid])) == count + 1:
        return full
    across = max(1, (room + 1) // 40)
    each, down = (room + 1) // across - 1, -(-count // across)
    if down > rows:
        return []
    figure = next(at for at, column in enumerate(grid.columns) if column.numeric)
    notes = [at for at, column in enumerate(grid.columns) if not column.label]
    paint, cells = painter(capabilities), []
    for at, row in enumerate(grid.numbered()):
        marked, value = at == grid.marked, row[figure]
        name, note = paint(f"{'>' if marked else ' '} {row[0]}"), row[notes[0]] if notes else ""
        label = "" if at else grid.columns[figure].label  # in place of a heading
        if note and width(name) + len(note) + len(value) + 5 <= each:
            name += f" ({note})"
        if label and width(name) + len(value) + len(label) + 3 <= each:
            value = f"{label.lower()} {value}"
        cell = wcwidth.ljust(name, each - 1 - len(value)) + value + " "
        cells.append(paint(cell, Role.STRONG) if marked else cell)
    return [" ".join(cells[at::down]) for at in range(down)]
