"""Measures how closely a game of `intrigue` was fought."""

from collections.abc import Sequence
from typing import NamedTuple

from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.state import IntrigueView


class Contest(NamedTuple):
    raids: int  # battles in which a ruler attacked
    peppone_rides: int
    sacks: int
    half_way_leader_wins: float  # 1 or 0, or the winner's share if several led


def contest(views: Sequence[IntrigueView]) -> Contest:
    """Return a game's measures, from the view that opened each year and the one at its end."""
    battles = [battle for view in views if view.reckoning for battle in view.reckoning.battles]
    points = [home.points(city) for city in views[(len(views) - 1) // 2].cities]
    winner_led = points[views[-1].order[0]] == max(points)
    return Contest(
        raids=sum(bool(battle.raiders) for battle in battles),
        peppone_rides=sum(battle.peppone for battle in battles),
        sacks=sum(battle.sacked for battle in battles),
        half_way_leader_wins=winner_led / points.count(max(points)),
    )
