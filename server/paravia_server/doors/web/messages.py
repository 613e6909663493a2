"""This module encodes what the page is sent as JSON, and reads what it sends back."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

from msgspec import convert
from msgspec.json import Encoder
from msgspec.structs import astuple

from paravia_protocol.blocks import Board, Goal, Page, Prose
from paravia_protocol.controls import Button, Panel, Part
from paravia_protocol.picture import Picture
from paravia_protocol.prompts import Answer, Prompt
from paravia_protocol.scenes import Scene
from paravia_protocol.values import ListValue, Tagged, Value

_SENT_WHOLE = {Button, Goal, Prompt, Prose}  # too small to compare in parts


class Look(Value, frozen=True):
    """A look asks for a line's preview, the room afresh with this tab open, or an earlier year."""

    preview: str | None = None
    tab: int | None = None
    earlier: bool = False
    hidden: bool | None = None  # whether the page is out of view, if it says


class Shown(Value, frozen=True):
    """This is what stays on the page from one message to the next."""

    prompt: Prompt | None = None
    board: Board | None = None
    panel: Panel | None = None
    question: tuple[Part, ...] = ()
    pending: tuple[Part, ...] = ()


class Drawing(Tagged, frozen=True, tag="picture"):
    """This is what the page needs of a picture."""

    words: tuple[str, ...]
    scene: Scene | None


def request(frame: bytes) -> Answer | Look:
    """Return the request in a frame. One that cannot be read asks for nothing."""
    try:
        data = json.loads(frame)  # msgspec would refuse a whole line for half an emoji
        return convert(data, Answer) if "text" in data else convert(data, Look)
    except (ValueError, TypeError, RecursionError):
        return Look()


@lru_cache(maxsize=16)  # those who wait or watch are all sent the same
def update(pages: tuple[Page, ...], shown: Shown, before: Shown, **others: object) -> bytes:
    """Return the message that says these pages, and turns what was shown into what is."""
    return encode({"pages": pages, "changed": _change(shown, before), **others})


def _change(new: Any, old: Any) -> object:
    """Return the changes of a value's parts, by name or position, or else a list that holds it."""
    if (kind := type(new)) is not type(old) or kind in _SENT_WHOLE:
        return [new]
    if kind is tuple and len(new) == len(old):
        parts: Iterable[Any] = zip(count(), new, old)
    elif isinstance(new, Value) and not isinstance(new, ListValue):
        parts = zip(new.__struct_fields__, astuple(new), astuple(old), strict=False)
    else:
        return _change(_plain(new), _plain(old)) if kind is Picture else [new]
    return {key: change for key, a, b in parts if a != b and (change := _change(a, b))}


def _plain(value: Page | Picture) -> object:
    """Return what JSON is to hold for the two things that are not values."""
    if isinstance(value, Picture):
        return Drawing(value.words, value.scene)
    said = {name: it for name in value.__slots__ if (it := getattr(value, name))}
    return {"blocks": (), **said}


encode = Encoder(enc_hook=_plain).encode
NO_CHANGE = encode({"pages": [], "changed": {}})
