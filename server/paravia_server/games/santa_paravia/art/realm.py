"""The map of a realm: a town on its hill, walled fields below, and a market along the road."""

from bisect import bisect_right
from functools import lru_cache, partial

from paravia_protocol.picture import Cells, Picture, Pigment
from paravia_protocol.scenes import RealmScene
from paravia_rules.santa_paravia.italy import Realm
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_server.games.santa_paravia.art import country, town
from paravia_server.games.santa_paravia.art.climates import CLIMATES
from paravia_server.screens.art.canvas import WIDTH, Canvas
from paravia_server.screens.words import number, some

LEAST_LAND, MOST_LAND, HECTARES_A_COLUMN = 10_000, 110_000, 5000
LEAST_WALL = WIDTH - (MOST_LAND - LEAST_LAND) // HECTARES_A_COLUMN
STAGES = (1, 2, 3, 4, 6, 8, 10)  # the parts built at which a palace or a cathedral changes
MOST_STALLS = MOST_MILLS = 12
RAID_SKY = (Pigment.EMBER, Pigment.BLAZE, Pigment.GLARE)

# The lowest pixel of what stands on each line.
SKYLINE, TOP_WALL, BOTTOM_WALL, ROAD = 8, 9, 17, 19
# The ploughman's left and foot. Two rows of pixels share a row of glyphs, so he moves sideways too.
PLOUGHING = ((2, 13), (3, 14), (2, 15), (2, 16))

PASTURE = ((country.CYPRESS, 19, 16), (country.CYPRESS, 28, 15), (country.SHEEP, 33, 15))

TOWER_WORDS = ("none", "small", "large")
WORKED_WORDS = ("all", "most", "about half", "little")


def realm_picture(ledger: Ledger, *, grade: int | None, raided: bool) -> Picture:
    realm = ledger.realm
    land = max(LEAST_LAND, min(MOST_LAND, realm.land))
    return _picture(
        RealmScene(
            land=(land - LEAST_LAND) // HECTARES_A_COLUMN,
            tower=_tower(realm),
            fallow=3 - 3 * ledger.workable // realm.land if realm.land else 0,
            palace=realm.palace,
            cathedral=realm.cathedral,
            markets=realm.markets,
            mills=realm.mills,
            grade=grade,
            raided=raided,
        )
    )


def _wall(scene: RealmScene) -> int:
    """Return the width of the walled fields, in columns."""
    return LEAST_WALL + scene.land


def _tower(realm: Realm) -> int:
    if 1000 * (realm.soldiers - 5) < realm.land:
        return 0
    return 1 if 500 * realm.soldiers < realm.land else 2


@lru_cache(maxsize=1024)  # drawing is slow, and the terminal's caches key on a picture's identity
def _picture(scene: RealmScene) -> Picture:
    return Picture(partial(_cells, scene), _words(scene), scene)


def _cells(scene: RealmScene) -> Cells:
    climate = CLIMATES[scene.grade]
    mill = WIDTH - town.WINDMILL.width - min(MOST_MILLS, scene.mills)
    canvas = Canvas(RAID_SKY if scene.raided else climate.sky)
    canvas.put(country.MOUNTAINS, 0, SKYLINE - 1)
    canvas.put(country.VALLEY, 0, ROAD)
    if not scene.raided:
        _pasture(canvas, _wall(scene), mill - 1 if scene.mills else WIDTH)
    _fields(canvas, scene)
    canvas.tint(climate.tints)
    _skyline(canvas, scene)
    _walls(canvas, scene)
    canvas.put(country.PLOUGHMAN, *PLOUGHING[scene.fallow])
    if scene.mills:
        _mill(canvas, mill)
    for n in range(min(MOST_STALLS, scene.markets)):
        canvas.put(town.STALLS[n % len(town.STALLS)], 1 + 3 * n, ROAD)
    if scene.raided:
        _raid(canvas)
    return canvas.cells()


def _pasture(canvas: Canvas, start: int, end: int) -> None:
    """Draw only what fits whole between the wall and the mill, since partial line art is noise."""
    for image, left, foot in PASTURE:
        if start < left <= end - image.width:
            canvas.put(image, left, foot)


def _fields(canvas: Canvas, scene: RealmScene) -> None:
    """Draw crops up to the ploughman's row, and fallow land above it."""
    top, bottom = TOP_WALL // 2 + 1, BOTTOM_WALL // 2 + 1
    furrow = PLOUGHING[scene.fallow][1] // 2 - 1
    canvas.fill(country.FALLOW, range(_wall(scene)), range(top, furrow))
    canvas.fill(CLIMATES[scene.grade].crop, range(_wall(scene)), range(furrow, bottom))
    canvas.fill(country.VINES, range(22, min(30, _wall(scene))), range(furrow, bottom))
    canvas.fill(country.FURROWS, range(14), range(furrow, furrow + 2))


def _skyline(canvas: Canvas, scene: RealmScene) -> None:
    climate = CLIMATES[scene.grade]
    canvas.put(climate.corner, WIDTH - 5, climate.corner.height - 1)
    sites = ((town.PALACES, scene.palace, 6), (town.CATHEDRALS, scene.cathedral, 20))
    for stages, parts, left in sites:
        building = stages[bisect_right(STAGES, parts)]
        if climate.overhead and building.height + climate.overhead.height <= SKYLINE + 1:
            canvas.put(climate.overhead, left + 2, 1)
        canvas.put(building, left, SKYLINE)


def _walls(canvas: Canvas, scene: RealmScene) -> None:
    top, bottom = TOP_WALL // 2, BOTTOM_WALL // 2
    for row in (top, bottom):
        canvas.fill(town.BATTLEMENTS, range(_wall(scene)), range(row, row + 1))
    for x in (0, _wall(scene) - 1):
        canvas.fill(town.SIDE_WALL, range(x, x + 1), range(top + 1, bottom + 1))
    canvas.put(town.GATE, 13, BOTTOM_WALL)
    if scene.tower:
        canvas.put(town.TOWERS[scene.tower - 1], 0, TOP_WALL)


def _mill(canvas: Canvas, left: int) -> None:
    right = WIDTH - town.WINDMILL.width
    canvas.put_apart(town.WINDMILL, right, BOTTOM_WALL)
    canvas.put_apart(town.MILL_END, left, BOTTOM_WALL)
    for x in range(left + 1, right + 1):
        canvas.put(town.MILL_BAYS[x % 2], x, BOTTOM_WALL)


def _raid(canvas: Canvas) -> None:
    for left in (13, 26):
        canvas.put_apart(country.FIRE, left, SKYLINE - 1)
    for left in (19, 27):
        canvas.put_apart(country.RIDER, left, 15)


def _words(scene: RealmScene) -> list[str]:
    land = LEAST_LAND + scene.land * HECTARES_A_COLUMN
    if not scene.land:
        enclosed = f"under {land + HECTARES_A_COLUMN:,} hectares"
    else:
        enclosed = f"{land:,} hectares or more"
    return [
        *(["Raid: riders are in the fields, and the town burns."] if scene.raided else []),
        *([] if scene.grade is None else [f"Weather: {CLIMATES[scene.grade].words}."]),
        f"Wall: encloses {enclosed}.",
        f"Guard tower: {TOWER_WORDS[scene.tower]}.",
        f"Ploughman: works {WORKED_WORDS[scene.fallow]} of the land.",
        f"Palace: {_stage(scene.palace)}.",
        f"Cathedral: {_stage(scene.cathedral)}.",
        f"Markets: {number(scene.markets) if scene.markets else 'none'}.",
        f"Mills: {number(scene.mills) if scene.mills else 'none'}.",
    ]


def _stage(parts: int) -> str:
    return f"{some(parts, 'part')} built" if parts else "not begun"
