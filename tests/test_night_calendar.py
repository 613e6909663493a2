"""A night's calendar gives its true dates to vobject and to ical.js, which Thunderbird uses.

Neither shares any code with its writer.
"""

import asyncio
import json
from datetime import UTC
from itertools import islice
from pathlib import Path

import aiohttp
import pytest
import vobject

from paravia_protocol.blocks import Link
from paravia_server.doors.web.calendar_zone import time_zone
from tests.support.process import program
from tests.test_nights import found, reach_the_hour

TESTS = Path(__file__).parent


@pytest.fixture
async def ada(house):
    await house.restart(web_port=0)
    return await house.newcomer("Ada")


async def fetch(house, code):
    url = f"http://127.0.0.1:{house.server.ports['web']}/t/{code}.ics"
    async with aiohttp.request("GET", url) as response:
        return response.status, response.content_type, await response.text()


async def events(house, code):
    status, kind, text = await fetch(house, code)
    assert (status, kind) == (200, "text/calendar")
    return vobject.readOne(text, validate=True).contents.get("vevent", [])


async def starts(house, code, most):
    """Return the first starts in the calendar, in UTC, as a calendar program would show them."""
    standing = [e for e in await events(house, code) if "status" not in e.contents]
    moved = {e.recurrence_id.value for e in standing if "recurrence-id" in e.contents}
    times = []
    for event in standing:
        if "rrule" in event.contents:
            times += [at for at in islice(event.getrruleset(), 2 * most) if at not in moved]
        else:
            times.append(event.dtstart.value)
    return sorted(at.astimezone(UTC) for at in times)[:most]


async def days(house, code, most=3):
    return [f"{at:%d %b %H:%M}" for at in await starts(house, code, most)]


@pytest.mark.parametrize("when", ["fri 20:00 Europe/Rome", "sun 09:30 Sydney", "sat 23:00 UTC"])
async def test_the_calendar_has_the_hours_at_which_the_lobby_opens(house, ada, when):
    night = await found(house, ada, f"Club {when}")
    await house.drop(ada)
    for at in await starts(house, night, 46):  # over both changes of the clocks
        assert house.hall.nights.find(night).starts == at.timestamp()
        await reach_the_hour(house, night, late=4 * 3600)


async def starts_in_ical_js(calendars, most):
    if not (TESTS.parent / "node_modules/ical.js").exists():
        pytest.skip("ical.js is not installed: that needs Node and npm")
    pipe = asyncio.subprocess.PIPE
    node = await asyncio.create_subprocess_exec(
        program("node"), TESTS / "support/read_calendar.js", str(most), stdin=pipe, stdout=pipe
    )
    return json.loads((await node.communicate(json.dumps(calendars).encode()))[0])


def true_starts(night, most):
    day, times = night.day, []
    while len(times) < most:
        times.append(night.start_of(day))
        day = night.day_after(day)
    return times


async def test_ical_js_has_every_week_right_in_every_kind_of_zone(house, ada):
    code = await found(house, ada)
    calendars, expected = {}, {}
    for when in (
        "fri 20:00 Europe/Berlin",
        "sun 20:00 America/New_York",
        "sun 09:30 Australia/Sydney",
        "sun 20:00 Australia/Lord_Howe",  # by half an hour
        "sun 20:00 Europe/Dublin",  # tzdata has its saving in winter, and negative
        "fri 20:00 Asia/Jerusalem",  # on the Friday before the last Sunday
        "fri 20:00 Africa/Cairo",  # at 24:00 on the last Thursday, which can be in November
        "sat 20:00 America/Nuuk",  # an hour before the last Sunday
        "sun 20:00 Africa/Casablanca",  # by Ramadan
        "sat 20:00 Asia/Gaza",
        "fri 20:00 Mumbai",
        "fri 02:00 UTC+5:45",
        "fri 20:00 UTC",
        "sun 02:30 Europe/Berlin",  # an hour that the clocks skip, and repeat
        "sat 24:00 America/Santiago",
        "every other sun 02:30 Europe/Berlin",
        "every 3 weeks on mon 02:00 UTC+5:45",
        "last sun of the month 02:30 Europe/Berlin",  # the very days on which the clocks change
        "first sun of the month 20:00 Australia/Sydney",
        "first fri of the month 02:00 UTC+5:45",  # a Thursday in UTC, at times of the month before
        "last fri of the month 20:00 UTC-8",
    ):
        assert "date_changed" in (await ada.do(f"night date {when}")).codes
        calendars[when] = (await fetch(house, code))[2]
        expected[when] = true_starts(house.hall.nights.find(code), 53)
    read = await starts_in_ical_js([*calendars.values()], 53)
    assert dict(zip(calendars, read, strict=True)) == expected


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Australia/Sydney", "UTC-9:30"])
async def test_ical_js_has_the_dates_that_are_moved_and_called_off(house, ada, zone):
    code = await found(house, ada, f"Club fri 20:00 {zone}")
    usual = true_starts(house.hall.nights.find(code), 56)
    await ada.do("set questions off; night skip 2 April; night skip 16 July; night skip")
    await ada.do("night move 16 January 21:00; night unskip 8 January")
    expected = [usual[0], usual[1] + 25 * 3600, *usual[2:12], *usual[13:27], *usual[28:]]
    assert await starts_in_ical_js([(await fetch(house, code))[2]], 54) == [expected]


async def test_ical_js_has_a_monthly_date_that_is_moved_or_called_off(house, ada):
    code = await found(house, ada, "Club last fri of the month 20:00 UTC-9:30")
    usual = true_starts(house.hall.nights.find(code), 9)
    await ada.do("set questions off; night skip 26 March; night move sat")
    expected = [usual[0] + 24 * 3600, usual[1], *usual[3:]]
    assert await starts_in_ical_js([(await fetch(house, code))[2]], 8) == [expected]


@pytest.mark.parametrize(
    ("zone", "summer", "winter"),
    [
        ("Europe/Berlin", "BYDAY=-1SU;BYMONTH=3", "BYDAY=-1SU;BYMONTH=10"),
        ("Europe/Dublin", "BYDAY=-1SU;BYMONTH=3", "BYDAY=-1SU;BYMONTH=10"),
        ("Australia/Sydney", "BYDAY=1SU;BYMONTH=10", "BYDAY=1SU;BYMONTH=4"),
    ],
)
def test_a_zone_is_two_plain_yearly_rules(zone, summer, winter):
    parts = time_zone(zone, 2027).subcomponents
    assert sorted((part.name, part["rrule"].to_ical().decode()) for part in parts) == [
        ("DAYLIGHT", f"FREQ=YEARLY;{summer}"),
        ("STANDARD", f"FREQ=YEARLY;{winter}"),
    ]


async def test_the_calendar_follows_every_change_of_date(house, ada):
    night = await found(house, ada)
    seen = []
    for line, expected in (
        ("set questions off", ["08 Jan 19:00", "15 Jan 19:00", "22 Jan 19:00"]),
        ("night skip 2027-01-15", ["08 Jan 19:00", "22 Jan 19:00", "29 Jan 19:00"]),
        ("night skip", ["22 Jan 19:00", "29 Jan 19:00", "05 Feb 19:00"]),
        ("night move 2027-01-23 21:00", ["23 Jan 20:00", "29 Jan 19:00", "05 Feb 19:00"]),
        ("night unskip", ["08 Jan 19:00", "23 Jan 20:00", "29 Jan 19:00"]),
        ("night move 2027-01-29 20:00", ["29 Jan 19:00", "05 Feb 19:00", "12 Feb 19:00"]),
        ("night date thu 18:00 New York", ["07 Jan 23:00", "14 Jan 23:00", "21 Jan 23:00"]),
        ("night date 2027-07-02 20:00", ["03 Jul 00:00"]),
        ("night skip", []),
    ):
        await ada.do(line)
        assert await days(house, night) == expected
        seen += {(e.uid.value, int(e.sequence.value)) for e in await events(house, night)}
    assert len({uid for uid, _ in seen}) == 1  # so that importing it again replaces the old
    assert seen == sorted(set(seen))


async def test_tonight_stays_in_the_calendar_while_it_is_played(house, ada):
    night = await found(house, ada, "Club fri 20:00 UTC until=22:30")
    await reach_the_hour(house, night)
    await ada.do("start")
    assert await days(house, night, 2) == ["08 Jan 20:00", "15 Jan 20:00"]
    assert {e.duration.value.total_seconds() for e in await events(house, night)} == {9000}


async def test_the_calendar_tells_the_name_as_text_and_nothing_private(house, ada):
    name = "Zoë, <b>: 漢字 \\n & co"
    night = await found(house, ada, f'"{name}" fri 20:00 UTC private')
    links = [link.address for link in (await ada.do("")).of_kind(Link)]
    address = f"{house.hall.ways_in.url}/t/{night}.ics"
    assert {address, address.replace("http://", "webcal://")} <= {*links}
    await reach_the_hour(house, night)
    await ada.do("start")
    (table,) = house.hall.nights.find(night).tables
    assert {event.summary.value for event in await events(house, night.lower())} == {name}
    text = (await fetch(house, night))[2].replace("\r\n ", "")
    assert [secret for secret in ("Ada", table, house.record(table).key) if secret in text] == []
    assert await fetch(house, table) == await fetch(house, "CCCCCC")
    assert (await fetch(house, table))[0] == 404
