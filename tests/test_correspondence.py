"""Slow play waits for a holiday, and does not wait for an owner who has gone."""

import re

import pytest

from paravia_server.hall.accounts import holidays
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables.succession import ABANDONED
from paravia_server.hall.timing import zones
from tests.support.club import offered

DAY = 86_400


async def slow_table(house, terms="clock=1d"):
    """Return the code and the players in order of play. The first owns the table."""
    code, *players = await house.table("Ada", "Bruno", terms=terms)
    ada = next(player for player in players if player.name == "Ada")
    await ada.do(f"owner {players[0].name}")
    return code, *players


def clock_of(house, code, player):
    record = house.record(code)
    return record.turn_of(record.seat_of(house.hall.accounts.named(player.name).id)).clock


def days_to_move(house, code, player):
    return (clock_of(house, code, player).deadline - house.clock.now()) / DAY


def days_of_allowance(house, player):
    return holidays.left(house.hall.accounts.named(player.name).profile, house.clock.now()) / DAY


@pytest.mark.parametrize("edition", ["standard", "intrigue"])
async def test_a_long_clock_waits_for_a_holiday_and_then_runs_on(house, edition):
    code, first, second = await slow_table(house, f"clock=1d edition={edition}")
    await house.leap(DAY)  # of a newcomer's three
    await first.do("holiday 10 days")
    assert "on_holiday" in (await second.heard()).codes
    assert "awaits_holiday" in (await second.do("clock")).codes
    await house.restart()
    await house.leap(10 * DAY)
    clock = clock_of(house, code, first)
    assert (days_to_move(house, code, first), clock.holiday) == (2, None)
    await house.leap(2 * DAY)
    assert house.record(code).seats[0].missed == 1


async def test_a_turn_that_comes_in_a_holiday_waits_and_an_early_return_costs_nothing(house):
    code, first, second = await slow_table(house)
    await second.do("holiday 20 days")
    await house.leap(DAY)
    assert "awaits_holiday" in (await first.do("auto")).codes
    assert days_to_move(house, code, second) == 19 + 3
    await first.do("pause")
    await house.leap(4 * DAY)
    await first.do("unpause")
    assert days_to_move(house, code, second) == 15 + 3
    assert "holiday" in (await second.do("leave")).codes
    await second.do("holiday off")
    assert "holiday_over" in (await first.heard()).codes
    assert (days_to_move(house, code, second), days_of_allowance(house, second)) == (3, 25)


async def test_a_booked_holiday_counts_only_for_the_turns_that_reach_it(house):
    code, first, second = await slow_table(house)
    await first.do("set zone UTC")

    async def book(after, days):
        day = zones.local(house.clock.now() + after * DAY, "UTC")
        return await first.do(f"holiday from {day:%Y-%m-%d %H:%M} for {days} days")

    await book(4, 10)  # a newcomer has three days
    assert "on_holiday" in (await second.heard()).codes
    assert (days_to_move(house, code, first), days_of_allowance(house, first)) == (3, 20)
    await book(2, 5)
    assert (days_to_move(house, code, first), days_of_allowance(house, first)) == (8, 25)
    assert "holiday_exists" in (await first.do("holiday 2 days")).codes
    assert "holiday_too_far" in (await book(400, 1)).codes
    await first.do("holiday off")
    assert (days_to_move(house, code, first), days_of_allowance(house, first)) == (3, 30)

    await book(2, 5)
    await house.restart()
    await house.leap(3 * DAY)
    assert (days_to_move(house, code, first), clock_of(house, code, first).holiday_starts) == (5, 0)
    await (await house.returning(first.name)).do("holiday off")
    assert (days_to_move(house, code, first), days_of_allowance(house, first)) == (1, 29)


async def test_a_booking_is_read_as_people_type_it(house):
    ada = await house.newcomer("Ada")
    await ada.do("set zone Tokyo")
    for typed in (
        *("from 3 March until 9 March", "3 March to March 9th", "3-9 March", "3rd to 9th March"),
        *("2027-03-03 - 2027-03-09", "from 3 March till Tuesday", "until 9 March from 3 March"),
    ):
        said = (await ada.do(f"holiday {typed}")).text_of("holiday")
        assert re.search("3 March.*00:00.*9 March.*23:59", said), typed
    said = (await ada.do("holiday next week")).text_of("holiday")
    assert re.search("Monday 11 January, 00:00.*Sunday 17 January, 23:59", said)
    await ada.do("holiday a week from Friday")
    assert days_of_allowance(house, ada) == 23
    for typed in ("from Friday", "from soon to later", "from 2027-03-09 to 2027-03-03"):
        assert "bad_date" in (await ada.do(f"holiday {typed}")).codes


async def test_a_board_names_the_player_whose_holiday_it_waits_for(house):
    code, first, _ = await slow_table(house)
    await first.do("holiday 3d")
    terminal = await house.terminal(["xterm-256color"])
    await terminal.do(f"watch {code}")
    assert any(f"{first.name} on holiday" in line for line in terminal.lines)


async def test_a_short_clock_takes_no_holiday(house):
    code, first, second = await slow_table(house, "clock=2m")
    before = clock_of(house, code, first)
    await first.do("holiday 3d")
    assert clock_of(house, code, first) == before
    assert "on_holiday" not in (await second.heard()).codes


async def test_the_allowance_is_for_a_calendar_year(house):
    ada = await house.newcomer("Ada")
    assert "holiday_too_long" in (await ada.do("holiday 31 days")).codes
    await ada.do("holiday 20; holiday 25")
    await house.leap(26 * DAY)
    assert "holiday_too_long" in (await ada.do("holiday 6 days")).codes
    await ada.do("holiday 5 days")
    assert days_of_allowance(house, ada) == 0
    await house.leap(365 * DAY)
    assert days_of_allowance(house, ada) == 30


async def test_a_holiday_is_read_as_people_type_it(house):
    ada = await house.newcomer("Ada")
    await ada.do("set zone Tokyo")
    for typed in ("until 2027-01-08", "till Friday", "8 Jan", "until January 8th", "to fri"):
        assert "Friday 8 January, 23:59" in (await ada.do(f"holiday {typed}")).text_of("holiday")
    for typed in ("7", "7d", "for a week", "1 week"):
        await ada.do(f"holiday {typed}")
        assert days_of_allowance(house, ada) == 23
    for typed in ("0", "-3", "until", "soon", "2020-01-01", "0001-01-01", "31 feb", "9" * 30):
        assert "bad_date" in (await ada.do(f"holiday {typed}")).codes
    for typed in ("9999-12-31", "2 months"):
        assert "holiday_too_long" in (await ada.do(f"holiday {typed}")).codes
    assert days_of_allowance(house, ada) == 23


async def test_away_until_a_day_is_a_holiday_but_talk_of_being_away_is_not(house):
    ada = await house.newcomer("Ada")
    for talk in ("away for 5 minutes", "I'm away until Friday", "away until Friday?"):
        await ada.do(talk)
        assert days_of_allowance(house, ada) == 30
    for line, left in (("away until 8 Jan", 25), ("vacation 3 days", 27)):
        await ada.do(line)
        assert int(days_of_allowance(house, ada)) == left


async def test_an_owners_holiday_does_not_abandon_the_table(house):
    _, first, second = await slow_table(house)
    await first.do("holiday 2 weeks")
    await house.drop(first)
    await house.leap(ABANDONED + 1)
    assert "not_owner" in (await second.do(f"kick {first.name}")).codes


async def test_any_player_may_end_a_pause_that_has_lasted_a_day(house):
    code, first, second = await slow_table(house)
    watcher = await house.newcomer("Chiara")
    await watcher.do(f"watch {code}")
    await first.do("pause")
    await house.leap(DAY - 1)
    await first.do("gallery open")  # which is activity, but no new pause
    await house.drop(first)
    assert "unpause" not in offered(await second.do(""))
    assert "not_owner" in (await second.do("unpause")).codes
    await house.leap(1)
    assert "unpause" in offered(await second.do(""))
    await watcher.do("unpause")
    assert house.record(code).status is Status.PAUSED
    await second.do("unpause")
    record = house.record(code)
    assert (record.status, record.owners_seat.name) == (Status.PLAYING, first.name)
