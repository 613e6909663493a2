"""Functions that make a user's text safe to show to another user or to write in the log."""

import re
import unicodedata

_ESCAPE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji need them
MOST_MARKS = 4  # on one letter; more would overlap the lines above


def is_plain(char: str) -> bool:
    """Return False for control, direction-changing and other invisible characters."""
    return char in _JOINERS or unicodedata.category(char) not in {"Cc", "Cf", "Cs", "Zl", "Zp"}


def as_typed(text: str) -> str:
    """Return the text as a terminal's line editor takes it, so that every door reads it alike."""
    return "".join(filter(is_plain, text.replace("\t", " ")))


def clean(text: str) -> str:
    """Return the text as one line with single spaces and nothing that a terminal would obey."""
    kept, marks = [], 0
    for char in " ".join(_ESCAPE.sub("", text).split()):
        marks = marks + 1 if unicodedata.category(char) in {"Mn", "Me"} else 0
        if is_plain(char) and marks <= MOST_MARKS:
            kept.append(char)
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def quoted(text: str, most: int = 24) -> str:
    """Return the text cleaned, quoted and shortened, so that an error can repeat it."""
    text = clean(text)
    return f'"{text}"' if len(text) <= most else f'"{text[:most]}..."'
