"""Rulers who play `intrigue` as `normal` does but for one idea, to show whether it is too good."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from paravia_rules import Order
from paravia_rules.santa_paravia.intrigue import adviser, home, peppone
from paravia_rules.santa_paravia.intrigue.adviser.styles import Style
from paravia_rules.santa_paravia.intrigue.orders import Aid, Raid
from paravia_rules.santa_paravia.intrigue.state import IntrigueView
from paravia_rules.santa_paravia.italy import Phase, Work


class OneIdea(NamedTuple):
    style: Style = Style()
    march: Callable[[IntrigueView, list[int]], Order] | None = None  # overrules the style's stance

    def orders(self, view: IntrigueView) -> tuple[Order, ...]:
        assert view.own
        *orders, last = adviser.follow(view, self.style)
        rivals = [seat for seat in view.living if seat != view.own.seat]
        if self.march and rivals and view.phases[view.own.seat] is Phase.COUNCIL:
            orders.append(self.march(view, rivals))
        return (*orders, last)


def _raid_weakest(view: IntrigueView, rivals: list[int]) -> Order:
    return Raid(min(rivals, key=lambda seat: view.cities[seat].realm.soldiers))


def _raid_leader(view: IntrigueView, rivals: list[int]) -> Order:
    return Raid(max(rivals, key=lambda seat: home.points(view.cities[seat])))


def _aid_threatened(view: IntrigueView, rivals: list[int]) -> Order:
    return Aid(max(rivals, key=peppone.threatened(view).count))


_GUARDS = Style(boldness=-inf, helpfulness=-inf, bribes=0, bribes_with_cause=0)
_BRIBES = Style(bribes=1, bribes_with_cause=1)
_CIVIL_WORKS = tuple(work for work in Work if work is not Work.SOLDIERS)

ONE_IDEA = {
    "raider": OneIdea(Style(army=1.5, boldness=1000, helpfulness=-inf)),
    "builder": OneIdea(Style(boldness=-inf, helpfulness=-inf)),
    "briber": OneIdea(_BRIBES._replace(purse=0.1)),
    "raids-weakest": OneIdea(march=_raid_weakest),
    "raids-leader": OneIdea(march=_raid_leader),
    "always-aids": OneIdea(march=_aid_threatened),
    "only-guards": OneIdea(_GUARDS),
    "never-arms": OneIdea(_GUARDS._replace(army=0, builds=_CIVIL_WORKS)),
    "arms-last": OneIdea(_GUARDS._replace(army=0)),
    "arms-first": OneIdea(Style(army=20)),
    "bribes-little": OneIdea(_BRIBES._replace(purse=0)),
    "bribes-half": OneIdea(_BRIBES._replace(purse=0.5)),
    "feeds-110": OneIdea(Style(feeds=(110,))),
    "feeds-160": OneIdea(Style(feeds=(160,))),
    "feeds-250": OneIdea(Style(feeds=(250,))),
    "opening-taxes": OneIdea(Style(duties=((25, 10, 5),))),
    "low-taxes": OneIdea(Style(duties=((10, 5, 0),))),
    "customs-70": OneIdea(Style(duties=((70, 10, 5),))),
    "outrageous": OneIdea(Style(justice=4, fair_within=0)),
    "repents": OneIdea(Style(justice=4)),
    "sells-land": OneIdea(Style(dear_land=0, land_sold=10**6)),
    "keeps-land": OneIdea(Style(dear_land=inf)),
}
