"""These tests show that clocks, regents and plans let nobody block a table."""

import asyncio

import pytest

from paravia_protocol.blocks import Grid
from paravia_rules import find
from paravia_rules.santa_paravia.events import Ended, YearEnded
from paravia_server.hall.records.game import Author, Status
from paravia_server.screens.clocks import face
from tests.support.house import facts, figures, mentions, verdict

DAY = 86_400


def authors(house, code, seat):
    moves = house.hall.tables.find(code).history()
    return [move.entry.author for move in moves if move.entry.seat == seat]


def left(house, code):
    return house.record(code).turns[0].clock.remaining(house.clock.now())


async def past_the_newcomers_turns(*players):
    for player in players * 2:
        await player.do("auto")


@pytest.mark.parametrize(
    ("terms", "seconds"),
    [
        ("", 120),
        ("clock=90s", 90),
        ("clock = 1m30s", 90),
        ("clock=2 days", 2 * DAY),
        ("clock=off", 0),
    ],
)
async def test_the_clock_is_read_as_people_write_it(house, terms, seconds):
    code, *_ = await house.table("Ada", "Bruno", terms=terms)
    assert house.record(code).terms.clock == seconds


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ("clock=4s", "bad_terms"),
        ("clock=31d", "bad_terms"),
        ("clock=soon", "bad_length"),
        ("clock=5x", "bad_length"),
        ("until=25:00", "bad_time"),
        ("until=8", "bad_time"),
        ("years=0", "bad_terms"),
    ],
)
async def test_a_bad_time_opens_no_table(house, terms, code):
    ada = await house.newcomer("Ada")
    assert (await ada.do(f"new {terms}")).codes == [code]
    assert ada.prompt == "hall> "
    assert house.hall.tables.of(house.hall.accounts.find("Ada")) == []


async def test_one_person_has_no_clock(house):
    code, _ = await house.table("Ada", terms="bots=2")
    assert house.record(code).turns[0].clock is None


async def test_newcomers_and_listeners_get_triple_time(house):
    code, first, second = await house.table("Ada", "Bruno")
    assert left(house, code) == 360
    await past_the_newcomers_turns(first, second)
    assert left(house, code) == 120
    await house.wait(20)
    assert "[1:40] 1402 market>" in await first.do("who")
    await first.do("set view spoken")
    assert left(house, code) == 340
    assert "[" not in await first.do("who")


async def test_a_warning_comes_and_then_a_careful_regent(house):
    code, first, second = await house.table("Ada", "Bruno")
    await past_the_newcomers_turns(first, second)
    before = house.view(code)
    await first.heard()
    await house.wait(90)
    assert "\a" in (heard := await first.heard())
    assert figures(heard.text_of("time_short")) == [30]
    await house.wait(30)
    assert first.name in (await second.heard()).text_of("out_of_time")
    assert second.to_move
    moves = house.hall.tables.find(code).history()
    orders = {m.entry.order.tag: m.entry.order for m in moves if m.entry.author is Author.REGENT}
    assert orders["release"].amount >= before.season.demand
    assert set(orders) <= {"buy_grain", "release", "collect", "build", "end_turn"}


@pytest.mark.parametrize("orders", ["who", "feed 100%", "feed 100%; done"])
async def test_a_ruler_drops_in_each_phase_and_reclaims_the_seat(house, orders):
    _, first, second = await house.table("Ada", "Bruno")
    await first.do(orders)
    prompt = first.prompt
    await house.drop(first)
    await house.wait(59)
    first = await house.returning(first.name)
    assert first.prompt == prompt  # in mid-turn
    await house.drop(first)
    await house.wait(60)
    assert first.name in (await second.heard()).text_of("regent_for_absence")
    await second.do("auto")
    await house.wait(60)
    await second.do("auto")  # after two missed turns the regent does not wait
    assert second.prompt == "1402 market> "
    (standings,) = (await second.do("standings")).of_kind(Grid)
    assert [row[0] for row in standings.rows if row[1] == "regent"] == [f"Sir {first.name}"]
    first = await house.returning(first.name)
    assert "recap" in first.greeting.codes
    assert first.name in (await second.heard()).text_of("back")
    await second.do("auto")
    await first.heard()
    assert first.prompt == "1403 market> "


async def test_typing_anything_reclaims_a_seat(house):
    code, first, second = await house.table("Ada", "Bruno", terms="clock=10s")
    for _ in range(2):
        await house.wait(30)
        await second.do("auto")
    assert house.record(code).seats[0].absent
    await first.do("say sorry")
    assert not house.record(code).seats[0].absent


@pytest.mark.parametrize("order_first", [True, False])
async def test_an_order_that_races_its_timeout_is_applied_once_or_refused(house, order_first):
    code, ada = await house.table("Ada", terms="bots=1 clock=10s")
    await house.wait(29)
    await ada.heard()
    table, house.clock.time = house.hall.tables.find(code), house.clock.time + 1
    async with table._lock:  # both arrive while a commit is in flight
        if not order_first:
            house.clock.ring_next(house.clock.time)
            await asyncio.sleep(0.01)
        ada.send("buy land 7")
        await ada.heard()
        await asyncio.sleep(0.01)
    await house.wait(0)
    ada.send("dice")  # is answered only after the order
    told = await ada.until(house.record(code).fingerprint)
    seat = house.record(code).seat_of(1)
    assert house.view(code).realms[seat].land == (10_007 if order_first else 10_000)
    assert ("stale" in told.codes) != order_first


async def test_an_order_just_after_the_regent_cannot_land_in_the_next_turn(house):
    code, ada = await house.table("Ada", terms="clock=10s")
    await house.wait(30)
    assert "stale" in (await ada.do("buy land 7")).codes
    assert mentions(await ada.do("buy land 7"), 7, 10_007)
    assert house.view(code).realm.land == 10_007


async def test_a_lone_sleeper_is_not_played_to_the_end(house):
    code, _ = await house.table("Ada", terms="bots=1 clock=10s")
    await house.wait(3000)
    assert house.record(code).turns[0].round <= 3


async def test_a_short_clock_pauses_for_an_empty_table_and_is_full_after_a_restart(house):
    code, first, second = await house.table("Ada", "Bruno")
    await house.wait(100)
    await house.drop(second)
    await house.drop(first)
    await house.leap(3600)
    await house.returning(first.name)
    assert left(house, code) == 260
    await house.restart(down=1000)
    await house.wait(1000)
    await house.returning(first.name)
    assert (left(house, code), house.record(code).turns[0].number) == (360, 1)


async def test_a_game_by_correspondence_runs_out_of_memory_and_forgives_downtime(house):
    code, first, second = await house.table("Ada", "Bruno", terms="clock=1d")
    await house.drop(first)
    await house.drop(second)
    await house.leap(2 * DAY)
    await house.restart(down=5 * DAY)
    assert left(house, code) == DAY
    await house.leap(DAY - 1)
    assert authors(house, code, 0) == []
    await house.leap(1)
    assert set(authors(house, code, 0)) == {Author.REGENT}
    assert code in (await house.returning(second.name)).greeting.text_of("your_move")


async def test_the_owner_can_extend_a_turn_and_lengthen_one_clock(house):
    code, ada, bruno = await house.table("Ada", "Bruno", start=False)
    await ada.do("clock 1m; start")
    mover = house.mover(code).name
    assert "not_owner" in (await bruno.do("extend")).codes
    await ada.do("extend 30s")
    assert left(house, code) == 210
    await ada.do(f"clock {mover} 2m")
    assert left(house, code) == 390
    assert figures((await bruno.do("clock")).text_of("clock_report")) == [1, 6, 30]


async def test_a_plan_waits_for_one_word_or_runs_by_itself(house):
    code, first, second = await house.table("Ada", "Bruno")
    await second.do("set questions off")
    assert "feed 130% then done" in await second.do("plan feed 130%; done; build market max; done")
    ledger = find("santa-paravia").ledger(house.view(code), 1)
    assert facts(await second.do("forecast"))["130%"].value == f"{ledger.settlers_release:,}"
    await first.do("auto")
    assert "feed 130%; done" in (await second.heard()).text_of("plan_ready")
    await second.do("go")
    assert house.view(code).realms[1].markets == 2
    await second.do("plan auto")
    await first.do("auto")
    assert first.prompt == "1402 market> "
    assert authors(house, code, 1)[-1] is Author.PLAN


async def test_a_plan_stops_at_the_first_refusal_and_says_why(house):
    _, first, second = await house.table("Ada", "Bruno")
    assert "not_an_order" in (await second.do("plan feed 100%; resign")).codes
    assert "incomplete_order" in (await second.do("plan buy grain")).codes
    await second.do("plan feed 100%; done; build cathedral 9; done")
    await second.do("plan auto")
    await first.do("auto")
    why = (await second.heard()).text_of("plan_stopped")
    assert "9 cathedral stages" in why
    assert 45_000 in figures(why)
    assert second.prompt == "1400 works> "

    await house.restart()
    second = await house.returning(second.name)
    assert second.greeting.text_of("plan_stopped") == why
    assert "plan_stopped" not in (await second.do("")).codes
    assert "plan_stopped" not in (await second.do("build market 1; leave; back")).codes


async def test_a_regent_follows_the_plan_from_wherever_the_turn_has_got_to(house):
    code, first, _ = await house.table("Ada", "Bruno")
    await first.do("feed 100%")
    await first.do("plan feed 130%; customs 30; done; build soldiers; done")
    await house.wait(360)
    realm = house.view(code).realms[0]
    assert (realm.customs, realm.soldiers, realm.year) == (30, 45, 1401)


async def test_until_adjourns_at_the_end_of_that_round(house):
    code, ada, bruno = await house.table("Ada", "Bruno", start=False)
    await ada.do("resign; set zone rome")
    assert mentions(await ada.do("new seats=2 clock=off until=1:30pm"), 24, 2, "13:30")
    code = house.hall.tables.of(house.hall.accounts.find("Ada"))[0].code
    await bruno.do(f"resign; join {code}")
    await ada.do("start")
    first, second = (ada, bruno) if ada.to_move else (bruno, ada)
    await house.wait(1800)  # from one o'clock in Rome
    await first.do("auto")
    assert house.record(code).status is Status.PLAYING
    assert "reopen" in (await second.do("auto")).text_of("waiting")
    assert house.record(code).status is Status.ADJOURNED

    await house.restart(down=3 * DAY)
    bruno = await house.returning("Bruno")
    assert bruno.prompt == "hall> "
    await bruno.do(f"resume {code}")
    assert "adjourned" in (await bruno.do("feed 100%")).codes
    assert "not_owner" in (await bruno.do("reopen")).codes
    await house.wait(600)
    ada = await house.returning("Ada")
    assert "recap" in (await ada.do("back; reopen")).codes
    assert house.record(code).status is Status.PAUSED
    await ada.do("unpause")
    assert house.record(code).turns[0].round == 2


async def test_years_ends_the_game_by_the_usual_ranking(house):
    code, ada = await house.table("Ada", terms="years=2 bots=1")
    await ada.do("auto")
    ending = await ada.do("auto")
    leader = find("santa-paravia").standings(house.view(code))[0]
    assert house.events(code, Ended) == [Ended(winner=leader, crowned=False)]
    assert house.record(code).seats[leader].name in verdict(ending)


async def test_a_deserted_table_adjourns_and_an_abandoned_one_is_anyones(house):
    code, ada, bruno = await house.table("Ada", "Bruno", start=False)
    await ada.do("start")
    await house.drop(ada)
    await house.drop(bruno)
    await house.leap(3 * 3600)
    bruno = await house.returning("Bruno")
    await house.wait(600)
    assert (house.record(code).status, house.record(code).number) == (Status.ADJOURNED, 1)
    await house.leap(8 * DAY)
    await bruno.do("back; reopen")
    assert house.record(code).status is Status.PAUSED


async def test_plans_alone_do_not_play_a_game_to_its_end(house):
    code, first, second = await house.table("Ada", "Bruno", terms="clock=1d")
    for player in (first, second):
        await player.do("plan feed 100%; done; done")
        await player.do("plan auto")
    await first.do("auto")
    assert house.record(code).turns[0].number == 4


async def test_a_recap_gives_each_turn_to_its_own_ruler(house):
    code, first, second, third = await house.table("Ada", "Bruno", "Chiara")
    await house.drop(third)
    await first.do("auto")
    await second.do("auto")
    recap = (await house.returning(third.name)).greeting
    assert "recap" in recap.codes
    for player, ended in zip((first, second), house.events(code, YearEnded), strict=True):
        assert mentions(recap, player.name, "1400", ended.points)


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(59.2, "1:00"), (DAY + 60, "24h01"), (6 * DAY - 1, "5d23h"), (100 * DAY, "100d")],
)
def test_the_clocks_face_is_never_a_day_short(seconds, shown):
    assert face(seconds) == shown
