"""The figures of a realm that can be charted in every edition, and the players' words for them."""

from collections.abc import Callable
from typing import Any

from paravia_rules.santa_paravia.italy import Realm
from paravia_server.screens.presenter import Measure

_FIELDS = (
    *("land", "serfs", "treasury", "grain", "soldiers", "merchants", "nobles", "clergy"),
    *("markets", "mills", "palace", "cathedral"),
)
SYNONYMS = {
    "points": "score standings",
    "land": "hectares acres",
    "serfs": "people population peasants subjects",
    "treasury": "florins money gold cash wealth debt",
    "grain": "steres bushels food wheat granary",
    "soldiers": "army troops platoons",
    "nobles": "nobility",
    "clergy": "priests",
    "markets": "marketplaces",
    "palace": "palaces",
    "cathedral": "cathedrals",
}


def of_realm(realm: Callable[[Any, int], Realm]) -> dict[str, Measure]:
    """Return the measures, given the way to find a seat's realm in a view."""

    def measure(field: str) -> Measure:
        return lambda _, view, seat: getattr(realm(view, seat), field)

    return {field: measure(field) for field in _FIELDS}
