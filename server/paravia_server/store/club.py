"""The results that the club's news and the profiles are made of, as one reader may know them."""

from collections.abc import Collection
from typing import NamedTuple

from paravia_server.store.database import Queries

# Every query here takes its results through this, whose first value is the reader. A result is
# known to all if its table is listed, and otherwise to those who had a seat and to its night.
_KNOWN = """
    AS r JOIN games USING (code) JOIN accounts ON id = r.account WHERE r.place AND (
        listed
        OR EXISTS (SELECT 1 FROM results WHERE account = ?1 AND game = r.game AND code = r.code)
        OR EXISTS (SELECT 1 FROM members WHERE account = ?1 AND night = r.night)
    )
"""
_COLUMNS = (
    "code, account, name, game, edition, time, people, won, night, "
    "listed, scores, honours, betrayed"
)
_NOTABLE = "(won OR honours != '' OR betrayed != '')"  # as in the index `results_notable`


class KnownRow(NamedTuple):
    code: str
    account: int
    name: str
    game: str
    edition: str  # empty if an earlier release stored it, and its game is damaged
    time: float
    people: int
    won: bool
    night: str | None
    listed: bool
    scores: bytes | None
    honours: str
    betrayed: str


class ClubStore(Queries):
    def _results(self, rest: str, *values: object, source: str = "results") -> list[KnownRow]:
        rows = self._database.rows(f"SELECT {_COLUMNS} FROM {source} {_KNOWN} {rest}", *values)
        return [KnownRow(*row) for row in rows]

    def notable(self, reader: int, since: float, most: int) -> list[KnownRow]:
        """Return the results with a win, an honour or a broken oath, the latest first.

        Only the server's latest `most` are looked at, whoever may know of them.
        """
        latest = f"SELECT * FROM results WHERE {_NOTABLE} AND time > ?2 ORDER BY time DESC LIMIT ?3"
        return self._results("ORDER BY time DESC", reader, since, most, source=f"({latest})")

    def result(self, reader: int, account: int, game: str, code: str) -> KnownRow | None:
        rest = "AND r.account = ?2 AND r.game = ?3 AND r.code = ?4"
        return next(iter(self._results(rest, reader, account, game, code)), None)

    def records(self, boards: Collection[str]) -> list[tuple[str, int, str, bytes]]:
        """Return the board, account, code and scores of each record that nobody shares."""
        query = (
            "SELECT merit, board, account, code, scores FROM feats WHERE board = ? "
            "ORDER BY merit DESC LIMIT 2"
        )
        best = (self._database.rows(query, board) for board in boards)
        return [two[0][1:] for two in best if two and (len(two) == 1 or two[0][0] > two[1][0])]

    def beaten(self, code: str) -> list[str]:
        """Return the names of those who did not come first, in their order."""
        return self._database.column(
            "SELECT name FROM results JOIN accounts ON id = account "
            "WHERE code = ? AND place > 1 ORDER BY place",
            code,
        )

    def honoured(self, reader: int, account: int) -> list[KnownRow]:
        """Return the account's results that have honours, the earliest first."""
        return self._results("AND r.account = ?2 AND honours != '' ORDER BY time", reader, account)

    def best_wins(self, reader: int, account: int, most: int) -> list[KnownRow]:
        """Return the account's wins at the largest tables, and of those the latest."""
        rest = "AND r.account = ?2 AND won ORDER BY people DESC, time DESC LIMIT ?3"
        return self._results(rest, reader, account, most)

    def tally(self, reader: int, account: int) -> list[tuple[str, str, int, int]]:
        """Return each game and edition, with how often the account has finished it and won it."""
        return self._database.rows(
            f"SELECT r.game, edition, count(*), sum(won) FROM results {_KNOWN} AND r.account = ?2 "
            "GROUP BY r.game, edition ORDER BY count(*) DESC",
            reader,
            account,
        )

    def course(self, reader: int, account: int, edition: str, most: int) -> list[float]:
        """Return the rating that each of the account's latest games left, the earliest first."""
        query = (
            f"SELECT rating FROM results {_KNOWN} AND r.account = ?2 AND edition = ?3 "
            "AND rating NOT NULL ORDER BY time DESC LIMIT ?4"
        )
        return self._database.column(query, reader, account, edition, most)[::-1]

    def rivals(self, reader: int, account: int, most: int) -> list[tuple[str, int, int]]:
        """Return whom the account has met most, and how often it was ahead and behind.

        The reader comes first, if the two have met.
        """
        return self._database.rows(
            "SELECT name, sum(own.place < other.place), sum(own.place > other.place) FROM ("
            f"SELECT code, place FROM results {_KNOWN} AND r.account = ?2 AND contested) AS own "
            "JOIN results AS other USING (code) JOIN accounts ON id = account "
            "WHERE other.place AND other.place != own.place "
            "GROUP BY id ORDER BY id != ?1, count(*) DESC, name LIMIT ?3",
            reader,
            account,
            most,
        )
