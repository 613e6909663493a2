"""Hamurabi rooms, and the editions of both games as they are played."""

import pytest

from paravia_rules import GAMES
from tests.support.house import play_to_the_end


@pytest.fixture
async def ruler(house):
    ruler = await house.newcomer("Ur")
    ruler.code = await ruler.open_table("hamurabi")
    return ruler


async def test_each_question_shows_the_most_that_is_possible(house, ruler):
    assert f"At most {2800 // house.view(ruler.code).price};" in await ruler.do("")
    assert "At most 999." in await ruler.do("0")
    assert "At most 2,800; 2,000 feeds everyone" in await ruler.do("0")
    assert "At most 999;" in await ruler.do("2k")
    assert "only 100 people to tend the fields. The most is 999" in await ruler.do("1000")
    assert "Year 2" in await ruler.do("max")


async def test_a_negative_number_is_passed_on_only_after_a_question(ruler):
    assert "ends the reign" in await ruler.do("-1")
    await ruler.do("n")
    assert ruler.prompt == "year 1 buy> "
    await ruler.do("-1")
    assert "Game over" in await ruler.do("y")


async def test_a_famine_is_asked_about(ruler):
    assert "50 of 100 will starve, and you will be thrown out" in await ruler.do("0; 0; 1000")


async def test_a_percentage_is_not_taken_for_bushels(ruler):
    assert "not a number" in await ruler.do("set questions off; 0; 0; feed 100%")
    assert ruler.prompt == "year 1 feed> "


async def test_feeding_the_seed_to_the_well_fed_is_asked_about(ruler):
    assert "800 more than they can eat" in await ruler.do("0; 0; max")


async def test_a_reign_is_saved_resumed_and_watched(house, ruler):
    await ruler.do("0; 0")
    await ruler.do("leave")
    assert await ruler.open_table("hamurabi") == ruler.code
    await house.restart()
    again, guest = await house.returning("Ur"), await house.connect()
    assert again.prompt == "year 1 feed> "
    assert "People 100" in await guest.do(f"watch {ruler.code}")
    await again.do("2000")
    assert "Ur feeds 100 people" in await guest.heard()


async def test_help_teaches_the_game_on_show_unless_another_is_named(house, ruler):
    assert "Italian state" in await ruler.do("help santa paravia")
    await play_to_the_end(ruler)
    await ruler.do(f"replay {ruler.code}")
    assert "city of Sumer" in await ruler.do("help rules")


async def test_resigning_ends_a_reign(ruler):
    await ruler.do("resign")
    assert "Game over" in await ruler.do("y")


async def test_focals_steward_remembers_a_refusal_across_a_restart(house):
    ruler = await house.newcomer("Ur")
    await ruler.do("hamurabi 1969; yes; 5000")
    assert "will walk out" in await ruler.do("5000")
    await house.restart()
    assert "Game over" in await (await house.returning("Ur")).do("5000")


async def test_quirks_are_owned_up_to(house):
    ada = await house.newcomer("Ada")
    while house.view(code := await ada.open_table("hamurabi focal; yes")).price != 20:
        await ada.do("resign")
        await ada.do("y")
    assert "As in the original, the 140 acres bought are taken for food" in await ada.do("140")
    assert house.view(code).report.starved == 93
    assert "crown can be bought" in await ada.do("play gilbert bots=0")
    await ada.do("set questions off")
    assert "the C# port adds its dead" in await ada.do("feed 50%")
    assert "reconstructed" in await ada.do("new edition=1978")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.edition)
async def test_every_edition_is_listed_played_saved_watched_and_advised(house, game):
    ada = await house.newcomer("Ada")
    assert game.edition in await ada.do("editions")
    command = "hamurabi " if game.name == "hamurabi" else "play edition="
    code = await ada.open_table(command + game.edition[:3])
    assert house.record(code).terms.edition == game.edition
    status = await ada.do("status")
    await house.restart()
    ada, guest = await house.returning("Ada"), await house.connect()
    assert await ada.do("status") == status
    assert "suggests" in await ada.do("advice")
    await guest.do(f"watch {code}")
    if game.edition == "focal-1969":  # which has no end of its own
        await ada.do("auto; ")
        await ada.do("no")
    await play_to_the_end(ada)
    assert "Game over" in await guest.heard()
