"""Writes and reads a finished game in JSON, as docs/exports.md describes it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from paravia_protocol.wire.codec import codec_for
from paravia_rules import Game, Setup, find
from paravia_server.formats.json_input import items, parse, read_within_limit, show, structure
from paravia_server.hall.records.game import Move
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.table import Record

FORMAT, VERSION = "paravia-game", 1
# Named one by one, so that nothing private is published by being added to a record.
TERMS = ("game", "edition", "level", "years", "clock")
SEAT = ("name", "lady", "strength")


@dataclass(frozen=True)
class ExportedEntry:
    """An entry of the journal as the file gives it.

    Only the revision is typed. A wrong value in another key is a mismatch, not a bad file.
    """

    revision: int
    number: Any = None
    seat: Any = None
    order: Any = None
    events: Any = None
    changes: Any = None
    round: Any = None
    restores: Any = None


@dataclass(frozen=True)
class _Terms:
    game: str
    edition: str
    level: int
    years: int | None = None
    day: str | None = None


@dataclass(frozen=True)
class _Seat:
    name: str
    former: Any = field(default_factory=list)


@dataclass(frozen=True)
class _File:
    code: str
    seed: str
    sha256: str
    terms: Any
    seats: Any
    entries: Any


@dataclass(frozen=True)
class Exported:
    """A game that was read from a file, with the rules that its terms name."""

    code: str
    seed: bytes
    sha256: bytes
    game: Game[Any, Any]
    setup: Setup
    names: list[str]  # of each seat's last holder
    first_holders: list[str]
    entries: list[ExportedEntry]


def write(record: Record, moves: Sequence[Move]) -> str:
    codec = codec_for(record.terms.rules)
    daily = {"day": record.terms.day} if record.terms.day else {}
    game = {
        "format": FORMAT,
        "version": VERSION,
        "code": record.code,
        "seed": record.seed.hex(),
        "sha256": record.fingerprint,
        "terms": {key: getattr(record.terms, key) for key in TERMS} | daily,
        "seats": [_seat(record, at) for at in range(len(record.seats))],
        "entries": [codec.to_data(move.entry) for move in moves],
    }
    return json.dumps(game, ensure_ascii=False, indent=1) + "\n"


def _seat(record: Record, at: int) -> dict[str, Any]:
    former = [_holder(h.former) | {"until": h.after} for h in record.handovers if h.seat == at]
    return _holder(record.seats[at]) | ({"former": former} if former else {})


def _holder(seat: Seat) -> dict[str, Any]:
    local = {"keyboard_of": seat.keyboard_of} if seat.keyboard_of else {}
    return {key: getattr(seat, key) for key in SEAT} | local


def read(file: BinaryIO) -> Exported:
    """Read an export. Raise ValueError if it is malformed, or LookupError for an unknown game."""
    data = _parse(read_within_limit(file))
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError('this is not a game from "paravia export --format json"')
    if (version := show(data.get("version"))) != show(VERSION):
        raise ValueError(f"the file is of version {version}, and this Paravia reads {VERSION}")
    given = structure(data, _File)
    terms, seats = structure(given.terms, _Terms, "terms: "), items(given.seats, "seats")
    game = find(terms.game, terms.edition)
    setup = Setup(len(seats), terms.level, terms.years, fixed_deck=bool(terms.day))
    game.check(setup)
    numbered = enumerate(items(given.entries, "entries"), 1)
    entries = [structure(entry, ExportedEntry, f"entry {n}: ") for n, entry in numbered]
    if not entries:
        raise ValueError('"entries" is empty')
    seed, sha256 = from_hex(given.seed, '"seed"'), from_hex(given.sha256, '"sha256"')
    holders = [_holders(seat, f"seat {at}: ") for at, seat in enumerate(seats)]
    first, last = [names[0] for names in holders], [names[-1] for names in holders]
    return Exported(given.code, seed, sha256, game, setup, last, first, entries)


def _holders(seat: object, prefix: str) -> list[str]:
    """Return the names of those who held a seat, in order."""
    former = items(structure(seat, _Seat, prefix).former, "former")
    return [structure(holder, _Seat, prefix).name for holder in (*former, seat)]


def from_hex(text: str, what: str) -> bytes:
    """Return the 32 bytes that the text spells, or raise a ValueError that names `what`.

    Text copied from a screen may hold a line break and end with its sentence's full stop.
    """
    digits = "".join(text.split()).removesuffix(".")
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise ValueError(f"{what} must be 64 hexadecimal digits, not {show(text)}")
    return bytes.fromhex(digits)


def _parse(data: bytes) -> Any:
    if not data.strip():
        raise ValueError("the file is empty")
    try:
        return parse(data)
    except UnicodeDecodeError as error:
        raise ValueError("the file is not UTF-8 or UTF-16 text; save it as UTF-8") from error
    except json.JSONDecodeError as error:
        raise ValueError(
            f'this is not JSON from "paravia export --format json": {error}'
        ) from error
