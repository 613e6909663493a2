"""What a realm is worth, and the order of merit."""

from collections.abc import Callable

from paravia_rules.santa_paravia.italy import Italy, Realm, div

MOST_A_TERM = 10
SOLDIERS_A_POINT = 50
Whole = Callable[[float], int]


def points(realm: Realm, whole: Whole) -> int:
    terms = (
        realm.markets,
        realm.palace,
        realm.cathedral,
        realm.mills,
        div(realm.treasury, 5000),
        realm.land // 6000,
        realm.merchants // 50,
        realm.nobles // 5,
        realm.soldiers // SOLDIERS_A_POINT,
        realm.clergy // 10,
        realm.serfs // 2000,
        whole(realm.public_works * 100) // 500,
    )
    return sum([term if term < MOST_A_TERM else MOST_A_TERM for term in terms])


def merit(italy: Italy, whole: Whole) -> list[int]:
    """Return the seats, best first: by rank, then points, then treasury, then the earlier seat."""

    def standing(seat: int) -> tuple[int, int, int]:
        realm = italy.realms[seat]
        return -realm.rank, -points(realm, whole), -realm.treasury

    return sorted(range(len(italy.realms)), key=standing)
