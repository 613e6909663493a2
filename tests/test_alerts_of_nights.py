"""What a night's members and its channel are told."""

import secrets

import pytest

from paravia_server.hall.operator import Operator
from tests.support.club import Club
from tests.support.house import play_to_the_end

HOUR, DAY = 3600, 86_400


@pytest.fixture
async def club(house, ntfy):
    """Bruno, in New York, has a topic and is away. The night has a channel."""
    await house.restart(alerts_ntfy=ntfy.url)
    club = await Club().gather(house, "years=5")
    await club.bruno.do("set zone America/New_York")
    club.topic, club.channel = await ntfy.subscribe(club.bruno), secrets.token_hex(8)
    await house.drop(club.bruno)
    url = f"ntfy://127.0.0.1:{ntfy.port}/{club.channel}"
    await Operator(house.hall, house.server.store).channel(club.code, url)
    return club


@pytest.fixture
def told(house, ntfy, club):
    async def told(at=None):
        """Return the texts that Bruno and the channel get, up to this time."""
        await house.leap(at - house.clock.now() if at else 0)
        return [[m["message"] for m in await ntfy.new(t)] for t in (club.topic, club.channel)]

    return told


async def test_a_night_is_told_the_day_before_and_as_it_opens(house, ntfy, club, told):
    starts = club.night.starts
    assert await told(starts - DAY - 1) == [[], []]
    (brunos,), (channels,) = await told(starts - DAY)
    assert "14:00 (America/New_York)" in brunos
    assert f"night {club.code}" in brunos
    assert "20:00 (Europe/Rome)" in channels
    assert "Ada, Bruno, Chiara" in channels
    assert f"night join {club.code}" in channels

    await club.chiara.do("rsvp no")
    await house.restart(alerts_ntfy=ntfy.url)
    assert await told(starts - 1) == [[], []]
    (_,), (channels,) = await told(starts)
    assert "Ada, Bruno." in channels
    await house.restart(alerts_ntfy=ntfy.url)
    assert await told(starts + HOUR) == [[], []]
    assert await told(starts + 4 * HOUR) == [[], []]
    assert [*map(len, await told(starts + 6 * DAY))] == [1, 1]


async def test_a_reminder_whose_night_has_begun_meanwhile_is_not_sent(house, ntfy, club, told):
    await house.restart(club.night.starts - house.clock.now() + 60, alerts_ntfy=ntfy.url)
    assert await ntfy.titles(club.topic) == [f"Night {club.code} is open"]


async def test_one_who_is_not_coming_hears_only_of_a_change(house, club, told):
    bruno = await house.returning("Bruno")
    await bruno.do("rsvp no")
    await house.drop(bruno)
    starts = club.night.starts
    assert (await told(starts - DAY))[0] == (await told(starts))[0] == []
    await club.ada.do("night move sat 21:00")
    (brunos,), _ = await told()
    assert "Saturday 9 January, 15:00" in brunos


async def test_a_move_to_tomorrow_brings_one_alert_and_no_reminder(club, told):
    await club.ada.do("night move tue 09:00")
    assert [*map(len, await told(club.night.starts - 1))] == [1, 1]


async def test_a_date_called_off_and_restored_is_told_both_times(club, told):
    await club.ada.do("night skip 2027-01-15")
    await club.ada.do("y")
    (brunos,), (_,) = await told()
    assert brunos.index("15 January") < brunos.index("8 January")
    await club.ada.do("night unskip")
    (brunos,), (_,) = await told()
    assert "15 January" in brunos


async def test_many_moves_bring_few_alerts_and_the_last_is_true(house, club, told):
    for minute in range(10, 25):
        await club.ada.do(f"night move sat 21:{minute}")
        await house.wait(0)
    assert [*map(len, await told())] == [10, 10]
    (_,), (channels,) = await told(house.clock.now() + HOUR)
    assert "21:24" in channels


async def test_the_channel_gets_the_results_and_the_champion(house, club, told):
    await told(club.night.starts)
    await club.ada.do("start")
    await play_to_the_end(club.ada, club.chiara)
    brunos, (result,) = await told()
    assert not brunos
    assert "Ada" in result
    assert "Chiara" in result
    await club.ada.do("night end")
    await club.ada.do("y")
    brunos, (evening,) = await told()
    assert not brunos
    assert club.night.evenings_won[0].verdict in evening
    await club.ada.do("night close")
    await club.ada.do("y")
    brunos, (season,) = await told()
    assert not brunos
    assert club.night.champion(1) in season


async def test_a_nights_name_is_no_mention_in_its_channel(club, told):
    await club.ada.do("night rename @here <!channel> x.example")
    _, (text,) = await told(club.night.starts - DAY)
    assert "channel" in text
    assert not [sign for sign in ("@here", "<", "x.example") if sign in text]


async def test_the_organisers_message_names_the_night(club, told):
    await club.ada.do("night tell bring wine")
    (brunos,), channels = await told()
    assert club.code in brunos
    assert "bring wine" in brunos
    assert not channels


async def test_nothing_goes_to_a_channel_taken_away_or_a_member_removed(house, club, told):
    await Operator(house.hall, house.server.store).channel(club.code, "off")
    await club.ada.do("night remove Bruno")
    assert await told(club.night.starts) == [[], []]
