"""This module parses lengths of time, times of day, dates and time zones."""

import calendar
import re
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from paravia_protocol.text import quoted
from paravia_server.hall.nights.schedule import When
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.repeats import WEEKLY, Repeat
from paravia_server.shell.parsing import repeats, zone_names
from paravia_server.shell.parsing.words import TwoReadingsError, UnreadableError, first_word, fold

_UNITS = {"seconds": 1, "minutes": 60, "hours": 3600, "days": 86_400, "weeks": 604_800}
_UNITS |= {"secs": 1, "mins": 60, "hrs": 3600, "fortnights": 14 * 86_400, "months": 30 * 86_400}
_PART = re.compile(r" ?(\d{1,7}(?:\.\d{1,3})?) ?([a-z]+)")
_HOUR = re.compile(r"(\d{1,2})(?:[:.h](?:(\d\d)(?::00)?)?)?(am|pm|h)?")
_END_OF_DAY = re.compile(r"24([:.h](00(:00)?h?)?)?")
_DAWN = "05:00"  # an earlier hour of "Friday night" is on Saturday
_DATE = re.compile(r"(\d{1,4})([-/.])(\d{1,2})\2(\d{1,4})")
_OFFSET = re.compile(
    r"(?:(?:utc|gmt) ?([+-]) ?|([+-]))(\d{1,2}?)(?:[:.h]?(00|30|45)|\.(5|75))?"
    r"(?:h|[ap]m)?"  # the answer to "Is 5:30 am or pm?" is also put into UTC+5:30
)
_TIME_WORDS = (
    (r"(?<=\d) ?(o'?clock|uhr)", ""),
    (r"(?<=\d) ?([ap])\.? ?m\b\.?", r"\1m"),
    (r"(?<![\d:.])(\d{1,2})(\d\d[ap]m)", r"\1:\2"),
    (r"(?<=\d) in the morning", "am"),
    (r"(?<![\d:.])((12|[1-4])([:.]\d\d)?) at night", r"\1am"),
    (r"(?<=\d) (in the (afternoon|evening)|at night)", "pm"),
    (r"\b(12(:00)?(pm)? )?(noon|midday)\b", "12:00"),
    (r"\b(12(:00)?(am)? )?midnight\b", "24:00"),
    (r"(-\d\d)t(\d\d:[\d:]+)", r"\1 \2 "),  # ISO 8601
    (r"(:\d\d|\d[ap]m)(?=\+|[a-z]{3}|z\b)", r"\1 "),  # a zone with no space before it
)
_MONTHS = [name.lower() for name in calendar.month_name]
_MONTH_DAY = re.compile(
    r"\b(?:(?P<before>\d{1,2})(?:st|nd|rd|th)?(?: of)? )?"
    rf"(?P<month>{'|'.join([*_MONTHS[1:], 'sept', *(name[:3] for name in _MONTHS[1:])])})\b"
    r"(?(before)| (?P<after>\d{1,2})(?:st|nd|rd|th)?\b(?![:.]\d))(?: (?P<year>\d{4})\b)?"
)
_WEEKDAYS = [name.lower() for name in calendar.day_name]
_NEAR_DAYS = {"today": 0, "tonight": 0, "tomorrow": 1}
_FILLERS = {"once", "from", "starting", "next", "this", "at", "on", "in", "to", "the", "time"}
_FILLERS |= {"night", "nights", "evening", "evenings", "hrs"}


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
    """Return a time of day such as `20:00`, `20.00` or `8 p.m.` as HH:MM. `24:00` is 00:00.

    A time such as `7:30` has two readings, unless it is known to be in the evening.
    """
    text = with_plain_times(typed)
    if _END_OF_DAY.fullmatch(text):
        return "00:00"
    match = _HOUR.fullmatch(text)
    if not match or (hours := int(match[1])) > 23 or (minutes := int(match[2] or 0)) > 59:
        example = "Write it like 20:30 or 8:30pm."
        raise UnreadableError("bad_time", f"{quoted(typed)} is not a time of day. {example}")
    half = "pm" if evening and 5 <= hours <= 11 and text[0] != "0" else ""
    half = match[3] if match[3] in ("am", "pm") else half
    if (half == "am" and hours > 12) or (half == "pm" and hours == 0):
        raise UnreadableError("bad_time", f"{quoted(typed)} is both before and after noon.")
    if half:
        hours = hours % 12 + 12 * (half == "pm")
    elif text[0] != "0" and (hours < 12 or (hours == 12 and evening)):
        if not match[2]:
            advice = f"Write it like {hours}am or {hours}pm."
            raise UnreadableError("bad_time", f"{quoted(typed)} could be am or pm. {advice}")
        plain = text.removesuffix("h")
        readings = dict.fromkeys(("am", "a.m.", "morning"), f"{plain}am")
        readings |= dict.fromkeys(("pm", "p.m.", "evening", "night"), f"{plain}pm")
        raise TwoReadingsError(f"Is {text} am or pm?", readings, text)
    return f"{hours:02}:{minutes:02}"


def zone(typed: str) -> str:
    """Return the zone that a name, a place, an abbreviation or an offset such as UTC+2 means."""
    text = fold(typed).replace("–", "-").strip("()\"'")
    if re.fullmatch(r"etc/gmt[+-]?\d{1,2}", text):  # these count westward
        text = f"{-int(text.removeprefix('etc/gmt')):+}"
    if not (offset := re.search(r"((utc|gmt) ?)?[+-] ?\d.*|(utc|gmt) ?\d.*", text)):
        return zone_names.find(typed)
    if match := _OFFSET.fullmatch(offset[0]):
        minutes = 60 * int(match[3]) + int(match[4] or {"5": 30, "75": 45}.get(match[5], 0))
        minutes *= -1 if "-" in (match[1], match[2]) else 1
        if -12 * 60 <= minutes <= 14 * 60 and zone_names.is_filler(text[: offset.start()]):
            return zones.at_offset(minutes)
    raise UnreadableError(
        "bad_zone",
        f"{quoted(typed)} cannot be read as a time zone. Give a city alone, or an offset alone, "
        "from UTC-12 to UTC+14 and written like UTC+5:30.",
    )


def names_a_zone(text: str) -> bool:
    """Say whether the words are an offset or a known name, even an ambiguous one."""
    return bool(re.match(r"\(?(utc|gmt|etc/gmt|[+-]\d)", fold(text))) or zone_names.is_known(text)


def _weekday(word: str) -> int | None:
    word = word.removesuffix("s") if len(word) > 3 else word
    return next(
        (n for n, name in enumerate(_WEEKDAYS) if len(word) > 2 and name.startswith(word)), None
    )


def _is_day(word: str) -> bool:
    return bool(word in _NEAR_DAYS or _DATE.fullmatch(word)) or _weekday(word) is not None


def begins_a_date(text: str) -> bool:
    """Say whether these words begin with a day, or with a time of day."""
    text = with_plain_times(text).replace(",", " ")
    if repeats.leads(text):  # alone, such a word may be a part of a name
        return begins_a_date(repeats.split_off(text)[1].removeprefix("on ").removeprefix("at "))
    word = first_word(text)[0]
    timed = re.fullmatch(r"\d{1,2}(:\d\d|(:\d\d)?[ap]m)", word)
    leading = word in ("once", "next")
    return bool(timed or leading or _MONTH_DAY.match(text)) or _is_day(word)


class _Parts(NamedTuple):
    """These are the parts of a typed date. One that was left out is empty."""

    day: str
    time: str
    zone: str
    said: list[str]  # every word, filler included
    repeat: dict[str, str]


def _parts(typed: str, today: date) -> _Parts:
    """Sort the words of a date, in whatever order they come."""

    def in_figures(match: re.Match[str]) -> str:
        month = next(n for n, name in enumerate(_MONTHS) if name.startswith(match["month"]))
        number = int(match["before"] or match["after"])
        year = match["year"] or today.year + ((month, number) < (today.month, today.day))
        return f"{year}-{month:02}-{number:02}"

    said = fold(typed).replace(",", " ").split()
    text = " ".join(re.sub(r",|(?<=[a-z])\.", " ", with_plain_times(typed)).split())
    repeat, text = repeats.split_off(_MONTH_DAY.sub(in_figures, text))
    words = [word for word in text.split() if word not in _FILLERS]
    days = [word for word in words if _is_day(word)]
    time = next((word for word in words if word[0].isdigit() and word not in days), "")
    rest = [word for word in words if word not in days]
    if time:
        rest.remove(time)
    named = _one_day(days, today)
    if not named and time and not _HOUR.fullmatch(time):
        named, time = time, next(filter(_HOUR.fullmatch, rest), "")
    if rest and not names_a_zone(" ".join(rest)):  # a strange word stands for what is missing
        if not named:
            named = rest.pop(0)
        elif not time:
            time = rest.pop(0)
    return _Parts(named, time, " ".join(rest), said, repeat)


def _one_day(days: list[str], today: date) -> str:
    """Return the one day that is named. A date may come with its weekday, as in "fri 5 March"."""
    if len(days) < 2:
        return "".join(days)
    weekday, named = sorted(days, key=lambda word: _weekday(word) is None)[:2]
    if len(days) > 2 or _weekday(weekday) is None or _weekday(named) is not None:
        raise UnreadableError("bad_date", "Name one day only.")
    if (meant := _date(named, today)).weekday() != _weekday(weekday):
        text = f"{meant.day} {meant:%B %Y} is a {meant:%A}. Give the weekday or the date alone."
        raise UnreadableError("bad_date", text)
    return named


def _date(word: str, today: date) -> date:
    """Return the day that "tomorrow" or a date in figures names."""
    if word in _NEAR_DAYS:
        return today + timedelta(_NEAR_DAYS[word])
    advice = f'Write it like "fri" or "{_example(today)}".'
    if not (match := _DATE.fullmatch(word)) or 4 not in (len(match[1]), len(match[4])):
        raise UnreadableError("bad_date", f"{quoted(word)} cannot be read as a day. {advice}")
    first, second, last = int(match[1]), int(match[3]), int(match[4])
    orders = {(first, second, last)} if len(match[1]) == 4 else {(last, second, first)}
    if len(match[1]) < 4 and match[2] != ".":  # only the dotted form has the day first everywhere
        orders.add((last, first, second))
    readings = []
    for order in sorted(orders):
        with suppress(ValueError):
            readings.append(date(*order))
    if len(readings) == 1:
        return readings[0]
    either = " or ".join(f"{reading.day} {reading:%B}" for reading in readings)
    text = f"could be {either}. Name the month." if readings else "is not in the calendar."
    raise UnreadableError("bad_date", f"{quoted(word)} {text}")


def _example(today: date) -> str:
    """Return a date that is soon to come, so that it can be typed as it stands."""
    soon = today + timedelta(weeks=1)
    return f"{soon.day} {soon:%B}"


def _day(parts: _Parts, today: date) -> date:
    if (weekday := _weekday(parts.day)) is None:
        return _date(parts.day, today)
    earliest = today + timedelta("next" in parts.said)
    return earliest + timedelta((weekday - earliest.weekday()) % 7)


def day(typed: str, where: str, now: float) -> date:
    """Return the day that a date names, or a weekday's next day: today, unless "next" is said."""
    today = zones.local(now, where).date()
    parts = _parts(typed, today)
    if parts.repeat:
        raise UnreadableError("bad_date", f'Name one day, like "fri" or "{_example(today)}".')
    stray = "" if _HOUR.fullmatch(parts.time) else parts.time
    if parts.day and (stray := stray or ("" if names_a_zone(parts.zone) else parts.zone)):
        raise UnreadableError("bad_date", f"{quoted(stray)} does not belong with the day.")
    return _day(parts._replace(day=parts.day or typed), today)


def when(typed: str, usual_zone: str, now: float, usual_time: str = "") -> When:
    """Parse a day, a time and perhaps a zone, in any order.

    A weekday means every week, unless `once` or another repeat is said. With `next` it is not
    today. Midnight is at the end of the day that is named, so it is returned as 00:00 of the next.
    """
    parts = _parts(typed, zones.local(now, usual_zone).date())
    return _when(parts, usual_zone, now, usual_time)


def changed(typed: str, present: When, now: float) -> When:
    """Parse as `when` does, except that a day, time or repeat that is left out stays as it is."""
    today = zones.local(now, present.zone).date()
    parts = _parts(typed, today)
    kept = None if parts.repeat or "once" in parts.said else present.repeat
    if not parts.day and (parts.time or parts.repeat):
        parts = parts._replace(day=present.day.isoformat())
    elif _weekday(parts.day) is None:
        return _when(parts, present.zone, now, present.hour)
    elif present.repeat and present.repeat != WEEKLY:
        repeat = repeats.read(parts.repeat, None) or present.repeat
        # Where dates are weeks apart, a weekday is the one nearest to the present date.
        if repeat == present.repeat and not {"this", "next"} & {*parts.said}:
            near = present.day.replace(day=1) if repeat.nth else present.day - timedelta(3)
            now = max(now, zones.moment(near, "00:00", present.zone))
    return _when(parts, present.zone, now, present.hour, kept)


def _when(
    parts: _Parts, usual_zone: str, now: float, usual_time: str, kept: Repeat | None = None
) -> When:
    today, said = zones.local(now, usual_zone).date(), parts.said
    if parts.day:
        _day(parts, today)  # a day that cannot be read is refused first
    if not (parts.day and (parts.time or usual_time)):
        example = f'Write it like "fri 20:00" or "{_example(today)} 20:00".'
        raise UnreadableError("bad_date", f"A day and a time are needed. {example}")
    evening = any(word.removesuffix("s") in ("tonight", "night", "evening") for word in said)
    at = hour(parts.time, evening) if parts.time else usual_time
    if not names_a_zone(parts.zone) and any(map(_HOUR.fullmatch, parts.zone.split())):
        raise UnreadableError("bad_time", "Give one time of day only.")
    where = zone(parts.zone) if parts.zone else usual_zone
    named = _day(parts, zones.local(now, where).date())
    by_weekday = _weekday(parts.day) is not None
    usual = kept or (WEEKLY if by_weekday and "once" not in said else None)
    repeat = repeats.read(parts.repeat, None if by_weekday else named) or usual
    if (_END_OF_DAY.fullmatch(parts.time) or (evening and at < _DAWN)) and named < date.max:
        if repeat and repeat.nth:  # the day after a first Friday need not be a first Saturday
            raise UnreadableError("bad_time", "A monthly night must begin by 23:59 on its day.")
        named += timedelta(days=1)
    if by_weekday and zones.moment(named, at, where) <= now:
        named += timedelta(weeks=1)
    return When(repeat.first_from(named) if repeat else named, at, repeat, where)


def moved(typed: str, present: When, now: float) -> When:
    """Parse the one date that takes the place of the present one."""
    parts = _parts(typed, zones.local(now, present.zone).date())
    if parts.repeat.keys() - {"weekly"}:
        raise UnreadableError("bad_date", 'That moves one date. "night date" changes them all.')
    # Counted by weeks, a weekday is the nearest to the present date, in whatever week of a month.
    by_weeks = Repeat(weeks=4) if present.repeat and present.repeat.nth else present.repeat
    return changed(typed, present._replace(repeat=by_weeks), now)
