"""This module parses a line into commands, words by their prefixes, and amounts."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from typing import TypeVar

from paravia_protocol.prompts import Prompt
from paravia_protocol.text import quoted
from paravia_rules import Order
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import GUEST_MARK
from paravia_server.screens.words import series

T = TypeVar("T")
MOST_DIGITS = 15
_UNITS = re.compile(r"\s*((stere|hectare|acre|bushel)s?|ha)$")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,' _])\d{3}(\1\d{3})*")
_DOTTED = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
_DECIMAL = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+)) ?([km]?)")


class UnreadableError(DeniedError):
    """What was typed makes no sense here."""


@dataclass(eq=False)
class MissingError(Exception):
    """A command is incomplete. Ask this question, or the game's own question for this order.

    The answer is added to `stem`, or without one to what was typed. If what was typed in its place
    could not be used, `slip` says why.
    """

    question: Prompt | Order
    stem: str = ""
    slip: DeniedError | None = None


@dataclass(eq=False)
class TwoReadingsError(Exception):
    """A command can be read in two ways, and is never guessed at.

    `readings` gives, for each answer, the words that leave no doubt. They take the place of the
    number `typed`, or follow the command if that is empty, or replace the command if it is None.
    If only one reading is likely, its answer is "yes".
    """

    question: str
    readings: Mapping[str, str]
    typed: str | None = None

    def reworded(self, command: str, meant: str) -> str:
        if self.typed is None:
            return meant
        if not self.typed:
            return f"{command} {meant}"
        alone = rf"(?<!\d)(?<!\d[.,]){re.escape(self.typed)}(?![.,]?\d)"
        command = " ".join(unicodedata.normalize("NFKC", command).split())
        return re.sub(alone, meant, command, flags=re.I)

    def refusal(self) -> UnreadableError:
        """Return what is said where no question is asked."""
        spellings = series([f'"{words}"' for words in dict.fromkeys(self.readings.values())], "or")
        verb = "Add" if self.typed == "" else "Write"
        return UnreadableError("two_readings", f"{self.question} {verb} {spellings}.")


_MARKED_NAME = re.compile(rf"(?<![^\s;])([^\W\d]\S*?){re.escape(GUEST_MARK)}(?!\w)")


def fold(text: str) -> str:
    """Return the text in lower case, with single spaces and plain forms of typographic signs.

    A guest's name loses its mark, so that it can be typed with it or without.
    """
    if GUEST_MARK in text:
        text = _MARKED_NAME.sub(r"\1", text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")
    return " ".join(text.casefold().split())


def first_word(text: str) -> tuple[str, str]:
    word, _, rest = text.strip().partition(" ")
    return word, rest.strip()


def starting_with(word: str, options: Collection[str]) -> list[str]:
    return [word] if word in options else [o for o in options if word and o.startswith(word)]


def pick(word: str, options: Mapping[str, T], what: str) -> T:
    """Return the meaning of the option that starts with the word, or raise UnreadableError.

    Several spellings may share a meaning. A prefix is ambiguous only between different meanings.
    """
    found = {options[option]: option for option in starting_with(fold(word), options)}
    if len(found) == 1:
        return next(iter(found))
    if found:
        raise UnreadableError(
            "ambiguous", f"{quoted(word)} could be {series(list(found.values()), 'or')}."
        )
    spellings = list({meaning: name for name, meaning in reversed([*options.items()])}.values())
    raise UnreadableError(
        "no_such_choice", f"{quoted(word)} is not {what}. Try {series(spellings[::-1], 'or')}."
    )


def choose(word: str, options: Collection[str], what: str) -> str:
    return pick(word, {option: option for option in options}, what)


def nearest(word: str, options: Collection[str]) -> str | None:
    """Return the option with the same letters, or else a near one that begins alike."""
    others = [option for option in options if option != word and " " not in option]
    swapped = [option for option in others if sorted(option) == sorted(word)]
    alike = [option for option in others if option[:1] == word[:1]]
    return next(iter(swapped or get_close_matches(word[:20], alike, 1, 0.7)), None)


def suggestion(word: str, options: Collection[str]) -> str:
    return f' Did you mean "{near}"?' if (near := nearest(word, options)) else ""


def whole_number(typed: str) -> int:
    text = _UNITS.sub("", fold(typed))
    if _DOTTED.fullmatch(text):
        grouped = text.replace(".", ",")
        raise TwoReadingsError(f"Do you mean {grouped}?", {"yes": grouped}, text)
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[,' _]", "", text)
    if not (match := _DECIMAL.fullmatch(text)):
        raise UnreadableError(
            "not_a_number", f"{quoted(typed)} is not a number. Write it like 1500, 1,500 or 1.5k."
        )
    value = Decimal(match[1]) * {"": 1, "k": 1000, "m": 1_000_000}[match[2]]
    if len(text) > MOST_DIGITS or abs(value) >= 10**MOST_DIGITS:
        raise UnreadableError(
            "number_too_large", f"That number is too large: {MOST_DIGITS} digits at most."
        )
    if value != int(value):
        raise UnreadableError("not_whole", f"{quoted(typed)} is not a whole number.")
    return int(value)


def nothing_more(text: str) -> None:
    if text:
        raise UnreadableError(
            "unexpected_words", f"{quoted(text)} does not belong there. Put ; between commands."
        )


MOST_COMMANDS = 40  # in one line
_JOINT = re.compile(r",? (?:and )?(?P<then>then) |,? and |, ", re.I)


def first_command(
    line: str,
    is_command: Callable[[str], bool],
    is_order: Callable[[str], bool],
    is_one_order: Callable[[str], bool],
) -> tuple[str, str]:
    """Return a line's first command, and the rest of the line.

    Talk is full of such words, so "then" joins only what would be commands alone, and "and" or a
    comma only what would be orders, and are not one order together.
    """
    part = line.partition(";")[0]
    for joint in _JOINT.finditer(part):
        stands = is_command if joint["then"] else is_order
        before, after = part[: joint.start()], _JOINT.split(part[joint.end() :], maxsplit=1)[0]
        if not joint["then"] and is_one_order(f"{before} {after}"):
            continue
        if stands(before) and stands(after):
            return before, line[joint.end() :]
        break
    return part, line[len(part) + 1 :]
