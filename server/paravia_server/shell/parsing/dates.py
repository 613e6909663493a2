"""This module parses lengths of time, times of day, dates and time zones."""

import calendar
import re
from datetime import date, timedelta
from functools import cache
from zoneinfo import ZoneInfoNotFoundError, available_timezones

import tzlocal

from paravia_protocol.text import quoted
from paravia_server.hall.nights.schedule import When
from paravia_server.hall.timing import zones
from paravia_server.shell.parsing.words import (
    TwoReadingsError,
    UnreadableError,
    first_word,
    fold,
    suggestion,
)

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_UNITS |= {"secs": 1, "mins": 60, "hrs": 3600, "months": 30 * 86_400}
_PART = re.compile(r" ?(\d{1,7}(?:\.\d{1,3})?) ?([a-z]+)")
_HOUR = re.compile(r"(\d{1,2})(?:[:.h](\d\d)?)?(am|pm)?")
_DATE = re.compile(r"\d+-\d+-\d+")
_TIME_WORDS = (
    (r"(?<=\d) ?o'clock", ""),
    (r"(?<=\d) ?([ap])\.? ?m\b\.?", r"\1m"),
    (r"(?<=\d) in the morning", "am"),
    (r"(?<=\d) (in the (afternoon|evening)|at night)", "pm"),
    (r"\b(noon|midday)\b", "12:00"),
    (r"\bmidnight\b", "23:59"),  # the end of the day that is named
)
_MONTHS = [name.lower() for name in calendar.month_name]
_MONTH_DAY = re.compile(
    r"\b(?:(?P<before>\d{1,2})(?:st|nd|rd|th)?(?: of)? )?"
    rf"(?P<month>{'|'.join([*_MONTHS[1:], 'sept', *(name[:3] for name in _MONTHS[1:])])})\b"
    r"(?(before)| (?P<after>\d{1,2})(?:st|nd|rd|th)?\b(?![:.]\d))(?: (?P<year>\d{4})\b)?"
)
# People name a region by its winter or summer time alike, and mean its clocks all the year.
_REGIONS = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "America/Anchorage": "akst akdt",
    "Europe/London": "bst uk british",
    "Europe/Lisbon": "wet west",
    "Europe/Paris": "cet cest central_european",
    "Europe/Athens": "eet eest",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aet aest aedt",
    "Pacific/Auckland": "nzst nzdt",
}
_WEEKDAYS = [name.lower() for name in calendar.day_name]
_FILLERS = ("every", "weekly", "at", "on", "in", "next", "this", "the", "time", "night", "evening")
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


def with_plain_times(text: str) -> str:
    """Return folded text with times such as "8 p.m." and "noon" each written as one word."""
    text = fold(text)
    for pattern, plain in _TIME_WORDS:
        text = re.sub(pattern, plain, text)
    return text


def hour(typed: str, evening: bool = False) -> str:
    """Return a time of day such as `20:00`, `20.00` or `8 p.m.` as HH:MM.

    A time such as `7:30` has two readings, unless it is known to be in the evening.
    """
    text = with_plain_times(typed)
    if (match := _HOUR.fullmatch(text)) and (minutes := int(match[2] or 0)) < 60:
        hours, half = int(match[1]), match[3]
        unclear = not half and 1 <= hours <= 11 and not text.startswith("0")
        if (half and 1 <= hours <= 12) or (unclear and evening):
            return f"{hours % 12 + 12 * (half != 'am'):02}:{minutes:02}"
        if unclear and match[2]:
            readings = dict.fromkeys(("am", "a.m.", "morning"), f"{text}am")
            readings |= dict.fromkeys(("pm", "p.m.", "evening", "night"), f"{text}pm")
            raise TwoReadingsError(f"Is {text} am or pm?", readings, text)
        if not (half or unclear) and hours < 24:
            return f"{hours:02}:{minutes:02}"
    example = "Write it like 20:30 or 8:30pm."
    raise UnreadableError("bad_time", f"{quoted(typed)} is not a time of day. {example}")


@cache
def _zones() -> dict[str, str]:
    """Return the time zones, keyed in lower case both by full name and by city."""
    names = sorted(available_timezones() - {"localtime"}, key=len, reverse=True)
    return {name.rpartition("/")[2].lower(): name for name in names} | {n.lower(): n for n in names}


def zone(typed: str) -> str:
    """Return the zone that a name, a city, an abbreviation or an offset such as UTC+2 means."""
    name = fold(typed).removesuffix(" time").replace(" ", "_")
    if offset := re.fullmatch(r"(?:utc|gmt)_?([+-])0?(\d{1,2})(?::?00)?", name):
        name = f"etc/gmt{'-' if offset[1] == '+' else '+'}{offset[2]}"  # these count westward
    region = next((region for region, names in _REGIONS.items() if name in names.split()), None)
    if found := region or _zones().get(name):
        return found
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


def begins_a_date(text: str) -> bool:
    """Say whether these words begin with a day, or with a time of day."""
    text = with_plain_times(text).replace(",", " ")
    word = first_word(text)[0]
    dated = re.fullmatch(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}(:\d\d|(:\d\d)?[ap]m)", word)
    named = word in ("once", "today", "tonight", "tomorrow", "every", "weekly", "next")
    return bool(dated or named or _MONTH_DAY.match(text)) or _weekday(word) is not None


def day(typed: str, where: str, now: float) -> date:
    """Return the day that a date names, or a weekday's next day: today, unless "next" is said."""
    today = zones.local(now, where).date()
    word = " ".join(_words(typed, today))
    if (weekday := _weekday(word)) is not None:
        earliest = today + timedelta("next" in fold(typed).split())
        return earliest + timedelta((weekday - earliest.weekday()) % 7)
    if word in ("today", "tonight", "tomorrow"):
        return today + timedelta(word == "tomorrow")
    try:
        return date.fromisoformat(word)
    except ValueError:
        raise UnreadableError("bad_date", f"{quoted(typed)} is not a day. {_EXAMPLE}") from None


def _words(typed: str, today: date) -> list[str]:
    """Return the words of a date without filler, and with "5 March" written as YYYY-MM-DD."""

    def in_figures(match: re.Match[str]) -> str:
        month = next((n for n, name in enumerate(_MONTHS) if name.startswith(match["month"])), 0)
        number = int(match["before"] or match["after"])
        year = match["year"] or today.year + ((month, number) < (today.month, today.day))
        return f"{year}-{month:02}-{number:02}" if month else match[0]

    text = _MONTH_DAY.sub(in_figures, " ".join(with_plain_times(typed).replace(",", " ").split()))
    words = [word for word in text.split() if word not in _FILLERS]
    if len(words) > 1 and _weekday(words[0]) is not None and _DATE.fullmatch(words[1]):
        del words[0]  # of "fri 5 march"
    return words


def when(typed: str, usual_zone: str, now: float) -> When:
    """Parse a day and a time in either order, and perhaps a zone.

    A weekday means every week, except with `once`. With `next` it is not today.
    """
    said = fold(typed).replace(",", " ").split()
    words = _words(" ".join(w for w in said if w != "once"), zones.local(now, usual_zone).date())
    if len(words) < 2:
        raise UnreadableError("bad_date", f"A day and a time are needed. {_EXAMPLE}")
    named, time = words[1::-1] if _HOUR.fullmatch(words[0]) else words[:2]
    at = hour(time, evening=bool({"tonight", "night", "evening"} & set(said)))
    where = zone(" ".join(words[2:])) if words[2:] else usual_zone
    if (weekday := _weekday(named)) is not None:
        after = zones.moment(day("today", where, now), "23:59", where) if "next" in said else now
        return When(zones.next_day_at(at, where, after, weekday), at, "once" not in said, where)
    return When(day(named, where, now), at, "weekly" in said and "-" in named, where)


def changed(typed: str, present: When, now: float) -> When:
    """Parse as `when` does, except that a day or a time alone keeps the rest of `present`."""
    words = _words(typed, zones.local(now, present.zone).date())
    if len(words) != 1:
        return when(typed, present.zone, now)
    if _HOUR.fullmatch(words[0]):
        return present._replace(hour=hour(words[0]))
    return when(f"{typed} {present.hour}", present.zone, now)
