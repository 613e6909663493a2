"""What a table and its players are told of each other's comings and goings."""

from paravia_protocol.blocks import Grid
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables.succession import ABANDONED
from tests.support.browser import WebClient
from tests.support.house import play_to_the_end


def owner_first(house, code, players):
    return sorted(players, key=lambda p: p.name != house.record(code).owners_seat.name)


async def test_a_drop_and_a_return_are_told(house):
    code, first, second = await house.table("Ada", "Bruno")
    updated = house.record(code).updated
    await house.wait(5)
    await house.drop(second)
    assert (await first.heard()).codes == ["dropped"]
    await house.returning(second.name)
    assert (await first.heard()).codes == ["back"]
    assert house.record(code).updated == updated


async def test_a_flapping_connection_is_told_once_and_its_last_drop_later(house):
    _, first, second = await house.table("Ada", "Bruno")
    for _ in range(4):
        await house.drop(second)
        second = await house.returning(second.name)
    await house.drop(second)
    assert (await first.heard()).codes == ["dropped", "back"]
    await house.wait(30)
    assert (await first.heard()).codes == ["dropped"]


async def test_a_newer_login_and_a_restart_are_no_drops(house):
    code, first, second = await house.table("Ada", "Bruno")
    await house.returning(second.name)
    await house.drop(second)
    await house.wait(30)
    assert (await first.heard()).codes == []
    await house.restart()
    assert not any(seat.away for seat in house.record(code).seats)


async def test_a_table_of_one_is_not_told_of_a_drop(house):
    ada, watcher = await house.newcomer("Ada"), await house.connect()
    await watcher.do(f"watch {await ada.open_table('play')}")
    await house.drop(ada)
    assert "dropped" not in (await watcher.heard()).codes


async def test_the_clock_shown_for_a_dropped_player_is_the_one_that_runs_out(house):
    await house.restart(web_port=0)
    code, first, second = await house.table("Ada", "Bruno", terms="clock=10m")
    board = await house.terminal()
    house.clients.append(browser := await WebClient.connect(house.server.ports["web"]))
    for watcher in (board, browser):
        await watcher.do(f"watch {code}")
    await house.drop(first)
    await browser.heard()
    assert browser.asked["location"]["deadline"] == house.clock.now() + 60
    await house.wait(20)
    await board.heard()
    assert board.lines[0].split()[-1] == "0:40"
    assert (await second.do("clock")).figures_of("clock_report")[-1] == "40"
    await house.wait(40)
    assert "regent_for_absence" in (await second.heard()).codes


async def test_an_owner_who_claims_an_abandoned_table_is_announced(house):
    code, *players = await house.table("Ada", "Bruno")
    ada, bruno = owner_first(house, code, players)
    await ada.do("adjourn")
    await house.drop(ada)
    await house.leap(ABANDONED + 1)
    assert (await bruno.do("reopen")).codes.count("new_owner") == 1
    assert "Bruno" in (await house.returning("Ada")).greeting.text_of("company")


async def test_a_new_owner_is_told_elsewhere(house):
    _, ada, bruno = await house.table("Ada", "Bruno", start=False)
    await bruno.do("leave")
    assert (await ada.do("owner Bruno")).codes.count("new_owner") == 1
    assert "owner_elsewhere" in (await bruno.heard()).codes


async def test_a_missed_result_is_given_once_and_a_rematch_can_be_asked_for(house):
    code, *players = await house.table("Ada", "Bruno")
    ada, bruno = owner_first(house, code, players)
    await house.drop(bruno)
    await ada.do("finish")
    await ada.do("y")
    await house.restart()
    ada, bruno = await house.returning("Ada"), await house.returning("Bruno")
    assert "ended_while_away" not in ada.greeting.codes
    assert code in bruno.greeting.text_of("ended_while_away")
    assert "places" in bruno.greeting.codes
    assert bruno.prompt == "hall> "
    bruno = await house.returning("Bruno")
    assert "ended_while_away" not in bruno.greeting.codes
    assert "rematch_asked" in (await bruno.do("rematch")).codes
    assert code in await ada.heard()
    await house.drop(ada)
    await bruno.do("rematch")
    assert [o.name for o in house.record(house.record(code).rematch).offers] == ["Ada"]


async def test_a_start_tells_both_sides_of_a_player_in_hamurabi(house):
    _, ada, bruno = await house.table("Ada", "Bruno", start=False)
    await bruno.do("hamurabi")
    assert "Bruno" in (await ada.do("start")).text_of("started_while_elsewhere")
    assert {"turn_elsewhere", "ready_elsewhere"} & set((await bruno.heard()).codes)


async def test_a_rematch_in_hamurabi_starts_a_reign(house):
    ada = await house.newcomer("Ada")
    code = await ada.open_table("hamurabi")
    await play_to_the_end(ada)
    await ada.do("rematch")
    assert house.record(house.record(code).rematch).status is Status.PLAYING
    assert ada.prompt == "year 1 buy> "


async def test_a_latecomer_is_shown_the_ways_in(house):
    code, ada = await house.table("Ada", terms="bots=1")
    carla = await house.newcomer("Carla")
    assert f'"watch {code}"' in (await carla.do("join ada")).text_of("started")
    assert "substitute RULER Carla" in (await ada.do("invite Carla")).text_of("way_in")
    assert "way_in" in (await ada.do("invite")).codes
    await ada.do("pause")
    assert f'"watch {code}"' in (await carla.do("join ada")).text_of("paused")


async def test_a_kicked_players_hall_does_not_say_that_it_is_their_move(house):
    code, *players = await house.table("Ada", "Bruno")
    ada, bruno = owner_first(house, code, players)
    if ada.to_move:
        await ada.do("auto")
    await ada.do("pause")
    await ada.do("kick Bruno")
    # With nobody attending, the regent waits, and the turn stays with the kicked seat.
    await house.drop(ada)
    table = house.hall.tables.find(code)
    await table.change(lambda draft: draft.amend(status=Status.PLAYING))
    assert house.mover(code).kicked
    (grid,) = (await bruno.do("tables")).of_kind(Grid)
    assert grid.rows[0][:2] == (code, str(house.view(code).realm.year))
