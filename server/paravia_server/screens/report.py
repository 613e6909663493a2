"""This module builds the report that opens a player's turn."""

from typing import Any

from paravia_protocol.blocks import Prose, Role, prose
from paravia_server.hall.views import RecentPlay
from paravia_server.screens.presenter import Presenter


def turn_report(presenter: Presenter[Any, Any], seat: int, play: RecentPlay) -> tuple[Prose, ...]:
    told = presenter.report(seat, play)
    if presenter.is_last_round:
        return prose("This year is the last!", role=Role.BAD, code="last_round"), *told
    return tuple(told)
