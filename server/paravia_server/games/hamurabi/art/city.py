"""The city of Sumer: houses and a granary beside the ziggurat, and fields across the river."""

from bisect import bisect_right
from functools import lru_cache, partial
from math import ceil

from paravia_protocol.picture import Cells, Picture, Pigment
from paravia_protocol.scenes import SumerScene
from paravia_rules.hamurabi.city import City
from paravia_server.games.hamurabi.art import sprites
from paravia_server.screens.art import weather
from paravia_server.screens.art.canvas import WIDTH, Canvas

PEOPLE_A_HOUSE, ACRES_A_COLUMN, BUSHELS_A_MEASURE = 20, 40, 400
RATS = (1, 500, 1500)  # the bushels eaten at which one more rat is seen

CLEAR_SKY = (Pigment.AZURE, Pigment.SKY, Pigment.HAZE)
PLAGUE_SKY = (Pigment.SHADE, Pigment.STORM, Pigment.PURPLE)
BANK = 11  # the lowest pixel of the city
# Each as left and foot, in the order in which they fill.
HOUSES = ((6, 11), (3, 11), (0, 11), (5, 9), (2, 9), (8, 9), (4, 7), (1, 7), (7, 7), (3, 5))
MEASURES = tuple((left, foot) for foot in (11, 9, 7) for left in (33, 32, 34, 31, 35))
RAT_RUNS = ((26, 19), (19, 17), (10, 19))

FIELD_WORDS = ("none", "few", "modest", "wide", "vast")
CROP_WORDS = ("withered", "thin", "fair", "good", "abundant")
GRANARY_WORDS = ("empty", "low", "about half full", "well filled", "full")
RAT_WORDS = ("none", "a few", "many", "a swarm")


def sumer_picture(city: City) -> Picture:
    report = city.report
    return _picture(
        SumerScene(
            houses=min(len(HOUSES), ceil(city.people / PEOPLE_A_HOUSE)),
            fields=min(WIDTH, ceil(city.acres / ACRES_A_COLUMN)),
            crop=min(len(weather.CROPS), max(1, report.crop)) - 1 if report.harvest else 0,
            measures=min(len(MEASURES), ceil(city.bushels / BUSHELS_A_MEASURE)),
            rats=bisect_right(RATS, report.rats),
            plague=report.plague,
        )
    )


@lru_cache(maxsize=512)  # drawing is slow, and the terminal's caches key on a picture's identity
def _picture(scene: SumerScene) -> Picture:
    return Picture(partial(_cells, scene), _words(scene), scene)


def _cells(scene: SumerScene) -> Cells:
    canvas = Canvas(PLAGUE_SKY if scene.plague else CLEAR_SKY)
    canvas.put(sprites.SKULL if scene.plague else weather.BRIGHT_SUN, 8, 4)
    canvas.put(sprites.PLAIN, 0, 19)
    canvas.put(sprites.PALM, 24, 7)
    canvas.put(sprites.ZIGGURAT, 10, BANK)
    for left, foot in HOUSES[: scene.houses]:
        canvas.put(sprites.HOUSE, left, foot)
    canvas.put(sprites.GRANARY, 30, BANK)
    for left, foot in MEASURES[: scene.measures]:
        canvas.put(sprites.GRAIN, left, foot)
    canvas.fill(weather.CROPS[scene.crop], range(scene.fields), range(7, 10))
    for x in range(8, scene.fields, 9):
        canvas.fill(sprites.CANAL, range(x, x + 1), range(7, 10))
    canvas.put_apart(sprites.BOAT, 23, 13)
    canvas.put_apart(sprites.PALM, 31, 19)
    for left, foot in RAT_RUNS[: scene.rats]:
        canvas.put_apart(sprites.RAT, left, foot)
    return canvas.cells()


def _words(scene: SumerScene) -> list[str]:
    filled = ceil((len(GRANARY_WORDS) - 2) * scene.measures / (len(MEASURES) - 1))
    return [
        "City: a ziggurat among palms, beside the river.",
        *(["Plague: a skull hangs in a dark sky."] if scene.plague else []),
        f"Houses: {scene.houses or 'none'}.",
        f"Fields: {FIELD_WORDS[ceil(scene.fields / 10)]}.",
        f"Crop: {CROP_WORDS[scene.crop]}.",
        f"Granary: {GRANARY_WORDS[filled]}.",
        f"Rats: {RAT_WORDS[scene.rats]}.",
    ]
