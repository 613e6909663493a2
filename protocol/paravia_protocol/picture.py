"""Pictures, as cells for a terminal, as a scene for the page, and as a description in words."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from paravia_protocol.scenes import Scene

QR_BORDER = 2  # modules; the standard's four would not fit in 24 rows, and two are enough


class Pigment(StrEnum):
    """The name of a colour in a picture. Each presentation maps it to a colour of its own."""

    AZURE = "azure"
    SKY = "sky"
    HAZE = "haze"
    STORM = "storm"
    RAIN = "rain"
    GLARE = "glare"
    DUST = "dust"
    EMBER = "ember"
    BLAZE = "blaze"
    CLOUD = "cloud"
    MOUNTAIN = "mountain"
    HILL = "hill"
    MEADOW = "meadow"
    GRASS = "grass"
    LEAF = "leaf"
    CYPRESS = "cypress"
    WHEAT = "wheat"
    STRAW = "straw"
    SAND = "sand"
    CLAY = "clay"
    EARTH = "earth"
    WATER = "water"
    MARBLE = "marble"
    PLASTER = "plaster"
    TILE = "tile"
    BRICK = "brick"
    STONE = "stone"
    SLATE = "slate"
    SHADE = "shade"
    GOLD = "gold"
    BRONZE = "bronze"
    FLAME = "flame"
    CRIMSON = "crimson"
    PURPLE = "purple"
    LAPIS = "lapis"


# All are among the 256 colours of terminals.
RGB: dict[Pigment, str] = {
    Pigment.AZURE: "#5fafff",
    Pigment.SKY: "#87d7ff",
    Pigment.HAZE: "#afd7ff",
    Pigment.STORM: "#5f5f87",
    Pigment.RAIN: "#8787af",
    Pigment.GLARE: "#ffaf5f",
    Pigment.DUST: "#ffd787",
    Pigment.EMBER: "#870000",
    Pigment.BLAZE: "#d75f5f",
    Pigment.CLOUD: "#ffffff",
    Pigment.MOUNTAIN: "#5f87af",
    Pigment.HILL: "#5f875f",
    Pigment.MEADOW: "#87af5f",
    Pigment.GRASS: "#5faf5f",
    Pigment.LEAF: "#008700",
    Pigment.CYPRESS: "#005f00",
    Pigment.WHEAT: "#ffd75f",
    Pigment.STRAW: "#d7af5f",
    Pigment.SAND: "#d7af87",
    Pigment.CLAY: "#af875f",
    Pigment.EARTH: "#875f00",
    Pigment.WATER: "#0087d7",
    Pigment.MARBLE: "#ffffd7",
    Pigment.PLASTER: "#ffd7af",
    Pigment.TILE: "#d75f00",
    Pigment.BRICK: "#af5f00",
    Pigment.STONE: "#a8a8a8",
    Pigment.SLATE: "#767676",
    Pigment.SHADE: "#303030",
    Pigment.GOLD: "#ffd700",
    Pigment.BRONZE: "#af8700",
    Pigment.FLAME: "#ff8700",
    Pigment.CRIMSON: "#d70000",
    Pigment.PURPLE: "#af5faf",
    Pigment.LAPIS: "#005faf",
}


class Cell(NamedTuple):
    """An ASCII character with its colour, and the two pixels that can be drawn in its place."""

    glyph: str
    ink: Pigment | None = None
    upper: Pigment | None = None
    lower: Pigment | None = None


Cells = tuple[tuple[Cell, ...], ...]


class Picture:
    """A picture's cells are drawn when they are first wanted, since only a terminal wants them."""

    def __init__(
        self, draw: Callable[[], Cells], words: Iterable[str], scene: Scene | None = None
    ) -> None:
        self._draw = draw
        self.words = tuple(words)
        self.scene = scene  # without one, the page shows the words

    @cached_property
    def rows(self) -> Cells:
        return self._draw()

    def top(self, rows: int) -> "Picture":
        """Return this picture with only its first rows of cells."""
        return Picture(lambda: self.rows[:rows], self.words, self.scene)


@lru_cache(maxsize=256)  # a QR code takes as long as five orders
def qr_modules(text: str) -> tuple[str, ...]:
    """Return a QR code's rows, with "#" for each dark module."""
    import segno  # most servers run for hours before they need it

    rows = segno.make_qr(text, error="L").matrix_iter(border=QR_BORDER)
    return tuple("".join(["#" if dark else " " for dark in row]) for row in rows)


def qr_picture(modules: Iterable[str], label: str) -> Picture:
    pixels = [[Pigment.SHADE if m == "#" else Pigment.CLOUD for m in row] for row in modules]
    pixels.append(pixels[0])  # a code's height is odd, and a cell holds two pixels
    rows = tuple(
        tuple(Cell(" ", None, *pair) for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    )
    return Picture(lambda: rows, (label,))
