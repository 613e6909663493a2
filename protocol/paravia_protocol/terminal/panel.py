"""The fixed parts of the board, laid out for one size of screen."""

from functools import lru_cache
from typing import NamedTuple

import wcwidth
from wcwidth import width

from paravia_protocol.blocks import Board, Choice, Choices, Fact, Facts, Grid, Role, prose
from paravia_protocol.terminal import pictures
from paravia_protocol.terminal.layout import MOST_LAYOUTS, Layout
from paravia_protocol.terminal.paint import paint
from paravia_protocol.terminal.profile import Charset, Profile, fit

Row = tuple[tuple[int, str], ...]  # pieces, each with its column; all but the last are padded
CLOCK_WIDTH = 7
LEAST_CHRONICLE = 5
TWO_COLUMNS = 79


class Panel(NamedTuple):
    title: list[Row]
    body: list[Row]  # with the rule under it
    choices: list[Row]


def panel_of(board: Board, profile: Profile) -> Panel:
    if profile not in board.layouts:
        if len(board.layouts) > MOST_LAYOUTS:
            board.layouts.clear()
        board.layouts[profile] = _lay_out(board, profile)
    panel: Panel = board.layouts[profile]
    return panel


def rule(notes: tuple[str, ...], profile: Profile) -> Row:
    """With as many of the notes as there is room for."""
    stroke, room = "-" if profile.charset is Charset.ASCII else "─", profile.width - 1
    pieces, column = [], 0
    for note in notes:  # each a piece of its own, so that it can change alone
        text = f"{stroke * 2} {fit(note, profile.charset)} "
        if column + width(text) + 2 <= room:
            pieces.append((column, text))
            column += width(text)
    pieces.append((column, stroke * (room - column)))
    return tuple((at, paint(text, Role.FAINT, profile)) for at, text in pieces)


def whole(lines: list[str]) -> list[Row]:
    return [((0, line),) for line in lines]


def _lay_out(board: Board, profile: Profile) -> Panel:
    room = profile.width - 1
    title = Layout(profile, room - CLOCK_WIDTH).all([prose(board.title, role=Role.HEADING)])
    commands = Choices(
        tuple(Choice(c.command) for c in board.choices.choices), board.choices.numbered
    )
    choices = Layout(profile, room).all([commands])
    # The rule and the prompt take a row each.
    spare = profile.height - len(title) - len(choices) - 2 - LEAST_CHRONICLE
    body = _wide(board, profile, spare) if room >= TWO_COLUMNS else _narrow(board, profile, spare)
    padded = [wcwidth.ljust(line, room - CLOCK_WIDTH) for line in title]
    return Panel(whole(padded), [*body, rule(board.notes, profile)], whole(choices))


def _wide(board: Board, profile: Profile, spare: int) -> list[Row]:
    room, picture = profile.width - 1, pictures.draw(board.picture, profile)
    large = pictures.draw(board.picture, profile, scale=2)
    if width(large[0]) + TWO_COLUMNS // 2 + 2 <= room and len(large) + 2 * LEAST_CHRONICLE <= spare:
        picture = large
    left = max(len(board.picture.rows[0]), width(picture[0])) + 1
    right = _figures(board.facts, profile, room - left, len(picture))
    standings = _standings(board.standings, profile, room - left, len(picture) - len(right) - 1)
    if standings and len(picture) > len(board.picture.rows):
        return _beside(picture, [*right, "", *standings], left)
    top = _beside(picture, right, left)
    if len(top) > spare:
        return _narrow(board, profile, spare)
    return top + whole(_standings(board.standings, profile, room, spare - len(top)))


def _narrow(board: Board, profile: Profile, spare: int) -> list[Row]:
    """One above another, as many as fit. A ruler who must decide needs the figures most."""
    room = profile.width - 1
    picture = pictures.draw(board.picture, profile)
    figures = _figures(board.facts, profile, room, len(board.facts.facts))
    first, second = (figures, picture) if board.deciding else (picture, figures)
    lines = first if len(first) <= spare else []
    standings = _standings(board.standings, profile, room, spare - len(lines))
    if len(lines) + len(second) + len(standings) <= spare:
        lines = [*picture, *figures] if lines else second
    return whole([*lines, *standings])


def _beside(left: list[str], right: list[str], column: int) -> list[Row]:
    height = max(len(left), len(right))
    left, right = ([*side, *[""] * (height - len(side))] for side in (left, right))
    return [((0, wcwidth.ljust(a, column)), (column, b)) for a, b in zip(left, right, strict=True)]


@lru_cache(maxsize=64)  # the boards of one table differ in little but their choices
def _figures(facts: Facts, profile: Profile, room: int, rows: int) -> list[str]:
    """Where huge numbers leave no room for the notes, the numbers win."""
    lines = Layout(profile, room).all([facts])
    if len(lines) <= rows:
        return lines
    bare = Facts(tuple(Fact(label, value, role=role) for label, value, _, role in facts.facts))
    return Layout(profile, room).all([bare])


@lru_cache(maxsize=64)
def _standings(grid: Grid, profile: Profile, room: int, rows: int) -> list[str]:
    """In full if it fits, else each ruler's name and first figure, else not at all."""
    if len(grid.rows) == 1:
        return []
    full = Layout(profile, room).all([grid])
    if len(full) == len(grid.rows) + 1 <= rows:
        return full
    across = max(1, (room + 1) // 40)
    each, down = (room + 1) // across - 1, -(-len(grid.rows) // across)
    cells = [_standing(grid, at, profile, each) for at in range(len(grid.rows))]
    return [" ".join(cells[at::down]) for at in range(down)] if down <= rows else []


def _standing(grid: Grid, at: int, profile: Profile, room: int) -> str:
    cells = list(zip(grid.columns, grid.rows[at], strict=True))
    label, figure = next((column.label, cell) for column, cell in cells if column.numeric)
    name = paint(f"{'>' if at == grid.marked else ' '} {cells[0][1]}", Role.PLAIN, profile)
    note = next((f" ({cell})" for column, cell in cells if cell and not column.label), "")
    if width(name) + len(note) + len(figure) + 2 <= room:
        name += note
    if at == 0 and width(name) + len(figure) + len(label) + 3 <= room:  # in place of a heading
        figure = f"{label.lower()} {figure}"
    line = wcwidth.ljust(name, room - 1 - len(figure)) + figure + " "
    return paint(line, Role.STRONG, profile) if at == grid.marked else line
