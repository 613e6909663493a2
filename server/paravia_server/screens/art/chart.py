"""Lines by year."""

from collections.abc import Sequence

from paravia_protocol.picture import Cell, Picture

MARKS = "ABCDEF"


def chart(series: Sequence[tuple[str, Sequence[float]]], first_year: int, width: int) -> Picture:
    return Picture(((Cell("-"),) * width,), tuple(f"{name}: {first_year}." for name, _ in series))
