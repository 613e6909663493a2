"""The measures of a game of `intrigue`, and their sums over a series."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from paravia_rules import Event
from paravia_rules.santa_paravia.intrigue import crown, home, roads
from paravia_rules.santa_paravia.intrigue.events import Accepted, Result
from paravia_rules.santa_paravia.intrigue.state import City, IntrigueView, Item, Promise, Source

SACK_YEAR = 1406


class Contest(NamedTuple):
    raids: int  # battles in which a ruler attacked
    peppone_rides: int
    sacks: int
    half_way_leader_wins: float  # 1 or 0, or the winner's share if several led
    fiefs_seized: int
    deals: int
    promises: int  # deals that hold peace or aid
    promises_broken: int
    sack_points: tuple[float, ...]  # for each raider who sacked a city in `SACK_YEAR`
    warned: tuple[bool, ...]  # for each ruler who was crowned
    warnings: int  # of one ruler in one year
    homes: tuple[str | None, ...]
    winner: City


def contest(views: Sequence[IntrigueView], events: Sequence[Event]) -> Contest:
    """Return a game's measures, from the view that opened each year and the one at its end."""
    *openings, last = views
    battles = [battle for view in views if view.reckoning for battle in view.reckoning.battles]
    points = [home.points(city) for city in views[(len(views) - 1) // 2].cities]
    winner_led = points[last.order[0]] == max(points)
    deals = [event.deal for event in events if isinstance(event, Accepted)]
    sackers = {
        seat
        for view in views
        if view.reckoning and view.reckoning.year == SACK_YEAR
        for battle in view.reckoning.battles
        if battle.sacked
        for seat in battle.raiders
    }
    results = (
        e for e in events if isinstance(e, Result) and e.year == SACK_YEAR and e.seat in sackers
    )
    crowned = (at for at, city in enumerate(last.cities) if city.realm.rank == home.INTRIGUE.crown)
    return Contest(
        raids=sum(bool(battle.raiders) for battle in battles),
        peppone_rides=sum(battle.peppone for battle in battles),
        sacks=sum(battle.sacked for battle in battles),
        half_way_leader_wins=winner_led / points.count(max(points)),
        fiefs_seized=sum(battle.fief is not None for battle in battles),
        deals=len(deals),
        promises=sum(deal.has_promise for deal in deals),
        promises_broken=sum(oath.promise is not Promise.PURSE for oath in last.broken),
        sack_points=tuple(_points(i) for e in results for i in e.items if i.source is Source.RAID),
        warned=tuple(crown.is_near(openings[-1], seat) for seat in crowned),
        warnings=sum(len(crown.near_the_crown(view)) for view in openings),
        homes=tuple(city.home for city in last.cities),
        winner=last.cities[last.order[0]],
    )


def _points(item: Item) -> float:
    """Return the points in a raid's spoils, counting a part of a point as that part."""
    gains, fiefs = item.gains, roads.FIEF_POINTS * len(item.fiefs_won)
    goods = gains.land / roads.HECTARES_A_POINT + gains.merchants / 50 + gains.florins / 5000
    return fiefs + gains.glory + goods


def summary(contests: Sequence[Contest]) -> dict[str, Any]:
    """Return the means over a series, as JSON data. A mean of nothing is None."""

    def mean(values: Sequence[float]) -> float | None:
        return round(fmean(values), 3) if values else None

    counts = "raids", "peppone_rides", "sacks", "half_way_leader_wins", "fiefs_seized", "deals"
    report: dict[str, Any] = {name: mean([getattr(c, name) for c in contests]) for name in counts}
    promises, broken = sum(c.promises for c in contests), sum(c.promises_broken for c in contests)
    realms = [each.winner.realm for each in contests]
    dealt = Counter(fief for each in contests for fief in each.homes if fief)
    won = Counter(each.winner.home for each in contests)
    return report | {
        "promises_broken": round(broken / promises, 3) if promises else None,
        "sack_points": mean([points for each in contests for points in each.sack_points]),
        "crownings_warned": mean([warned for each in contests for warned in each.warned]),
        "warnings": mean([each.warnings for each in contests]),
        "winners_with": {
            "2+ palace": mean([realm.palace >= 2 for realm in realms]),
            "2+ cathedral": mean([realm.cathedral >= 2 for realm in realms]),
            "8,001+ hectares": mean([realm.land > 8000 for realm in realms]),
            "4+ mills": mean([realm.mills >= 4 for realm in realms]),
            "251+ soldiers": mean([realm.soldiers > 250 for realm in realms]),
        },
        "wins_by_home_fief": {fief: round(won[fief] / dealt[fief], 3) for fief in sorted(dealt)},
    }
