"""This module parses lengths of time, times of day, dates and time zones."""

import calendar
import re
from datetime import date, timedelta
from functools import cache
from zoneinfo import ZoneInfoNotFoundError, available_timezones

import tzlocal

from paravia_protocol.text import quoted
from paravia_server.hall.nights.club import When
from paravia_server.hall.timing import zones
from paravia_server.shell.parsing.words import UnreadableError, fold, suggestion

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_UNITS |= {"secs": 1, "mins": 60, "hrs": 3600}
_PART = re.compile(r" ?(\d{1,7}(?:\.\d{1,3})?) ?([a-z]+)")
_HOUR = re.compile(r"(\d{1,2})(?:[:.h](\d\d))?(am|pm)?")
_WEEKDAYS = [name.lower() for name in calendar.day_name]
_FILLERS = ("every", "weekly", "at", "on", "in")
_EXAMPLE = 'Write it like "fri 20:00" for every week, or "2027-03-05 20:00" for once.'


def length(typed: str) -> int:
    """Return the seconds in `90s`, `2 min`, `1h30m` or `1:30`. A bare number is seconds."""
    text = fold(typed)
    if match := re.fullmatch(r"(\d{1,7})(?::([0-5]\d))?", text):
        return int(match[1]) * 60 + int(match[2]) if match[2] else int(match[1])
    parts = [(float(count), _seconds_in(unit)) for count, unit in _PART.findall(text)]
    if not parts or _PART.sub("", text) or not all(seconds for _, seconds in parts):
        raise UnreadableError(
            "bad_length", f"{quoted(typed)} is not a length of time. Try 90s, 2m, 12h or 3d."
        )
    return round(sum(count * seconds for count, seconds in parts))


def _seconds_in(unit: str) -> int:
    """Return the seconds in a unit, or 0 if the word is not a unit."""
    return next((seconds for name, seconds in _UNITS.items() if name.startswith(unit)), 0)


def clock(typed: str) -> int:
    """Return a turn clock's length in seconds, or 0 for "off"."""
    return 0 if fold(typed) in ("off", "none", "no") else length(typed)


def hour(typed: str) -> str:
    """Return a time of day such as `20:00`, `20.00` or `8pm` as HH:MM."""
    match = _HOUR.fullmatch(fold(typed))
    if match:
        hours, minutes, half = int(match[1]), int(match[2] or 0), match[3]
        if half and 1 <= hours <= 12 and minutes < 60:
            return f"{hours % 12 + 12 * (half == 'pm'):02}:{minutes:02}"
        if not half and match[2] and hours < 24 and minutes < 60:
            return f"{hours:02}:{minutes:02}"
    raise UnreadableError(
        "bad_time", f"{quoted(typed)} is not a time of day. Write it like 20:30 or 8:30pm."
    )


@cache
def _zones() -> dict[str, str]:
    """Return the time zones, keyed in lower case both by full name and by city."""
    names = sorted(available_timezones() - {"localtime"}, key=len, reverse=True)
    return {name.rpartition("/")[2].lower(): name for name in names} | {n.lower(): n for n in names}


def zone(typed: str) -> str:
    name = fold(typed).replace(" ", "_")
    if name in _zones() and (not name.startswith("gmt") or name == "gmt"):  # Etc/GMT+1 is UTC-1
        return _zones()[name]
    guess = suggestion(name, _zones())
    raise UnreadableError(
        "bad_zone", f"{quoted(typed)} is not a time zone like Europe/Rome.{guess}"
    )


@cache
def hosts_zone() -> str:
    try:
        return _zones().get((tzlocal.get_localzone_name() or "").lower(), "UTC")
    except (ZoneInfoNotFoundError, OSError, ValueError):
        return "UTC"


def _weekday(word: str) -> int | None:
    word = word.removesuffix("s") if len(word) > 3 else word
    return next(
        (n for n, name in enumerate(_WEEKDAYS) if len(word) > 2 and name.startswith(word)), None
    )


def begins_a_date(word: str) -> bool:
    word = fold(word).strip(",")
    dated = re.fullmatch(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}", word)
    return (
        bool(dated)
        or word in ("once", "today", "tonight", "tomorrow", "every", "weekly")
        or _weekday(word) is not None
    )


def when(typed: str, usual_zone: str, now: float) -> When:
    """Parse a day, a time and perhaps a zone. A weekday means every week, except with `once`."""
    text = re.sub(r"(?<=\d) (?=[ap]m\b)", "", fold(typed).replace(",", " "))
    words = [word for word in text.split() if word not in _FILLERS]
    once = "once" in words
    words = [word for word in words if word != "once"]
    if len(words) < 2:
        raise UnreadableError("bad_date", f"A day and a time are needed. {_EXAMPLE}")
    day, at = words[0], hour(words[1])
    where = zone(" ".join(words[2:])) if words[2:] else usual_zone
    if (weekday := _weekday(day)) is not None:
        return When(zones.next_day_at(at, where, now, weekday), at, not once, where)
    if day in ("today", "tonight", "tomorrow"):
        return When(zones.local(now, where).date() + timedelta(day == "tomorrow"), at, False, where)
    try:
        return When(date.fromisoformat(day), at, "weekly" in text, where)
    except ValueError:
        raise UnreadableError("bad_date", f"{quoted(day)} is not a day. {_EXAMPLE}") from None
