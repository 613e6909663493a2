"""The colour of each role. All are mid-tones, readable on light and on dark backgrounds."""

from typing import Protocol

from paravia_protocol.blocks import Role
from paravia_protocol.terminal.capabilities import Capabilities, fit

RESET = "\x1b[0m"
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
        if not text.isascii():
            text = fit(text, charset)
        return f"\x1b[{codes[role]}m{text}{RESET}" if text and role in codes else text

    return paint
