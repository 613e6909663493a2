"""Blocks hold the server's output as meaning, not layout. Every presentation draws from them."""

from enum import StrEnum

from paravia_protocol.picture import Picture, qr_modules
from paravia_protocol.scenes import Cue
from paravia_protocol.values import ListValue, Tagged, Value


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


class Span(ListValue, frozen=True):
    text: str
    role: Role = Role.PLAIN


class Heading(Tagged, frozen=True):
    text: str


class Choice(ListValue, frozen=True):
    command: str
    label: str = ""


class Prose(Tagged, frozen=True, omit_defaults=True):
    spans: tuple[Span, ...]
    hanging: bool = False  # indents later lines, so a user's text cannot pose as ours
    code: str = ""  # names a denial or a notice for programs, however it is worded
    offer: Choice | None = None  # the command that it suggests, for those who tap


class Fact(ListValue, frozen=True):
    label: str
    value: str
    note: str = ""
    role: Role = Role.PLAIN


class Facts(Tagged, frozen=True):
    facts: tuple[Fact, ...]


class Column(ListValue, frozen=True):
    """An optional column is left out where there is no room, the last one first."""

    label: str
    numeric: bool = False
    optional: bool = False


class Grid(Tagged, frozen=True):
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


class Choices(Tagged, frozen=True):
    choices: tuple[Choice, ...]
    numbered: bool = True
    captions: tuple[str, ...] = ()  # what each one's button says, if not its command


class Glossary(Tagged, frozen=True):
    """A glossary explains commands or terms. Unlike choices, they cannot be picked."""

    entries: tuple[tuple[str, str], ...]
    commands: bool = False  # its terms are to be typed, so it is not shown to someone who taps


class Link(Tagged, frozen=True):
    """A link is an address that the server made. A user's text never becomes one."""

    address: str
    label: str
    lines: tuple[str, ...] = ()  # these are copied with it, and stand above it


class QrCode(Tagged, frozen=True, tag="qr"):
    """A QR code repeats a link for a camera, so it is left out where it cannot be drawn."""

    text: str
    label: str
    rows: tuple[str, ...]  # with "#" for each dark module


class ChartLine(ListValue, frozen=True):
    name: str
    values: tuple[float | None, ...]  # one for each year, or None where it has none


class Chart(Tagged, frozen=True):
    title: str
    years: tuple[int, ...]  # rising, but not always by one
    lines: tuple[ChartLine, ...]
    unit: str = "year"  # what `years` count
    small: bool = False  # it is low, and its scale need not reach zero


Block = Heading | Prose | Facts | Grid | Choices | Glossary | Link | QrCode | Picture | Chart | Cue


class Goal(Value, frozen=True):
    """A goal says what a ruler is playing for, and how far they have come."""

    aim: str
    figures: tuple[str, ...]  # each says what it is, and the most important comes first
    reached: int = 0
    end: int = 0  # of the way, or 0 if it has none
    stages: tuple[int, ...] = ()  # along the way

    @property
    def text(self) -> str:
        return f"{self.aim}: {', '.join(self.figures)}."


class Board(Value, frozen=True, eq=False):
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


def qr_code(text: str, label: str) -> QrCode:
    return QrCode(text, label, qr_modules(text))


def prose(
    *parts: str | Span, role: Role = Role.PLAIN, code: str = "", offer: Choice | None = None
) -> Prose:
    spans = [Span(part, role) if isinstance(part, str) else part for part in parts]
    return Prose(tuple(spans), False, code, offer)
