"""What newcomers type is understood, or else met with a suggestion that makes sense."""

import pytest

from paravia_rules import Strength
from paravia_rules.santa_paravia.orders import BuyGrain, BuyLand
from paravia_server.games.santa_paravia.grammar import GRAMMAR
from paravia_server.shell.parsing import table_settings
from paravia_server.shell.parsing.words import UnreadableError

USUAL_TALK = ("go on then", "ok then", "done then", "let's go on", "the end", "back!", "start!")


async def check_alike(player, meanings):
    for command, lines in meanings.items():
        shown = (await player.do(command)).blocks
        for line in lines:
            assert (await player.do(line)).blocks == shown, line


async def test_a_phrase_shows_what_its_command_does(house):
    _, first, second = await house.table("Ada", "Bruno", terms="clock=off")
    rival = second.name
    meanings = {
        "look": ["prices", "What are the prices?", "how much is land?"],
        "status": ["treasury"],
        f"status {rival}": [f"look at {rival}", f"how is {rival} doing?", f"show {rival}'s realm"],
        "map": ["look at the map", "show me the map", "/map", "map?"],
        "chart": ["history"],
        "advice": ["what should I buy", "I don't know"],
        "help market": ["what is a stere"],
    }
    await check_alike(first, meanings)
    await first.do("leave")
    await check_alike(first, {f"profile {rival}": [f"who is {rival}"], "who": ["who's online"]})
    await check_alike(first, {"help alerts": ["stop alerts?"]})
    await first.do("hamurabi")
    await check_alike(first, {"status": ["prices"], "chart": ["history"]})
    await first.do("leave; play intrigue; auto")
    await check_alike(first, {"story": ["history"], "fiefs": ["show the fiefs"]})


@pytest.mark.parametrize(
    ("opener", "before", "place", "lines"),
    [
        ("play", ["sell land 2000; feed 100%; done"], "works", ["the market", "I like the mill"]),
        ("play intrigue", ["auto", "auto", "feed 100%; done; done"], "council", ["let's raid"]),
        ("hamurabi focal", [], "continue", ["the same then"]),
        ("new bots=1", [], "table", ["see the start", "start?"]),
    ],
)
async def test_talk_changes_nothing(house, opener, before, place, lines):
    ada = await house.newcomer("Ada")
    code = await ada.open_table(f"set questions off; {opener}")
    for line in before:
        await ada.do(line)
    assert ada.prompt.endswith(f"{place}> ")
    record, prompt = house.record(code), ada.prompt
    for line in (*USUAL_TALK, *lines):
        said = await ada.do(line)
        assert (house.record(code), ada.prompt) == (record, prompt), line
        assert "offer_to_say" in said.codes or "?" in line, line


async def test_a_suggestion_is_made_only_if_it_would_work(house):
    _, ada, _ = await house.table("Ada", "Bruno")
    suggested = {
        "stauts": ["status"],
        "buy 10 lamd": ["land"],
        "msg Bruno hello": ["tell NAME TEXT"],
        "I want to resign": ["resign"],
        **{talk: [] for talk in ("good luck", "nice one", "no thanks", "don't buy anything")},
    }
    for line, wanted in suggested.items():
        said = await ada.do(line)
        assert said.text_of(said.codes[0]).split('"')[3::2] == wanted, line
        assert "other_games_order" not in said.codes
        await ada.do("")


def test_one_verb_trades_both_goods_but_does_not_barter():
    for line in ("buy 100 land and 200 grain", "I want to buy land 100, grain 200"):
        assert GRAMMAR.read(line, None) == [BuyLand(100), BuyGrain(200)]
    for line in ("sell 200 grain for 100 land", "buy 100 land with 200 grain"):
        with pytest.raises(UnreadableError):
            GRAMMAR.read(line, None)


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("intrigue with 2 bots and no clock", "edition=intrigue bots=2 clock=off"),
        ("against two hard computers", "bots=2 strength=hard"),
        ("a private game for 3 players", "private seats=3"),
        ("10 years, 5 minute turns", "years=10 clock=5m"),
        ("level 2 bots 3 years 4", "level=2 bots=3 years=4"),
        ("1978 bots 2 watchers off", "edition=1978 bots=2 watchers=off"),
    ],
)
def test_settings_may_be_said_in_words(words, settings):
    usual = table_settings.usual("UTC")
    assert table_settings.read(words, usual) == table_settings.read(settings, usual)


def test_players_beside_computers_are_not_guessed_at():
    with pytest.raises(UnreadableError):
        table_settings.read("4 players and 2 bots", table_settings.usual("UTC"))


async def test_a_challenge_offers_a_seat_at_a_private_table(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await ada.do("challenge Nobody")
    assert ada.prompt == "hall> "
    code = await ada.open_table("challenge bruno")
    assert (len(house.record(code).seats), house.record(code).listed) == (1, False)
    await bruno.do("accept")
    assert len(house.record(code).seats) == 2


async def test_a_night_takes_settings_after_its_zone_and_is_known_by_name_to_members(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await ada.do("night new Early Club fri 8pm Eastern Standard Time intrigue with a hard bot")
    await ada.do("leave")
    await ada.do("night join early club")
    (night,) = house.hall.nights.of(house.hall.accounts.named("Ada"))
    assert (night.terms.zone, night.terms.edition) == ("America/New_York", "intrigue")
    assert (night.rivals, ada.prompt) == ((Strength.HARD,), "night> ")
    assert "no_such_night" in (await bruno.do("night join Early Club")).codes
