"""Ratings, records and season tables, from the results of finished games."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from paravia_protocol.wire.codec import pack, unpack
from paravia_rules import Game
from paravia_server.hall import standings
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.holders import Departure, Place
from paravia_server.hall.records.table import Record
from paravia_server.store.results import FeatRow, GameResults, ResultRow, ResultStore, Skill, Skills

# Points go by place among a table's people, whatever its size, so that no table is favoured.
SEASON_POINTS = (10, 7, 5, 3, 2, 1)
LISTED = 10
MayKnow = Callable[[str], bool]  # says whether the reader may be shown a table's code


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
    code: str | None  # None if the reader may not know it
    time: float
    names: list[str]  # the best first


def results_of(record: Record, game: Game[Any, Any], view: Any) -> GameResults:
    """Return the results, high scores and rating changes to store for a game that has ended."""
    outcome = game.outcome(view)
    assert outcome
    places = _places(record, outcome.places)
    contest = _is_contest(record, places)
    winner = standings.winner(outcome, record.seats, record.void)
    results, feats = [], []
    for at, account, place in places:
        seat = record.seats[at]
        if seat.account != account:
            continue
        figures = place, len(places), winner == at and seat.held, record.night if contest else None
        results.append(ResultRow(record.code, account, game.name, record.updated, *figures))
        feat = game.feat(view, at)
        if feat and seat.held and 2 * seat.own_turns >= seat.turns:
            scores = pack({"ending": outcome.ending, **outcome.scores[at]})
            feats.append(FeatRow(feat.board, account, feat.merit, record.code, scores))
    if not (contest and game.rated):
        return GameResults(results, feats, (), lambda _: {})
    rankings = places, *(departure.places for departure in record.departures)
    accounts = {place.account for ranking in rankings for place in ranking}
    return GameResults(results, feats, accounts, lambda skills: _new_skills(record, places, skills))


def departures_with(
    record: Record, game: Game[Any, Any], view: Any, at: int, chosen: bool
) -> tuple[Departure, ...]:
    """Return the record's departures once this seat's holder has been substituted or kicked."""
    seat = record.seats[at]
    if not game.rated or seat.account is None or seat.program or seat.substitute or seat.kicked:
        return record.departures
    order = game.standings(view)
    places = _places(record, [order.index(other) for other in range(len(record.seats))])
    departure = Departure(at, seat.account, places if _is_contest(record, places) else (), chosen)
    return *record.departures, departure


def _places(record: Record, by_seat: Sequence[int]) -> tuple[Place, ...]:
    """Return the place of each seat that a person has held, under the last person to hold it."""
    seats = record.seats
    holders = *((h.seat, h.former) for h in record.handovers), *enumerate(seats)
    people = {at: s.account for at, s in holders if s.account is not None and not s.program}
    stayed = [by_seat[at] for at in people if not seats[at].resigned]

    def place(at: int) -> int:
        return len(people) if seats[at].resigned else 1 + sum(p < by_seat[at] for p in stayed)

    return tuple(Place(at, people[at], place(at)) for at in sorted(people))


def _is_contest(record: Record, places: Sequence[Place]) -> bool:
    # Otherwise points could be won by playing alone, or by finishing as soon as the game begins.
    return len({place.account for place in places}) > 1 and all(seat.turns for seat in record.seats)


def _new_skills(record: Record, places: Sequence[Place], skills: Skills) -> Skills:
    """Return the skills that the game changes, by account, as docs/playing.md describes."""
    changed = {}
    for at, account, _ in places:
        seat = record.seats[at]
        # A kicked ruler or a substitute is an opponent, but the place is not their own doing.
        if not (seat.kicked or seat.substitute):
            changed[account] = _rate(places, at, skills)
    for at, account, then, chosen in record.departures:
        own = [p._replace(account=account) if p.seat == at else p for p in places if chosen]
        if rated := [_rate(ranking, at, skills) for ranking in (then, own) if ranking]:
            changed[account] = min(rated, key=lambda skill: skill.rating)
    return changed


def _rate(places: Sequence[Place], seat: int, skills: Skills) -> Skill:
    """Return the skill that these places leave to the person at this seat."""
    from openskill.models import PlackettLuce  # slow to import, and needed only here

    model = PlackettLuce()
    before = (skills.get(place.account) for place in places)
    teams = [[model.rating(skill.mu, skill.sigma) if skill else model.rating()] for skill in before]
    after = model.rate(teams, ranks=[float(place.place) for place in places])
    (rating,) = after[[place.seat for place in places].index(seat)]
    # The rating is three deviations below the mean, on a scale where a newcomer stands at 1,000.
    return Skill(rating.mu, rating.sigma, 1000 + 40 * rating.ordinal())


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

    def chronicle(self, night: str, season: int, may_know: MayKnow) -> list[SeasonGame]:
        games = groupby(self._store.of_season(night, season), key=lambda row: row[:2])
        return [
            SeasonGame(code if may_know(code) else None, time, [row[2] for row in rows])
            for (code, time), rows in games
        ]
