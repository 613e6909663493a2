"""A time zone as a VTIMEZONE of yearly rules (RFC 5545, section 3.6.5).

icalendar writes a zone as lists of dates, which calendar programs misread. The rules here are
fitted to the changes that `zoneinfo` gives, so the calendar agrees with the server whichever copy
of tzdata is in use. A change that follows no yearly rule, as for Ramadan, is written by itself.
"""

from bisect import bisect
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from icalendar import Component, Timezone, TimezoneDaylight, TimezoneStandard

from paravia_server.hall.timing import zones
from paravia_server.hall.timing.repeats import WEEKDAYS

YEARS = 13  # in twelve years, a rule falls on each of the seven days that it can
_WEEK = 7 * 86_400  # no zone changes its clocks twice in less


class Change(NamedTuple):
    at: datetime  # by the clocks as they stood before it
    before: timedelta
    after: timedelta


def time_zone(zone: str, year: int) -> Timezone:
    """Return the zone for dates in this year and after."""
    years = range(year - 1, year - 1 + YEARS)
    component = Timezone()
    component.add("tzid", zone)
    changes = list(_changes(zone, years))
    if not changes or changes[0].at.year >= year:  # nothing else would give the first offset
        offset = zones.on_day(date(years[0], 1, 1), "12:00", zone).utcoffset() or timedelta()
        component.add_component(_observance(Change(datetime(1970, 1, 1), offset, offset)))
    alike = defaultdict(list)
    for change in changes:
        at = change.at
        alike[at.month, at.weekday(), at.time(), change.before, change.after].append(change)
    for group in alike.values():
        for n, change in enumerate(group):
            rule = _rule([later.at.date() for later in group[n:]], years[-1])
            component.add_component(_observance(change, rule))
            if rule:
                break
    return component


def _changes(zone: str, years: range) -> Iterator[Change]:
    info = zones.info(zone)

    def offset(second: int) -> timedelta:
        return datetime.fromtimestamp(second, info).utcoffset() or timedelta()

    start, end = (int(datetime(y, 1, 1, tzinfo=UTC).timestamp()) for y in (years.start, years.stop))
    weeks = ((second, offset(second)) for second in range(start, end, _WEEK))
    for (early, before), (late, after) in pairwise(weeks):
        if before != after:
            minutes = range(early, late + 1, 60)
            second = minutes[bisect(minutes, False, key=lambda at: offset(at) == after)]
            at = datetime.fromtimestamp(second, UTC).replace(tzinfo=None) + before
            yield Change(at, before, after)


def _rule(days: Sequence[date], last_year: int) -> dict[str, object] | None:
    """Return the yearly rule that gives just these days, which share a month and a weekday."""
    first = days[0]
    span = range(min(day.day for day in days), max(day.day for day in days) + 1)
    years, month = range(first.year, last_year + 1), first.month
    if len(days) < 2 or len(span) > 7 or month == 2:  # February has no fixed last week
        return None
    spanned = (date(year, month, number) for year in years for number in span)
    if [day for day in spanned if day.weekday() == first.weekday()] != days:
        return None
    rule, weekday = {"freq": "yearly", "bymonth": month}, WEEKDAYS[first.weekday()]
    nth = {7: 1, 14: 2, 21: 3, 28: 4, monthrange(first.year, month)[1]: -1}.get(span[-1])
    if nth and len(span) == 7:
        return rule | {"byday": f"{nth}{weekday}"}
    return rule | {"byday": weekday, "bymonthday": list(span)}


def _observance(change: Change, rule: dict[str, object] | None = None) -> Component:
    # Going by the direction gives Dublin a summer time, where tzdata has a negative winter time.
    observance = TimezoneDaylight() if change.after > change.before else TimezoneStandard()
    observance.add("dtstart", change.at)
    observance.add("tzoffsetfrom", change.before)
    observance.add("tzoffsetto", change.after)
    if rule:
        observance.add("rrule", rule)
    return observance
