"""This command begins, books or ends a holiday from long clocks."""

import re

from paravia_protocol.text import quoted
from paravia_server.hall.accounts import holidays
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration
from paravia_server.screens import clocks
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, offering
from paravia_server.shell.parsing import dates
from paravia_server.shell.parsing.words import UnreadableError, first_word, fold
from paravia_server.shell.sessions.session import Session

_ENDINGS = ("off", "end", "over", "stop", "cancel", "back", "no")
_UNTIL = "until|till|til|to|through|for"
_LEADING = re.compile(rf"^({_UNTIL}) (the )?")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_COUNTS |= {"eight": 8, "nine": 9, "ten": 10}
_FROM = "from|starting|beginning"
_IN_ONE_MONTH = re.compile(  # as in "3-10 March"
    rf"(?:(?:{_FROM}) )?(\d\d?)(?:st|nd|rd|th)? ?(?:[-–]|{_UNTIL}) ?(\d\d?\w* ([a-z].*))"
)
_SPANS = (
    re.compile(rf"(?:(?:{_FROM}) )?(?P<first>.+?) (?:{_UNTIL}|[-–]) (?P<last>.+)"),
    re.compile(rf"(?P<last>.+) (?:{_FROM}) (?P<first>.+)"),
)


async def holiday(session: Session, typed: str) -> None:
    hall, me, now = session.hall, session.me, session.hall.clock.now()
    zone, text = session.zone or zones.hosts_zone(), fold(typed)
    if text in _ENDINGS:
        if holidays.present(me.profile, now):
            await hall.set_holiday(me, now, now)
    elif text:
        first, last = _first_and_last(text)
        starts = max(now, _moment(first, zone, now, "00:00")) if first else now
        # A weekday or a length counts from the start, but "tomorrow" never does.
        ends = _end(last, zone, now if "tomorrow" in last else starts)
        if ends <= starts:
            raise UnreadableError("bad_date", "A holiday must end later than it begins.")
        await hall.set_holiday(me, starts, ends)
    session.show(*clocks.holiday_report(me.profile, zone, hall.clock.now()))


def _first_and_last(text: str) -> tuple[str, str]:
    """Return the words for the start, which are none if that is now, and those for the end."""
    if text == "next week":
        return "monday", "sunday"
    if days := _IN_ONE_MONTH.fullmatch(text):
        return f"{days[1]} {days[3]}", days[2]
    if span := next(filter(None, (pattern.fullmatch(text) for pattern in _SPANS)), None):
        return span["first"] * (span["first"] != "now"), span["last"]
    if re.match(_FROM, text):
        raise UnreadableError("bad_date", f"Say when it ends, too. {clocks.HOLIDAY_HINT}")
    return "", text


def _moment(text: str, zone: str, now: float, usual_time: str) -> float:
    when = dates.when(text, zone, now, usual_time)
    return zones.moment(when.day, when.hour, when.zone)


def _end(typed: str, zone: str, starts: float) -> float:
    """Return the time or the end of the day that is named, or of a length of time."""
    first, rest = first_word(_LEADING.sub("", typed))
    text = f"{_COUNTS.get(first, first)} {rest}".strip()
    if dates.begins_a_date(text):
        return _moment(text, zone, starts, "23:59")
    try:
        return starts + dates.length(f"{text} days" if text.isdecimal() else text)
    except UnreadableError:
        text = f"{quoted(typed)} cannot be read as a day or a length of time."
        raise UnreadableError("bad_date", f"{text} {clocks.HOLIDAY_HINT}") from None


COMMANDS = (
    Command(
        "holiday",
        "[from DAY] [until DAY|LENGTH|off]",
        "make your correspondence clocks wait",
        Place.INSIDE,
        holiday,
        details=(
            f"{clocks.HOLIDAY_HINT} It includes the days that you name.",
            f"You have {duration(holidays.ALLOWANCE)} a calendar year, and get back what you do "
            "not use. You can have one holiday at a time, begun or booked. Your tables are told, "
            "and you can still move.",
        ),
        whole=True,
        completions=offering("from", "until", "off"),
    ),
)
