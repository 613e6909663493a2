"""A turn's menu says once which orders a ruler is offered, for a terminal and for the page."""

from collections.abc import Callable, Sequence
from enum import IntEnum, auto
from operator import attrgetter

from paravia_protocol.blocks import Choice, Choices
from paravia_protocol.controls import Fold, OneOf, Part
from paravia_protocol.values import Value


class Listed(IntEnum):
    """A terminal lists orders in these groups, so that a number means the same every year."""

    USUAL = auto()
    ENDS_PHASE = auto()
    SOME_YEARS = auto()


class MenuItem(Value, frozen=True):
    """An item is some commands, with the controls that give them."""

    commands: tuple[str, ...]
    draw: Callable[[], tuple[Part, ...]] = tuple  # for the page, unless it has them elsewhere
    listed: Listed = Listed.USUAL


TurnMenu = Sequence[MenuItem]  # in the page's order


def as_choices(menu: TurnMenu, numbered: bool) -> Choices:
    items = sorted(menu, key=attrgetter("listed"))
    return Choices(tuple([Choice(word) for item in items for word in item.commands]), numbered)


def as_controls(menu: TurnMenu) -> tuple[Part, ...]:
    """Return the controls. The folds come first, and one of them is open at a time."""
    parts = [part for item in menu for part in item.draw()]
    folds = tuple([part for part in parts if isinstance(part, Fold)])
    others = tuple([part for part in parts if not isinstance(part, Fold)])
    return (OneOf(folds), *others) if folds else others
