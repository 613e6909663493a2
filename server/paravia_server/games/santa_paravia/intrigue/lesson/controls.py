"""The page's controls for a step: those of the real game that it is about, set as it suggests."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from paravia_protocol.blocks import Role
from paravia_protocol.controls import Button, Buttons, Field, Fold, Form, OneOf, Part, buttons
from paravia_rules.santa_paravia.intrigue.orders import Bid, Offer, Raid
from paravia_rules.santa_paravia.orders import Build, Feed, SetJustice
from paravia_server.games.santa_paravia.intrigue.lesson.steps import Step, Topic


def for_step(step: Step, line: str, real: tuple[Part, ...]) -> tuple[Part, ...]:
    """Return a step's controls, given its suggestion as a line and the phase's real controls."""
    forms = [part for part in _within(real) if isinstance(part, Form)]
    suggested = buttons(Button(line, step.label, role=Role.STRONG))
    match step.topic, step.orders[0]:
        case Topic.BREAD, Feed(percent):
            return tuple(_preset(form, "{}", percent) for form in forms if form.command == "feed")
        case Topic.TAXES, SetJustice(justice):
            return tuple(_preset(form, "justice", justice) for form in forms)
        case Topic.TAXES, _:
            return real
        case _, Build(what):
            rows = (part for part in _within(real) if isinstance(part, Buttons))
            word = f"build {what}" if step.topic is Topic.BUILDING else "build"
            shown = (_stressed(row, line) for row in rows if _gives(row, word))
            return *shown, _way_on("Build nothing")
        case _, Raid():
            return _folds(real, "raid", "bid"), _way_on("Seal the year")
        case _, Bid(florins):
            bids = (_preset(form, "{}", florins) for form in forms if form.command == "bid")
            return *bids, _way_on("Seal the year")
        case _, Offer():
            return suggested, _way_on("Make no deal")
    return (suggested,)


def _way_on(label: str) -> Buttons:
    return buttons(Button("done", label), minor=True)


def _stressed(row: Buttons, line: str) -> Buttons:
    marked = (replace(b, role=Role.STRONG) if b.command == line else b for b in row.buttons)
    return replace(row, buttons=tuple(marked))


def _within(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        if isinstance(part, OneOf | Fold):
            yield from _within(part.folds if isinstance(part, OneOf) else part.parts)


def _gives(part: Part, word: str) -> bool:
    """Say whether a part has a control whose command begins with this word."""
    return any(
        (isinstance(each, Form) and each.command == word)
        or (isinstance(each, Buttons) and any(b.command.startswith(word) for b in each.buttons))
        for each in _within([part])
    )


def _folds(real: Iterable[Part], *words: str) -> OneOf:
    """Return the outermost fold that gives each of these orders, with the first one open."""
    folds = [part for part in _within(real) if isinstance(part, Fold)]
    found = (next((fold for fold in folds if _gives(fold, word)), None) for word in words)
    return OneOf(tuple(filter(None, found)))


def _preset(form: Form, words: str, value: int) -> Form:
    """Return the form with this value in the field whose words begin so."""

    def filled(part: str | Field) -> str | Field:
        if not (isinstance(part, Field) and part.words.startswith(words)):
            return part
        within = max(part.limits.least, min(value, part.limits.most)) if part.limits else value
        return replace(part, value=str(within), optional=False)

    return replace(form, parts=tuple(map(filled, form.parts)))
