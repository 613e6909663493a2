"""Ways to read the figures off a screen, and to compare each with the rules.

A table of checks maps a piece of wording to the figures that it should hold. In the wording, `#` is
a figure, `@` a ruler's name and `…` some words. What comes before a `*` need only occur earlier in
the text. The check is given the facts of the moment and the seat of each ruler named, and returns
for each figure either its value or a test of it.
"""

import re
from functools import cache

from paravia_protocol.blocks import Facts, Glossary, Goal, Grid, Heading, Prose
from paravia_protocol.controls import Buttons, Field, Fold, Form, OneOf
from paravia_protocol.prompts import Prompt
from paravia_server.hall.records.seat import Seat

SEATS = [Seat(name, False, n) for n, name in enumerate(("Ada", "Bruno", "Chiara"), 1)]
NAMES = [seat.name for seat in SEATS]
FIGURE = r"-?\d+(?:,\d{3})*(?:\.\d+)?"


def texts(part):
    """Yield the wording of a block, a control or a question. A cell or a mark gets its context."""
    match part:
        case tuple() | list():
            for each in part:
                yield from texts(each)
        case Facts(facts):
            yield from (f"{fact.label} {fact.value} {fact.note}".strip() for fact in facts)
        case Grid(columns, rows) if columns[0].label == "From":
            yield from (" / ".join(row) for row in rows)
        case Grid(columns, rows):
            title = "/".join(column.label for column in columns[:2])
            for name, *cells in rows:
                yield name
                for column, cell in zip(columns[1:], cells, strict=True):
                    context = f"{title} {name.split(' [')[0]}: {column.label}"
                    yield from (f"{context} {piece}" for piece in cell.split(", "))
        case Glossary(entries):
            yield from (f"{term} {meaning}" for term, meaning in entries)
        case Prose(code="own_result"):
            yield from re.split(r"(?<=\.) ", part.spans[-1].text.strip())
        case Prose(code="herald_outcome"):
            yield f"Outcome:{part.spans[-1].text}"
        case Prose():
            yield "".join(span.text for span in part.spans)
        case Heading() | Goal():
            yield part.text
        case Prompt():
            yield part.text
        case OneOf(folds):
            yield from texts(folds)
        case Fold(title, parts) | Form(title, parts):
            yield title
            yield from texts(parts)
        case Buttons(buttons, title, note):
            yield f"{title} {note}"
            yield from (f"{title.split(':')[0]} {b.label} {b.note}" for b in buttons)
        case Field(label=label, limits=limits, options=options) if limits:
            yield f"{label} from {limits.least} to {limits.most}"
            yield from (f"{label} marks {mark.label} at {mark.value}" for mark in options)
        case Field(label=label, options=options):
            yield from (label, *(option.label for option in options))
        case str():
            yield part
        case _:
            assert type(part).__name__ in ("Picture", "Cue"), part


def least(holds):
    """Return a test that a figure is the least for which something holds."""
    return lambda n: holds(n) and not (n > 0 and holds(n - 1))


def most(holds):
    return lambda n: (n == 0 or holds(n)) and not holds(n + 1)


@cache
def _pattern(wording):
    pattern = re.escape(wording).replace(r"\#", f"({FIGURE})")
    pattern = pattern.replace("@", f"({'|'.join(NAMES)}|Peppone)")
    context, _, pattern = pattern.replace(r"\(s\)", "s?").replace("…", r"\D*?").rpartition(r"\*")
    return re.compile(rf"({context}.*?)(?<![\d,]){pattern}" if context else f"(){pattern}")


def _shape(text):
    return re.sub(r"\d", "1", text)


@cache
def _fitter(wordings):
    """Return a function that finds which wordings occur in a text of a shape, most exact first."""
    ordered = sorted(wordings, key=lambda wording: ("*" in wording, len(wording)), reverse=True)
    searches = [(wording, _pattern(_shape(wording)).search) for wording in ordered]
    return cache(lambda shape: [wording for wording, search in searches if search(shape)])


class Reader:
    """A reader collects the figures that are false, or that have no check.

    It passes over the `quoted` sentences, which are the rules' own words.
    """

    def __init__(self, checks, quoted=()):
        self.checks, self.faults = checks, set()
        self._quoted = [words for words in quoted if re.search(r"\d", words)]
        self._fitting = _fitter(tuple(checks))

    def read(self, facts, *parts):
        for text in set(texts(parts)):
            for words in self._quoted:
                text = text.replace(words, "|")
            rest = text
            for wording in self._fitting(_shape(text)):
                while found := _pattern(wording).search(rest):
                    rest = f"{rest[: found.end(1)]}|{rest[found.end() :]}"
                    try:
                        if not self._agrees(wording, facts, found.groups()[1:]):
                            self.faults.add(f"false: {found[0]} in {text}")
                    except (AttributeError, StopIteration):  # the check is meant for another moment
                        self.faults.add(f"no check: {found[0]} in {text}")
            if re.search(r"\d", rest):
                self.faults.add(f"no check: {rest}")

    def _agrees(self, wording, facts, captured):
        seats = [NAMES.index(x) if x in NAMES else None for x in captured if x.isalpha()]
        shown = [x.replace(",", "") for x in captured if not x.isalpha()]
        wanted = self.checks[wording](facts, *seats)
        wanted = wanted if isinstance(wanted, tuple) else (wanted,)
        return all(_is(figure, value) for figure, value in zip(shown, wanted, strict=True))


def _is(figure, wanted):
    if callable(wanted):
        return wanted(float(figure) if "." in figure else int(figure))
    return abs(float(figure) - wanted) <= 0.50001 * 10 ** -len(figure.partition(".")[2])
