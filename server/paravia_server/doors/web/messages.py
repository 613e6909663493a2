"""This module encodes blocks as JSON. A page or a board is encoded once for all browsers."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, assert_never

from paravia_protocol.blocks import (
    Block,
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
from paravia_protocol.controls import Buttons, Fold, Form, OneOf, Panel, Part, Timeline
from paravia_protocol.picture import RGB, Picture
from paravia_protocol.prompts import Answer, Prompt
from paravia_protocol.qr import qr_picture
from paravia_protocol.wire.codec import Codec

ALIVE = '{"alive":true}'
_CODEC = Codec()


class Look(NamedTuple):
    """A look asks for the preview of a line, or for the room's lists afresh."""

    preview: str | None = None
    look: bool = False


def dump(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def request(frame: bytes) -> Answer | Look:
    """Return the request in a binary frame. One that cannot be read asks for nothing."""
    try:
        data = json.loads(frame)
        return _CODEC.from_data(data, Answer) if "text" in data else _CODEC.from_data(data, Look)
    except (ValueError, TypeError, RecursionError):
        return Look()


def prompt(asked: Prompt) -> dict[str, Any]:
    data: dict[str, Any] = _CODEC.to_data(asked)
    return data | {"secret": asked.secret}


def message(pages: Sequence[str], fields: Mapping[str, str]) -> str:
    """Return a message built from pages and fields that are already encoded as JSON."""
    parts = {"pages": f"[{','.join(pages)}]", **fields}
    return "{" + ",".join(f'"{name}":{part}' for name, part in parts.items()) + "}"


@lru_cache(maxsize=256)
def page(said: Page) -> str:
    return dump({"sheet": said.sheet, "briefing": said.briefing, "blocks": parts(said.blocks)})


def preview(shown: Page | None) -> str:
    return dump({"preview": shown and parts(shown.blocks)})


@lru_cache(maxsize=256)
def panel(shown: Panel) -> str:
    tabs = [{"name": t.name, "parts": parts(t.parts), "dock": parts(t.dock)} for t in shown.tabs]
    way_out = shown.way_out and _fields(shown.way_out)
    return dump(_fields(shown) | {"tabs": tabs, "way_out": way_out})


@lru_cache(maxsize=64)
def board(shown: Board | None) -> str:
    if shown is None:
        return dump(None)
    return dump(
        {
            "title": shown.title,
            "notes": shown.notes,
            "blocks": [_block(shown.picture), _block(shown.facts), _block(shown.standings)],
            "deciding": shown.deciding,
            "report": [*map(_block, shown.report)],
        }
    )


def parts(shown: Sequence[Part]) -> list[dict[str, Any]]:
    return [*map(_part, shown)]


def _part(part: Part) -> dict[str, Any]:
    match part:
        case Buttons(buttons):
            return {"kind": "buttons", **_fields(part), "buttons": [*map(_fields, buttons)]}
        case Form():
            words = [each if isinstance(each, str) else _fields(each) for each in part.parts]
            return {"kind": "form", **_fields(part), "parts": words}
        case Timeline():
            return {"kind": "timeline", **_fields(part)}
        case Fold(title, inside):
            return {"kind": "fold", "title": title, "parts": parts(inside)}
        case OneOf(folds):
            return {"kind": "one_of", "folds": parts(folds)}
    return _block(part)


def _fields(control: Any) -> dict[str, Any]:
    return {name: getattr(control, name) for name in control.__slots__}


def _block(block: Block) -> dict[str, Any]:
    match block:
        case Heading(text):
            return {"kind": "heading", "text": text}
        case Prose():
            return {"kind": "prose", **_fields(block)}
        case Facts(facts):
            return {"kind": "facts", "facts": facts}
        case Grid(columns, rows, marked, whole):
            cells = {"columns": columns, "rows": rows}
            return {"kind": "grid", **cells, "marked": marked, "whole": whole}
        case Choices(choices, numbered):
            return {"kind": "choices", "choices": choices, "numbered": numbered}
        case Glossary(entries):
            return {"kind": "glossary", "entries": entries}
        case Link(address, label):
            return {"kind": "link", "address": address, "label": label}
        case QrCode(text, label):
            return _block(qr_picture(text, label)) | {"kind": "qr"}
        case Chart(title, years, lines):
            return {"kind": "chart", "title": title, "years": years, "lines": lines}
        case Picture(rows, words):
            return {
                "kind": "picture",
                "words": words,
                "size": (max(map(len, rows), default=0), 2 * len(rows)),
                "strokes": _strokes(block),
                "glyphs": _glyphs(block),
            }
    assert_never(block)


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
