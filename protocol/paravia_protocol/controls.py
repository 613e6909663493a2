"""Controls offer commands to someone who taps and does not type.

Each turns into a line that a person could have typed, so it can do nothing that telnet cannot.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Literal

from paravia_protocol.blocks import Block, Role
from paravia_protocol.prompts import Limits
from paravia_protocol.scenes import CitiesScene
from paravia_protocol.values import ListValue, Tagged, Value


class Button(Value, frozen=True):
    command: str
    label: str
    note: str = ""
    role: Role = Role.PLAIN  # STRONG is the usual next step, and BAD cannot be taken back
    chosen: bool | None = None  # for one of several states
    repeats: bool = False  # it is meant to be pressed many times in quick succession
    warning: str = ""  # a tap may be a slip, so the page shows this and asks before it goes on


class Buttons(Tagged, frozen=True):
    """These buttons belong together. With a title, they are what can be done about that thing."""

    buttons: tuple[Button, ...]
    title: str = ""
    note: str = ""
    minor: bool = False  # they are at hand, but are not the decision
    about: str = ""  # what a terminal's menu says of them
    word: str = ""  # the command that stands for them all in that menu, if one does


class FieldKind(StrEnum):
    AMOUNT = "amount"
    CHOICE = "choice"
    SWITCH = "switch"  # its value is "on" or "off"
    TEXT = "text"  # it holds no ";", which would start another command
    LINE = "line"  # it may hold anything, since its command takes the whole line
    EMAIL = "email"
    TIME = "time"
    DATE = "date"
    NAME = "name"
    OLD_SECRET = "old_secret"
    NEW_SECRET = "new_secret"


class Option(ListValue, frozen=True):
    """An option is one value of a choice, or a mark on an amount."""

    value: str
    label: str
    note: str = ""


class Field(Value, frozen=True):
    kind: FieldKind
    label: str
    words: str = "{}"  # its part of the command, with its value in place of the braces
    value: str = ""
    options: tuple[Option, ...] = ()
    limits: Limits | None = None
    reach: int | None = None  # where the slider ends, if the limit is too far to be of use
    optional: bool = False  # it is left out of the command unless its value has been changed
    note: str = ""
    blank: str = ""  # the value that it has once it is emptied
    question: str = ""  # how a terminal asks for it
    fixed: bool = False  # it is shown, but cannot be changed


class Form(Tagged, frozen=True):
    """A form's command is its parts, joined by spaces.

    A password must not pass through a command line. So a form with a `name` has no command, and
    is answered by that name with its values, each under its field's `words`.
    """

    label: str  # of its button
    parts: tuple[str | Field, ...]
    previewed: bool = False  # the server can say what its command would cost or bring
    name: str = ""
    warning: str = ""  # as a button's, with "{0}" for the first field's value, and so on
    stands: bool = False  # its values are those of an order that has already been given

    @property
    def command(self) -> str:
        return str(self.parts[0])

    @property
    def fields(self) -> list[Field]:
        return [part for part in self.parts if isinstance(part, Field)]


class Timeline(Tagged, frozen=True):
    """A timeline gives its command with a year."""

    command: str
    year: int
    first: int
    last: int
    text: str


class Fold(Tagged, frozen=True):
    """A fold's parts are shown on request."""

    title: str
    parts: tuple["Part", ...]
    question: tuple[Block, ...] = ()  # in a turn, shown for the decision's own while it is open


class OneOf(Tagged, frozen=True):
    """One of these folds is open at a time, and at first the first.

    With a map there is a fold for each living city, which a tap on that city opens. Then the one
    with a chosen button is open at first.
    """

    folds: tuple[Fold, ...]
    scene: CitiesScene | None = None


Control = Buttons | Form | Timeline | Fold | OneOf
Part = Block | Control


class Tab(Value, frozen=True):
    name: str
    parts: tuple[Part, ...] | None  # none while the viewer has another tab open
    dock: tuple[Part, ...] = ()  # these stay under the thumb while the parts scroll


class Panel(Value, frozen=True, eq=False):
    """A panel is all that can be seen and done in a room. Its first tab goes with the board."""

    title: str
    address: str  # relative to the page's root; it leads back to this room
    tabs: tuple[Tab, ...]
    note: str = ""
    way_out: Button | None = None
    talk: str = ""  # who hears the viewer, if they can speak here


def tabs(opened: int, first: Tab, **later: Callable[[], Iterable[Part]]) -> tuple[Tab, ...]:
    """Return a panel's tabs. Of the later ones, only the one that is open is drawn."""
    numbered = enumerate(later.items(), 1)
    return first, *[Tab(name, (*draw(),) if n == opened else None) for n, (name, draw) in numbered]


def buttons(
    *offered: Button | Literal[False],
    title: str = "",
    note: str = "",
    minor: bool = False,
    about: str = "",
    word: str = "",
) -> Buttons:
    """Return these buttons together, leaving out any that is false."""
    return Buttons(tuple([each for each in offered if each]), title, note, minor, about, word)


def folded(title: str, label: str, *parts: str | Field, warning: str = "") -> Fold:
    """Return a form that is shown on request."""
    return Fold(title, (Form(label, parts, warning=warning),))


def choice_field(label: str, values: Iterable[str], question: str = "") -> Field:
    """Return a choice among values that are their own labels, as names are."""
    options = tuple(Option(value, value) for value in values)
    return Field(FieldKind.CHOICE, label, options=options, question=question)


def amount_field(
    label: str, words: str, limits: Limits, *marks: Option, reach: int | None = None
) -> Field:
    """Return a field for an amount, without the marks that lie outside its limits."""
    within = {m.value: m for m in reversed(marks) if limits.least <= int(m.value) <= limits.most}
    shown = tuple(sorted(within.values(), key=lambda mark: int(mark.value)))
    start = limits.least if limits.suggestion is None else limits.suggestion
    return Field(FieldKind.AMOUNT, label, words, str(start), shown, limits, reach)
