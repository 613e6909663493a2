"""This module parses the names of those who share a keyboard, which keep their case."""

import re

from paravia_protocol.text import quoted
from paravia_server.hall.accounts import names
from paravia_server.hall.records.seat import Player
from paravia_server.shell.parsing.words import UnreadableError, fold

_TITLES = {"sir": False, "lady": True}
_ONE = r"(?:(?:sir|lady) +)?[^\s,=]++(?! *=)"
_BETWEEN = r" *,[ ,]*(?:and +)?| +and +"
# A list ends before the next KEY=VALUE, even if a comma comes between.
_LIST = re.compile(rf"\bplayers? *= *({_ONE}(?:(?:{_BETWEEN}){_ONE})*)?", re.IGNORECASE)
_HOW = 'Write them like "players=Ann,Bo,Lady Cy".'


def one(text: str) -> Player:
    """Read a name, with or without a title before or after it."""
    words = text.split()
    titles = [word for word in words if fold(word) in _TITLES] if len(words) > 1 else []
    if len(rest := [word for word in words if word not in titles]) != 1:
        raise UnreadableError("bad_name", f"A name is one word, which {quoted(text)} is not.")
    return Player(names.tidy(rest[0]), any(_TITLES[fold(title)] for title in titles))


def split_off(text: str) -> tuple[tuple[Player, ...], str]:
    """Return the players that a table's settings name, and the other settings."""
    if not (found := _LIST.search(text)):
        return (), text
    listed = [each for each in re.split(_BETWEEN, found[1] or "", flags=re.IGNORECASE) if each]
    rest = f"{text[: found.start()]} {text[found.end() :]}"
    lacks_commas = len(listed) == 1 and text[found.end() :].lstrip()[:1].isupper()
    if not listed or listed[0].isdecimal() or lacks_commas or _LIST.search(rest):
        raise UnreadableError(
            "bad_terms", f'"players" takes one list of names, with commas. {_HOW}'
        )
    return tuple(map(one, listed)), rest
