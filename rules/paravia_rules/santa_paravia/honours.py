"""The honours of a crown in `standard`. Their names are stored, and so never change."""

from collections.abc import Callable

from paravia_rules.santa_paravia.italy import FIRST_YEAR, Realm

YEARS = 8  # within which the crown must come, or anyone could put it off and go on building
SWIFT_YEARS, CATHEDRAL, SERFS = 4, 10, 6000

HONOURS: dict[str, Callable[[Realm], bool]] = {
    "swift": lambda realm: realm.year - FIRST_YEAR <= SWIFT_YEARS,
    "pious": lambda realm: realm.cathedral >= CATHEDRAL,
    "beloved": lambda realm: realm.serfs >= SERFS,
}


def earned(crowned: Realm) -> list[str]:
    if crowned.year - FIRST_YEAR > YEARS:
        return []
    return [name for name, holds in HONOURS.items() if holds(crowned)]
