"""Nights that meet less than weekly, and answers as people type them."""

from datetime import UTC, date, datetime

import pytest

from paravia_server.hall import DeniedError
from paravia_server.hall.records.night import Rsvp
from paravia_server.hall.timing.repeats import LAST, WEEKLY, Repeat
from paravia_server.shell.parsing import dates
from tests.support.club import Club
from tests.test_nights import found, reach_the_hour

MONDAY = datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("text", "first", "repeat"),
    [
        ("every other friday 20:00", "01-08", Repeat(2)),
        ("Every second Friday at 8pm", "01-08", Repeat(2)),
        ("fortnightly on fri 20:00", "01-08", Repeat(2)),
        ("fri 20:00, every 2 weeks", "01-08", Repeat(2)),
        ("alternate fridays 20:00", "01-08", Repeat(2)),
        ("every other fri 20:00 from 15 January", "01-15", Repeat(2)),
        ("every three weeks on fri 20:00", "01-08", Repeat(3)),
        ("every fri 20:00 starting jan 22nd", "01-22", WEEKLY),
        ("first friday of the month 20:00", "02-05", Repeat(nth=1)),
        ("1st fri monthly 20:00", "02-05", Repeat(nth=1)),
        ("every second friday of the month 20:00", "01-08", Repeat(nth=2)),
        ("monthly on the 3rd monday, 8pm", "01-18", Repeat(nth=3)),
        ("20:00 on the last Friday of every month", "01-29", Repeat(nth=LAST)),
        ("once a month 22 January 20:00", "01-22", Repeat(nth=4)),
        ("jan 22nd, friday 20:00", "01-22", None),
    ],
)
def test_repeats_as_people_write_them(text, first, repeat):
    day = date.fromisoformat(f"2027-{first}")
    assert dates.when(text, "UTC", MONDAY) == (day, "20:00", repeat, "UTC")
    assert dates.begins_a_date(text)


@pytest.mark.parametrize(
    "text",
    [
        *("monthly fri 20:00", "fifth fri of the month 20:00", "first and third fri 20:00"),
        *("every 0 weeks fri 20:00", "every 9 weeks fri 20:00", "fortnightly last fri 20:00"),
        *("last fri of the month midnight", "every other month fri 20:00", "fortnightly 20:00"),
        *("twice a month fri 20:00", "first fri every 2 months 20:00"),
    ],
)
def test_a_repeat_that_cannot_be_kept_is_refused(text):
    with pytest.raises(DeniedError):
        dates.when(text, "UTC", MONDAY)


async def test_a_night_keeps_its_repeat_through_every_change(house):
    ada = await house.newcomer("Ada")
    code = await found(house, ada, "Our Monthly Game every other friday 20:00 Europe/Rome")

    def coming():
        night = house.hall.nights.find(code)
        assert night.name == "Our Monthly Game"
        return f"{night.next_day:%d %b}, {date.fromisoformat(night.day_after(night.day)):%d %b}"

    assert "bad_date" in (await ada.do("set questions off; night skip 15 January")).codes
    assert "bad_date" in (await ada.do("night skip 9999-12-31")).codes
    for line, expected in (
        ("night skip", "22 Jan, 05 Feb"),
        ("night move sat", "23 Jan, 05 Feb"),
        ("night date every other fri 21:00", "22 Jan, 05 Feb"),
        ("night unskip", "08 Jan, 22 Jan"),
        ("night date weekly", "08 Jan, 15 Jan"),
        ("set questions on; night date every third fri", "08 Jan, 15 Jan"),
        ("monthly", "15 Jan, 19 Feb"),
        ("night date last friday of the month", "29 Jan, 26 Feb"),
        ("night date thu", "28 Jan, 25 Feb"),
        ("set questions off; night skip 25 February; night date 19:00", "28 Jan, 25 Mar"),
    ):
        await ada.do(line)
        assert coming() == expected, line
    await house.restart()
    await reach_the_hour(house, code, late=4 * 3600)
    assert coming() == "25 Mar, 29 Apr"


async def test_an_answer_may_have_a_remark_for_the_organiser_alone(house):
    club = await Club().gather(house)
    for line, answer, remark in (
        ("maybe", Rsvp.MAYBE, ""),
        ("Yes!", Rsvp.YES, ""),
        ("not sure - depends on work", Rsvp.MAYBE, "depends on work"),
        ("sorry, can’t make it", Rsvp.NO, ""),
        ("no, next week though", Rsvp.NO, "next week though"),
        ("yes but I leave at 22:00", Rsvp.YES, "but I leave at 22:00"),
        ("running late", Rsvp.YES, "running late"),
        (f"w next {club.code}", Rsvp.WATCH, ""),
        ("maybe Club, <b>{0}</b>", Rsvp.MAYBE, "<b>{0}</b>"),
        ("yes (dinner, then play)", Rsvp.YES, "dinner, then play"),
        ("can’t wait!", Rsvp.YES, "can’t wait!"),
        ("might be late", Rsvp.YES, "might be late"),
        ("maybe; rsvp no, ill; leave", Rsvp.NO, "ill; leave"),
        ("yes, 30 minutes late", Rsvp.YES, "30 minutes late"),
    ):
        await club.bruno.do(f"rsvp {line}")
        assert (club.night.members[1].rsvp, club.night.members[1].remark) == (answer, remark), line
    assert "no_such_choice" in (await club.bruno.do("rsvp too late for me")).codes
    assert "bad_remark" in (await club.bruno.do(f"rsvp no, {'x' * 81}")).codes
    assert "30 minutes late" in await club.ada.heard()
    assert "30 minutes late" in (await club.ada.do("")).text_of("rsvp_remark")
    assert "30 minutes late" not in await club.chiara.do("")
    await club.ada.do("night move sat")
    assert club.night.members[1].remark == ""
