"""This module charts one measure of every realm, year by year."""

from collections.abc import Sequence
from typing import Any

from paravia_protocol.blocks import Block, prose
from paravia_server.screens.art.chart import chart, marks_for
from paravia_server.screens.presenter import Presenter


def by_year(
    presenter: Presenter[Any, Any], views: Sequence[Any], measure: str, width: int
) -> list[Block]:
    """Chart the measure over `views`, which are those at each round's start and at the end."""
    value = presenter.measures[measure]
    lines = [
        (seat.name, [value(presenter.game, view, at) for view in views])
        for at, seat in enumerate(presenter.seats)
    ]
    names = [name for name, _ in lines]
    legend = ", ".join(map("{} is {}".format, marks_for(names), names))
    return [
        chart(lines, presenter.first_year, min(79, width - 1)),
        prose(f"{measure.capitalize()} by year. {legend}."),
    ]
