"""The map, Sumer and the charts, and how a terminal draws them."""

import random
from itertools import product

import pyte
import pytest

from paravia_protocol.blocks import Chart, ChartLine
from paravia_protocol.picture import RGB, Cell, Picture, Pigment
from paravia_protocol.terminal import charts
from paravia_protocol.terminal.capabilities import RESET, Capabilities, Charset
from paravia_protocol.terminal.pictures import draw
from paravia_rules.hamurabi.city import City, YearReport
from paravia_rules.santa_paravia.editions.standard import STANDARD
from paravia_rules.santa_paravia.italy import MOST_STOCK, Italy, Realm
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_server.games.hamurabi.art.city import sumer_picture
from paravia_server.games.santa_paravia.art.realm import realm_picture

PLAIN = Capabilities()
FEW = Capabilities(charset=Charset.CP437, colours=16)
MANY = Capabilities(charset=Charset.UTF8, colours=256)
COLOURED = [Capabilities(charset=c, colours=n) for c, n in product(Charset, (16, 256))]
SWATCHES = Picture(lambda: tuple(tuple(Cell("x", a, a, b) for a in Pigment) for b in Pigment), ())


def realm(grade=None, raided=False, **holdings):
    ledger = Ledger(STANDARD, Italy(1, (Realm(**holdings),)), 0)
    return realm_picture(ledger, grade=grade, raided=raided)


def assert_all_differ(pictures):
    for profile in (PLAIN, FEW, MANY):
        assert len({tuple(draw(picture, profile)) for picture in pictures}) == len(pictures)


def assert_fits(picture, columns, rows):
    assert 0 < len(picture.rows) <= rows
    assert {len(row) for row in picture.rows} == {columns}
    assert all(len(c.glyph) == 1 and " " <= c.glyph <= "~" for row in picture.rows for c in row)


def shown(picture, profile, scale=1):
    lines = draw(picture, profile, scale)
    screen = pyte.Screen(100, len(lines))
    pyte.Stream(screen).feed("\r\n".join(line + "$" for line in lines))
    return screen


def test_the_wall_grows_with_the_land_between_its_limits():
    def holding(land):
        return realm(land=land, serfs=10**6, soldiers=0)

    assert_all_differ([holding(land) for land in range(10_000, 110_001, 5000)])
    assert holding(5000) is holding(10_000)
    assert holding(110_000) is holding(500_000)


@pytest.mark.parametrize(
    ("soldiers", "tower"), [(24, "none"), (25, "small"), (39, "small"), (40, "large")]
)
def test_the_tower_follows_the_rules(soldiers, tower):
    assert f"Guard tower: {tower}." in realm(land=20_000, soldiers=soldiers).words


def test_the_ploughman_touches_the_wall_only_when_all_can_be_worked():
    def line_of_his_head(serfs):
        return next(n for n, line in enumerate(draw(realm(serfs=serfs), PLAIN)) if " o " in line)

    wall = next(n for n, line in enumerate(draw(realm(), PLAIN)) if "n_n_n_n" in line)
    assert wall + 1 == line_of_his_head(2000) < line_of_his_head(1999) < line_of_his_head(0)


@pytest.mark.parametrize("land", [10_000, 110_000])
@pytest.mark.parametrize(
    ("what", "values"),
    [
        ("palace", (0, 1, 2, 3, 4, 6, 8, 10)),
        ("cathedral", (0, 1, 2, 3, 4, 6, 8, 10)),
        ("markets", range(13)),
        ("mills", range(13)),
        ("grade", (None, 0, 1, 2, 3, 4)),
        ("raided", (False, True)),
    ],
)
def test_every_step_shows_in_every_drawing(what, values, land):
    great = {"land": land, "serfs": 10**6, "palace": 10, "cathedral": 10, "markets": 10}
    pictures = [realm(**great | {what: value}) for value in values]
    assert_all_differ(pictures)
    assert len({picture.words for picture in pictures}) == len(pictures)


def test_towers_and_ploughmen_show_in_every_drawing():
    assert_all_differ([realm(soldiers=soldiers) for soldiers in (14, 15, 20)])
    assert_all_differ([realm(serfs=serfs) for serfs in (0, 1000, 1999, 2000)])


def test_words_count_what_does_not_fit():
    assert {"Markets: 1,234.", "Mills: 56."} <= set(realm(markets=1234, mills=56).words)


def test_the_same_scene_is_the_same_picture():
    assert realm(treasury=1, land=10_001, serfs=3000) is realm(treasury=2)
    assert sumer_picture(City(year=2)) is sumer_picture(City(year=3))


def test_any_realm_or_city_keeps_its_size():
    dice = random.Random(1400)

    def amount():
        return dice.choice((0, 1, dice.randrange(13), dice.randrange(200_000), MOST_STOCK))

    stocks = ("land", "serfs", "soldiers", "markets", "mills", "palace", "cathedral")
    for _ in range(100):
        grade, stricken = dice.choice((None, *range(5))), dice.random() < 0.5
        report = YearReport(
            plague=stricken, crop=dice.randint(1, 5), harvest=amount(), rats=amount()
        )
        city = City(people=amount(), acres=amount(), bushels=amount() / 2, report=report)
        for picture in realm(grade, stricken, **{s: amount() for s in stocks}), sumer_picture(city):
            assert_fits(picture, 38, 10)
            assert len(picture.rows) == 10


def test_sumer_shows_its_fortunes():
    cities = [City(), City(people=40), City(acres=500), City(bushels=0)]
    cities += [City(report=YearReport(crop=crop)) for crop in (1, 2, 4, 5)]
    cities += [City(report=report) for report in (YearReport(plague=True), YearReport(rats=0))]
    assert_all_differ([sumer_picture(city) for city in cities])


def chart(series, first_year, width):
    count = max(len(values) for _, values in series)
    lines = (ChartLine(name, (*values, *[None] * (count - len(values)))) for name, values in series)
    years = range(first_year, first_year + count)
    return charts.picture(Chart("Land by year", tuple(years), tuple(lines)), width)


@pytest.mark.parametrize("width", [39, 79])
@pytest.mark.parametrize("years", [1, 2, 30, 500])
@pytest.mark.parametrize("reach", [0, 0.5, 40, MOST_STOCK])
def test_a_chart_fits_and_marks_every_line(width, years, reach):
    dice = random.Random(years)
    series = [
        ("名前", [dice.uniform(-reach, reach) for _ in range(max(1, years - n))]) for n in range(6)
    ]
    picture = chart(series, 1400, width)
    assert_fits(picture, width, 14)
    *plot, _, dates = draw(picture, PLAIN)
    assert set("ABCDEF") <= set("".join(line.replace("|", "+").partition("+")[2] for line in plot))
    assert dates.split()[0] == "1400"


def test_a_chart_in_words():
    assert chart([("Ada", [5, 1200, -3]), ("Bruno", [7]), ("Cleo", [])], 1400, 39).words == (
        "Ada: began at 5 in year 1400, peaked at 1,200 in year 1401, ended at -3 in year 1402.",
        "Bruno: 7 in year 1400.",
        "Cleo: no record.",
    )


@pytest.mark.parametrize("profile", COLOURED)
@pytest.mark.parametrize("picture", [SWATCHES, realm(3), chart([("Ada", [1, 2])], 1400, 39)])
def test_rows_encode_keep_their_width_and_leak_no_colour(picture, profile):
    assert all(line.endswith(RESET) for line in draw(picture, profile))
    "".join(draw(picture, profile)).encode(profile.charset)
    screen = shown(picture, profile)
    for y in range(len(picture.rows)):
        assert screen.buffer[y][len(picture.rows[y])] == screen.default_char._replace(data="$")


@pytest.mark.parametrize("scale", [1, 2])
def test_256_colours_show_every_pixel_as_a_browser_does(scale):
    screen = shown(SWATCHES, MANY, scale)
    assert screen.lines == len(Pigment) * scale
    for x, y in product(range(len(Pigment) * scale), range(2 * screen.lines)):
        char, cell = screen.buffer[y // 2][x], SWATCHES.rows[y // scale // 2][x // scale]
        seen = char.fg if char.data == "▀▄"[y % 2] else char.bg
        assert f"#{seen}" == RGB[cell.lower if y // scale % 2 else cell.upper]


def test_bbs_terminals_get_only_their_own_codes():
    codes = "".join(draw(SWATCHES, FEW)).replace("m", ";").replace("[", ";").split(";")
    assert {int(c) for c in codes if c.isdigit()} <= {0, 1, 22, *range(30, 38), *range(40, 48)}


def test_without_colour_there_are_only_glyphs_at_any_scale():
    for charset in Charset:
        assert draw(SWATCHES, Capabilities(charset=charset), 2) == ("x" * len(Pigment),) * len(
            Pigment
        )


def test_lines_are_marked_by_initials_where_they_can_be():
    lines = tuple(ChartLine(name, (1,)) for name in ("Dot", "Dario", "émile", "名前"))
    legend = charts.legend(Chart("Land", (1400,), lines))
    assert legend == "Land. D is Dot, A is Dario, E is émile, B is 名前."
