"""This module encodes what the page is sent as JSON, and reads what it sends back."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Any, NamedTuple, get_args

from paravia_protocol.blocks import Board, Page, Prose, QrCode
from paravia_protocol.controls import Panel, Part
from paravia_protocol.picture import Picture, qr_modules
from paravia_protocol.prompts import Answer, Prompt
from paravia_protocol.scenes import Scene
from paravia_protocol.wire.codec import Codec

_CODEC = Codec()
_KINDS = {kind: kind.__name__.removesuffix("Scene").lower() for kind in get_args(Part | Scene)}


class Look(NamedTuple):
    """A look asks for a line's preview, the room afresh with this tab open, or an earlier year."""

    preview: str | None = None
    tab: int | None = None
    earlier: bool = False
    hidden: bool | None = None  # whether the page is out of view, if it says


class Shown(NamedTuple):
    """This is what stays on the page from one message to the next."""

    prompt: Prompt | None = None
    board: Board | None = None
    panel: Panel | None = None
    question: tuple[Part, ...] = ()
    clock: str = ""
    pending: tuple[Part, ...] = ()


@dataclass(frozen=True, slots=True)
class Drawing:
    """This is what the page needs of a picture."""

    words: tuple[str, ...]
    scene: Scene | None
    kind: str = "picture"


@dataclass(frozen=True, slots=True)
class Modules:
    """This is a QR code as the page draws it."""

    label: str
    rows: tuple[str, ...]  # with "#" for each dark module
    kind: str = "qr"


def request(frame: bytes) -> Answer | Look:
    """Return the request in a frame. One that cannot be read asks for nothing."""
    try:
        data = json.loads(frame)
        return _CODEC.from_data(data, Answer) if "text" in data else _CODEC.from_data(data, Look)
    except (ValueError, TypeError, RecursionError):
        return Look()


@lru_cache(maxsize=16)  # those who wait or watch are all sent the same
def update(pages: tuple[Page, ...], shown: Shown, before: Shown, **others: object) -> str:
    """Return the message that says these pages, and turns what was shown into what is."""
    changed = _changes(Shown._fields, shown, before)
    if "prompt" in changed and (prompt := shown.prompt):  # which JSON would take for a list
        changed["prompt"] = [_CODEC.to_data(prompt) | {"secret": prompt.secret}]
    return encode({"pages": pages, "changed": changed, **others})


def _changes(
    keys: Iterable[object], new: Sequence[Any], old: Sequence[Any]
) -> dict[object, object]:
    """Return the change of each part that differs, by its name or position."""
    differing = compress(zip(keys, new, old, strict=False), map(ne, new, old))
    return {key: change for key, a, b in differing if (change := _change(a, b))}


def _change(new: Any, old: Any) -> object:
    """Return the changes of a value's parts, or else a list that holds the whole new value."""
    if type(new) is not type(old):
        return [new]
    if type(new) is tuple and len(new) == len(old):
        return _changes(count(), new, old)
    if isinstance(new, Picture | QrCode):
        return _change(_drawn(new), _drawn(old))
    if names := getattr(new, "__slots__", ()):
        return _changes(names, _values(new), _values(old))
    return [new]


def _values(value: Any) -> list[Any]:
    return [*map(value.__getattribute__, value.__slots__)]


def _plain(value: Any) -> object:
    """Return what JSON is to hold for a page, a block or a control."""
    if isinstance(value, Picture | QrCode):
        return _drawn(value)
    fields = dict(zip(value.__slots__, _values(value), strict=True))
    if isinstance(value, Page | Prose):  # most of their fields are unset in most messages
        fields = {name: it for name, it in fields.items() if it is not None and it is not False}
    return {"kind": kind, **fields} if (kind := _KINDS.get(type(value))) else fields


encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_plain).encode
NO_CHANGE = encode({"pages": [], "changed": {}})


def _drawn(shown: Picture | QrCode) -> Drawing | Modules:
    return Drawing(shown.words, shown.scene) if isinstance(shown, Picture) else _modules(shown)


@lru_cache(maxsize=256)  # a QR code takes as long as five orders
def _modules(code: QrCode) -> Modules:
    rows = ("".join([" #"[dark] for dark in row]) for row in qr_modules(code.text))
    return Modules(code.label, tuple(rows))
