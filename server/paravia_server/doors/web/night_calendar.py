"""A night's dates as an iCalendar file (RFC 5545), to import or subscribe to.

Anyone who has the code can fetch it, so it holds the name, the dates and the link, and no more.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import islice

from aiohttp import web
from icalendar import Calendar, Event, vDuration, vRecur

from paravia_server.doors.web.calendar_zone import time_zone
from paravia_server.hall import Hall
from paravia_server.hall.records.night import Night
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.repeats import Repeat

USUAL_LENGTH = 3 * 3600  # seconds, for a night that has no closing time
REFRESH = timedelta(hours=1)
CHECKED_AHEAD = 53  # dates, for those on which the clocks skip or repeat the hour


async def serve(hall: Hall, request: web.Request) -> web.Response:
    if not hall.nights.exists(code := request.match_info["code"]):
        raise web.HTTPNotFound
    calendar = _calendar(hall.nights.find(code), hall.ways_in.url, hall.clock.now())
    return web.Response(body=calendar.to_ical(), content_type="text/calendar", charset="utf-8")


def _calendar(night: Night, url: str, now: float) -> Calendar:
    calendar = Calendar()
    calendar.add("prodid", "-//Paravia//Game night//EN")
    calendar.add("version", "2.0")
    calendar.add("name", night.name)
    calendar.add("x-wr-calname", night.name)
    calendar.add("refresh-interval", vDuration(REFRESH), {"value": "DURATION"})
    if night.day and night.repeat and (first := _usual(night, night.day)).tzinfo is not UTC:
        calendar.add_component(time_zone(night.terms.zone, first.year))
    for event in _events(night):
        event.add("summary", night.name)
        event.add("description", f'A game night of Paravia. Log in and type "night {night.code}".')
        event.add("sequence", night.revision)
        event.add("dtstamp", datetime.fromtimestamp(now, UTC))
        event.add("url", f"{url}/t/{night.code}")
        calendar.add_component(event)
    return calendar


def _events(night: Night) -> Iterator[Event]:
    """Yield the dates to come, and the latest one, which would otherwise vanish as it is played."""
    if night.began:
        suffix = "-latest" if night.day or night.skipped else ""
        yield _event(night, datetime.fromtimestamp(night.began, UTC), suffix)
    if night.day and night.repeat:
        yield from _series(night, night.day, night.repeat)
    elif night.day:
        yield _event(night, _start(night, night.day))
    elif night.skipped:  # said outright, so that importing it again removes the date
        event = _event(night, _start(night, night.skipped[-1]))
        event.add("status", "CANCELLED")
        yield event


def _series(night: Night, first: str, repeat: Repeat) -> list[Event]:
    """Return the repeating event without the days that have no date, and each unusual date."""
    series, unusual = _event(night, _usual(night, first)), []
    series.add("rrule", vRecur.from_ical(repeat.rule(date.fromisoformat(first))))
    *_, checked = islice(night.days_from(first), CHECKED_AHEAD + 1)
    last = max((checked, *night.skipped, *(kept.day for kept in night.kept)))
    standing: str | None = first  # the next day that has a date
    for day in night.days_from(first):
        if day != standing:
            _add_time(series, "exdate", _usual(night, day), night)
        elif day > last:
            break
        else:
            standing = night.day_after(day)
            usual = _usual(night, day)
            if night.start_of(day) != usual.timestamp() or _is_skipped_or_repeated(usual):
                unusual.append(_event(night, _start(night, day)))
                _add_time(unusual[-1], "recurrence-id", usual, night)
    return [series, *unusual]


def _is_skipped_or_repeated(at: datetime) -> bool:
    """Say whether a change of the clocks leaves calendar programs to disagree about this time."""
    return at.utcoffset() != at.replace(fold=1).utcoffset()


def _event(night: Night, start: datetime, suffix: str = "") -> Event:
    terms, begins = night.terms, start.timestamp()
    ends = zones.next_at(terms.until, terms.zone, begins) if terms.until else begins + USUAL_LENGTH
    event = Event()
    event.add("uid", f"paravia-night-{night.code}{suffix}")
    _add_time(event, "dtstart", start, night)
    event.add("duration", timedelta(seconds=ends - begins))
    return event


def _add_time(event: Event, name: str, at: datetime, night: Night) -> None:
    """Add a time in UTC, or else under the name that the night's zone has in this calendar."""
    if at.tzinfo is UTC:
        event.add(name, at)
    else:
        event.add(name, at.replace(tzinfo=None), {"TZID": night.terms.zone})


def _start(night: Night, day: str) -> datetime:
    return datetime.fromtimestamp(night.start_of(day), UTC)


def _usual(night: Night, day: str) -> datetime:
    """Return the standing hour on a day as the rule writes it, even if the clocks skip it.

    UTC serves for a fixed offset, which has no name that a calendar program would know. But a
    monthly rule needs its own zone, since a first Friday there may be a last Thursday in UTC.
    """
    at = zones.on_day(date.fromisoformat(day), night.hour, night.terms.zone)
    return at.astimezone(UTC) if isinstance(at.tzinfo, timezone) and not night.weeks.nth else at
