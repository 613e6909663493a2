"""The reckoning is told beat by beat, and holds nobody up."""

import pytest
from playwright.async_api import expect

from paravia_server.shell.sessions.telling import BEAT_SECONDS
from tests.support.house import eventually
from tests.support.intrigue import in_council, own, seat

SECONDS = 8


async def about_to_reckon(house, terms=""):
    """Return the table and two players, of whom the second has yet to seal the first council."""
    table, ada, bruno = await in_council(house, "Ada", "Bruno", terms=terms)
    await ada.do("set questions on")
    await ada.do("raid Bruno; done")
    return table, ada, bruno


@pytest.fixture
async def house(house):
    await house.restart(reveal_seconds=SECONDS)
    return house


def shown(terminal):
    return " ".join(terminal.lines)


async def on_a_board(house, name="Ada"):
    terminal = await house.terminal()
    await terminal.log_in(name)
    return terminal


async def test_players_and_watchers_get_each_beat_in_its_time_and_a_script_all_at_once(house):
    table, ada, bruno = await about_to_reckon(house)
    watcher, television = await house.connect(), await house.connect()
    await watcher.do(f"watch {table.record.code}")
    await television.do("tv")
    whole = (await bruno.do("done")).codes
    told = [code for code in whole if code in ("peppone_rides", "battle", "held", "sacked")]
    assert told[:2] == ["peppone_rides", "battle"]
    for person in (ada, watcher, television):
        assert "peppone_rides" not in (await person.heard()).codes
    for code in told[:3]:
        await house.wait(min(BEAT_SECONDS, SECONDS / (len(told) + 2)) + 0.2)
        heard = [await person.heard() for person in (ada, watcher, television)]
        assert [said.codes[:1] for said in heard] == [[code]] * 3
        assert heard[1].blocks[0] is heard[2].blocks[0]  # it is worded once for a crowd
    await house.wait(SECONDS - 3)
    for person in (ada, watcher, television):
        await person.heard()
        assert person.prompt.startswith("1403 ")
    assert ada.text.count("shows the rest") == 1


async def test_a_screen_reader_is_told_at_once(house):
    _, ada, bruno = await about_to_reckon(house)
    await ada.do("set view spoken")
    await bruno.do("done")
    assert "battle" in (await ada.heard()).codes
    assert ada.to_move


async def test_talk_is_heard_meanwhile_and_a_line_is_obeyed_after_the_rest(house):
    table, ada, bruno = await about_to_reckon(house)
    await bruno.do("done")
    await bruno.do("say here it comes")
    assert "remark" in (await ada.heard()).codes
    said = await ada.do("customs 3")
    assert said.codes.index("battle") < said.codes.index("wrong_phase")
    assert table.view.year == 1403


async def test_enter_alone_only_shows_the_rest(house):
    _, ada, bruno = await about_to_reckon(house)
    await bruno.do("done")
    assert (await ada.do("")).codes.count("appeal") == 1
    await house.wait(SECONDS)
    assert not (await ada.heard()).blocks


async def test_on_a_board_a_key_shows_the_rest_and_begins_the_next_line(house):
    table, _, bruno = await about_to_reckon(house)
    ada = await on_a_board(house)
    await bruno.do("done")
    await house.wait(2 * BEAT_SECONDS)
    await ada.settle()
    assert "rides on" in shown(ada)
    assert "1403" not in shown(ada)
    await ada.press("f")
    assert "holds!" in shown(ada) or "Sacked!" in shown(ada)
    await ada.press("eed 100%\r")
    await eventually(lambda: own(table, ada).released)


async def test_no_clock_runs_meanwhile_whoever_reads_on(house):
    table, _ada, bruno = await about_to_reckon(house, "clock=60s")
    await bruno.do("done")

    def left():
        return {turn.clock.remaining(house.clock.now()) for turn in table.record.turns}

    await house.wait(SECONDS)
    assert left() == {60}
    await house.wait(10)
    assert left() == {50}


@pytest.mark.parametrize("questions", ["on", "off"])
async def test_the_deciding_reckoning_comes_before_game_over_on_a_board(house, questions):
    _, _, bruno = await about_to_reckon(house, "years=3")
    ada = await on_a_board(house)
    await ada.do(f"set questions {questions}")
    await bruno.do("done")
    await ada.settle()
    assert "The reckoning of 1402" in shown(ada)
    assert questions == "off" or "Game over" not in shown(ada)
    await house.wait(SECONDS)
    await ada.settle()
    assert shown(ada).index("chance:") < shown(ada).index("Game over")


async def reckoning_on_a_phone(site, visit):
    await site.restart(reveal_seconds=SECONDS)
    table, ada, bruno = await about_to_reckon(site.house)
    phone = await visit("/")
    await phone.sign_in("Ada")
    await bruno.do("done")
    return table, ada, bruno, phone


async def test_a_reckoning_that_comes_hard_upon_another_has_its_own_map(site, visit):
    table, ada, bruno, phone = await reckoning_on_a_phone(site, visit)
    sheet = phone.region("Sheet")
    await site.house.wait(BEAT_SECONDS)
    await expect(sheet).to_contain_text("rides on")
    for player in (ada, bruno):
        await player.do("auto")
    await expect(sheet).to_contain_text("The reckoning of 1403")
    await expect(sheet.locator(".march")).to_have_count(0)
    await phone.tap("Show the rest")
    decided = sheet.locator(".siege:not(.odds)")
    await expect(decided).to_have_count(len(table.view.reckoning.battles))


async def test_on_the_page_a_tap_shows_the_rest_and_gives_no_order(site, visit):
    table, ada, _, phone = await reckoning_on_a_phone(site, visit)
    sheet = phone.region("Sheet")
    await expect(sheet).to_contain_text("The reckoning of 1402")
    await site.house.wait(BEAT_SECONDS)
    await expect(sheet).to_contain_text("rides on")
    await expect(sheet).not_to_contain_text("chance:")
    await expect(sheet.locator(".march")).to_have_count(1)
    await expect(sheet.locator(".siege")).to_have_count(0)
    await phone.tap("Show the rest")
    await expect(sheet).to_contain_text("chance:")
    await expect(sheet.locator(".march")).to_have_count(2)
    await expect(sheet.locator(".siege:not(.odds)")).to_have_count(
        len(table.view.reckoning.battles)
    )
    await phone.tap("Close")
    await phone.check()
    await phone.tap("As last year")
    await phone.agree()
    assert table.view.phases[seat(table, ada)] == "works"
