"""This cache keeps what is made from a table's view or news, so that all viewers share it."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from paravia_server.hall.news import News
from paravia_server.hall.views import PastTurns, TableView

T = TypeVar("T")
Source = TableView | News | PastTurns
_made: WeakKeyDictionary[Source, dict[Hashable, Any]] = WeakKeyDictionary()


@lru_cache(maxsize=8)  # a crowd asks for the same source in a row, and a weak key is slow to find
def made_from(source: Source) -> dict[Hashable, Any]:
    """Return what has been made from this source. It is dropped when the source is."""
    return _made.setdefault(source, {})


def once(source: Source, key: Hashable, make: Callable[[], T]) -> T:
    made = made_from(source)
    value: T | None = made.get(key)
    if value is None:
        value = made[key] = make()
    return value
