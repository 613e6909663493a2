"""The daily games' calendar and results: who may see a try, the board, the week and streaks."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any, NamedTuple

from paravia_protocol.wire.codec import pack, unpack
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import DAILY_GAMES, Figures, Terms
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.standings.results import FOR_EACH_BEATEN, FOR_PLAYING
from paravia_server.hall.standings.scores import LISTED, SeasonScore
from paravia_server.hall.timing import zones
from paravia_server.store.daily import TryRow

DAY = timedelta(days=1)
WEEK = 7  # days
LAST_CALL = "03:00"  # on the morning after, by when a try must be finished


class Standing(NamedTuple):
    """A line of a day's board: someone's try, or with no account the par."""

    account: int | None
    name: str
    result: str  # in words, or empty if the game was not played to its end
    place: int | None = None  # only a member's finished try has one
    code: str = ""
    is_playing: bool = False


class DailyWin(NamedTuple):
    game: str
    day: date
    winner: Standing


class DailyTally(NamedTuple):
    game: str
    finished: int
    won: int
    streak: int


class DailyStandings:
    def __init__(self, services: Services) -> None:
        self._store = services.store.daily
        self._clock = services.clock

    def today(self) -> date:
        return zones.local(self._clock.now(), zones.hosts_zone()).date()

    def is_over(self, game: str, day: date) -> bool:
        """Say whether the day has passed, and no try at its game can still be finished."""
        if day >= self.today():
            return False
        is_late = self._clock.now() >= deadline(day)
        return is_late or not self._store.is_being_played(game, day.isoformat())

    def try_of(self, game: str, day: date, account: Account) -> TryRow | None:
        return self._store.try_of(game, day.isoformat(), account.id)

    def unfinished(self, game: str, account: Account) -> TryRow | None:
        """Return the account's try that is under way, which may be yesterday's."""
        tries = (self.try_of(game, day, account) for day in (self.today() - DAY, self.today()))
        return next((each for each in tries if each and each.ended is None), None)

    def shows_tries(self, game: str, day: date, account: Account | None) -> bool:
        """Say whether someone may watch and replay other people's tries of that day.

        A guest must wait for the day to end, or anyone could come as one to copy the leader.
        """
        own = self.try_of(game, day, account) if account else None
        return bool(own and own.merit is not None and not own.guest) or self.is_over(game, day)

    def hides_seed(self, terms: Terms) -> bool:
        """Say whether a try's seed is still secret. It would foretell others' tries."""
        return terms.is_try and not self.is_over(terms.game, day_of(terms))

    def board(self, game: str, day: date, reader: Account | None = None) -> list[Standing]:
        """Return the day's best tries and the reader's, the best first, with the par among them."""
        describe = DAILY_GAMES[game].describe
        rows = self._store.board(game, day.isoformat(), LISTED, reader.id if reader else None)
        board = [
            Standing(
                row.account,
                row.name,
                describe(unpack(row.scores)) if row.scores else "",
                row.place if row.scores and not row.guest else None,
                row.code,
                row.ended is None,
            )
            for row in rows
        ]
        if par := self._store.par(game, day.isoformat()):
            merit, scores = par
            ahead = sum(row.merit is not None and row.merit >= merit for row in rows)
            board.insert(ahead, Standing(None, "hard", describe(unpack(scores))))
        return board

    def winner(self, game: str, day: date) -> Standing | None:
        """Return the winner of a day that is over, or None if it is not or no member finished."""
        board = self.board(game, day) if self.is_over(game, day) else ()
        return next((standing for standing in board if standing.place == 1), None)

    def latest_win(self, game: str, since: float) -> DailyWin | None:
        """Return the latest day that has a winner, unless it was over by that time."""
        if not (latest := self._store.latest_day(game, self._last_over(game).isoformat())):
            return None
        day = date.fromisoformat(latest[0])
        midnight = zones.moment(day + DAY, "00:00", zones.hosts_zone())
        was_over = min(max(midnight, latest[1]), deadline(day))
        winner = self.winner(game, day) if was_over > since else None
        return winner and DailyWin(game, day, winner)

    def tallies(self, account: Account) -> Iterator[DailyTally]:
        """Yield the account's tally at each daily game that it has ever finished."""
        for game in DAILY_GAMES:
            if finished := self._store.days_finished(account.id, game):
                won = self._store.days_won(account.id, game, self._last_over(game).isoformat())
                streak = self.streak(game, account, self.today())
                yield DailyTally(game, len(finished), len(won), streak)

    def _last_over(self, game: str) -> date:
        yesterday = self.today() - DAY
        return yesterday if self.is_over(game, yesterday) else yesterday - DAY

    def week(self, game: str, last: date) -> list[SeasonScore]:
        """Return the members' scores over the week that ends on that day, scored as a season is."""
        first = last - (WEEK - 1) * DAY
        totals = self._store.totals(game, first.isoformat(), last.isoformat())
        scores = (
            SeasonScore(name, FOR_PLAYING * days + FOR_EACH_BEATEN * beaten, wins, days)
            for name, days, wins, beaten in totals
        )
        return sorted(scores, key=lambda score: (-score.points, -score.wins))

    def streak(self, game: str, account: Account, day: date) -> int:
        """Count the account's run of finished tries up to that day, or up to the day before."""
        finished = set(map(date.fromisoformat, self._store.days_finished(account.id, game)))
        last, count = day if day in finished else day - DAY, 0
        while last - count * DAY in finished:
            count += 1
        return count


def deadline(day: date) -> float:
    return zones.moment(day + DAY, LAST_CALL, zones.hosts_zone())


def day_of(terms: Terms) -> date:
    assert terms.day
    return date.fromisoformat(terms.day)


def figures(record: Record, view: Any, seat: int) -> Figures:
    outcome = record.terms.rules.outcome(view)
    assert outcome
    return {"ending": outcome.ending, "lady": record.seats[seat].lady, **outcome.scores[seat]}


def try_row(record: Record, view: Any) -> TryRow:
    """Return what is stored of a try that has just begun or ended."""
    terms, seat = record.terms, record.seat_of(record.owner)
    assert terms.day
    assert seat is not None
    row = TryRow(terms.game, terms.day, record.owner, record.code, record.owner in record.unrated)
    if not record.ended:
        return row
    if record.ended_early:
        return row._replace(ended=record.updated)
    scores = figures(record, view, seat)
    merit = DAILY_GAMES[terms.game].merit(scores)
    return row._replace(ended=record.updated, merit=merit, scores=pack(scores))
