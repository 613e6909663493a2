"""A picture: cells that can be drawn as characters or as pixels, and the same in words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Pigment(StrEnum):
    """What a part of a picture is made of. Each presentation has its own colours for them."""

    SKY = "sky"
    STONE = "stone"


class Cell(NamedTuple):
    """One ASCII character in its ink, and the two pixels that can stand in its place."""

    glyph: str
    ink: Pigment | None = None
    upper: Pigment | None = None
    lower: Pigment | None = None


@dataclass(frozen=True, eq=False)
class Picture:
    rows: tuple[tuple[Cell, ...], ...]
    words: tuple[str, ...]
