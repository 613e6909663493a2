"""What a realm is worth, and the order of merit."""

from collections.abc import Callable

from paravia_rules.santa_paravia.italy import Italy, Realm, div

MOST_A_TERM = 10
Whole = Callable[[float], int]


def terms(realm: Realm, whole: Whole) -> dict[str, int]:
    worth = {
        "markets": realm.markets,
        "palace": realm.palace,
        "cathedral": realm.cathedral,
        "mills": realm.mills,
        "treasury": div(realm.treasury, 5000),
        "land": realm.land // 6000,
        "merchants": realm.merchants // 50,
        "nobles": realm.nobles // 5,
        "soldiers": realm.soldiers // 50,
        "clergy": realm.clergy // 10,
        "serfs": realm.serfs // 2000,
        "public_works": whole(realm.public_works * 100) // 500,
    }
    return {term: min(MOST_A_TERM, value) for term, value in worth.items()}


def points(realm: Realm, whole: Whole) -> int:
    return sum(terms(realm, whole).values())


def merit(italy: Italy, whole: Whole) -> list[int]:
    """The seats, best first: by rank, then points, then treasury, then the earlier seat."""

    def standing(seat: int) -> tuple[int, int, int]:
        realm = italy.realms[seat]
        return -realm.rank, -points(realm, whole), -realm.treasury

    return sorted(range(len(italy.realms)), key=standing)
