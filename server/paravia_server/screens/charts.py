"""A measure of every realm, year by year."""

from collections.abc import Sequence
from typing import Any

from paravia_protocol.blocks import Block, prose
from paravia_server.screens.art.chart import MARKS, chart
from paravia_server.screens.scene import Scene


def by_year(scene: Scene[Any, Any], views: Sequence[Any], measure: str, width: int) -> list[Block]:
    """`views` are those at the start of each round, and at the end."""
    value = scene.measures[measure]
    lines = [
        (seat.name, [value(scene.game, view, at) for view in views])
        for at, seat in enumerate(scene.seats)
    ]
    legend = ", ".join(f"{mark} is {name}" for mark, (name, _) in zip(MARKS, lines, strict=False))
    return [
        chart(lines, scene.first_year, min(79, width - 1)),
        prose(f"{measure.capitalize()} by year. {legend}."),
    ]
