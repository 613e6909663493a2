"""What an account may be called."""

import re
import unicodedata
from collections.abc import Collection

from wcwidth import width

from paravia_protocol.text import clean
from paravia_server.hall.accounts.computer_rulers import COMPUTER_RULERS
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import GUEST_MARK

WIDEST = 16  # columns
# `paravia_server.games` adds the characters of each game.
RESERVED = {
    *("paravia", "server", "system", "host", "operator", "sysop"),
    *("root", "admin", "administrator", "regent", "steward", "adviser", "you", "nobody"),
    *("forgot", "forgotten", "reset"),  # which ask for a new password
    *(ruler.name.casefold() for rulers in COMPUTER_RULERS.values() for ruler in rulers),
}


def tidy(name: str) -> str:
    return unicodedata.normalize("NFKC", clean(name))


def key(name: str) -> str:
    """Return the form in which names are compared: those with the same key are the same name."""
    return unicodedata.normalize("NFKC", unmarked(tidy(name)).casefold())


def of_guest(name: str) -> str:
    return name + GUEST_MARK


def numbered(number: int) -> str:
    """Return a name for a guest who has not chosen one."""
    return f"Guest{number}"


def is_numbered(name: str) -> bool:
    return re.fullmatch(r"Guest\d+", unmarked(name)) is not None


def unmarked(name: str) -> str:
    """Return a guest's name without its mark, or any other name unchanged."""
    return name.removesuffix(GUEST_MARK)


def of_bot(maker: str) -> str:
    return f"{maker}+"


def maker_of(name: str) -> str:
    """Return the name of a bot's maker, or a person's name unchanged."""
    return name.removesuffix("+")


def check(name: str, commands: Collection[str]) -> None:
    """Raise DeniedError unless a new account may take this tidy name."""
    inside = all(c in "-_" or c.isalnum() or unicodedata.category(c)[0] == "M" for c in name)
    if not (name[:1].isalpha() and inside and all(map(_visible, name))):
        problem = "A name is one word that starts with a letter: letters, digits, - and _."
    elif excess := too_long(name, WIDEST):
        problem = f"A name {excess}."
    elif _mixes_lookalikes(name):
        problem = "A name cannot mix Latin, Greek and Cyrillic letters."
    elif key(name) in commands or key(name).replace("-", "").replace("_", "") in RESERVED:
        problem = f"The name {name} has a meaning here already. Choose another."
    else:
        return
    raise DeniedError("bad_name", problem)


def too_long(name: str, columns: int) -> str | None:
    """Return the limit that the name passes, worded to follow "A name", or None if it fits."""
    if width(name) > columns:
        if any(width(char) > 1 for char in name):
            return (
                f"has room for {columns} columns. A wide character takes two, "
                f"so this one needs {width(name)}"
            )
        return f"has room for {columns} letters"
    if len(name) > 2 * columns:
        return f"has room for {2 * columns} characters, counting each accent and mark"
    return None


def _visible(char: str) -> bool:
    return not any(word in unicodedata.name(char, "") for word in ("FILLER", "SELECTOR", "JOINER"))


def _mixes_lookalikes(name: str) -> bool:
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in name}
    return len(scripts & {"LATIN", "GREEK", "CYRILLIC"}) > 1
