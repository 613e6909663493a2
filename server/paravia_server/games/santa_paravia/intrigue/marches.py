"""The map of last year's marches.

The cities stand in a row under the mountains, each with a road running down from its gate, and
Monterana stands in the corner below. A march is an arrow from one road to another. Arrows keep to
level lanes, so that no two cross, however many there are.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from paravia_protocol.picture import Cell, Cells, Picture, Pigment
from paravia_protocol.scenes import CitiesScene, March, MarchKind
from paravia_rules.santa_paravia.intrigue.state import IntrigueView
from paravia_server.games.santa_paravia.art import country
from paravia_server.games.santa_paravia.intrigue import scenes
from paravia_server.games.santa_paravia.names import CITIES, PEPPONE
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.art.canvas import HEIGHT, WIDTH, Canvas, Sprite, sprite
from paravia_server.screens.art.weather import CROPS
from paravia_server.screens.words import series, some

SKY = (Pigment.AZURE, Pigment.SKY, Pigment.HAZE)
CITIES_WIDTH = 36  # the columns that the cities share
CITY_FOOT = 7  # the lowest pixel of a city
NAME_ROW, CAPTION_ROW, LAST_ROW = 2, 3, HEIGHT // 2 - 1  # of glyphs
MONTERANA_ROAD, MONTERANA_FOOT = 37, 14
# By the number of lanes, each one's row of glyphs and row of pixels. The last is Peppone's.
LANES = {
    1: ((9, 17),),
    2: ((6, 12), (9, 17)),
    3: ((5, 10), (7, 14), (9, 18)),
    4: ((4, 9), (6, 12), (8, 15), (9, 18)),
    5: ((4, 9), (5, 11), (7, 13), (8, 15), (9, 18)),
    6: ((4, 8), (5, 10), (6, 12), (7, 14), (8, 16), (9, 18)),
    7: ((3, 7), (4, 9), (5, 11), (6, 13), (7, 15), (8, 17), (9, 19)),
}

PLAIN = sprite(
    """
    GGGGGGGGGGGGGGGGGGG
    GGGGGGGGGGGgggggGGG
    GGggggGGGGGGGGGGGGG
    GGGGGGGGGGGGGGGGGGG
    GGGGGGGGgggggggGGGG
    ggGGGGGGGGGGGGGGGgg
    """
)
MONTERANA = sprite(
    """
    k.k.k
    kkkkk
    kwwwk
    kwkwk  n_n_n
    kwwwk  |_P_|
    kwkkk  Monte
    kkkkk  -rana
    """,
    Pigment.PURPLE,
)
# A picture in pixels has no letters, so each city bears its seat's number.
_NUMBERS = """
    .k.  kkk  kkk  k.k  kkk  kkk
    kk.  ..k  ..k  k.k  k..  k..
    .k.  kkk  .kk  kkk  kkk  kkk
    .k.  k..  ..k  ..k  ..k  k.k
    kkk  kkk  kkk  ..k  kkk  kkk
"""
NUMBERS = list(zip(*map(str.split, _NUMBERS.strip().splitlines()), strict=True))


class Outcome(NamedTuple):
    """An outcome is how a city's battle ended, with the way that the map shows it."""

    word: str
    pixels: str  # the rows of the city, with `?` for its wall and `#` for its number
    roof: str
    ink: Pigment | None


NO_BATTLE = Outcome("", "r.r.r rrrrr ?#? ?#? ?#? ?#? ?#? ?????", "n_n_n", Pigment.TILE)
HELD = Outcome("held", "u.u.u uuuuu ?#? ?#? ?#? ?#? ?#? ?????", "[=^=]", Pigment.WATER)
SACKED = Outcome("sacked", "x.fx. xfYfx x#f ?#x ?#? ?#? ?#? ?????", r")\(/(", Pigment.CRIMSON)


class MarchStyle(NamedTuple):
    """A kind of march differs from the others in its line as well as in its colour."""

    word: str
    deed: str
    glyph: str
    dashes: tuple[bool, ...]  # whether each pixel is drawn, repeating
    pigment: Pigment
    ends: Pigment  # of the head and the tails
    ink: Pigment


RAID = MarchStyle("raid", "raided", "=", (True,), Pigment.CRIMSON, Pigment.EMBER, Pigment.CRIMSON)
AID = MarchStyle(
    "aid", "sent aid to", ".", (True, False), Pigment.CLOUD, Pigment.LAPIS, Pigment.WATER
)
RIDE = MarchStyle(
    "Peppone", "rode on", "~", (False, True, True), Pigment.SHADE, Pigment.SHADE, Pigment.PURPLE
)
KINDS = {MarchKind.RAID: RAID, MarchKind.AID: AID}


class CityFeatures(NamedTuple):
    """This is all that a terminal's map shows of one city."""

    ruler: str
    outcome: Outcome
    alive: bool
    sealed: bool


class Arrow(NamedTuple):
    """An arrow joins all the marches of one kind that reach a city from one side."""

    kind: MarchStyle
    tails: dict[int, str]  # the label of each who marched, by the column of their road
    tip: int  # the column beside the target's road

    @property
    def columns(self) -> range:
        return range(min(self.tip, *self.tails), max(self.tip, *self.tails) + 1)


def marches_picture(view: IntrigueView, seats: Sequence[Seat]) -> Picture:
    """Return the map of last year's marches and of who has sealed, from public fields alone."""
    return _picture(scenes.on_the_board(view, seats), view.year)


def _style(march: March) -> MarchStyle:
    return RIDE if march.seat is None else KINDS[march.kind]


@lru_cache(maxsize=1024)  # most phases keep the picture, and the terminal's caches key on identity
def _picture(scene: CitiesScene, year: int) -> Picture:
    outcomes = {siege.city: SACKED if siege.sacked else HELD for siege in scene.sieges}
    cities = [
        CityFeatures(city.ruler, outcomes.get(seat, NO_BATTLE), city.alive, seat in scene.sealed)
        for seat, city in enumerate(scene.cities)
    ]
    words = *_words(cities, scene.marches, year), *_holdings(scene)
    return Picture(partial(_cells, cities, scene.marches), words, scene)


def _cells(cities: Sequence[CityFeatures], marches: Sequence[March]) -> Cells:
    room = CITIES_WIDTH // len(cities)
    roads = [room * seat + (room - 1) // 2 for seat in range(len(cities))]
    canvas = Canvas(SKY)
    canvas.fill(PLAIN, range(WIDTH), range(CAPTION_ROW, LAST_ROW + 1))
    canvas.put(country.MOUNTAINS._replace(glyphs={}), 0, CITY_FOOT)
    canvas.put(MONTERANA, WIDTH - MONTERANA.width, MONTERANA_FOOT)
    if not marches:
        _draw_farms(canvas, roads)
    lanes = _lanes(_arrows(marches, roads))
    heights = LANES.get(len(lanes), ())
    for seat, (city, road) in enumerate(zip(cities, roads, strict=True)):
        _draw_road(canvas, road)
        _draw_city(canvas, seat, city, road, room - 1)
        if all(row != CAPTION_ROW for row, _ in heights):
            _draw_caption(canvas, city, road, room - 1)
    placed = [(arrow, *at) for lane, at in zip(lanes, heights, strict=True) for arrow in lane]
    for arrow, row, y in placed:
        _write_arrow(canvas, arrow, row)
        _draw_shaft(canvas, arrow, y)
    for arrow, _, y in placed:  # last, since a head reaches into the next lanes
        _draw_head(canvas, arrow, y)
    return canvas.cells()


def _arrows(marches: Sequence[March], roads: Sequence[int]) -> list[Arrow]:
    joined: dict[tuple[MarchStyle, int], dict[int, str]] = defaultdict(dict)
    for march in marches:
        _, seat, target = march
        tail, label = (MONTERANA_ROAD, "P") if seat is None else (roads[seat], str(seat + 1))
        tip = roads[target] + (1 if tail > roads[target] else -1)
        joined[_style(march), tip][tail] = label
    return [Arrow(kind, tails, tip) for (kind, tip), tails in joined.items()]


def _lanes(arrows: Sequence[Arrow]) -> list[list[Arrow]]:
    """Pack the rulers' arrows into the fewest lanes, and give Peppone's the last to itself."""
    lanes: list[list[Arrow]] = []
    for arrow in sorted(arrows, key=lambda arrow: arrow.columns.start):
        if arrow.kind is not RIDE:
            free = [lane for lane in lanes if lane[-1].columns.stop < arrow.columns.start]
            if free:
                free[0].append(arrow)
            else:
                lanes.append([arrow])
    return lanes + [[arrow] for arrow in arrows if arrow.kind is RIDE]


def _write(canvas: Canvas, text: str, left: int, row: int, ink: Pigment | None) -> None:
    glyphs = {(x, 0): Cell(glyph, ink) for x, glyph in enumerate(text)}
    canvas.put(Sprite(len(text), 2, {}, glyphs), left, 2 * row)


def _draw_farms(canvas: Canvas, roads: Sequence[int]) -> None:
    """Draw fields between the roads. They would hide arrows, so they are for years of peace."""
    for n, (left, right) in enumerate(pairwise(roads)):
        crop, top = (CROPS[2], 5) if n % 2 else (CROPS[3], 6)
        canvas.fill(crop, range(left + 2, right - 1), range(top, top + 2))
        if n % 2:
            canvas.put(country.SHEEP, left + 1, HEIGHT - 3)


def _draw_road(canvas: Canvas, road: int) -> None:
    pixels = {(0, up): Pigment.SAND for up in range(HEIGHT - 1 - CITY_FOOT)}
    glyphs = {(0, up): Cell("|", Pigment.CLAY) for up in range(LAST_ROW - NAME_ROW)}
    canvas.put(Sprite(1, len(pixels), pixels, glyphs), road, HEIGHT - 1)


def _draw_city(canvas: Canvas, seat: int, city: CityFeatures, road: int, room: int) -> None:
    outcome, name = city.outcome, CITIES[seat]
    wall, mark = ("Y", "*") if city.sealed else ("m", "_") if city.alive else ("S", "+")
    art = outcome.pixels.replace(" ", "\n")
    for row in NUMBERS[seat]:
        art = art.replace("#", row.replace(".", "?").replace("k", "k" if city.alive else "w"), 1)
    canvas.put(sprite(art.replace("?", wall)), road - 2, CITY_FOOT)

    label = next(n for n in (name, name.split()[-1], name.split()[-1][:5]) if len(n) <= room)
    ink = Pigment.BRONZE if city.sealed else None if city.alive else Pigment.SLATE
    _write(canvas, outcome.roof, road - 2, 0, outcome.ink)
    _write(canvas, f"|{mark}{seat + 1}{mark}|", road - 2, 1, ink)
    _write(canvas, label, road - (len(label) - 1) // 2, NAME_ROW, None)


def _draw_caption(canvas: Canvas, city: CityFeatures, road: int, room: int) -> None:
    word = city.outcome.word or ("" if city.alive else "dead")
    word = word if len(word) <= room else word.removesuffix("ed")
    _write(canvas, word, road - (len(word) - 1) // 2, CAPTION_ROW, city.outcome.ink)


def _write_arrow(canvas: Canvas, arrow: Arrow, row: int) -> None:
    """Draw the line with a seat's number at each tail, and name its kind where there is room."""
    kind, tails, tip = arrow
    ends = {**tails, tip: "<" if tip < min(tails) else ">"}
    line = ends[min(ends)]
    for left, right in pairwise(sorted(ends)):
        room = right - left - 1
        word = kind.word if len(kind.word) + 2 <= room else ""
        line += word.center(room, kind.glyph) + ends[right]
    _write(canvas, line, min(ends), row, kind.ink)


def _draw_shaft(canvas: Canvas, arrow: Arrow, y: int) -> None:
    """Draw the line in pixels, turned up along the road of each who marched."""
    kind, tails, tip = arrow
    dashes = (x for x in arrow.columns if kind.dashes[abs(x - tip) % len(kind.dashes)])
    pixels = {(x, 0): kind.pigment for x in dashes}
    pixels |= {(x, up): kind.ends for x in tails for up in (0, 1)}
    canvas.put(Sprite(WIDTH, 2, pixels, {}), 0, y)


def _draw_head(canvas: Canvas, arrow: Arrow, y: int) -> None:
    back = 1 if arrow.tip < min(arrow.tails) else -1
    pixels = {(back * n, up): arrow.kind.ends for n in range(3) for up in range(-n, n + 1)}
    canvas.put(Sprite(3, 5, pixels, {}), arrow.tip, y)


def _words(cities: Sequence[CityFeatures], marches: Sequence[March], year: int) -> Iterator[str]:
    def named(seat: int | None) -> str:
        return (
            f"{PEPPONE} of Monterana" if seat is None else f"{cities[seat].ruler} of {CITIES[seat]}"
        )

    for seat, city in enumerate(cities):
        state = f", who has sealed {year}" if city.sealed else "" if city.alive else ", who is dead"
        yield f"City {seat + 1} is {CITIES[seat]}, the city of {city.ruler}{state}."
    if not marches:
        yield f"Nobody has marched, and {PEPPONE} is at Monterana."
    for march in marches:
        yield f"In {year - 1}, {named(march.seat)} {_style(march).deed} {named(march.target)}."
    for seat, city in enumerate(cities):
        if city.outcome is not NO_BATTLE:
            yield f"{CITIES[seat]} {'was sacked' if city.outcome is SACKED else 'held'}."


def _holdings(scene: CitiesScene) -> Iterator[str]:
    for city in scene.cities:
        if city.alive:
            fiefs = [f"the {fief}" for fief in city.fiefs]
            yield f"{city.name} has {series([some(city.army or 0, 'soldier'), *fiefs])}."
    for pair in scene.peaces:
        yield f"{series([scene.cities[seat].name for seat in pair])} are at peace."
