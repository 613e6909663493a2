"""Line charts by year. Each line is marked with a letter, so that colour is never needed."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count, islice, pairwise
from math import ceil, floor
from string import ascii_uppercase

from paravia_protocol.blocks import Chart
from paravia_protocol.picture import Cell, Picture, Pigment

INKS = (Pigment.CRIMSON, Pigment.WATER, Pigment.LEAF, Pigment.BRONZE, Pigment.PURPLE, None)
MOST_RISE, SMALL_RISE = 11, 4  # rows between the lowest tick and the highest
WIDEST = 79
STROKES = ".-'"  # by the height within a row

Point = tuple[int, float]  # a year and its value
Position = tuple[float, float]  # columns rightward and rows upward
Plot = dict[tuple[int, int], Cell]


def picture(chart: Chart, room: int) -> Picture:
    """Draw the chart in at most so many columns."""
    width, years = min(WIDEST, room), range(chart.years[0], chart.years[-1] + 1)
    series = _series(chart)
    values = [value for points in series for _, value in points]
    rise = SMALL_RISE if chart.small else MOST_RISE
    ticks = _ticks(values if chart.small else [0, 1, *values], rise)
    rows_a_tick = rise // (len(ticks) - 1)
    spacing = ticks.step * (2 if rows_a_tick == 1 else 1)
    label = "{:,}".format if chart.small else _short
    labels = {n * rows_a_tick: label(tick) for n, tick in enumerate(ticks) if tick % spacing == 0}
    margin = max(map(len, labels.values()))
    columns = width - margin - 2
    across, up = (columns - 1) / max(1, len(years) - 1), rows_a_tick / ticks.step
    lines = [
        [((year - years.start) * across, (value - ticks.start) * up) for year, value in points]
        for points in series
    ]
    plot = _plot(lines, _marks(chart), columns)
    rows = [
        _faint(f"{labels.get(y, ''):>{margin}} {'+' if y in labels else '|'}")
        + tuple(plot.get((x, y), Cell(" ")) for x in range(columns))
        for y in range(rows_a_tick * (len(ticks) - 1), -1, -1)
    ]
    axis, dates = _year_axis(years, across, columns)
    rows += [_faint(f"+{axis}".rjust(width)), _faint(dates.rjust(width))]
    return Picture(lambda: tuple(rows), words(chart))


def legend(chart: Chart) -> str:
    """Return the title, and the letter that marks each line."""
    names = (line.name for line in chart.lines)
    return f"{chart.title}. {', '.join(map('{} is {}'.format, _marks(chart), names))}."


def words(chart: Chart) -> tuple[str, ...]:
    """Return a sentence on each line, for those who cannot see it."""
    lines = zip(chart.lines, _series(chart), strict=True)
    return tuple(_words(line.name, points, chart.unit) for line, points in lines)


def _series(chart: Chart) -> list[list[Point]]:
    return [
        [(year, y) for year, y in zip(chart.years, line.values, strict=True) if y is not None]
        for line in chart.lines
    ]


def _marks(chart: Chart) -> str:
    """Return a letter for each line: its initial, or else its first letter that is still free."""
    marks = ""
    for line in chart.lines:
        letters = unicodedata.normalize("NFKD", line.name).upper() + ascii_uppercase
        marks += next(c for c in letters if c in ascii_uppercase and c not in marks)
    return marks


def _round_steps() -> Iterator[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def _ticks(values: Sequence[float], rise: int) -> range:
    """Return round numbers that span the values, and give the lines the most height."""
    least, most = min(values), max(*values, min(values) + 1)
    spans = (
        range(floor(least / step) * step, ceil(most / step) * step + 1, step)
        for step in _round_steps()
    )
    fitting = islice((span for span in spans if len(span) <= rise + 1), 3)
    return max(fitting, key=lambda span: (rise // (len(span) - 1) / span.step, span.step))


def _short(number: int) -> str:
    for power, suffix in enumerate(("", "k", "M", "B", "T")):
        if abs(number) < 1000 ** (power + 1):
            return f"{number / 1000**power:g}{suffix}"
    return f"{number:.2g}"


def _plot(lines: Sequence[Sequence[Position]], letters: str, columns: int) -> Plot:
    strokes: Plot = {}
    marks: Plot = {}
    ends: Plot = {}
    for n, line in enumerate(lines):
        mark = Cell(letters[n], INKS[n])
        heights = {}
        for x, y, stroke in _trace(line):
            strokes[x, y] = Cell(stroke, INKS[n])
            heights[x] = y
        # Each line has its own columns for marks, so lines that run together all show.
        marks |= {(x, y): mark for x, y in heights.items() if x % 7 == 3 * n % 7}
        if line:
            x, y = map(round, line[-1])
            free = (column for column in range(columns) if (column, y) not in ends)
            ends[min((abs(column - x), column) for column in free)[1], y] = mark
    return strokes | marks | ends


def _trace(line: Sequence[Position]) -> Iterator[tuple[int, int, str]]:
    for (x0, y0), (x1, y1) in pairwise((round(x), y) for x, y in line):
        steps = max(1, x1 - x0, ceil(abs(y1 - y0)))
        steep = abs(y1 - y0) > max(1, x1 - x0)
        for step in range(steps + 1):
            x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
            height = min(2, int((y - round(y) + 0.5) * 3))
            yield round(x), round(y), ":" if steep else STROKES[height]


def _year_axis(years: range, across: float, columns: int) -> tuple[str, str]:
    room = len(str(years.stop)) + 3
    step = next(step for step in _round_steps() if step * across >= room)
    axis, dates = ["-"] * columns, ""
    for year in (years.start, *years[-years.start % step :: step]):
        x, date = round((year - years.start) * across), str(year)
        left = max(0, min(columns - len(date), x - len(date) // 2))
        if not dates or left > len(dates):
            axis[x] = "+"
            dates = dates.ljust(left) + date
    return "".join(axis), dates.ljust(columns)


def _faint(text: str) -> tuple[Cell, ...]:
    return tuple(Cell(char, Pigment.SLATE) for char in text)


def _words(name: str, points: Sequence[Point], unit: str) -> str:
    if not points:
        return f"{name}: no record."
    notable = points[0], max(points, key=lambda point: point[1]), points[-1]
    first, peak, last = (f"{round(value):,} in {unit} {year}" for year, value in notable)
    if len(points) == 1:
        return f"{name}: {first}."
    return f"{name}: began at {first}, peaked at {peak}, ended at {last}."
