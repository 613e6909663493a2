"""Roles to colours. Each is a mid-tone, so that it can be read on light and on dark."""

from collections.abc import Iterable

from paravia_protocol.blocks import Role, Span
from paravia_protocol.terminal.profile import Profile, fit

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


def paint(text: str, role: Role, profile: Profile) -> str:
    text = fit(text, profile.charset)
    code = _CODES[profile.colours].get(role)
    return f"\x1b[{code}m{text}{RESET}" if code and text else text


def painted(spans: Iterable[Span], profile: Profile) -> str:
    return "".join(paint(text, role, profile) for text, role in spans)
