"""This module reads the stored results, as lists of the best and as season tables."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from paravia_protocol.wire.codec import unpack
from paravia_rules import GAMES
from paravia_server.hall.records.account import Account
from paravia_server.store.results import ResultStore, SeasonRow

LISTED = 10
# Each of these has ratings of its own. The first is the default edition.
RATED_EDITIONS = tuple(game.edition for game in GAMES if game.rated)
MayKnow = Callable[[str], bool]  # says whether the reader may be shown a table's code


class HighScore(NamedTuple):
    name: str
    code: str
    scores: Mapping[str, Any]


class SeasonScore(NamedTuple):
    name: str
    points: float
    wins: int
    games: int


class SeasonGame(NamedTuple):
    code: str | None  # None if the reader may not know it
    time: float
    points: list[tuple[str, float]]  # with the name of each who played, the best first


class Scores:
    def __init__(self, store: ResultStore) -> None:
        self._store = store

    def ratings(self, edition: str = RATED_EDITIONS[0]) -> list[tuple[str, float, int]]:
        return self._store.best_ratings(edition, LISTED)

    def rating(self, account: Account, edition: str) -> tuple[float, int] | None:
        return self._store.rating(account.id, edition)

    def feats(self, board: str, most: int = LISTED) -> list[HighScore]:
        rows = self._store.best_feats(board, most)
        return [HighScore(name, code, unpack(scores)) for name, code, scores in rows]

    def season(self, night: str, season: int) -> list[SeasonScore]:
        """Return the season's scores, best first: by points, then by wins."""
        return _added_up(self._store.of_season(night, season))

    def at_tables(self, night: str, seasons: range, codes: Collection[str]) -> list[SeasonScore]:
        """Return the scores of these tables alone, in the same order."""
        rows = (row for season in seasons for row in self._store.of_season(night, season))
        return _added_up(row for row in rows if row.code in codes)

    def chronicle(self, night: str, season: int, may_know: MayKnow) -> list[SeasonGame]:
        games = groupby(self._store.of_season(night, season), key=lambda row: row[:2])
        return [
            SeasonGame(code if may_know(code) else None, time, [(r.name, r.points) for r in rows])
            for (code, time), rows in games
        ]


def leaders(scores: Sequence[SeasonScore]) -> list[SeasonScore]:
    """Return the first of these scores, with any that are level with it on points and wins."""
    return [s for s in scores if (s.points, s.wins) == (scores[0].points, scores[0].wins)]


def _added_up(rows: Iterable[SeasonRow]) -> list[SeasonScore]:
    by_name = defaultdict(list)
    for row in rows:
        by_name[row.name].append(row)
    scores = (
        SeasonScore(name, sum(r.points for r in own), sum(r.place == 1 for r in own), len(own))
        for name, own in by_name.items()
    )
    return sorted(scores, key=lambda score: (-score.points, -score.wins, score.name))
