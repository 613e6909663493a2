"""How a standing date repeats. One rule of RFC 5545 serves both the server and the calendar."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import takewhile

from dateutil.rrule import rrulestr

LAST = -1
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", LAST: "last"}
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")


@dataclass(frozen=True, slots=True)
class Repeat:
    """A weekday comes round every so many weeks, or else as the nth of its kind in each month.

    The weekday is that of the day from which it is counted.
    """

    weeks: int = 1
    nth: int | None = None

    @property
    def words(self) -> str:
        """Return what stands before the weekday, as in "every other" or "last"."""
        if self.nth:
            return ORDINALS[self.nth]
        return {1: "every", 2: "every other"}.get(self.weeks, f"every {self.weeks} weeks on")

    def in_words(self, day: date) -> str:
        return f"the {self.words} {day:%A} of the month" if self.nth else f"{self.words} {day:%A}"

    def rule(self, day: date) -> str:
        if self.nth:
            return f"FREQ=MONTHLY;BYDAY={self.nth}{WEEKDAYS[day.weekday()]}"
        return f"FREQ=WEEKLY;INTERVAL={self.weeks}"

    def days_from(self, day: date) -> Iterator[date]:
        """Yield the days on which it falls, from this one on. No clock has a part in that."""
        return (at.date() for at in rrulestr(self.rule(day), dtstart=datetime.combine(day, time())))

    def first_from(self, day: date) -> date:
        return next(self.days_from(day), day)  # the calendar ends with the year 9999

    def falls_on_both(self, one: date, other: date) -> bool:
        first, last = sorted((one, other))
        return {first, last} <= {*takewhile(lambda day: day <= last, self.days_from(first))}


WEEKLY = Repeat()
