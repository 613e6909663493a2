"""A night's dates as an iCalendar file (RFC 5545), to import or subscribe to.

Anyone who has the code can fetch it, so it holds the name, the dates and the link, and no more.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from itertools import chain

from aiohttp import web
from icalendar import Calendar, Event, Timezone, vDuration

from paravia_server.hall import Hall
from paravia_server.hall.records.night import Night, weeks_after
from paravia_server.hall.timing import zones

USUAL_LENGTH = 3 * 3600  # seconds, for a night that has no closing time
REFRESH = timedelta(hours=1)
YEARS_OF_CLOCK_CHANGES = 10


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
    calendar.add_component(_time_zone(night, now))
    for event in _events(night):
        event.add("summary", night.name)
        event.add("description", f'A game night of Paravia. Log in and type "night {night.code}".')
        event.add("sequence", night.revision)
        event.add("dtstamp", datetime.fromtimestamp(now, UTC))
        event.add("url", f"{url}/t/{night.code}")
        calendar.add_component(event)
    return calendar


def _time_zone(night: Night, now: float) -> Timezone:
    zone = night.terms.zone
    first = zones.local(night.began or now, zone).year - 1
    last = zones.local(now, zone).year + YEARS_OF_CLOCK_CHANGES
    return Timezone.from_tzid(zone, first_date=date(first, 1, 1), last_date=date(last, 1, 1))


def _events(night: Night) -> Iterator[Event]:
    """Yield the dates to come, and the latest one, which would otherwise vanish as it is played."""
    if night.began:
        suffix = "-latest" if night.day or night.skipped else ""
        yield _event(night, zones.local(night.began, night.terms.zone), suffix)
    if night.day and night.weekly:
        yield from _weekly(night, night.day)
    elif night.day:
        yield _event(night, _start(night, night.day))
    elif night.skipped:  # said outright, so that importing it again removes the date
        event = _event(night, _start(night, night.skipped[-1]))
        event.add("status", "CANCELLED")
        yield event


def _weekly(night: Night, first: str) -> list[Event]:
    """Return the weekly event without the weeks that have no date, and one for each moved date."""
    series, moved = _event(night, _usual(night, first)), []
    series.add("rrule", {"freq": "weekly"})
    last_unusual = max((first, *night.skipped, *(kept.day for kept in night.kept)))
    standing: str | None = first  # the next day that has a date
    for day in chain([first], weeks_after(first)):
        if day != standing:
            series.add("exdate", _usual(night, day))
        elif day > last_unusual:
            break
        else:
            standing = night.day_after(day)
            if night.start_of(day) != night.usual_start(day):
                moved.append(_event(night, _start(night, day)))
                moved[-1].add("recurrence-id", _usual(night, day))
    return [series, *moved]


def _event(night: Night, start: datetime, suffix: str = "") -> Event:
    terms, begins = night.terms, start.timestamp()
    ends = zones.next_at(terms.until, terms.zone, begins) if terms.until else begins + USUAL_LENGTH
    event = Event()
    event.add("uid", f"paravia-night-{night.code}{suffix}")
    event.add("dtstart", start)
    event.add("duration", timedelta(seconds=ends - begins))
    return event


def _start(night: Night, day: str) -> datetime:
    return zones.local(night.start_of(day), night.terms.zone)


def _usual(night: Night, day: str) -> datetime:
    """Return the standing hour on a day as the rule writes it, even if the clocks skip it."""
    return zones.on_day(date.fromisoformat(day), night.hour, night.terms.zone)
