"""Dates and times of day in a time zone.

A zone is stored as its name in tzdata, or as a fixed offset such as "UTC+5:30".
"""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

import tzlocal

_OFFSET = re.compile(r"UTC([+-])(\d+)(?::(\d\d))?")
_WESTWARD = re.compile(r"Etc/GMT([+-]\d+)")


def info(zone: str) -> tzinfo:
    if not (match := _OFFSET.fullmatch(zone)):
        return ZoneInfo(zone)
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
    return timezone(offset if match[1] == "+" else -offset)


def at_offset(minutes: int) -> str:
    """Return the zone that is always so many minutes ahead of UTC."""
    hours, rest = divmod(abs(minutes), 60)
    offset = f"{'-' if minutes < 0 else '+'}{hours}:{rest:02}".removesuffix(":00")
    return f"UTC{offset}" if minutes else "UTC"


def shown(zone: str) -> str:
    """Return a zone as people write it. In tzdata, UTC+2 has the name Etc/GMT-2."""
    return at_offset(-60 * int(match[1])) if (match := _WESTWARD.fullmatch(zone)) else zone


@cache
def hosts_zone() -> str:
    try:
        name = tzlocal.get_localzone_name()
    except (ZoneInfoNotFoundError, OSError, ValueError):
        return "UTC"
    return shown(name) if name in available_timezones() - {"localtime"} else "UTC"


def moment(day: date, hour: str, zone: str) -> float:
    """Return the timestamp of a local day and hour.

    A time that the clocks skip comes an hour later. A repeated one comes the first time.
    """
    return on_day(day, hour, zone).timestamp()


def on_day(day: date, hour: str, zone: str) -> datetime:
    return datetime.combine(day, time.fromisoformat(hour), info(zone))


def local(when: float, zone: str) -> datetime:
    return datetime.fromtimestamp(when, info(zone))


def in_words(when: float, zone: str) -> str:
    """Return a moment as in "Friday 8 January, 20:00 (Europe/Rome)"."""
    at = local(when, zone)
    return f"{at:%A} {at.day} {at:%B}, {at:%H:%M} ({shown(zone)})"


def next_at(hour: str, zone: str, after: float) -> float:
    """Return the first time after that one at which the zone's clocks show this hour."""
    day = local(after, zone).date()
    while moment(day, hour, zone) <= after:
        day += timedelta(days=1)
    return moment(day, hour, zone)
