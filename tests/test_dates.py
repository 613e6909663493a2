"""These tests cover how a typed length of time or day is read."""

from datetime import UTC, date, datetime

import pytest

from paravia_server.shell.parsing import dates
from paravia_server.shell.parsing.words import UnreadableError


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("90", 90), ("1:30", 90), ("2 mins", 120), ("1h30m", 5400), ("1.5 d", 129_600), ("off", 0)],
)
def test_a_clock_is_read_as_people_write_it(typed, seconds):
    assert dates.clock(typed) == seconds


@pytest.mark.parametrize("typed", ["", "soon", "2 moons", "0 moons", "1h 30", "-5m"])
def test_what_is_no_length_of_time_is_refused(typed):
    with pytest.raises(UnreadableError):
        dates.clock(typed)


@pytest.mark.parametrize(
    ("typed", "day"),
    [("fri", 8), ("next fri", 15), ("Friday 15 January", 15), ("Friday, 2027-01-15", 15)],
)
def test_a_day_is_read_as_people_and_the_server_write_it(typed, day):
    friday = datetime(2027, 1, 8, 12, tzinfo=UTC).timestamp()
    assert dates.day(typed, "UTC", friday) == date(2027, 1, day)
