"""Sprites, and a canvas that draws each one both as line art and as pixels."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from textwrap import dedent
from typing import NamedTuple

from paravia_protocol.picture import Cell, Cells, Pigment

WIDTH, HEIGHT = 38, 20  # in pixels; a glyph is one wide and two high

PALETTE = {
    "w": Pigment.CLOUD,
    "M": Pigment.MOUNTAIN,
    "h": Pigment.HILL,
    "G": Pigment.MEADOW,
    "g": Pigment.GRASS,
    "l": Pigment.LEAF,
    "c": Pigment.CYPRESS,
    "y": Pigment.WHEAT,
    "o": Pigment.STRAW,
    "d": Pigment.SAND,
    "a": Pigment.CLAY,
    "e": Pigment.EARTH,
    "b": Pigment.WATER,
    "z": Pigment.HAZE,
    "m": Pigment.MARBLE,
    "p": Pigment.PLASTER,
    "r": Pigment.TILE,
    "R": Pigment.BRICK,
    "s": Pigment.STONE,
    "S": Pigment.SLATE,
    "k": Pigment.SHADE,
    "Y": Pigment.GOLD,
    "B": Pigment.BRONZE,
    "f": Pigment.FLAME,
    "x": Pigment.CRIMSON,
    "v": Pigment.PURPLE,
    "u": Pigment.LAPIS,
}

Point = tuple[int, int]


class Sprite(NamedTuple):
    """An image in pixels and in glyphs. Its points count right and up from the lower left."""

    width: int
    height: int
    pixels: Mapping[Point, Pigment]
    glyphs: Mapping[Point, Cell]


def sprite(art: str, ink: Pigment | None = None, **inks: str) -> Sprite:
    """Parse a sprite: pixels on the left and, two spaces on, line art that ends on the same line.

    Pixels are letters of the palette, or dots where the background shows. Line art hides what lies
    between the ends of each line. Its colour is `ink`, except for the glyphs that `inks` lists
    under a pigment's name.
    """
    lines = dedent(art).strip("\n").splitlines()[::-1]
    width = len(lines[0].split()[0])
    ink_of = {glyph: Pigment(name) for name, glyphs in inks.items() for glyph in glyphs}
    pixels: dict[Point, Pigment] = {}
    glyphs = {}
    for up, line in enumerate(lines):
        dots, strokes = line[:width], line[width + 2 :]
        pixels |= {(x, up): PALETTE[dot] for x, dot in enumerate(dots) if dot != "."}
        for x in range(len(strokes) - len(strokes.lstrip()), len(strokes)):
            glyphs[x, up] = Cell(strokes[x], ink_of.get(strokes[x], ink))
    return Sprite(width, len(lines), pixels, glyphs)


_shared_cell = cache(Cell)  # a cached picture then takes 7 KB, and not 37
_BLANK = Cell(" ")


class Canvas:
    """A picture being drawn. Later sprites cover earlier ones, and all are clipped at the edges."""

    def __init__(self, sky: tuple[Pigment, Pigment, Pigment]) -> None:
        self._pixels = {
            (x, y): sky[(y >= 2) + (y >= 5)] for x, y in product(range(WIDTH), range(HEIGHT))
        }
        self._glyphs: dict[Point, Cell] = {}

    def put(self, image: Sprite, left: int, foot: int) -> None:
        for (x, up), pigment in image.pixels.items():
            self._pixels[left + x, foot - up] = pigment
        for (x, up), cell in image.glyphs.items():
            self._glyphs[left + x, foot // 2 - up] = cell

    def put_apart(self, image: Sprite, left: int, foot: int) -> None:
        """Put a sprite with a space cleared on either side, so that its line art stands out."""
        for (x, up), side in product(image.glyphs, (-1, 1)):
            self._glyphs.pop((left + x + side, foot // 2 - up), None)
        self.put(image, left, foot)

    def fill(self, tile: Sprite, columns: range, rows: range) -> None:
        """Tile these columns and rows of glyphs. The tiles stay in place however the area grows."""
        for x, row in product(columns, rows):
            across, up = x % tile.width, HEIGHT // 2 - 1 - row
            self._glyphs[x, row] = tile.glyphs.get((across, up % (tile.height // 2)), _BLANK)
            for half in (0, 1):
                if pigment := tile.pixels.get((across, (2 * up + half) % tile.height)):
                    self._pixels[x, 2 * row + 1 - half] = pigment

    def tint(self, changes: Mapping[Pigment, Pigment]) -> None:
        """Replace these pigments in all that has been drawn so far."""
        self._pixels = {at: changes.get(old, old) for at, old in self._pixels.items()}
        self._glyphs = {
            at: Cell(cell.glyph, cell.ink and changes.get(cell.ink, cell.ink))
            for at, cell in self._glyphs.items()
        }

    def cells(self) -> Cells:
        return tuple(tuple(self._cell(x, row) for x in range(WIDTH)) for row in range(HEIGHT // 2))

    def _cell(self, x: int, row: int) -> Cell:
        glyph, ink, _, _ = self._glyphs.get((x, row), _BLANK)
        return _shared_cell(glyph, ink, self._pixels[x, 2 * row], self._pixels[x, 2 * row + 1])
