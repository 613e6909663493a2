"""This module reads how a date repeats: "every other", "fortnightly", "last ... of the month"."""

import re
from datetime import date

from paravia_server.hall.timing.repeats import LAST, ORDINALS, Repeat
from paravia_server.shell.parsing.words import TwoReadingsError, UnreadableError

MOST_WEEKS = 8
EXAMPLES = '"every other fri 20:00" or "first fri of the month 20:00"'
_NTH = {word: n for n, word in ORDINALS.items()}
_NTH |= {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "5th": 5, "fifth": 5, "final": LAST}
_COUNTS = {"other": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8} | _NTH
_ORDINAL = f"(?:{'|'.join(_NTH)})"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?!th)"
_EVERY = r"(?:every|each|once (?:a|per|every))"
_MONTHLY = rf"monthly|(?:(?:of|in) (?:the|a|each|every)|of|{_EVERY}|per) month"
_FORTNIGHTLY = rf"fortnightly|bi-? ?weekly|{_EVERY} fortnight|alternat(?:e|ing)(?: weeks)?"
_WORDS = re.compile(
    rf"\b(?:(?P<monthly>{_MONTHLY})|(?P<fortnightly>{_FORTNIGHTLY})"
    rf"|{_EVERY} (?P<weeks>\d{{1,3}}|{'|'.join(_COUNTS)}) weeks?"
    rf"|(?P<unknown>(?:twice|{_EVERY} (?:other|\w+(?= months)))(?: a| per)? months?|twice a week)"
    rf"|(?P<other>{_EVERY} other)(?= {_WEEKDAY})"
    rf"|(?:(?P<every>{_EVERY}) |the )?(?P<nth>{_ORDINAL}(?:(?: and | ?[&/] ?| ){_ORDINAL})*)"
    rf"(?= {_WEEKDAY})"
    rf"|(?P<weekly>weekly|{_EVERY} week|every|each))\b"
)


def split_off(text: str) -> tuple[dict[str, str], str]:
    """Return what folded text says of repeating, by the kind of phrase, and the rest of it."""
    found = {k: v for match in _WORDS.finditer(text) for k, v in match.groupdict().items() if v}
    return found, " ".join(_WORDS.sub(" ", text).split())


def leads(text: str) -> bool:
    return _WORDS.match(text) is not None


def read(said: dict[str, str], named: date | None) -> Repeat | None:
    """Return the repeat that `split_off` found. `named` is the date, if more than a weekday."""
    if "unknown" in said:
        raise _unreadable(f"A night cannot meet {said['unknown']}.")
    by_weeks = said.keys() & {"weeks", "other", "fortnightly"}
    if by_weeks and said.keys() & {"monthly", "nth"}:
        raise _unreadable("A night repeats by weeks or by months, not both.")
    if by_weeks:
        count = said.get("weeks", "other")
        weeks = _COUNTS.get(count) or int(count)
        if not 1 <= weeks <= MOST_WEEKS:
            raise _unreadable(f"A night's dates can be 1 to {MOST_WEEKS} weeks apart.")
        return Repeat(weeks)
    if "nth" in said:
        return _by_ordinal(said["nth"], "every" in said and "monthly" not in said)
    if "monthly" in said:
        if named is None:
            raise _unreadable("Say which week of the month.")
        return Repeat(nth=(named.day + 6) // 7 if named.day <= 28 else LAST)
    return Repeat() if said else None


def _by_ordinal(word: str, may_count_weeks: bool) -> Repeat:
    if (nth := _NTH.get(word)) is None or nth not in ORDINALS:
        raise _unreadable("A monthly night has one date: the first to the fourth, or the last.")
    if may_count_weeks and nth == 2:
        return Repeat(2)
    if may_count_weeks and nth > 2:
        readings = dict.fromkeys(("monthly", "month"), f"month {word}")
        readings |= dict.fromkeys(("weeks", str(nth)), f"{nth} weeks")
        question = f'Is that the {ORDINALS[nth]} of each month ("monthly"), or every {nth} "weeks"?'
        raise TwoReadingsError(question, readings, word)
    return Repeat(nth=nth)


def _unreadable(reason: str) -> UnreadableError:
    return UnreadableError("bad_date", f"{reason} Write it like {EXAMPLES}.")
