"""A finished game in JSON, as docs/exports.md describes it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

from paravia_protocol.wire.codec import codec_for
from paravia_rules import Game, Setup, find
from paravia_server.formats.json_input import field, show
from paravia_server.hall.records.journal import Move
from paravia_server.hall.records.table import Record

FORMAT, VERSION = "paravia-game", 1
MOST_MIB = 64
# Named one by one, so that nothing private is published by being added to a record.
TERMS = ("game", "edition", "level", "years", "clock")
SEAT = ("name", "lady", "strength")


@dataclass(frozen=True)
class Exported:
    code: str
    seed: bytes
    sha256: bytes
    game: Game[Any, Any]
    setup: Setup
    names: list[str]
    entries: list[dict[str, Any]]


def write(record: Record, moves: Sequence[Move]) -> str:
    """An entry to a line, which suits grep and diff."""
    head = {
        "format": FORMAT,
        "version": VERSION,
        "code": record.code,
        "seed": record.seed.hex(),
        "sha256": record.fingerprint,
        "terms": {key: getattr(record.terms, key) for key in TERMS},
        "seats": [{key: getattr(seat, key) for key in SEAT} for seat in record.seats],
    }
    codec = codec_for(record.terms.rules)
    fields = "".join(f' "{key}": {_line(value)},\n' for key, value in head.items())
    entries = ",\n".join(f"  {_line(codec.to_data(move.entry))}" for move in moves)
    return f'{{\n{fields} "entries": [\n{entries}\n ]\n}}\n'


def read(file: BinaryIO) -> Exported:
    """Raises ValueError, or LookupError for a game that we do not have."""
    data = _parse(file.read(MOST_MIB * 2**20 + 1))
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ValueError('this is not a game from "paravia export --format json"')
    if (version := field(data, "version", int)) != VERSION:
        raise ValueError(
            f"the file is of version {show(version)}, and this Paravia reads {VERSION}"
        )
    terms = field(data, "terms", dict)
    game = find(field(terms, "game", str, "terms: "), field(terms, "edition", str, "terms: "))
    seats = enumerate(field(data, "seats", list))
    names = [field(seat, "name", str, f"seat {at}: ") for at, seat in seats]
    years = None if terms.get("years") is None else field(terms, "years", int, "terms: ")
    setup = Setup(len(names), field(terms, "level", int, "terms: "), years)
    game.check(setup)
    if not (entries := field(data, "entries", list)):
        raise ValueError('"entries" is empty')
    for number, entry in enumerate(entries, 1):
        field(entry, "revision", int, f"entry {number}: ")
    seed, sha256 = (from_hex(field(data, key, str), f'"{key}"') for key in ("seed", "sha256"))
    return Exported(field(data, "code", str), seed, sha256, game, setup, names, entries)


def from_hex(text: str, what: str) -> bytes:
    """Copied from a screen, it may come with a line break and the sentence's full stop."""
    digits = "".join(text.split()).removesuffix(".")
    if not re.fullmatch("[0-9a-fA-F]{64}", digits):
        raise ValueError(f"{what} must be 64 hexadecimal digits, not {show(text)}")
    return bytes.fromhex(digits)


def _line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _parse(data: bytes) -> Any:
    if len(data) > MOST_MIB * 2**20:
        raise ValueError(f"the file is over {MOST_MIB} MiB, which is the limit")
    if not data.strip():
        raise ValueError("the file is empty")
    try:
        return json.loads(data, parse_float=_number)  # which detects UTF-16, and a BOM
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
    """Some programs save 12 as 12.0."""
    number = float(digits)
    return int(number) if number.is_integer() else number
