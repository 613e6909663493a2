"""Typing orders in Santa Paravia."""

import re

import pytest

from paravia_rules import find
from paravia_server.screens.manual import topics
from paravia_server.shell import command_words


@pytest.fixture
async def game(house):
    code, ada = await house.table("Ada")
    ada.realm = lambda: house.view(code).realm
    ada.ledger = lambda: find("santa-paravia").ledger(house.view(code))
    ada.number = lambda: house.record(code).number
    return ada


@pytest.mark.parametrize(
    "line",
    [
        "buy grain 1500",
        "  BUY   Grain  1,500 ",
        "buy g 1.5k",
        "buy 1 500 steres of grain",
        "buy grain １５００",
        "buy\tgrain\t+1500;",
    ],
)
async def test_typing_is_forgiven(game, line):
    grain = game.realm().grain
    await game.do(line)
    assert game.realm().grain == grain + 1500


@pytest.mark.parametrize(
    ("line", "help_given"),
    [
        ("buy grain lots", "not a number"),
        ("buy grain " + "9" * 400, "too large"),
        ("buy grain 1e9", "not a number"),
        ("buy grain 1,50", "not a number"),
        ("sell land 50%", "not a number"),
        ("buy grain 1.5", "not a whole number"),
        ("buy grain -5", "least is 1"),
        ("feed -5%", "least is 0"),
        ("feed 999999999999%", "Cash and credit run to"),
        ("buy wine 5", "Try grain or land"),
        ("sell land 5001", "most you can sell is 5,000"),
        ("buy land 999999999", "bankers will lend no more"),
        ("release 1", "A fifth"),
        ("done", "Not yet"),
        ("build market", "Not yet"),
        ("frobnicate", "not a command"),
        ("stats", 'Did you mean "status"'),
        ("s", "could be"),
        ("au", "whole word"),
        ("9", "1 to 5"),
        ("x" * 10_000, "too long"),
        (b"buy grain \xc3\x28\xfe", "not a number"),
        ("plant 5", "not playing here"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_bad_input_gets_a_helpful_line_and_changes_nothing(game, line, help_given):
    assert help_given in await game.do(line)
    assert game.number() == 1
    assert game.prompt == "1400 market> "


@pytest.mark.parametrize("line", ["feed 100 percent", "release 100%", "release 100 percent"])
async def test_a_percentage_is_of_the_demand(game, line):
    demand = game.ledger().demand
    assert f"You release {demand:,} steres" in await game.do(line)
    await game.do("customs 30%; sales tax 7 percent")
    assert (game.realm().customs, game.realm().sales_tax) == (30, 7)


async def test_a_menu_number_asks_for_its_amount_and_enter_spends_nothing(game):
    assert "Your cash buys" in await game.do("3")
    await game.do("")
    await game.do("")
    assert game.number() == 1
    await game.do("3")
    await game.do("10")
    assert game.realm().land == 10_010
    await game.do("feed 100%; done")
    assert "How many" in await game.do("5")
    await game.do("1")
    assert game.realm().soldiers == 45


async def test_a_slip_in_an_answer_leaves_the_question_standing(game):
    await game.do("3")
    assert "How many hectares" in await game.do("lots")
    await game.do("2")
    assert game.realm().land == 10_002


async def test_a_command_in_place_of_an_answer_drops_the_question(game):
    assert "Grain or land?" in await game.do("buy 100")
    await game.do("sell land 100")
    assert game.realm().land == 9900


async def test_an_ambiguous_number_gets_a_question(game):
    await game.do("sell land 1.000")
    assert game.prompt == "Do you mean 1,000? [y/N] "
    await game.do("y")
    assert game.realm().land == 9000


async def test_a_doubt_changes_only_the_number_in_doubt(game):
    await game.do("plan buy grain 50000; feed 5000")
    assert game.prompt == "Do you mean 5,000 steres? [y/N] "
    assert "buy grain 50,000; release 5,000" in await game.do("y")


async def test_an_old_hands_turn_is_one_line_and_one_commit(game, house, monkeypatch):
    store, saves = house.server.store.games, []
    save = store.save
    monkeypatch.setattr(store, "save", lambda change: saves.append(change) or save(change))
    await game.do("set questions off")
    await game.do("feed 130%; justice harsh; wealth 7; done; build market max; done")
    assert game.prompt == "1401 market> "
    assert (game.realm().justice, game.realm().income_tax, len(saves)) == (3, 7, 1)


@pytest.mark.parametrize("slip", ["customs 101", "frobnicate", "customs many"])
async def test_a_line_stops_at_the_first_refusal(game, slip):
    await game.do(f"feed 100%; {slip}; done")
    assert game.prompt == "1400 taxes> "


@pytest.mark.parametrize(
    ("order", "warning"),
    [
        ("feed 60%", "famine"),
        ("buy land 2000", r"debt of [\d,]+ florins.*interest.*not enough for bankruptcy"),
        ("sell grain max", "nothing to sow"),
        ("feed 145%", "uses up the seed"),
    ],
)
async def test_the_shell_asks_before_a_trap(game, order, warning):
    assert re.search(warning, await game.do(order))
    assert game.prompt.endswith("[y/N] ")
    await game.do("")
    assert game.number() == 1
    await game.do(order)
    await game.do("y")
    assert game.number() > 1


async def test_the_shell_warns_of_a_raid_and_of_bankruptcy(house):
    _, ada = await house.table("Ada", terms="1978")
    warned = await ada.do("buy land 30000")
    assert "you will be bankrupt" in warned
    assert "invites a raid by Baron Peppone" in warned


async def test_a_release_too_large_offers_the_purchase(game):
    steres = game.realm().grain
    assert "could first buy" in await game.do(f"release {steres}")
    assert f"You release {steres:,} steres" in await game.do("y")


async def test_max_never_borrows(game):
    await game.do("buy land max; buy grain max")
    assert game.realm().treasury == 0
    await game.do("set questions off; release max; done")
    assert "comes to nothing" in await game.do("build cathedral max; done")
    assert game.prompt == "1401 market> "


async def test_each_phase_shows_the_figures_that_matter(game):
    ledger = game.ledger()
    market = await game.do("")
    assert f"Demand {ledger.demand:,}" in market
    assert f"{ledger.settlers_release:,} draws settlers" in market
    taxes = await game.do("feed 100%")
    assert f"Revenue {sum(game.ledger().revenue):,}" in taxes
    assert "costs a title" in taxes
    works = await game.do("done")
    assert "18 for Baron" in works
    assert re.search("10 soldiers v Peppone.*21 soldiers v any rival", works)


async def test_advice_moves_no_die(game, house):
    assert "suggests" in await game.do("advice")
    assert game.number() == 1


async def test_the_spoken_view_has_labelled_facts_and_no_art(game):
    await game.do("set view spoken")
    start = len(game.text)
    await game.do("status")
    await game.do("map")
    spoken = game.text[start:]
    assert "\nTreasury: 1,000 (florins).\n" in spoken
    assert not re.search(r"[|_#^\\]|--|  ", spoken)


async def test_every_command_and_topic_has_help(game):
    for topic in (*command_words(), *topics(), "rules", "commands"):
        assert f"Help: {topic}" in await game.do(f"help {topic}")
    assert "feed P%" in await game.do("help")
