"""How each grade of weather looks."""

from collections.abc import Mapping
from typing import NamedTuple

from paravia_protocol.picture import Pigment
from paravia_server.screens.art import weather
from paravia_server.screens.art.canvas import Sprite


class Climate(NamedTuple):
    words: str
    sky: tuple[Pigment, Pigment, Pigment]  # from the zenith down
    corner: Sprite  # for the corner of the sky that is never built over
    overhead: Sprite | None  # for the sky above low roofs
    crop: Sprite
    tints: Mapping[Pigment, Pigment] = {}


_BLUE = (Pigment.AZURE, Pigment.SKY, Pigment.HAZE)
_PARCHED = {
    Pigment.MOUNTAIN: Pigment.BLAZE,
    Pigment.HILL: Pigment.CLAY,
    Pigment.MEADOW: Pigment.STRAW,
    Pigment.GRASS: Pigment.BRONZE,
    Pigment.LEAF: Pigment.EARTH,
    Pigment.SAND: Pigment.DUST,
    Pigment.WATER: Pigment.CLAY,
    Pigment.HAZE: Pigment.EARTH,
}
_SODDEN = {
    Pigment.MOUNTAIN: Pigment.STORM,
    Pigment.MEADOW: Pigment.HILL,
    Pigment.GRASS: Pigment.HILL,
}

CLIMATES = {
    None: Climate("calm", _BLUE, weather.SWALLOWS, weather.WISP, weather.CROPS[3]),
    0: Climate(
        "drought, under a scorching sun",
        (Pigment.GLARE, Pigment.GLARE, Pigment.DUST),
        weather.SCORCHING_SUN,
        None,
        weather.CROPS[0],
        _PARCHED,
    ),
    1: Climate(
        "poor, with cold rain",
        (Pigment.STORM, Pigment.RAIN, Pigment.RAIN),
        weather.STORM_CLOUD,
        weather.SHOWER,
        weather.CROPS[1],
        _SODDEN,
    ),
    2: Climate(
        "average, and cloudy",
        (Pigment.SKY, Pigment.HAZE, Pigment.HAZE),
        weather.CLOUD,
        weather.WISP,
        weather.CROPS[2],
    ),
    3: Climate(
        "fine, and sunny",
        _BLUE,
        weather.SUN,
        weather.WISP,
        weather.CROPS[3],
    ),
    4: Climate(
        "excellent, with poppies in the wheat",
        (Pigment.WATER, Pigment.AZURE, Pigment.SKY),
        weather.BRIGHT_SUN,
        weather.BIRDS,
        weather.CROPS[4],
    ),
}
