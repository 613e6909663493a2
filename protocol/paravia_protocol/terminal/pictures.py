"""The drawing of a picture's cells as lines of a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

import wcwidth

from paravia_protocol.picture import RGB, Cell, Picture, Pigment
from paravia_protocol.terminal.capabilities import RESET, Capabilities, Charset

_BLACK, _RED, _GREEN, _BROWN, _BLUE, _MAGENTA, _CYAN, _GREY, _BRIGHT = range(9)
_USUAL = -1  # the terminal's own colour

# Chosen, not computed: neighbours must stay apart, and wide areas need colours that are not
# bright, since only those can be backgrounds.
_PIGMENTS_OF_16 = {
    _BLACK: (Pigment.SHADE, Pigment.CYPRESS),
    _RED: (Pigment.TILE, Pigment.EMBER, Pigment.BLAZE, Pigment.BRICK),
    _GREEN: (Pigment.HILL, Pigment.MEADOW, Pigment.GRASS),
    _BROWN: (Pigment.EARTH, Pigment.CLAY, Pigment.SAND, Pigment.STRAW, Pigment.BRONZE),
    _BLUE: (Pigment.STORM, Pigment.RAIN, Pigment.MOUNTAIN, Pigment.LAPIS, Pigment.WATER),
    _MAGENTA: (Pigment.PURPLE,),
    _CYAN: (Pigment.AZURE, Pigment.SKY, Pigment.HAZE),
    _GREY: (Pigment.STONE,),
    _BRIGHT + _BLACK: (Pigment.SLATE,),
    _BRIGHT + _RED: (Pigment.CRIMSON, Pigment.FLAME),
    _BRIGHT + _GREEN: (Pigment.LEAF,),
    _BRIGHT + _BROWN: (Pigment.GOLD, Pigment.WHEAT, Pigment.GLARE, Pigment.DUST),
    _BRIGHT + _GREY: (Pigment.CLOUD, Pigment.MARBLE, Pigment.PLASTER),
}


def _of_256(rgb: str) -> int:
    red, green, blue = channels = bytes.fromhex(rgb[1:])
    cube = (0, 95, 135, 175, 215, 255)
    if all(channel in cube for channel in channels):
        return 16 + 36 * cube.index(red) + 6 * cube.index(green) + cube.index(blue)
    return 232 + (red - 8) // 10


def _is_mid_tone(rgb: str) -> bool:
    red, green, blue = bytes.fromhex(rgb[1:])
    return 60 <= 0.3 * red + 0.59 * green + 0.11 * blue <= 165


_PAINTS = {
    16: {pigment: n for n, pigments in _PIGMENTS_OF_16.items() for pigment in pigments},
    256: {pigment: _of_256(rgb) for pigment, rgb in RGB.items()},
}
# A glyph stands on the user's own background, so an ink that would be lost on light or on dark
# is left out.
_INKS_OF_8 = {_RED: _RED, _GREEN: _GREEN, _BROWN: _BROWN, _BLUE: _CYAN, _MAGENTA: _MAGENTA}
_INKS: dict[int, dict[Pigment | None, int]] = {
    16: {p: _INKS_OF_8.get(n % _BRIGHT, _USUAL) for p, n in _PAINTS[16].items()},
    256: {p: n for p, n in _PAINTS[256].items() if _is_mid_tone(RGB[p])},
}


class _Stroke(NamedTuple):
    """A character and the colours that it needs. A space needs no foreground."""

    char: str
    fore: int | None
    back: int


def draw(picture: Picture, capabilities: Capabilities, scale: int = 1) -> tuple[str, ...]:
    """Draw in pixels if the terminal has blocks and colours, else in glyphs, which never scale."""
    return tuple(map(str.rstrip, padded(picture, capabilities, scale)))


def padded(picture: Picture, capabilities: Capabilities, scale: int = 1) -> tuple[str, ...]:
    """Draw the picture with its lines padded to one width and a spare column, to go beside text."""
    return _padded(picture, capabilities.charset, capabilities.colours, scale)


def beside(rows: Sequence[str], lines: Sequence[str]) -> list[tuple[str, str]]:
    """Pair each padded row with the line to its right. Whichever runs out first is left blank."""
    blank = " " * wcwidth.width(rows[0]) if len(lines) > len(rows) else ""
    return [(row or blank, line) for row, line in zip_longest(rows, lines, fillvalue="")]


@lru_cache(maxsize=1024)  # many tables show the same picture, and it has hundreds of cells
def _padded(picture: Picture, charset: Charset, colours: int, scale: int) -> tuple[str, ...]:
    lines = _lines(picture, charset, colours, scale)
    columns = max(len(picture.rows[0]), wcwidth.width(lines[0])) + 1
    return tuple(wcwidth.ljust(line, columns) for line in lines)


def _lines(picture: Picture, charset: Charset, colours: int, scale: int) -> list[str]:
    if not colours:
        return ["".join(cell.glyph for cell in row) for row in picture.rows]
    rows: Iterable[Iterable[Cell]] = picture.rows
    if charset is Charset.ASCII:
        rows = ([Cell(cell.glyph, cell.ink) for cell in row] for row in rows)
    elif scale > 1 and all(cell.upper and cell.lower for row in rows for cell in row):
        rows = _enlarged(picture, scale)
    return [_line(row, charset, colours) for row in rows]


def _enlarged(picture: Picture, scale: int) -> Iterator[list[Cell]]:
    for row in picture.rows:
        columns = [[cell.upper] * scale + [cell.lower] * scale for cell in row]
        for y in range(0, 2 * scale, 2):
            yield [Cell(" ", None, c[y], c[y + 1]) for c in columns for _ in range(scale)]


def _line(row: Iterable[Cell], charset: Charset, colours: int) -> str:
    parts = []
    fore = back = _USUAL
    for cell, run in groupby(row):
        ways = [(s, _changes(s, fore, back, charset, colours)) for s in _strokes(cell, colours)]
        stroke, codes = min(ways, key=lambda way: len(way[1]))
        chars = stroke.char * len([*run])
        parts.append(f"\x1b[{codes}m{chars}" if codes else chars)
        fore, back = fore if stroke.fore is None else stroke.fore, stroke.back
    return "".join(parts) + RESET


def _strokes(cell: Cell, colours: int) -> list[_Stroke]:
    """Return the ways to draw a cell. The caller takes the one that changes the fewest colours."""
    if not (cell.upper and cell.lower):
        ink = None if cell.glyph == " " else _INKS[colours].get(cell.ink, _USUAL)
        return [_Stroke(cell.glyph, ink, _USUAL)]
    upper, lower = _PAINTS[colours][cell.upper], _PAINTS[colours][cell.lower]
    backgrounds = _BRIGHT if colours == 16 else colours
    if upper == lower:
        # A full block leaves seams in many fonts, so it is only for what cannot be a background.
        solid = _Stroke(" ", None, upper)
        return [solid if upper < backgrounds else _Stroke("█", upper, upper % _BRIGHT)]
    ways = [_Stroke("▀", upper, lower)] if lower < backgrounds else []
    ways += [_Stroke("▄", lower, upper)] if upper < backgrounds else []
    return ways or [_Stroke("▀", upper, lower % _BRIGHT)]


def _changes(stroke: _Stroke, fore: int, back: int, charset: Charset, colours: int) -> str:
    codes = []
    if stroke.fore is not None and stroke.fore != fore:
        if colours == 16 and charset is Charset.CP437:  # BBS terminals brighten by bold
            if (stroke.fore >= _BRIGHT) != (fore >= _BRIGHT):
                codes.append("1" if stroke.fore >= _BRIGHT else "22")
            codes.append(_code(30, min(stroke.fore, stroke.fore % _BRIGHT), colours))
        else:
            codes.append(_code(30, stroke.fore, colours))
    if stroke.back != back:
        codes.append(_code(40, stroke.back, colours))
    return ";".join(codes)


def _code(base: int, colour: int, colours: int) -> str:
    if colour == _USUAL:
        return str(base + 9)
    if colours == 256:
        return f"{base + 8};5;{colour}"
    return str(base + colour if colour < _BRIGHT else base + 60 + colour - _BRIGHT)
