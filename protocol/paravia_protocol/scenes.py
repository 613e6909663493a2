"""A scene is what a picture shows, as a few small values. Each door draws it in its own way."""

from enum import StrEnum
from typing import NamedTuple

from paravia_protocol.values import Tagged


class RealmScene(Tagged, frozen=True, tag="realm"):
    """This is a realm of Santa Paravia. Many realms and turns look the same."""

    land: int  # from 0 for the least to 20 for the most
    tower: int  # from 0 for a weak guard to 2 for a strong one
    fallow: int  # from 0 if all the land is worked to 3 if little is
    palace: int  # parts built
    cathedral: int
    markets: int
    mills: int
    grade: int | None  # of the weather, from 0 for a drought to 4, or None between turns
    raided: bool


class SumerScene(Tagged, frozen=True, tag="sumer"):
    """This is Hamurabi's city."""

    houses: int  # up to 10
    fields: int  # up to 38
    crop: int  # from 0 for a withered one to 4
    measures: int  # of grain, up to 15
    rats: int  # up to 3
    plague: bool


class MapCity(NamedTuple):
    name: str
    ruler: str
    alive: bool
    points: int | None = None  # None while a reckoning is told, since they would give it away
    army: int | None = None
    fiefs: tuple[str, ...] = ()


class MarchKind(StrEnum):
    RAID = "raid"
    AID = "aid"


class March(NamedTuple):
    kind: MarchKind
    seat: int | None  # None for Peppone
    target: int


class Siege(NamedTuple):
    city: int
    force: int
    defence: int
    sacked: bool | None  # None until it is decided


class CitiesScene(Tagged, frozen=True, tag="cities"):
    """This is the map of the cities, which are listed by seat."""

    cities: tuple[MapCity, ...]
    peaces: tuple[tuple[int, int], ...] = ()
    band: int | None = None  # Peppone's riders
    sealed: tuple[int, ...] = ()
    year: int | None = None  # of the marches and sieges, if they are past
    marches: tuple[March, ...] = ()
    sieges: tuple[Siege, ...] = ()


Scene = RealmScene | SumerScene | CitiesScene


class Cue(Tagged, frozen=True):
    """A cue is what one beat of a reckoning adds to its map, and the first brings the map.

    The prose beside it says the same, so a terminal leaves it out.
    """

    scene: CitiesScene | None = None
    marches: tuple[March, ...] = ()
    siege: Siege | None = None
