"""What the map of the cities shows: on the board, at the council and in a reckoning."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from paravia_protocol.scenes import CitiesScene, Cue, MapCity, March, MarchKind, Siege
from paravia_rules.santa_paravia.intrigue import home, peppone
from paravia_rules.santa_paravia.intrigue.state import (
    Battle,
    City,
    CityYear,
    IntrigueView,
    OwnYear,
    Reckoning,
)
from paravia_rules.santa_paravia.italy import Phase
from paravia_server.games.santa_paravia.names import CITIES
from paravia_server.hall.records.seat import Seat


def on_the_board(view: IntrigueView, seats: Sequence[Seat]) -> CitiesScene:
    """Return last year's marches and who has sealed, from public fields alone."""
    cities, peaces, band = _opening(view, tuple([seat.name for seat in seats]))
    sealed = tuple([at for at, phase in enumerate(view.phases) if phase is Phase.SEALED])
    if not ((last := view.reckoning) and last.ride):
        return CitiesScene(cities, peaces, band, sealed)
    return CitiesScene(cities, peaces, band, sealed, last.year, *_last_year(last))


def at_the_council(view: IntrigueView, seats: Sequence[Seat], own: OwnYear) -> CitiesScene:
    """Return the cities with the march that this ruler intends, which is for them alone."""
    stance, target = own.council.stance, own.council.target
    marches = () if target is None else (March(MarchKind(stance), own.seat, target),)
    return CitiesScene(*_opening(view, tuple([seat.name for seat in seats])), marches=marches)


def _opening(
    view: IntrigueView, rulers: tuple[str, ...]
) -> tuple[tuple[MapCity, ...], tuple[tuple[int, int], ...], int | None]:
    band = peppone.band(view) if view.living else None
    return _cities(view.cities, rulers), tuple([peace.seats for peace in view.peaces]), band


@lru_cache(maxsize=512)  # points are slow to count, and stay the same all year
def _cities(cities: tuple[City, ...], rulers: tuple[str, ...]) -> tuple[MapCity, ...]:
    return tuple(
        MapCity(name, ruler, c.realm.alive, home.points(c), c.realm.soldiers, c.all_fiefs)
        for name, ruler, c in zip(CITIES, rulers, cities, strict=False)
    )


def _last_year(reckoning: Reckoning) -> tuple[tuple[March, ...], tuple[Siege, ...]]:
    marches = *_marches(reckoning.cities), *ride(reckoning).marches
    return marches, tuple([_siege(battle, battle.sacked) for battle in reckoning.battles])


def _marches(cities: Iterable[CityYear]) -> tuple[March, ...]:
    return tuple(
        [March(MarchKind(c.stance), c.seat, c.target) for c in cities if c.target is not None]
    )


def _siege(battle: Battle, sacked: bool | None) -> Siege:
    return Siege(battle.city, battle.force, round(battle.defence), sacked)


def first_cue(seats: Sequence[Seat], reckoning: Reckoning) -> Cue:
    living = [city.seat for city in reckoning.cities]
    cities = (MapCity(CITIES[at], seat.name, at in living) for at, seat in enumerate(seats))
    sworn = (deal.seats for deal in reckoning.deals if deal.peace)
    return Cue(CitiesScene(tuple(cities), tuple(sworn)))


def ride(reckoning: Reckoning) -> Cue:
    ride = reckoning.ride
    return Cue(marches=(March(MarchKind.RAID, None, ride.target),) if ride else ())


def attack(reckoning: Reckoning, battle: Battle) -> Cue:
    marches = _marches([city for city in reckoning.cities if city.target == battle.city])
    return Cue(marches=marches, siege=_siege(battle, None))


def result(battle: Battle) -> Cue:
    return Cue(siege=_siege(battle, battle.sacked))


def idle_aid(reckoning: Reckoning) -> Cue:
    fought = [battle.city for battle in reckoning.battles]
    return Cue(marches=_marches([city for city in reckoning.cities if city.target not in fought]))
