"""The club's news, worked out from stored results for one reader, and how much they have read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from paravia_protocol.wire.codec import unpack
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.records.account import Account, NewsRead
from paravia_server.hall.records.game import DAILY_GAMES
from paravia_server.hall.records.night import EveningWon, Night
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.standings.careers import Careers, HeldFeat, Result
from paravia_server.hall.standings.daily import DAY, DailyStandings, DailyWin
from paravia_server.hall.standings.scores import Scores, leaders

OLDEST_DAYS = 30
VISIT_SECONDS = 3600  # for which `news` still tells what has been read, on any device
MOST_READ = 100  # results, so that a login costs no more on a busy server


class Victory(NamedTuple):
    result: Result
    beaten: list[str]
    others: int  # the winner's other wins in the same stretch


class Honoured(NamedTuple):
    result: Result
    honour: str


class Betrayal(NamedTuple):
    result: Result
    victims: list[str]


class EveningWin(NamedTuple):
    night: Night
    won: EveningWon


class SeasonLead(NamedTuple):
    night: Night
    leaders: list[str]
    points: float


Headline = Victory | Honoured | Betrayal | HeldFeat | DailyWin | EveningWin | SeasonLead


class Headlines:
    def __init__(
        self,
        services: Services,
        accounts: AccountDirectory,
        careers: Careers,
        daily: DailyStandings,
    ) -> None:
        self._club = services.store.club
        self._clock = services.clock
        self._careers = careers
        self._scores = Scores(services.store.results)
        self._accounts = accounts
        self._daily = daily

    def unread_since(self, reader: Account) -> float:
        return (reader.profile.news_read or NewsRead()).until

    def last_visit(self, reader: Account) -> float:
        """Return until when the reader had read the news before their present visit."""
        read = reader.profile.news_read or NewsRead()
        return read.since if self._clock.now() < read.until + VISIT_SECONDS else read.until

    async def note_read(self, reader: Account, since: float, until: float) -> None:
        if until > self.unread_since(reader):
            await self._accounts.amend(reader, news_read=NewsRead(since, until))

    def since(
        self,
        reader: Account,
        time: float,
        nights: Sequence[Night],
        boards: Mapping[str, str],
        most: int,
    ) -> list[Headline]:
        """Return the reader's headlines since that time. The kinds take turns, so none is lost.

        `nights` are the reader's own, and `boards` gives the game of each board of records.
        """
        time = max(time, self._clock.now() - OLDEST_DAYS * DAY.total_seconds())
        known = self._club.notable(reader.id, time, MOST_READ)
        results = [result for result in known if result.account not in reader.profile.ignored]
        played = {result.night for result in known}
        kinds: list[Iterator[Headline]] = [
            self._evenings(nights, time),
            self._honours(reader, results),
            self._victories(results),
            self._betrayals(results),
            self._records(reader, time, boards),
            self._daily_wins(reader, time),
            self.season_leads(night for night in nights if night.code in played),
        ]
        return [*islice(_in_turn(kinds), most)]

    def season_leads(self, nights: Iterable[Night]) -> Iterator[SeasonLead]:
        for night in nights:
            if best := leaders(self._scores.season(night.code, night.season)):
                yield SeasonLead(night, [score.name for score in best], best[0].points)

    def _evenings(self, nights: Sequence[Night], time: float) -> Iterator[EveningWin]:
        """Yield each night's latest evening, unless a winner's account has been deleted."""
        for night in nights:
            if night.evenings_won and (won := night.evenings_won[-1]).ended > time:
                season = self._scores.season(night.code, won.season)
                if {*won.names} <= {score.name for score in season}:
                    yield EveningWin(night, won)

    def _honours(self, reader: Account, results: Sequence[Result]) -> Iterator[Honoured]:
        """Yield those that were earned for the first time, the reader's own first."""
        for result in sorted(results, key=lambda result: result.account != reader.id):
            if result.honours:
                first = self._careers.honours(result.account, reader)
                yield from (Honoured(result, name) for name in first if first[name] == result)

    def _victories(self, results: Sequence[Result]) -> Iterator[Victory]:
        """Yield each winner's latest win, and those over people before any other."""
        wins: dict[int, list[Result]] = {}
        for result in sorted(results, key=lambda result: result.people == 1):
            if result.won:
                wins.setdefault(result.account, []).append(result)
        for win, *others in wins.values():
            yield Victory(win, self._club.beaten(win.code), len(others))

    def _betrayals(self, results: Sequence[Result]) -> Iterator[Betrayal]:
        """Yield each traitor's latest."""
        told = set()
        for result in results:
            if result.account not in told:
                victims = map(self._accounts.by_id, map(int, result.betrayed.split()))
                if names := [victim.name for victim in victims if victim]:
                    told.add(result.account)
                    yield Betrayal(result, names)

    def _records(
        self, reader: Account, time: float, boards: Mapping[str, str]
    ) -> Iterator[HeldFeat]:
        for board, account, code, scores in self._club.records(boards):
            result = self._club.result(reader.id, account, boards[board], code)
            if result and result.time > time and account not in reader.profile.ignored:
                yield HeldFeat(board, unpack(scores), result)

    def _daily_wins(self, reader: Account, time: float) -> Iterator[DailyWin]:
        for game in DAILY_GAMES:
            win = self._daily.latest_win(game, time)
            if win and win.winner.account not in reader.profile.ignored:
                yield win


def _in_turn(kinds: list[Iterator[Headline]]) -> Iterator[Headline]:
    """Yield one of each kind, and then another, reading no more than is taken."""
    while kinds:
        kind = kinds.pop(0)
        for headline in islice(kind, 1):
            yield headline
            kinds.append(kind)
