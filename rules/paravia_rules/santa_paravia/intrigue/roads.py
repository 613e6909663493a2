"""The roads to the crown: what a city's points are made of."""

from math import trunc
from typing import NamedTuple

from paravia_rules.santa_paravia import works
from paravia_rules.santa_paravia.intrigue.state import City
from paravia_rules.santa_paravia.italy import (
    LEAST_LAND,
    MOST_A_TERM,
    SOLDIERS_A_POINT,
    Realm,
    Work,
    div,
)


class Road(NamedTuple):
    points: int  # for each one built
    most: int  # that earn points


ROADS = {
    Work.MARKET: Road(1, 6),
    Work.MILL: Road(1, 10),
    Work.PALACE: Road(2, 5),
    Work.CATHEDRAL: Road(3, 4),
}
HECTARES_A_POINT = 1000  # above `LEAST_LAND`
FIEF_POINTS = 2  # for each but the home fief
PALACE_WEIGHT = 10  # percent more that bids and purses count for, for each stage
CATHEDRAL_APPEAL = 10  # percent more appeal, for each stage


def terms(city: City, realm: Realm) -> dict[str, int]:
    """Return a city's points by their source, if it had this realm."""
    capped = {
        "land": max(0, realm.land - LEAST_LAND) // HECTARES_A_POINT,
        "treasury": div(realm.treasury, 5000),
        "merchants": realm.merchants // 50,
        "nobles": realm.nobles // 5,
        "clergy": realm.clergy // 10,
        "serfs": realm.serfs // 2000,
        "public_works": trunc(realm.public_works * 100) // 500,
    }
    if city.revision == 1:  # so that a stored year is counted as it was played
        built = {what.value: min(MOST_A_TERM, works.owned(realm, what)) for what in ROADS}
        capped |= {"land": realm.land // 6000, "soldiers": realm.soldiers // SOLDIERS_A_POINT}
    else:
        built = {
            what.value: points * min(most, works.owned(realm, what))
            for what, (points, most) in ROADS.items()
        }
    others = {source: min(MOST_A_TERM, points) for source, points in capped.items()}
    return {**built, **others, "fiefs": FIEF_POINTS * len(city.fiefs), "glory": city.glory}


def last_to_score(what: Work) -> int:
    return ROADS[what].most if what in ROADS else 0
