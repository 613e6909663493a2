"""Sentences about a game, read as known words and amounts in any order."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from paravia_protocol.prompts import Prompt
from paravia_protocol.text import quoted
from paravia_rules import Order
from paravia_server.screens.words import series
from paravia_server.shell.parsing.words import (
    MissingError,
    TwoReadingsError,
    UnreadableError,
    fold,
    starting_with,
    suggestion,
    whole_number,
)

_TOKENS = re.compile(r"[+-]?\.?\d(?:[\d'_]|[.,]\d|e\d| \d{3}\b)*(?: ?[km]\b)?|%|[^\s\d%,.!:=]+")
_LONGEST_PHRASE = 3  # words
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TEENS = "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: n for n, word in enumerate(f"{_SMALL} {_TEENS}".split())}
NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
NUMBERS["couple"] = 2
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_SHARES = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}

FILLER, AMOUNT, UNKNOWN = "filler", "an amount", "an unknown word"
# Each term with its spellings. An underscore joins the words of a phrase.
COMMON_WORDS = {
    FILLER: "a an the my our of for on in at with some any another please i i'd i'll we we'll "
    "want would would_like i'd_like will let's let lets let_us now then and worth just at_all "
    "at_most most_of",
    "to": "to",
    "more": "more extra",
    "most": "max maximum all most everything as_much as_many as_possible as_i_can",
    "none": "none nothing no",
    "percent": "% percent per_cent pct",
    **{share: share for share in _SHARES},
}
_UNMEANING = {"to", "more"}
# This is how a remark to the table begins or ends, as in "let's go on" and "go on then".
_REMARK = re.compile(r"^(let'?s|let us|we|we'll|my|our|and|the(?! same))\b|\bthen[.!]*$")


class Position(NamedTuple):
    """This is the game as it stands, for sentences such as "sell half"."""

    game: Any
    view: Any
    recent: Callable[[], Sequence[Order]]  # the latest orders, the latest last
    unseen: bool = False  # the sentence was typed before the player was told the latest news


class NeedsPositionError(Exception):
    """A sentence depends on how the game stands, which is not known yet."""


class Word(NamedTuple):
    term: str
    text: str


class Sentence(NamedTuple):
    terms: tuple[str, ...]  # what each known word means, in the order typed
    amounts: tuple[str, ...]
    unknown: tuple[str, ...]
    words: tuple[Word, ...]  # as typed, with the filler

    def has(self, *terms: str) -> bool:
        return not set(self.terms).isdisjoint(terms)

    def all_of(self, terms: Collection[str]) -> list[str]:
        return list(dict.fromkeys(term for term in self.terms if term in terms))

    def one_of(self, terms: Collection[str]) -> str | None:
        """Return the one of these terms that the sentence has, or None. Two are an error."""
        found = self.all_of(terms)
        if len(found) > 1:
            text = f'Say one thing at a time: {series(found, "or")}. Put "then" between orders.'
            raise UnreadableError("ambiguous", text)
        return found[0] if found else None

    def allow(self, *terms: str) -> None:
        """Refuse the sentence if it has a word that none of these terms accounts for."""
        if spare := [term for term in self.terms if term not in (*terms, *_UNMEANING)]:
            word = next((word.text for word in self.words if word.term == spare[0]), spare[0])
            text = f'"{word}" does not fit the rest of that order, so nothing was done.'
            raise UnreadableError("unexpected_words", text)

    @property
    def amount(self) -> int | None:
        """Return the one amount. "None" is 0."""
        if len(self.amounts) > 1:
            raise UnreadableError("ambiguous", "That has more than one number, and one is needed.")
        if self.amounts:
            return whole_number(self.amounts[0])
        return 0 if self.has("none") else None

    @property
    def wants_most(self) -> bool:
        """Say whether this asks for as much as can be. "All 500" and "max 500" are 500."""
        return self.has("most") and not self.amounts and not self.has("none")

    @property
    def share(self) -> Fraction | None:
        """Return the part of a whole that "half" or "50%" names, or None if it names no part."""
        if word := self.one_of(_SHARES):
            return Fraction(self.amount or 1, _SHARES[word])
        amount = self.amount if self.has("percent") else None
        return None if amount is None else Fraction(amount, 100)


AMOUNT_TERMS = ("most", "none", "percent", *_SHARES)
Reader = Callable[[Sentence, Position | None], Sequence[Order] | None]


class Vocabulary:
    """A vocabulary knows the common words and these, and finds them in a text."""

    def __init__(self, words: Mapping[str, str]) -> None:
        self.terms = {
            spelling.replace("_", " "): term
            for vocabulary in (COMMON_WORDS, words)
            for term, spellings in vocabulary.items()
            for spelling in spellings.split()
        }
        self._phrase_starts = {words.split()[0] for words in self.terms if " " in words}

    def scan(self, text: str, abbreviated: Collection[str] = ()) -> Iterator[Word]:
        """Yield the text's words and amounts, in the order typed."""
        tokens = _TOKENS.findall(fold(text))
        while tokens:
            if tokens[0][-1].isdigit() or tokens[0].lstrip("+-.")[:1].isdigit():
                yield Word(AMOUNT, tokens.pop(0))
            elif tokens[0] in NUMBERS or tokens[0] in _SCALES:
                yield Word(AMOUNT, str(_spelled_number(tokens)))
            elif known := self._take_phrase(tokens):
                yield known
            elif len(whole := starting_with(word := tokens.pop(0), abbreviated)) == 1:
                yield Word(self.terms[whole[0]], word)
            else:
                yield Word(UNKNOWN, word)

    def _take_phrase(self, tokens: list[str]) -> Word | None:
        """Take the longest known phrase off the front of the tokens."""
        longest = min(_LONGEST_PHRASE, len(tokens)) if tokens[0] in self._phrase_starts else 1
        for length in range(longest, 0, -1):
            if term := self.terms.get(phrase := " ".join(tokens[:length])):
                del tokens[:length]
                return Word(term, phrase)
        return None


class Grammar:
    """A game's grammar is its words, and a function from a sentence of them to orders."""

    def __init__(
        self,
        words: Mapping[str, str],
        reader: Reader,
        verbs: Collection[str],
        example: Sequence[str],
        abbreviated: Collection[str] = (),
        conversational: Collection[str] = (),
    ) -> None:
        """`verbs` are the terms that make a new order. The `abbreviated` may be cut short.

        The `conversational` terms are as common in talk as in orders.
        """
        self.example = example  # the orders of one turn, which a plan could hold
        self._vocabulary = Vocabulary(words)
        self._reader = reader
        self._verbs = verbs
        self._abbreviated = abbreviated
        self._conversational = {*conversational, *_UNMEANING}
        meaning = words.keys() - {FILLER, *_UNMEANING}
        self.words = tuple(word for word, term in self._vocabulary.terms.items() if term in meaning)

    def understands(self, text: str) -> bool:
        """Say whether every word is known, and they are not all filler. A question is no order."""
        sentence = self._parse(text, ())
        meaning = sentence.amounts or set(sentence.terms) - _UNMEANING
        return bool(meaning) and not sentence.unknown and not self.is_remark(text)

    def is_order(self, text: str) -> bool:
        """Say whether this is an order in its own right, and not just an answer to a question."""
        sentence = self._parse(text, ())
        return sentence.has(*self._verbs) and not sentence.unknown and not self.is_remark(text)

    def is_remark(self, text: str) -> bool:
        """Say whether this is talk, though it is made of the words of an order."""
        if not _REMARK.search(fold(text)):
            return False
        terms, amounts, unknown, _ = self._parse(text, ())
        return not (amounts or unknown) and self._conversational.issuperset(terms)

    def is_deal(self, text: str) -> bool:
        """Say whether this is meant as a deal, which a ruler may make or answer out of turn."""
        return False

    def is_one_order(self, text: str) -> bool:
        """Say whether this is surely a single order, though it may have a comma or an "and"."""
        return False

    def unknown_words(self, text: str) -> Sequence[str]:
        return self._parse(text, ()).unknown

    def read(self, text: str, position: Position | None) -> Sequence[Order] | None:
        """Return the orders that a sentence means, or None if its words make no order."""
        sentence = self._parse(text, self._abbreviated)
        if not sentence.unknown:
            return self._reader(sentence, position)
        word = sentence.unknown[0]
        unknown = f"{quoted(word)} is not understood here.{suggestion(word, self.words)}"
        try:
            if len(sentence.unknown) == 1:
                self._reader(sentence, position)
        except MissingError as missing:  # the one strange word stood for what is missing
            code = "no_such_choice" if isinstance(missing.question, Prompt) else "not_a_number"
            known = " ".join(token for token in _TOKENS.findall(fold(text)) if token != word)
            slip = UnreadableError(code, unknown)
            raise MissingError(missing.question, missing.stem or known, slip) from None
        except (NeedsPositionError, TwoReadingsError):
            pass
        raise UnreadableError("unexpected_words", f"{unknown} Nothing was done.")

    def _parse(self, text: str, abbreviated: Collection[str]) -> Sentence:
        sentence = _sentence(self._vocabulary, text, ())
        if sentence.unknown and abbreviated:
            return _sentence(self._vocabulary, text, tuple(abbreviated))
        return sentence


@lru_cache(maxsize=64)  # a line is parsed to see whose it is, and then again to be read
def _sentence(vocabulary: Vocabulary, text: str, abbreviated: tuple[str, ...]) -> Sentence:
    words = tuple(vocabulary.scan(text, abbreviated))
    return Sentence(
        tuple([term for term, _ in words if term not in (AMOUNT, UNKNOWN, FILLER)]),
        tuple([typed for term, typed in words if term == AMOUNT]),
        tuple([typed for term, typed in words if term == UNKNOWN]),
        words,
    )


def required(position: Position | None) -> Position:
    if position is None:
        raise NeedsPositionError
    return position


def _spelled_number(tokens: list[str]) -> int:
    """Take a number such as "two thousand five hundred" off the front of the tokens."""
    thousands = rest = 0
    while tokens and (tokens[0] in NUMBERS or tokens[0] in _SCALES):
        word = tokens.pop(0)
        if word in NUMBERS:
            rest += NUMBERS[word]
        elif word == "thousand":
            thousands, rest = thousands + 1000 * (rest or 1), 0
        else:
            rest = _SCALES[word] * (rest or 1)
        if word in _SCALES and len(tokens) > 1 and tokens[0] == "and" and tokens[1] in NUMBERS:
            del tokens[0]
    return thousands + rest
