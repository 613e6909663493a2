"""This module encodes blocks as JSON. What many browsers are shown is encoded once."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, repeat
from typing import Any, NamedTuple

from paravia_protocol.blocks import (
    Board,
    Chart,
    Choices,
    Facts,
    Glossary,
    Grid,
    Heading,
    Link,
    Page,
    Prose,
    QrCode,
)
from paravia_protocol.controls import Buttons, Fold, Form, OneOf, Panel, Part, Tab, Timeline
from paravia_protocol.picture import RGB, Picture
from paravia_protocol.prompts import Answer, Prompt
from paravia_protocol.qr import qr_picture
from paravia_protocol.wire.codec import Codec

ALIVE = '{"alive":true}'
NULL = "null"
_CODEC = Codec()
_KINDS = {
    Heading: "heading",
    Prose: "prose",
    Facts: "facts",
    Grid: "grid",
    Choices: "choices",
    Glossary: "glossary",
    Link: "link",
    QrCode: "qr",
    Picture: "picture",
    Chart: "chart",
    Timeline: "timeline",
}
dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Look(NamedTuple):
    """A look asks for the preview of a line, or for the room's lists afresh."""

    preview: str | None = None
    look: bool = False


def request(frame: bytes) -> Answer | Look:
    """Return the request in a binary frame. One that cannot be read asks for nothing."""
    try:
        data = json.loads(frame)
        return _CODEC.from_data(data, Answer) if "text" in data else _CODEC.from_data(data, Look)
    except (ValueError, TypeError, RecursionError):
        return Look()


@lru_cache(maxsize=16)  # a crowd is shown the same prompt
def prompt(asked: Prompt) -> str:
    return dump(_CODEC.to_data(asked) | {"secret": asked.secret})


@lru_cache(maxsize=16)  # so that a crowd's queues hold one copy
def message(*pages: str, **fields: str) -> str:
    """Return a message built from pages and fields that are already encoded."""
    return _object(pages=_array(pages), **fields)


@lru_cache(maxsize=256)
def page(said: Page) -> str:
    return _with({"sheet": said.sheet, "briefing": said.briefing}, blocks=parts(said.blocks))


def preview(shown: Page | None) -> str:
    return _object(preview=parts(shown.blocks) if shown else NULL)


@lru_cache(maxsize=16)  # a crowd goes from one panel to the next together
def panel(shown: Panel, before: Panel | None) -> str:
    """Return the panel, or nothing if it is as before. A tab that is as before has only a name."""
    known = {tab.name: tab for tab in before.tabs} if before else {}
    tabs = {tab.name: _tab(tab, known.get(tab.name)) for tab in shown.tabs}
    fields = _heading(shown)
    if before and [*tabs] == [*known] and not any(tabs.values()) and fields == _heading(before):
        return ""
    return _with(fields, tabs=_array(tab or dump({"name": name}) for name, tab in tabs.items()))


@lru_cache(maxsize=16)
def board(shown: Board | None, before: Board | None) -> str:
    if shown is None:
        return NULL
    return _with(
        {"title": shown.title, "notes": shown.notes, "deciding": shown.deciding},
        blocks=parts(_blocks(shown), _blocks(before) if before else ()),
        report=parts(shown.report),
    )


def parts(shown: Iterable[Part], before: Sequence[Part] = ()) -> str:
    """Return the parts, with null for each that the page already has in that place."""
    pairs = zip(shown, chain(before, repeat(None)), strict=False)
    return _array([NULL if part == old else _part(part) for part, old in pairs])


def _blocks(shown: Board) -> tuple[Part, ...]:
    return shown.picture, shown.facts, shown.standings


def _heading(shown: Panel) -> dict[str, Any]:
    fields = _fields(shown) | {"way_out": shown.way_out and _fields(shown.way_out)}
    del fields["tabs"]
    return fields


@lru_cache(maxsize=16)  # a table's panels share most of their tabs
def _tab(tab: Tab, before: Tab | None) -> str:
    """Return the tab, or nothing if it is as before."""
    if before and (tab.parts, tab.dock) == (before.parts, before.dock):
        return ""
    old = before or Tab(tab.name, ())
    return _with(
        {"name": tab.name}, parts=parts(tab.parts, old.parts), dock=parts(tab.dock, old.dock)
    )


def _part(part: Part) -> str:
    match part:
        case Buttons():
            return dump(
                {"kind": "buttons", **_fields(part), "buttons": [*map(_fields, part.buttons)]}
            )
        case Form():
            words = [each if isinstance(each, str) else _fields(each) for each in part.parts]
            return dump({"kind": "form", **_fields(part), "parts": words})
        case Fold():
            return _with({"kind": "fold", "title": part.title}, parts=parts(part.parts))
        case OneOf():
            return _with({"kind": "one_of"}, folds=parts(part.folds))
        case Picture() | QrCode():
            return _picture(part)
    return dump({"kind": _KINDS[type(part)], **_fields(part)})


def _fields(part: Any) -> dict[str, Any]:
    return {name: getattr(part, name) for name in part.__slots__}


def _array(encoded: Iterable[str]) -> str:
    return f"[{','.join(encoded)}]"


def _object(**encoded: str) -> str:
    return "{" + ",".join([f'"{name}":{value}' for name, value in encoded.items()]) + "}"


def _with(plain: Mapping[str, object], **encoded: str) -> str:
    """Return one object that has some plain fields, and some that are already encoded."""
    return f"{dump(plain)[:-1]},{_object(**encoded)[1:]}"


@lru_cache(maxsize=2048)  # a picture outlasts many orders, and a QR code takes as long as five
def _picture(shown: Picture | QrCode) -> str:
    picture = shown if isinstance(shown, Picture) else qr_picture(shown.text, shown.label)
    return dump(
        {
            "kind": _KINDS[type(shown)],
            "words": picture.words,
            "size": (max(map(len, picture.rows), default=0), 2 * len(picture.rows)),
            "strokes": _strokes(picture),
            "glyphs": _glyphs(picture),
        }
    )


def _strokes(picture: Picture) -> dict[str, list[tuple[int, int, int]]]:
    """Return each colour's runs of pixels, as x, y and length."""
    strokes = defaultdict(list)
    for n, row in enumerate(picture.rows):
        for half, pixels in enumerate(([c.upper for c in row], [c.lower for c in row])):
            x = 0
            for pigment, run in groupby(pixels):
                length = len(list(run))
                if pigment:
                    strokes[RGB[pigment]].append((x, 2 * n + half, length))
                x += length
    return strokes


def _glyphs(picture: Picture) -> dict[str, list[tuple[int, int, str]]]:
    """Return each ink's cells that have no pixels, as x, y and character."""
    glyphs = defaultdict(list)
    for n, row in enumerate(picture.rows):
        for x, cell in enumerate(row):
            if cell.glyph != " " and not (cell.upper or cell.lower):
                glyphs[RGB[cell.ink] if cell.ink else "currentColor"].append((x, 2 * n, cell.glyph))
    return glyphs
