"""Recorded games, one to a line of JSON, as docs/traces.md describes them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

from paravia_rules import Amount, Game, Order, Setup, find
from paravia_rules.hamurabi import Hamurabi
from paravia_rules.hamurabi import orders as sumer
from paravia_rules.hamurabi.city import City
from paravia_rules.santa_paravia import orders as italy
from paravia_rules.santa_paravia.italy import Phase, SantaParaviaState, Work
from paravia_server.formats.json_input import field, show

MOST_MIB = 64
MOST_DIGITS = 1000
DRAW_SCALE = 65536

# Only what the original programs could be told: no intents such as `feed 130%`.
PLAIN_ORDERS: dict[str, tuple[type[Order], ...]] = {
    "hamurabi": (sumer.Buy, sumer.Sell, sumer.Feed, sumer.Plant, sumer.Continue, sumer.Stop),
    "santa-paravia": (
        *(italy.BuyGrain, italy.SellGrain, italy.BuyLand, italy.SellLand, italy.Release),
        *(italy.SetCustoms, italy.SetSalesTax, italy.SetIncomeTax, italy.SetJustice),
        *(italy.Collect, italy.Build, italy.EndTurn),
    ),
}
REALM_KEYS = (
    *("rank", "treasury", "land", "grain", "serfs", "soldiers", "nobles", "clergy", "merchants"),
    *("markets", "mills", "palace", "cathedral", "public_works"),
    *("customs", "sales_tax", "income_tax", "justice"),
)

Flat = dict[str, Any]


class TraceError(Exception):
    """The input is not a trace."""

    def __init__(self, problem: str, line: int | None = None) -> None:
        super().__init__(problem if line is None else f"line {line}: {problem}")


@dataclass(frozen=True)
class Trace:
    line: int
    record: dict[str, Any]  # as it was read
    game: Game[Any, Any]
    setup: Setup
    draws: list[float]
    orders: list[Order]


def read(file: BinaryIO) -> Iterator[Trace]:
    text = _decode(file.read(MOST_MIB * 2**20 + 1))
    if not text.strip():
        raise TraceError("there is no game in the file")
    # Not `splitlines`, which also breaks at characters that a JSON string may hold.
    for number, line in enumerate(re.split(r"\r*\n|\r", text), 1):
        if line := line.lstrip("\ufeff").strip():  # joined files have a mark at each join
            try:
                yield _trace(number, _parse(line))
            except (ValueError, LookupError) as error:
                raise TraceError(str(error), number) from error


def _decode(data: bytes) -> str:
    if len(data) > MOST_MIB * 2**20:
        raise TraceError(f"the file is over {MOST_MIB} MiB; split it between lines")
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise TraceError("not UTF-8 or UTF-16 text", line) from error


def _parse(line: str) -> Any:
    try:
        return json.loads(line, parse_int=_whole)
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise ValueError(f"not a whole game in JSON ({where})") from error
    except RecursionError as error:
        raise ValueError("the JSON is nested too deeply") from error


def _whole(digits: str) -> int:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        raise ValueError(f"a number has over {MOST_DIGITS:,} digits")
    return int(digits)


def _trace(line: int, record: Any) -> Trace:
    field(record, "id", str)
    game = find(field(record, "game", str), field(record, "edition", str))
    given = field(record, "setup", dict)
    if unknown := given.keys() - {"rulers", "level"}:
        raise ValueError(f'"setup" takes "rulers" and "level", not {show(min(unknown))}')
    setup = Setup(**{key: field(given, key, int, "setup: ") for key in given})
    game.check(setup)
    draws = [_draw(n, draw) for n, draw in enumerate(field(record, "draws", list), 1)]
    steps = enumerate(field(record, "steps", list), 1)
    orders = [_order(game, step, f"step {n}: ") for n, step in steps]
    return Trace(line, record, game, setup, draws, orders)


def _draw(n: int, draw: Any) -> float:
    if type(draw) not in (int, float) or not 0 <= draw < DRAW_SCALE or draw % 1:
        most = DRAW_SCALE - 1
        raise ValueError(f"draw {n} must be a whole number from 0 to {most}, not {show(draw)}")
    return int(draw) / DRAW_SCALE


def _order(game: Game[Any, Any], step: object, within: str) -> Order:
    order = field(step, "order", dict, within)
    kinds = {kind.tag: kind for kind in PLAIN_ORDERS[game.name]}
    name = field(order, "do", str, within)
    if name not in kinds:
        raise ValueError(f'{within}"do" must be one of {", ".join(kinds)}, not {show(name)}')
    kind = kinds[name]
    if kind is italy.Build:
        what = field(order, "what", str, within)
        if what not in list(Work):
            raise ValueError(f'{within}"what" must be one of {", ".join(Work)}, not {show(what)}')
        return italy.Build(Work(what), amount=field({"amount": 1} | order, "amount", int, within))
    return kind(field(order, "amount", int, within)) if issubclass(kind, Amount) else kind()


def flatten(game: Game[Any, Any], state: Any, draws_used: int) -> Flat:
    """A state under the format's keys, in the format's order."""
    flat = _city(game, state) if isinstance(game, Hamurabi) else _italy(state)
    return {"draws_used": draws_used} | flat


def _city(game: Hamurabi, city: City) -> Flat:
    report = city.report
    flat = {key: getattr(city, key) for key in ("asks", "year", "people", "acres", "bushels")}
    flat |= {"price": city.price, "starved": report.starved, "arrivals": report.arrivals}
    flat |= {"plague": report.plague, "yield": report.crop, "harvest": report.harvest}
    flat |= {"rats": report.rats, "ending": city.ending}
    if game.rules.term is not None:  # only a program that rates the ruler keeps these
        flat |= {k: getattr(city, k) for k in ("total_starved", "average_starved", "assassins")}
    return {key: int(v) if type(v) is float and v.is_integer() else v for key, v in flat.items()}


def _italy(fate: SantaParaviaState) -> Flat:
    view = fate.italy
    flat: Flat = {
        "turn": None if view.phase is Phase.OVER else view.seat,
        "phase": view.phase,
        "winner": view.winner,
        "peppone.land": view.peppone_land,
    }
    for seat, (realm, death_year) in enumerate(zip(view.realms, fate.death_years, strict=True)):
        own = {"year": realm.year, "alive": realm.alive, "death_year": death_year}
        own |= {key: getattr(realm, key) for key in REALM_KEYS}
        flat |= {f"{seat}.{key}": value for key, value in own.items()}
    return flat | view.season._asdict() | {"harvest": abs(view.season.harvest)}
