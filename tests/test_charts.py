"""What `chart` shows, in every game."""

import json

import pytest

from paravia_protocol.blocks import Chart, ChartLine, Choices, Page
from paravia_rules import find
from paravia_rules.hamurabi.city import City, Question
from paravia_rules.santa_paravia.events import Died
from paravia_server.doors.web import messages
from paravia_server.games.hamurabi.presenter import HamurabiPresenter
from paravia_server.hall.records.seat import Seat
from paravia_server.screens import charts
from tests.support.house import play_to_the_end

ITALY = {
    "": ("Points", 1),
    "serfs": ("Serfs", 2000),
    "People": ("Serfs", 2000),
    "florins": ("Treasury", 1000),
    "t": ("Treasury", 1000),
    "acres": ("Land", 10_000),
    "of my army": ("Soldiers", 25),
    "mill": ("Mills", 0),
}
SUMER = {
    "": ("People", 100),
    "acres": ("Acres", 1000),
    "land": ("Acres", 1000),
    "bushels": ("Bushels", 2800),
    "treasury": ("Bushels", 2800),
}


@pytest.mark.parametrize(
    ("opener", "words"), [("play", ITALY), ("play intrigue", ITALY), ("hamurabi", SUMER)]
)
async def test_any_figure_is_charted_by_a_players_word_and_offers_the_others(house, opener, words):
    ada = await house.newcomer("Ada")
    await ada.do(opener)
    for word, (name, value) in words.items():
        said = await ada.do(f"chart {word}")
        (chart,), (others,) = said.of_kind(Chart), said.of_kind(Choices)
        assert chart.title.split()[0] == name
        assert not word or {line.name: line.values for line in chart.lines}["Ada"] == (value,)
    titles = {chart.title}
    for command in (choice.command for choice in others.choices):
        titles.add((await ada.do(command)).of_kind(Chart)[0].title)
    assert len(titles) == len(others.choices) + 1 > 5
    assert "no_such_choice" in (await ada.do("chart unicorns")).codes


@pytest.mark.parametrize("edition", ["standard", "intrigue"])
async def test_every_year_is_charted_with_the_figures_that_it_ended_with(house, edition):
    code, ada = await house.table("Ada", terms=f"edition={edition} bots=1 years=3")
    treasuries = []
    for _ in range(3):
        await ada.do("auto")
        view = house.view(code)
        realms = view.realms if edition == "standard" else [city.realm for city in view.cities]
        seat = [seat.name for seat in house.record(code).seats].index("Ada")
        treasuries.append(realms[seat].treasury)
        (chart,) = (await ada.do("chart florins")).of_kind(Chart)
        assert chart.years == (1400, 1401, 1402)[: len(treasuries)]
        assert {line.name: line.values for line in chart.lines}["Ada"] == tuple(treasuries)


async def test_the_chart_has_the_points_of_each_reckoning(house):
    code, ada = await house.table("Ada", terms="intrigue bots=2 years=4")
    await play_to_the_end(ada)
    (chart,) = (await ada.do("chart")).of_kind(Chart)
    reckonings = [view.reckoning for view in house.hall.tables.find(code).journal.years()[1:]]
    assert chart.years == tuple(each.year for each in reckonings) == (1400, 1401, 1402, 1403)
    for seat, line in enumerate(chart.lines):
        assert line.values == tuple(each.cities[seat].points for each in reckonings)


async def test_a_line_ends_with_its_rulers_death(house):
    code, ada = await house.table("Ada", terms="bots=1 years=5")
    table = house.hall.tables.find(code)
    deaths = tuple(1450 if seat.account else 1402 for seat in table.record.seats)
    table._state = table._state._replace(death_years=deaths)
    await play_to_the_end(ada)
    (chart,) = (await ada.do("chart")).of_kind(Chart)
    (died,) = house.events(code, Died)
    assert [value is None for value in chart.lines[died.seat].values] == [False] * 2 + [True] * 3
    assert None not in chart.lines[1 - died.seat].values


def test_a_very_long_game_is_charted_at_evenly_spaced_years():
    cities = [City(year=n + 1, people=n, asks=Question.BUY) for n in range(5001)]
    presenter = HamurabiPresenter(
        find("hamurabi", "focal-1969"), [Seat("Ada", lady=True)], cities[-1]
    )
    chart = charts.by_year(presenter, cities)
    assert chart.years == chart.lines[0].values == (*range(1, 5000, 50), 5000)


def test_a_browser_is_sent_the_figures():
    page = Page(Chart("Land by year", (1400, 1401), (ChartLine("Ada", (5, None)),)))
    assert json.loads(messages.encode(page))["blocks"] == [
        {
            "kind": "chart",
            "title": "Land by year",
            "years": [1400, 1401],
            "lines": [["Ada", [5, None]]],
            "unit": "year",
            "small": False,
        }
    ]
