"""What a terminal can show, and how text is fitted to its characters and colours."""

import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from msgspec.structs import replace
from wcwidth import width

from paravia_protocol.blocks import Role
from paravia_protocol.values import Value

LEAST_WIDTH, MOST_WIDTH = 40, 250
LEAST_HEIGHT, MOST_HEIGHT = 10, 100
LEAST_BOARD = 16  # rows
RESET = "\x1b[0m"


class Charset(StrEnum):
    UTF8 = "utf-8"
    CP437 = "cp437"
    ASCII = "ascii"


class Presentation(StrEnum):
    BOARD = "board"
    SCROLL = "scroll"
    SPOKEN = "spoken"


class Capabilities(Value, frozen=True):
    view: Presentation = Presentation.SCROLL
    charset: Charset = Charset.ASCII
    colours: int = 0  # 0, 16 or 256
    width: int = 80
    height: int = 24
    controls: bool = False  # it is the page, whose panel has the choices and a decision's figures

    def sized(self, columns: int, rows: int) -> "Capabilities":
        """Return a copy with this size, kept within bounds. Terminals send 0 for unknown."""
        return replace(
            self,
            width=max(LEAST_WIDTH, min(MOST_WIDTH, columns or 80)),
            height=max(LEAST_HEIGHT, min(MOST_HEIGHT, rows or 24)),
        )

    def preferring(self, overrides: "Overrides") -> "Capabilities":
        """Return a copy with the user's overrides applied.

        Below 80x24 the board is shown only if the user asked for it, and below `LEAST_WIDTH` by
        `LEAST_BOARD` it is never shown.
        """
        chosen = {key: value for key, value in overrides._asdict().items() if value is not None}
        new = replace(self, **chosen)
        columns, rows = (LEAST_WIDTH, LEAST_BOARD) if overrides.view else (80, 24)
        if new.view is Presentation.BOARD and (new.width < columns or new.height < rows):
            return replace(new, view=Presentation.SCROLL)
        return new


class Overrides(NamedTuple):
    """A user's own settings. A field that is None keeps the value detected for the terminal."""

    view: Presentation | None = None
    charset: Charset | None = None
    colours: int | None = None
    width: int | None = None


_MODERN = (
    *("xterm", "screen", "tmux", "rxvt", "putty", "linux", "alacritty", "foot", "kitty"),
    *("konsole", "gnome", "vte", "st-", "wezterm", "iterm", "ghostty", "mintty", "contour"),
)
_BBS = ("syncterm", "ansi", "pcansi", "netrunner", "cterm")
_MUD = (
    *("tintin", "mudlet", "mushclient", "zmud", "cmud", "tinyfugue", "blightmud", "beip"),
    *("atlantis", "potato", "kildclient", "mudrammer", "blowtorch", "axmud"),
)
# Bits of the Mud Terminal Type Standard.
_MTTS_ANSI, _MTTS_UTF8, _MTTS_256, _MTTS_SCREEN_READER = 1, 4, 8, 64


def _mtts(names: Sequence[str]) -> int | None:
    for name in names:
        word, _, bits = name.lower().partition(" ")
        if word == "mtts" and bits.isascii() and bits.isdigit():
            return int(bits[:9])
    return None


def is_mud_client(names: Sequence[str]) -> bool:
    """Return whether these terminal types belong to a MUD client.

    Such a client edits lines itself, and recognises a prompt by the telnet mark that follows it.
    """
    return _mtts(names) is not None or any(name.lower().startswith(_MUD) for name in names)


def detect(names: Sequence[str]) -> Capabilities:
    """Return the capabilities that these terminal types imply. An unknown type gets plain ASCII."""
    if (bits := _mtts(names)) is not None:
        return Capabilities(
            Presentation.SPOKEN if bits & _MTTS_SCREEN_READER else Presentation.SCROLL,
            Charset.UTF8 if bits & _MTTS_UTF8 else Charset.ASCII,
            256 if bits & _MTTS_256 else 16 if bits & _MTTS_ANSI else 0,
        )
    name = names[0].lower() if names else ""
    if is_mud_client(names):
        return Capabilities(colours=16)
    if name.startswith(_BBS):
        return Capabilities(Presentation.BOARD, Charset.CP437, 16)
    if name.startswith(_MODERN) or name.endswith("256color"):
        few = name in ("linux", "screen", "rxvt", "xterm-color", "xterm-16color")
        return Capabilities(Presentation.BOARD, Charset.UTF8, 16 if few else 256)
    if name.startswith(("vt1", "vt2", "vt3", "vt4", "vt5")):
        return Capabilities(Presentation.BOARD)
    return Capabilities()


_LOOKALIKES = {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "ß": "ss", "─": "-"}
_LOOKALIKES |= {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "æ": "ae", "Æ": "AE", "œ": "oe", "đ": "d"}


def fit(text: str, charset: Charset) -> str:
    """Return the nearest text that the character set can encode.

    Call this before layout, since it may change the text's width.
    """
    if charset is Charset.UTF8 or text.isascii():
        return text
    return "".join(_nearest(char, charset) for char in text)


def _nearest(char: str, charset: Charset) -> str:
    if char.encode(charset, "ignore"):
        return char
    bare = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(char) or bare or "?" * width(char)


# The colour of each role. All are mid-tones, readable on light and on dark backgrounds.
_CODES: dict[int, dict[Role, str]] = {
    0: {},
    16: {
        Role.STRONG: "1",
        Role.HEADING: "1",
        Role.GOOD: "32",
        Role.BAD: "1;31",
        Role.NAME: "35",
        Role.COMMAND: "36",
    },
    256: {
        Role.STRONG: "1",
        Role.FAINT: "38;5;244",
        Role.HEADING: "1;38;5;166",
        Role.GOOD: "38;5;29",
        Role.BAD: "38;5;167",
        Role.NAME: "38;5;133",
        Role.COMMAND: "38;5;32",
    },
}


class Painter(Protocol):
    def __call__(self, text: str, role: Role = Role.PLAIN) -> str: ...


def painter(capabilities: Capabilities) -> Painter:
    """Return a function that colours text by role and fits it to the terminal's character set."""
    charset, codes = capabilities.charset, _CODES[capabilities.colours]

    def paint(text: str, role: Role = Role.PLAIN) -> str:
        text = fit(text, charset)
        return f"\x1b[{codes[role]}m{text}{RESET}" if text and role in codes else text

    return paint
