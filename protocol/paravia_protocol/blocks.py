"""What the server says, as meaning rather than layout. Every presentation is made from these."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from paravia_protocol.picture import Picture


class Role(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    FAINT = "faint"
    HEADING = "heading"
    GOOD = "good"
    BAD = "bad"
    NAME = "name"
    COMMAND = "command"


class Span(NamedTuple):
    text: str
    role: Role = Role.PLAIN


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Prose:
    spans: tuple[Span, ...]
    hanging: bool = False  # so that a user's text never starts a line, and cannot pose as ours


class Fact(NamedTuple):
    label: str
    value: str
    note: str = ""
    role: Role = Role.PLAIN


@dataclass(frozen=True)
class Facts:
    facts: tuple[Fact, ...]


class Column(NamedTuple):
    """An optional column is left out where there is no room, the last one first."""

    label: str
    numeric: bool = False
    optional: bool = False


@dataclass(frozen=True)
class Grid:
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    marked: int | None = None  # the row that matters now


class Choice(NamedTuple):
    command: str
    label: str = ""


@dataclass(frozen=True)
class Choices:
    choices: tuple[Choice, ...]
    numbered: bool = True


@dataclass(frozen=True)
class Glossary:
    """Commands or terms, each with its meaning. Unlike choices they cannot be picked."""

    entries: tuple[tuple[str, str], ...]


Block = Heading | Prose | Facts | Grid | Choices | Glossary | Picture


class Prompt(NamedTuple):
    text: str
    secret: bool = False
    aside: bool = False  # a follow-up question, so a number is an amount and not a choice


@dataclass(frozen=True, eq=False)
class Board:
    """The blocks that stay in view on a full screen."""

    title: str
    notes: tuple[str, ...]  # the most important first
    picture: Picture
    facts: Facts
    standings: Grid
    choices: Choices
    deciding: bool
    layouts: dict[object, Any] = field(default_factory=dict)


class Page:
    """Blocks said together. However many see it, it is laid out once for each kind of screen.

    A sheet is to be read whole, so where it is too long for the chronicle it covers the board.
    """

    __slots__ = ("blocks", "layouts", "sheet")

    def __init__(self, *blocks: Block, sheet: bool = False) -> None:
        self.sheet = sheet
        self.blocks = blocks
        self.layouts: dict[object, Any] = {}


def prose(*parts: str | Span, role: Role = Role.PLAIN) -> Prose:
    return Prose(tuple(Span(part, role) if isinstance(part, str) else part for part in parts))
