"""These tests cover how orders are typed in Santa Paravia."""

import re

import pytest

from paravia_protocol.blocks import Facts, Glossary, Heading
from paravia_rules import find
from paravia_rules.santa_paravia.events import Released
from paravia_server.screens.manual import topics
from paravia_server.shell import command_words
from tests.support.house import facts, figures, mentions


@pytest.fixture
async def game(house):
    code, ada = await house.table("Ada")
    ada.realm = lambda: house.view(code).realm
    ada.ledger = lambda: find("santa-paravia").ledger(house.view(code))
    ada.releases = lambda: [event.release for event in house.events(code, Released)]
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
    ("line", "code", "details"),
    [
        ("buy grain lots", "not_a_number", []),
        ("buy grain " + "9" * 400, "number_too_large", []),
        ("buy grain 1e9", "not_a_number", []),
        ("buy grain 1,50", "not_a_number", []),
        ("buy land 50%", "not_a_number", []),
        ("buy grain 1.5", "not_whole", []),
        ("buy grain -5", "too_few", [1]),
        ("feed -5%", "too_few", [0]),
        ("feed 999999999999%", "cannot_provide", [112919]),
        ("buy wine 5", "no_such_choice", ["Grain", "land"]),
        ("sell land 5001", "no_land", [5000, 5000]),
        ("buy land 999999999", "no_credit", [10000, 6470]),
        ("release 1", "release_too_small", [2648]),
        ("done", "wrong_phase", []),
        ("build market", "wrong_phase", []),
        ("frobnicate", "unknown_command", []),
        ("staus", "unknown_command", ["status"]),
        ("s", "ambiguous", ["sell", "status"]),
        ("au", "whole_word", ["auto"]),
        ("9", "no_such_choice", [1, 5]),
        ("x" * 10_000, "line_too_long", []),
        (b"buy grain \xc3\x28\xfe", "not_a_number", []),
        ("plant 5", "other_games_order", []),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_bad_input_gets_a_helpful_line_and_changes_nothing(game, line, code, details):
    said = await game.do(line)
    assert said.codes in ([code], [code, "question"], [code, "offer_to_say"])
    assert mentions(said, *details)
    assert game.number() == 1
    assert game.prompt == "1400 market> "


@pytest.mark.parametrize("line", ["feed 100 percent", "release 100%", "release 100 percent"])
async def test_a_percentage_is_of_the_demand(game, line):
    demand = game.ledger().demand
    assert mentions(await game.do(line), demand)
    assert game.releases() == [demand]
    await game.do("customs 30%; sales tax 7 percent")
    assert (game.realm().customs, game.realm().sales_tax) == (30, 7)


async def test_a_menu_number_asks_for_its_amount_and_enter_spends_nothing(game):
    assert figures((await game.do("3")).text_of("question")) == [588]  # what the cash buys
    await game.do("")
    await game.do("")
    assert game.number() == 1
    await game.do("3")
    await game.do("10")
    assert game.realm().land == 10_010
    await game.do("feed 100%; done")
    assert figures((await game.do("5")).text_of("question")) == [20, 500, 3]
    await game.do("1")
    assert game.realm().soldiers == 45


async def test_a_slip_in_an_answer_leaves_the_question_standing(game):
    question = (await game.do("3")).text_of("question")
    again = await game.do("lots")
    assert again.codes == ["not_a_number", "question"]
    assert again.text_of("question") == question
    await game.do("2")
    assert game.realm().land == 10_002


async def test_a_command_in_place_of_an_answer_drops_the_question(game):
    assert re.search("(?i)grain.*land", (await game.do("buy 100")).text_of("question"))
    await game.do("sell land 100")
    assert game.realm().land == 9900


async def test_an_ambiguous_number_gets_a_question(game):
    await game.do("sell land 1.000")
    assert game.prompt.endswith("[y/N] ")
    assert figures(game.prompt) == [1000]
    await game.do("y")
    assert game.realm().land == 9000


async def test_a_doubt_changes_only_the_number_in_doubt(game):
    await game.do("plan buy grain 50000; feed 5000")
    assert game.prompt.endswith("[y/N] ")
    assert "5,000 steres" in game.prompt
    assert "buy grain 50,000 then feed 5,000 steres" in await game.do("y")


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
    ("order", "at_stake"),
    [
        ("feed 60%", [60]),  # percent of the demand
        ("buy land 2000", [2400, 2620]),  # the debt, now and after taxes and interest
        ("sell grain max", [11_400]),  # steres lacking
        ("feed 145%", [4132, 5000]),  # seed left, and seed needed
    ],
)
async def test_the_shell_asks_before_a_trap(game, order, at_stake):
    assert figures((await game.do(order)).text_of("caution")) == at_stake
    assert game.prompt.endswith("[y/N] ")
    await game.do("")
    assert game.number() == 1
    await game.do(order)
    await game.do("y")
    assert game.number() > 1


async def test_a_debt_that_can_be_borne_is_not_called_bankruptcy(game):
    assert "not enough for bankruptcy" in (await game.do("buy land 2000")).text_of("caution")


async def test_the_shell_warns_of_a_raid_and_of_bankruptcy(house):
    _, ada = await house.table("Ada", terms="1978")
    warned = (await ada.do("buy land 30000")).text_of("caution")
    assert figures(warned) == [77_000, 114_480, 40]  # debt, debt with interest, soldiers needed
    assert "you will be bankrupt" in warned
    assert "Baron Peppone" in warned


async def test_a_release_too_large_offers_the_purchase(game):
    steres = game.realm().grain
    offer = (await game.do(f"release {steres}")).text_of("release_too_large")
    assert figures(offer) == [10_594, 3310, 285]  # the most, the steres to buy, and their price
    assert mentions(await game.do("y"), steres)
    assert game.releases() == [steres]


async def test_max_never_borrows(game):
    await game.do("buy land max; buy grain max")
    assert game.realm().treasury == 0
    await game.do("set questions off; release max; done")
    assert "comes_to_nothing" in (await game.do("build cathedral max; done")).codes
    assert game.prompt == "1401 market> "


async def test_each_phase_shows_the_figures_that_matter(game):
    ledger = game.ledger()
    market = facts(await game.do(""))
    assert market["Demand"].value == f"{ledger.demand:,}"
    assert market["130%"].value == f"{ledger.settlers_release:,}"
    taxes = await game.do("feed 100%")
    assert facts(taxes)["Revenue"].value == f"{sum(game.ledger().revenue):,}"
    assert "costs a title" in taxes
    (works,) = (await game.do("done")).of_kind(Facts)
    (points,) = [fact.note for fact in works.facts if fact.label == "Points"]
    assert re.search(r"\b18\b.*Baron", points)
    values = {fact.label: fact.value for fact in works.facts}
    assert (values["Peppone"], values["Rivals"]) == ("10", "21")


async def test_advice_moves_no_die(game, house):
    assert "advice" in (await game.do("advice")).codes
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
        heading, *page = (await game.do(f"help {topic}")).blocks
        assert isinstance(heading, Heading)
        assert heading.text.split()[-1] == topic
        assert page
    (commands,) = (await game.do("help")).of_kind(Glossary)
    assert any("feed P%" in synopsis for synopsis, _ in commands.entries)


async def test_feeding_everyone_meets_the_demand(game):
    demand = game.ledger().demand
    await game.do("feed everyone")
    assert game.releases() == [demand]
