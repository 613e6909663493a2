"""Writes and reads a finished game in JSON, as docs/exports.md describes it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, BinaryIO

from paravia_protocol.wire.codec import codec_for
from paravia_rules import Game, Setup, find
from paravia_server.formats.json_input import Numbered, show, structure
from paravia_server.hall.records.journal import Move
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.table import Record

FORMAT, VERSION = "paravia-game", 1
MOST_MIB = 64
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
class _Version:
    version: int


@dataclass(frozen=True)
class _Terms:
    game: str
    edition: str
    level: int
    years: int | None = None


@dataclass(frozen=True)
class _Holder:
    name: str


@dataclass(frozen=True)
class _Seat:
    name: str
    former: list[_Holder] = field(default_factory=list)


@dataclass(frozen=True)
class _File:
    code: str
    seed: str
    sha256: str
    terms: _Terms
    seats: Annotated[list[_Seat], Numbered("seat", first=0)]
    entries: Annotated[list[ExportedEntry], Numbered("entry")]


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
    """Return the game as JSON, with one entry on each line to suit grep and diff."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "code": record.code,
        "seed": record.seed.hex(),
        "sha256": record.fingerprint,
        "terms": {key: getattr(record.terms, key) for key in TERMS},
        "seats": [_seat(record, at) for at in range(len(record.seats))],
    }
    codec = codec_for(record.terms.rules)
    fields = "".join(f' "{key}": {_json(value)},\n' for key, value in head.items())
    entries = ",\n".join(f"  {_json(codec.to_data(move.entry))}" for move in moves)
    return f'{{\n{fields} "entries": [\n{entries}\n ]\n}}\n'


def _seat(record: Record, at: int) -> dict[str, Any]:
    former = [_holder(h.former) | {"until": h.after} for h in record.handovers if h.seat == at]
    return _holder(record.seats[at]) | ({"former": former} if former else {})


def _holder(seat: Seat) -> dict[str, Any]:
    return {key: getattr(seat, key) for key in SEAT}


def read(file: BinaryIO) -> Exported:
    """Read an export. Raise ValueError if it is malformed, or LookupError for an unknown game."""
    data = _parse(file.read(MOST_MIB * 2**20 + 1))
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError('this is not a game from "paravia export --format json"')
    if (version := structure(data, _Version).version) != VERSION:
        raise ValueError(
            f"the file is of version {show(version)}, and this Paravia reads {VERSION}"
        )
    given = structure(data, _File)
    game = find(given.terms.game, given.terms.edition)
    setup = Setup(len(given.seats), given.terms.level, given.terms.years)
    game.check(setup)
    if not given.entries:
        raise ValueError('"entries" is empty')
    seed, sha256 = from_hex(given.seed, '"seed"'), from_hex(given.sha256, '"sha256"')
    names = [seat.name for seat in given.seats]
    first = [seat.former[0].name if seat.former else seat.name for seat in given.seats]
    return Exported(given.code, seed, sha256, game, setup, names, first, given.entries)


def from_hex(text: str, what: str) -> bytes:
    """Return the 32 bytes that the text spells, or raise a ValueError that names `what`.

    Text copied from a screen may hold a line break and end with its sentence's full stop.
    """
    digits = "".join(text.split()).removesuffix(".")
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise ValueError(f"{what} must be 64 hexadecimal digits, not {show(text)}")
    return bytes.fromhex(digits)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _parse(data: bytes) -> Any:
    if len(data) > MOST_MIB * 2**20:
        raise ValueError(f"the file is over {MOST_MIB} MiB, which is the limit")
    if not data.strip():
        raise ValueError("the file is empty")
    try:
        return json.loads(data, parse_float=_number)  # This detects UTF-16 and a BOM.
    except UnicodeDecodeError as error:
        raise ValueError("the file is not UTF-8 or UTF-16 text; save it as UTF-8") from error
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise ValueError(
            f'this is not JSON from "paravia export --format json": {where}'
        ) from error
    except (RecursionError, ValueError) as error:
        raise ValueError("the JSON is nested too deeply, or has too long a number") from error


def _number(digits: str) -> float:
    """Return the number, as an int if it is whole, since some programs save 12 as 12.0."""
    number = float(digits)
    return int(number) if number.is_integer() else number
