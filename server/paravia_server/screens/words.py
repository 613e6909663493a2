"""This module words numbers, lists and denials."""

from collections.abc import Sequence

from paravia_protocol.blocks import Prose, Role, Span, hint, prose
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.errors import DeniedError

_PLACES = "first", "second", "third", "fourth", "fifth", "sixth"


def number(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:,.0f}" if value == int(value) else f"{value:,.2f}".rstrip("0").rstrip(".")


def short(value: float) -> str:
    """Return the number in at most eight characters, to fit a column however large it is."""
    for size, mark in ((10**12, "T"), (10**9, "G"), (10**6, "M")):
        if abs(value) >= size:
            return f"{value / size:.4g}{mark}"
    return number(round(value))


def some(count: float, one: str, many: str | None = None) -> str:
    """Return the count with its noun, such as "1 serf" or "2,000 serfs"."""
    return f"{number(count)} {one if count == 1 else many or one + 's'}"


def ordinal(place: int) -> str:
    """Return a place, such as "second" or "21st"."""
    if place <= len(_PLACES):
        return _PLACES[place - 1]
    endings = {} if place // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number(place)}{endings.get(place % 10, 'th')}"


def series(items: Sequence[str], last: str = "and") -> str:
    """Return the items as a list in prose, such as "a, b and c"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    """Capitalise the first letter, and leave any names as they are."""
    return text[:1].upper() + text[1:]


def denial(error: DeniedError) -> Prose:
    return prose(
        error.message, *_hints(error.how), role=Role.BAD, code=error.code, offer=error.offer
    )


def notice(told: Notice, role: Role) -> Prose:
    return prose(told.text, *_hints(told.how), role=role, code=told.code, offer=told.offer)


def _hints(how: str) -> list[Span]:
    return [hint(how)] if how else []
