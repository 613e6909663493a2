"""The honours of a fantastic term. Their names are stored, and so never change."""

from collections.abc import Callable

from paravia_rules.hamurabi.city import City, Ending

PEOPLE, ACRES = 130, 1600

HONOURS: dict[str, Callable[[City], bool]] = {
    "shepherd": lambda city: city.people >= PEOPLE and not city.total_starved,
    "surveyor": lambda city: city.acres >= ACRES,
}


def earned(city: City) -> list[str]:
    if city.ending is not Ending.RATED_FANTASTIC:
        return []
    return [name for name, holds in HONOURS.items() if holds(city)]
