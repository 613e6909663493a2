"""The map of last year's marches.

The cities stand in a row under the mountains, each with a road running down from its gate, and
Monterana stands in the corner below. A march is an arrow from one road to another. Arrows keep to
level lanes, so that no two cross, however many there are.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from paravia_protocol.picture import Cell, Picture, Pigment
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, Stance
from paravia_rules.santa_paravia.italy import Phase
from paravia_server.games.santa_paravia.art import country
from paravia_server.games.santa_paravia.names import CITIES, PEPPONE
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.art.canvas import HEIGHT, WIDTH, Canvas, Sprite, sprite

SKY = (Pigment.AZURE, Pigment.SKY, Pigment.HAZE)
CITIES_WIDTH = 36  # the columns that the cities share
CITY_FOOT = 7  # the lowest pixel of a city
NAME_ROW, CAPTION_ROW, LAST_ROW = 2, 3, HEIGHT // 2 - 1  # of glyphs
MONTERANA_LEFT = 33
# By the number of lanes, each one's row of glyphs and row of pixels. The last is Peppone's.
LANES = {
    1: ((9, 17),),
    2: ((6, 12), (9, 17)),
    3: ((5, 10), (7, 14), (9, 18)),
    4: ((4, 9), (6, 12), (7, 15), (9, 18)),
    5: ((5, 9), (6, 11), (7, 13), (8, 15), (9, 18)),
    6: ((4, 8), (5, 10), (6, 12), (7, 14), (8, 16), (9, 18)),
    7: ((3, 7), (4, 9), (5, 11), (6, 13), (7, 15), (8, 17), (9, 19)),
}

PLAIN = sprite(
    """
    G
    G
    """
)
MONTERANA = sprite(
    r"""
    .k.k.k
    .kkkkk
    .kwwkk
    .kwkwk
    .kwwkk   n_n_n
    .kwkkk   |_P_|
    .kwkkk   Monte
    .kkkkk   -rana
    """,
    Pigment.PURPLE,
)
# Each seat's number, for a picture in pixels, which has no letters.
NUMBERS = """
    .k.  kk.  kk.  k.k  kkk  .kk
    kk.  ..k  ..k  k.k  k..  k..
    .k.  .k.  .k.  kkk  kk.  kkk
    .k.  k..  ..k  ..k  ..k  k.k
    kkk  kkk  kk.  ..k  kk.  kkk
""".split()  # noqa: SIM905


class Outcome(NamedTuple):
    """An outcome is how a city's battle ended, with the way that the map shows it."""

    word: str
    pixels: str  # the rows of the city, with `?` for its wall and `#` for its number
    roof: str
    ink: Pigment | None


NO_BATTLE = Outcome("", "r.r.r rrrrr ?#? ?#? ?#? ?#? ?#? ?????", "n_n_n", Pigment.TILE)
HELD = Outcome("held", "u.u.u uuuuu ?#? ?#? ?#? ?#? ?#? uuuuu", "[=^=]", Pigment.WATER)
SACKED = Outcome("sacked", ".x.Yx xYxfx f#x x#f ?#x ?#? ?#? xxxxx", r")\(/(", Pigment.CRIMSON)


class Kind(NamedTuple):
    """A kind of march differs from the others in its line as well as in its colour."""

    word: str
    deed: str
    glyph: str
    dashes: tuple[bool, ...]  # whether each pixel is drawn, repeating
    pigment: Pigment
    ink: Pigment


RAID = Kind("raid", "raided", "=", (True,), Pigment.CRIMSON, Pigment.CRIMSON)
AID = Kind("aid", "sent aid to", ".", (True, False), Pigment.CLOUD, Pigment.WATER)
RIDE = Kind("Peppone", "rode on", "~", (True, True, True, False), Pigment.SHADE, Pigment.PURPLE)
KINDS = {Stance.RAID: RAID, Stance.AID: AID}


class March(NamedTuple):
    kind: Kind
    seat: int | None  # None for Peppone
    target: int


class CityFeatures(NamedTuple):
    """This is all that the map shows of one city."""

    ruler: str
    outcome: Outcome
    alive: bool
    sealed: bool


class Arrow(NamedTuple):
    """An arrow joins all the marches of one kind that reach a city from one side."""

    kind: Kind
    tails: dict[int, str]  # the label of each who marched, by the column of their road
    tip: int  # the column beside the target's road

    @property
    def columns(self) -> range:
        return range(min(self.tip, *self.tails), max(self.tip, *self.tails) + 1)


def marches_picture(view: IntrigueView, seats: Sequence[Seat]) -> Picture:
    """Return the map of last year's marches and of who has sealed, from public fields alone."""
    battles = view.reckoning.battles if view.reckoning else ()
    outcomes = {battle.city: SACKED if battle.sacked else HELD for battle in battles}
    cities = (
        CityFeatures(seat.name, outcomes.get(n, NO_BATTLE), city.realm.alive, phase is Phase.SEALED)
        for n, (seat, city, phase) in enumerate(zip(seats, view.cities, view.phases, strict=True))
    )
    return _picture(tuple(cities), tuple(_marches(view)), view.year)


def _marches(view: IntrigueView) -> Iterator[March]:
    if view.reckoning and view.reckoning.ride:
        for city in view.reckoning.cities:
            if city.target is not None:
                yield March(KINDS[city.stance], city.seat, city.target)
        yield March(RIDE, None, view.reckoning.ride.target)


@lru_cache(maxsize=1024)  # most phases keep the picture, and the terminal's caches key on identity
def _picture(cities: tuple[CityFeatures, ...], marches: tuple[March, ...], year: int) -> Picture:
    room = CITIES_WIDTH // len(cities)
    roads = [room * seat + (room - 1) // 2 for seat in range(len(cities))]
    canvas = Canvas(SKY)
    canvas.fill(PLAIN, range(WIDTH), range(CAPTION_ROW, LAST_ROW + 1))
    canvas.put(country.MOUNTAINS._replace(glyphs={}), 0, CITY_FOOT)
    canvas.put(MONTERANA, MONTERANA_LEFT - 1, HEIGHT - 1)
    for seat, (city, road) in enumerate(zip(cities, roads, strict=True)):
        _draw_road(canvas, road)
        _draw_city(canvas, seat, city, road, room - 1)
    lanes = _lanes(_arrows(marches, roads))
    for lane, (row, y) in zip(lanes, LANES.get(len(lanes), ()), strict=True):
        for arrow in lane:
            _draw_arrow_in_glyphs(canvas, arrow, row)
            _draw_arrow_in_pixels(canvas, arrow, y, barb=2 if len(lanes) <= 3 else 1)
    return canvas.picture(_words(cities, marches, year))


def _arrows(marches: Sequence[March], roads: Sequence[int]) -> list[Arrow]:
    joined: dict[tuple[Kind, int], dict[int, str]] = defaultdict(dict)
    for kind, seat, target in marches:
        tail, label = (MONTERANA_LEFT, "") if seat is None else (roads[seat], str(seat + 1))
        tip = roads[target] + (1 if tail > roads[target] else -1)
        joined[kind, tip][tail] = label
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


def _draw_road(canvas: Canvas, road: int) -> None:
    pixels = {(0, up): Pigment.SAND for up in range(HEIGHT - 1 - CITY_FOOT)}
    glyphs = {(0, up): Cell("|", Pigment.CLAY) for up in range(LAST_ROW - NAME_ROW)}
    canvas.put(Sprite(1, len(pixels), pixels, glyphs), road, HEIGHT - 1)


def _draw_city(canvas: Canvas, seat: int, city: CityFeatures, road: int, room: int) -> None:
    outcome, name = city.outcome, CITIES[seat]
    wall, mark = ("Y", "*") if city.sealed else ("m", "_") if city.alive else ("S", "+")
    art = outcome.pixels.replace(" ", "\n")
    for row in NUMBERS[seat :: len(CITIES)]:
        art = art.replace("#", row.replace(".", "?").replace("k", "k" if city.alive else "w"), 1)
    canvas.put(sprite(art.replace("?", wall)), road - 2, CITY_FOOT)

    label = name if len(name) <= room else name.split()[-1][:room]
    caption = outcome.word or ("" if city.alive else "dead")
    ink = Pigment.BRONZE if city.sealed else None if city.alive else Pigment.SLATE
    _write(canvas, outcome.roof, road - 2, 0, outcome.ink)
    _write(canvas, f"|{mark}{seat + 1}{mark}|", road - 2, 1, ink)
    _write(canvas, label, road - (len(label) - 1) // 2, NAME_ROW, None)
    caption = caption if len(caption) <= room else caption.removesuffix("ed")
    _write(canvas, caption, road - (len(caption) - 1) // 2, CAPTION_ROW, outcome.ink)


def _draw_arrow_in_glyphs(canvas: Canvas, arrow: Arrow, row: int) -> None:
    """Draw the line with a seat's number at each tail, and name its kind where there is room."""
    kind, tails, tip = arrow
    ends = {**tails, tip: "<" if tip < min(tails) else ">"}
    line = ends[min(ends)]
    for left, right in pairwise(sorted(ends)):
        room = right - left - 1
        word = kind.word if len(kind.word) + 2 <= room else ""
        line += word.center(room, kind.glyph) + ends[right]
    _write(canvas, line, min(ends), row, kind.ink)


def _draw_arrow_in_pixels(canvas: Canvas, arrow: Arrow, y: int, barb: int) -> None:
    kind, tails, tip = arrow
    back = 1 if tip < min(tails) else -1
    points = {(x, 0) for x in arrow.columns if kind.dashes[abs(x - tip) % len(kind.dashes)]}
    points |= {(tip + back * n, up) for n in range(barb + 1) for up in range(-n, n + 1)}
    points |= {(x, up) for x, label in tails.items() if label for up in (0, 1)}
    canvas.put(Sprite(WIDTH, 1, dict.fromkeys(points, kind.pigment), {}), 0, y)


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
        yield f"In {year - 1}, {named(march.seat)} {march.kind.deed} {named(march.target)}."
    for seat, city in enumerate(cities):
        if city.outcome is not NO_BATTLE:
            yield f"{CITIES[seat]} {'was sacked' if city.outcome is SACKED else 'held'}."
