"""A player's career, as far as one reader may know of it. It reads results, and never a game."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from paravia_protocol.wire.codec import unpack
from paravia_server.hall.records.account import Account
from paravia_server.hall.standings.daily import DailyStandings, DailyTally
from paravia_server.hall.standings.scores import RATED_EDITIONS
from paravia_server.store import Store
from paravia_server.store.club import KnownRow as Result

__all__ = ["Career", "Careers", "HeldFeat", "Result", "scores_of"]

COURSE_GAMES, RIVALS, BEST_GAMES = 30, 20, 3


class Tally(NamedTuple):
    game: str
    edition: str
    finished: int
    won: int


class Rating(NamedTuple):
    now: float
    course: list[float]  # after each of the latest games; earlier releases did not store it


class HeldFeat(NamedTuple):
    board: str
    scores: Mapping[str, Any]
    result: Result


class Career(NamedTuple):
    account: Account
    tally: list[Tally]
    dailies: list[DailyTally]
    ratings: dict[str, Rating]  # by edition
    rivals: list[tuple[str, int, int]]  # with how often the player was ahead, and behind
    feats: list[HeldFeat]
    wins: list[Result]  # the best of those that are not among the feats
    honours: dict[str, Result]


class Careers:
    def __init__(self, store: Store, daily: DailyStandings) -> None:
        self._daily = daily
        self._club = store.club
        self._results = store.results

    def of(self, player: Account, reader: Account, boards: Mapping[str, str]) -> Career:
        """Return the player's career. `boards` gives the game of each board of records."""
        ids = reader.id, player.id
        ratings = {
            edition: Rating(rating[0], self._club.course(*ids, edition, COURSE_GAMES))
            for edition in RATED_EDITIONS
            if (rating := self._results.rating(player.id, edition))
        }
        feats = [*self._feats(*ids, boards)]
        shown = {feat.result.code for feat in feats}
        wins = [win for win in self._club.best_wins(*ids, BEST_GAMES) if win.code not in shown]
        return Career(
            player,
            self.tally(player, reader),
            [*self._daily.tallies(player)],
            ratings,
            self._club.rivals(*ids, RIVALS),
            feats,
            wins[: max(1, BEST_GAMES - len(feats))],
            self.honours(player.id, reader),
        )

    def tally(self, player: Account, reader: Account) -> list[Tally]:
        return [Tally(*row) for row in self._club.tally(reader.id, player.id)]

    def honours(self, player: int, reader: Account) -> dict[str, Result]:
        """Return the result in which each of the player's honours was first earned."""
        latest_first = reversed(self._club.honoured(reader.id, player))
        return {name: result for result in latest_first for name in result.honours.split()}

    def _feats(self, reader: int, player: int, boards: Mapping[str, str]) -> Iterable[HeldFeat]:
        for board, game in boards.items():
            feat = self._results.feat(board, player)
            if feat and (result := self._club.result(reader, player, game, feat[0])):
                yield HeldFeat(board, unpack(feat[1]), result)


def scores_of(result: Result) -> Mapping[str, Any] | None:
    return unpack(result.scores) if result.scores else None
