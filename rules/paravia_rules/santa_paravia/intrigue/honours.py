"""The honours of a crown in `intrigue`. Their names are stored, and so never change."""

from collections.abc import Callable

from paravia_rules.santa_paravia.intrigue.home import INTRIGUE
from paravia_rules.santa_paravia.intrigue.state import IntrigueView
from paravia_rules.santa_paravia.italy import FIRST_YEAR, MOST_A_TERM

LEAST_RULERS = 4
YEARS, FIEFS, GLORY, OATHS, WRONGS, PURSES = 8, 6, MOST_A_TERM, 3, 3, 11

HONOURS: dict[str, Callable[[IntrigueView, int], bool]] = {
    "sudden": lambda view, seat: view.cities[seat].realm.year - FIRST_YEAR <= YEARS,
    "great": lambda view, seat: len(view.cities[seat].fiefs) >= FIEFS,
    "landless": lambda view, seat: not view.cities[seat].fiefs,
    "lion": lambda view, seat: view.cities[seat].glory >= GLORY,
    "fox": lambda view, seat: sum(oath.seat == seat for oath in view.broken) >= OATHS,
    "just": lambda view, seat: (
        sum(oath.victim == seat for oath in view.broken) >= WRONGS
        and not any(oath.seat == seat for oath in view.broken)
    ),
    "unbowed": lambda view, seat: sum(paid.against == seat for paid in view.payments) >= PURSES,
}


def earned(view: IntrigueView, seat: int) -> list[str]:
    is_crowned = view.order[0] == seat and view.cities[seat].realm.rank == INTRIGUE.crown
    if not is_crowned or len(view.cities) < LEAST_RULERS:
        return []
    return [name for name, holds in HONOURS.items() if holds(view, seat)]
