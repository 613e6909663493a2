"""A ruler's way to the crown: the goal, where the points come from, and the cheapest next ones.

All of it is found by trying the edition's own rule for points, so no edition needs its own.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from paravia_protocol.blocks import Block, Column, Fact, Facts, Goal, Grid, Heading, Role, prose
from paravia_rules.santa_paravia import market, works
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Italy, Phase, Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import BuyLand
from paravia_server.games.santa_paravia.names import title_of
from paravia_server.games.santa_paravia.narration import works_built
from paravia_server.screens.words import number, short, some

COLUMNS = (
    Column("From"),
    Column("Held", numeric=True),
    Column("Points", numeric=True),
    Column("More at", numeric=True),
)
SOURCES = {  # by the field of a realm
    "markets": "Markets",
    "mills": "Mills",
    "palace": "Palace stages",
    "cathedral": "Cathedral stages",
    "land": "Hectares",
    "treasury": "Florins",
    "serfs": "Serfs",
    "soldiers": "Soldiers",
    "merchants": "Merchants",
    "nobles": "Nobles",
    "clergy": "Clergy",
    "public_works": "Works as a whole",
}
CHEAPEST = 3  # purchases that are listed
_PAST_ANY_LIMIT = 2**17

# This is a source of points outside the realm: its name, how much is held, and its points.
Other = tuple[str, int, int]


class Purchase(NamedTuple):
    what: str
    florins: int
    points: int


def goal(ledger: Ledger, lady: bool) -> Goal:
    return _goal(ledger.rules, ledger.italy.level, ledger.italy.years, ledger.realm, lady)


@lru_cache(maxsize=4096)  # every player's is needed after every order, which changes only one
def _goal(rules: Edition, level: int, years: int | None, realm: Realm, lady: bool) -> Goal:
    worth = rules.points(realm, rules.whole)
    stages = Ledger(rules, Italy(level, (realm,)), 0).points_by_rank
    figures = [some(worth, "point"), f"crown at {stages[-1]}"]
    due = max(realm.rank, bisect_right(stages, worth))
    if realm.rank == rules.crown:
        figures[1] = "crowned"
    elif due > realm.rank and realm.alive:
        figures.append(f"enough for {title_of(rules, due, lady)}")
    elif due + 1 < rules.crown:
        figures.append(f"{title_of(rules, due + 1, lady)} at {stages[due]}")
    aim = f"Lead after {FIRST_YEAR + years - 1}" if years else "Win the crown"
    return Goal(aim, tuple(figures), worth, stages[-1], stages[1:-1])


def sources(ledger: Ledger, others: Sequence[Other]) -> Grid:
    """Return each source with its points, and the holding at which it would give more."""
    rows = []
    for field, name in SOURCES.items():
        if _points_of(ledger, field, _PAST_ANY_LIMIT):
            held, more = getattr(ledger.realm, field), _more_at(ledger, field)
            figures = int(held), _points_of(ledger, field, held)
            rows.append(
                (name, *map(short, figures), short(more) if more is not None else "no more")
            )
    rows += [(name, number(held), number(points), "") for name, held, points in others]
    return Grid(COLUMNS, tuple(rows), whole=True)


def cheapest(ledger: Ledger) -> list[Block]:
    """Return the purchases that cost least for each point."""
    facts = []
    for what, florins, points in sorted(_purchases(ledger), key=lambda p: p.florins / p.points):
        lacking = florins - ledger.realm.treasury
        note = f"florins for {some(points, 'point')}"
        note += f"; {number(lacking)} short" if lacking > 0 else ""
        facts.append(Fact(what, number(florins), note, Role.BAD if lacking > 0 else Role.PLAIN))
    if not facts:
        return [prose("No more points can be built.")]
    return [Heading("The cheapest next points"), Facts(tuple(facts[:CHEAPEST]))]


def _purchases(ledger: Ledger) -> Iterator[Purchase]:
    realm = ledger.realm

    def gain(field: str, more: int) -> int:
        held = getattr(realm, field)
        return _points_of(ledger, field, held + more) - _points_of(ledger, field, held)

    for what, field in works.FIELDS.items():
        if (more := _more_at(ledger, field)) is not None:
            each = works.PLATOON if what is Work.SOLDIERS else 1
            count = -((getattr(realm, field) - more) // each)
            points = gain(field, count * each)
            yield Purchase(works_built(what, count), ledger.cost(what, count), points)
    if ledger.phase is Phase.MARKET and (more := _more_at(ledger, "land")):  # or it has no price
        hectares = more - realm.land
        florins = market.florins(ledger.rules, ledger.italy, BuyLand, hectares)
        yield Purchase(some(hectares, "hectare"), florins, gain("land", hectares))


def _points_of(ledger: Ledger, field: str, held: float) -> int:
    """Return the points that so much of one source is worth."""

    def worth(amount: float) -> int:
        change: dict[str, Any] = {field: amount}
        return ledger.rules.points(ledger.realm._replace(**change), ledger.rules.whole)

    return worth(held) - worth(0)


def _more_at(ledger: Ledger, field: str) -> int | None:
    """Return the least holding that is worth more than the present one, if any is."""
    held = getattr(ledger.realm, field)
    now, amounts = _points_of(ledger, field, held), range(int(held), _PAST_ANY_LIMIT)
    at = bisect_left(amounts, True, key=lambda n: _points_of(ledger, field, n) > now)
    return amounts[at] if at < len(amounts) else None
