"""Blocks hold the server's output as meaning, not layout. Every presentation draws from them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from paravia_protocol.picture import Picture
from paravia_protocol.scenes import Cue


class Role(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    FAINT = "faint"
    HEADING = "heading"
    GOOD = "good"
    BAD = "bad"
    NAME = "name"
    COMMAND = "command"
    HINT = "hint"  # it says what to type, so it is not shown to someone who taps


class Span(NamedTuple):
    text: str
    role: Role = Role.PLAIN


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


class Choice(NamedTuple):
    command: str
    label: str = ""


@dataclass(frozen=True, slots=True)
class Prose:
    spans: tuple[Span, ...]
    hanging: bool = False  # indents later lines, so a user's text cannot pose as ours
    code: str = ""  # names a denial or a notice for programs, however it is worded
    offer: Choice | None = None  # the command that it suggests, for those who tap


class Fact(NamedTuple):
    label: str
    value: str
    note: str = ""
    role: Role = Role.PLAIN


@dataclass(frozen=True, slots=True)
class Facts:
    facts: tuple[Fact, ...]


class Column(NamedTuple):
    """An optional column is left out where there is no room, the last one first."""

    label: str
    numeric: bool = False
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]
    marked: int | None = None  # the row that matters now
    whole: bool = False  # a decision rests on it, so a browser shows every column however narrow
    seats: tuple[int, ...] = ()  # of the first rows, which a map shows by a number or by arms

    def numbered(self) -> tuple[tuple[str, ...], ...]:
        """Return the rows with each seat's number after its name, as a terminal's map has it."""
        named = zip(self.rows, self.seats, strict=False)
        rows = [(f"{name} [{seat + 1}]", *cells) for (name, *cells), seat in named]
        return *rows, *self.rows[len(rows) :]


@dataclass(frozen=True, slots=True)
class Choices:
    choices: tuple[Choice, ...]
    numbered: bool = True
    captions: tuple[str, ...] = ()  # what each one's button says, if not its command


@dataclass(frozen=True, slots=True)
class Glossary:
    """A glossary explains commands or terms. Unlike choices, they cannot be picked."""

    entries: tuple[tuple[str, str], ...]
    commands: bool = False  # its terms are to be typed, so it is not shown to someone who taps


@dataclass(frozen=True, slots=True)
class Link:
    """A link is an address that the server made. A user's text never becomes one."""

    address: str
    label: str
    lines: tuple[str, ...] = ()  # these are copied with it, and stand above it


@dataclass(frozen=True, slots=True)
class QrCode:
    """A QR code repeats a link for a camera, so it is left out where it cannot be drawn."""

    text: str
    label: str


class ChartLine(NamedTuple):
    name: str
    values: tuple[float | None, ...]  # one for each year, or None where it has none


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    years: tuple[int, ...]  # rising, but not always by one
    lines: tuple[ChartLine, ...]
    unit: str = "year"  # what `years` count
    small: bool = False  # it is low, and its scale need not reach zero


Block = Heading | Prose | Facts | Grid | Choices | Glossary | Link | QrCode | Picture | Chart | Cue


@dataclass(frozen=True, slots=True)
class Goal:
    """A goal says what a ruler is playing for, and how far they have come."""

    aim: str
    figures: tuple[str, ...]  # each says what it is, and the most important comes first
    reached: int = 0
    end: int = 0  # of the way, or 0 if it has none
    stages: tuple[int, ...] = ()  # along the way

    @property
    def text(self) -> str:
        return f"{self.aim}: {', '.join(self.figures)}."


@dataclass(frozen=True, eq=False, slots=True)
class Board:
    """The board holds the blocks that stay in view on a full screen."""

    title: str
    notes: tuple[str, ...]  # the most important first
    picture: Picture
    facts: Facts
    standings: Grid
    choices: Choices
    deciding: bool
    report: tuple[Prose, ...] = ()  # for the ruler to move, the most important first
    goal: Goal | None = None  # until the game is over


class Page:
    """A page holds blocks that are said together. It is laid out once for each kind of screen.

    A sheet is to be read whole, so where it is too long for the chronicle it covers the board.
    A briefing says what can be typed and how things stand, which a panel shows by itself.
    A sheet that comes beat by beat has all its beats `so_far`, to show in place of the earlier.
    A story tells what has happened in a game, and so belongs to its chronicle.
    """

    __slots__ = ("blocks", "briefing", "sheet", "so_far", "story")

    def __init__(
        self,
        *blocks: Block,
        sheet: bool = False,
        briefing: bool = False,
        so_far: "Page | None" = None,
        story: bool = False,
    ) -> None:
        self.story = story
        self.so_far = so_far
        self.sheet = sheet
        self.briefing = briefing
        self.blocks = blocks


def hint(text: str) -> Span:
    """Return a sentence that says what to type, to follow another."""
    return Span(f" {text}", Role.HINT)


def typing_help(text: str, code: str = "", offer: Choice | None = None) -> Prose:
    """Return a paragraph that only says what to type. Someone who taps sees just its offer."""
    return Prose((Span(text, Role.HINT),), False, code, offer)


def actions(captions: dict[str, str]) -> Choices:
    """Return commands that a terminal lists, and the page draws as buttons with these captions."""
    return Choices(tuple(map(Choice, captions)), False, tuple(captions.values()))


def prose(
    *parts: str | Span, role: Role = Role.PLAIN, code: str = "", offer: Choice | None = None
) -> Prose:
    spans = [Span(part, role) if isinstance(part, str) else part for part in parts]
    return Prose(tuple(spans), False, code, offer)
