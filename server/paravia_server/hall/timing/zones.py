"""Dates and times of day in a time zone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo


def moment(day: date, hour: str, zone: str) -> float:
    """Return the timestamp of a local day and hour.

    A time that the clocks skip comes an hour later. A repeated one comes the first time.
    """
    return on_day(day, hour, zone).timestamp()


def on_day(day: date, hour: str, zone: str) -> datetime:
    return datetime.combine(day, time.fromisoformat(hour), ZoneInfo(zone))


def local(when: float, zone: str) -> datetime:
    return datetime.fromtimestamp(when, ZoneInfo(zone))


def in_words(when: float, zone: str) -> str:
    """Return a moment as in "Friday 8 January, 20:00 (Europe/Rome)"."""
    at = local(when, zone)
    return f"{at:%A} {at.day} {at:%B}, {at:%H:%M} ({zone})"


def next_at(hour: str, zone: str, after: float) -> float:
    return moment(next_day_at(hour, zone, after), hour, zone)


def next_day_at(hour: str, zone: str, after: float, weekday: int | None = None) -> date:
    """Return the first day, on `weekday` if it is given, on which this hour is still to come."""
    day = local(after, zone).date()
    while moment(day, hour, zone) <= after or weekday not in (None, day.weekday()):
        day += timedelta(days=1)
    return day
