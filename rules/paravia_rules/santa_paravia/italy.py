"""The state of a game: the realms that everyone sees, their points, and the secret years of death.

These are named tuples, which are copied and hashed several times faster than frozen dataclasses.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

FIRST_YEAR = 1400
LEAST_LAND = 5000
MOST_STOCK = 10**12  # so that every value fits 64 bits
MOST_A_TERM = 10  # points
SOLDIERS_A_POINT = 50
Whole = Callable[[float], int]


class Phase(StrEnum):
    MARKET = "market"
    TAXES = "taxes"
    WORKS = "works"
    COUNCIL = "council"  # only in `intrigue`
    SEALED = "sealed"  # only in `intrigue`
    OVER = "over"


class Work(StrEnum):
    MARKET = "market"
    MILL = "mill"
    PALACE = "palace"
    CATHEDRAL = "cathedral"
    SOLDIERS = "soldiers"


class Realm(NamedTuple):
    year: int = FIRST_YEAR
    alive: bool = True
    rank: int = 1
    treasury: int = 1000
    land: int = 10_000
    grain: int = 5000
    serfs: int = 2000
    soldiers: int = 25
    mustered: int = 25  # the soldiers when this round began
    nobles: int = 4
    clergy: int = 5
    merchants: int = 25
    markets: int = 0
    mills: int = 0
    palace: int = 0
    cathedral: int = 0
    public_works: float = 1.0
    customs: int = 25
    sales_tax: int = 10
    income_tax: int = 5
    justice: int = 2
    raided: bool = False  # since its latest harvest


class Season(NamedTuple):
    """The latest harvest, and the prices that it set."""

    weather: int = 0
    rats: int = 0
    harvest: int = 0
    demand: int = 0
    grain_price: int = 0
    land_price: float = 0


class Italy(NamedTuple):
    level: int
    realms: tuple[Realm, ...]
    years: int | None = None  # an agreed length
    seat: int = 0  # whose turn it is, or was last
    turn: int = 1
    phase: Phase = Phase.MARKET
    season: Season = Season()
    peppone_land: int = 10_000
    winner: int | None = None

    @property
    def realm(self) -> Realm:
        return self.realms[self.seat]

    def with_realm(self, realm: Realm, seat: int | None = None) -> "Italy":
        """Return a copy with one realm replaced, by default that of the ruler to move."""
        seat = self.seat if seat is None else seat
        return self._replace(realms=(*self.realms[:seat], _capped(realm), *self.realms[seat + 1 :]))


class SantaParaviaState(NamedTuple):
    """The whole state: the view, and each ruler's year of death."""

    italy: Italy
    death_years: tuple[int, ...]


def _capped(realm: Realm) -> Realm:
    if max(abs(realm.treasury), realm.land, realm.grain, realm.serfs) <= MOST_STOCK:
        return realm
    return realm._replace(
        treasury=max(-MOST_STOCK, min(MOST_STOCK, realm.treasury)),
        land=min(MOST_STOCK, realm.land),
        grain=min(MOST_STOCK, realm.grain),
        serfs=min(MOST_STOCK, realm.serfs),
    )


def div(a: int, b: int) -> int:
    """Divide and round toward zero, as the original programs do."""
    return a // b if a >= 0 else -(-a // b)


@lru_cache(maxsize=4096)  # each board ranks every realm, and an order changes one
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


def last_to_score(what: Work) -> int:
    """Return how many of a work earn `points`, in men for soldiers."""
    return MOST_A_TERM * (SOLDIERS_A_POINT if what is Work.SOLDIERS else 1)


def merit(italy: Italy, whole: Whole) -> list[int]:
    """Return the seats, best first: by rank, then points, then treasury, then the earlier seat."""

    def standing(seat: int) -> tuple[int, int, int]:
        realm = italy.realms[seat]
        return -realm.rank, -points(realm, whole), -realm.treasury

    return sorted(range(len(italy.realms)), key=standing)
