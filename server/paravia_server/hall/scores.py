"""Ratings, records and season tables, from the results of finished games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from paravia_protocol.wire.codec import pack, unpack
from paravia_rules import Game
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.table import Record
from paravia_server.store.results import FeatRow, GameResults, ResultRow, ResultStore, Skill

# Points go by place among a table's people, whatever its size, so that no table is favoured.
SEASON_POINTS = (10, 7, 5, 3, 2, 1)
LISTED = 10


class HighScore(NamedTuple):
    name: str
    code: str
    scores: Mapping[str, Any]


class SeasonScore(NamedTuple):
    name: str
    points: int
    wins: int
    games: int


class SeasonGame(NamedTuple):
    code: str
    time: float
    names: list[str]  # the best first


def results_of(record: Record, game: Game[Any, Any], view: Any) -> GameResults:
    """Return the results, high scores and rating changes to store for a game that has ended."""
    outcome = game.outcome(view)
    assert outcome
    people = {
        seat.account: at
        for at, seat in enumerate(record.seats)
        if seat.account is not None and not seat.program
    }

    def place(at: int) -> int:
        if record.seats[at].resigned:
            return len(people)
        stayed = (other for other in people.values() if not record.seats[other].resigned)
        return 1 + sum(outcome.places[other] < outcome.places[at] for other in stayed)

    # Otherwise points could be won by playing alone, or by finishing as soon as the game begins.
    contest = len(people) > 1 and all(seat.turns for seat in record.seats)
    results, feats = [], []
    for account, at in people.items():
        seat = record.seats[at]
        won = outcome.winner == at and seat.held
        figures = place(at), len(people), won, record.night if contest else None
        results.append(ResultRow(record.code, account, game.name, record.updated, *figures))
        feat = game.feat(view, at)
        if feat and seat.held and 2 * seat.own_turns >= seat.turns:
            scores = pack({"ending": outcome.ending, **outcome.scores[at]})
            feats.append(FeatRow(feat.board, account, feat.merit, record.code, scores))
    if not (contest and game.rated):
        return GameResults(results, feats, (), (), lambda _: ())
    # A kicked ruler or a substitute counts as an opponent, but the place is not their own doing.
    seats = [record.seats[at] for at in people.values()]
    exempt = [seat.account for seat in seats if seat.kicked or seat.substitute]
    places = [*map(place, people.values())]
    return GameResults(results, feats, list(people), exempt, lambda skills: _rate(skills, places))


def _rate(skills: Sequence[Skill | None], places: list[int]) -> list[Skill]:
    from openskill.models import PlackettLuce  # slow to import, and needed only here

    model = PlackettLuce()
    teams = [[model.rating(skill.mu, skill.sigma) if skill else model.rating()] for skill in skills]
    rated = (team[0] for team in model.rate(teams, ranks=[*map(float, places)]))
    # The rating is three deviations below the mean, on a scale where a newcomer stands at 1,000.
    return [Skill(rating.mu, rating.sigma, 1000 + 40 * rating.ordinal()) for rating in rated]


class Scores:
    def __init__(self, store: ResultStore) -> None:
        self._store = store

    def ratings(self) -> list[tuple[str, float, int]]:
        return self._store.best_ratings(LISTED)

    def rating(self, account: Account) -> tuple[float, int] | None:
        return self._store.rating(account.id)

    def tally(self, account: Account) -> list[tuple[str, int, int]]:
        return self._store.tally(account.id)

    def feats(self, board: str, most: int = LISTED) -> list[HighScore]:
        rows = self._store.best_feats(board, most)
        return [HighScore(name, code, unpack(scores)) for name, code, scores in rows]

    def feat(self, board: str, account: Account) -> HighScore | None:
        row = self._store.feat(board, account.id)
        return HighScore(account.name, row[0], unpack(row[1])) if row else None

    def season(self, night: str, season: int) -> list[SeasonScore]:
        """Return the season's scores, best first: by points, then by wins."""
        points, wins, games = Counter[str](), Counter[str](), Counter[str]()
        for _, _, name, place in self._store.of_season(night, season):
            points[name] += SEASON_POINTS[min(place, len(SEASON_POINTS)) - 1]
            wins[name] += place == 1
            games[name] += 1
        rows = (SeasonScore(name, points[name], wins[name], games[name]) for name in sorted(games))
        return sorted(rows, key=lambda score: (-score.points, -score.wins))

    def chronicle(self, night: str, season: int) -> list[SeasonGame]:
        games = groupby(self._store.of_season(night, season), key=lambda row: row[:2])
        return [SeasonGame(code, time, [row[2] for row in rows]) for (code, time), rows in games]
