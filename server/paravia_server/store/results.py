"""The results of finished games, with the ratings and best scores that follow from them."""

import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from paravia_server.store.database import Queries

NOT_COUNTED = 0  # the place of someone who had a seat at the end, but did not play the game


class ResultRow(NamedTuple):
    code: str
    account: int
    game: str
    time: float
    place: int  # among the people at the table
    people: int
    won: bool
    night: str | None  # only if the game counts in that night's season
    points: float  # in that season, in halves
    edition: str
    contested: bool = False  # another person played, and a whole round was played
    scores: bytes | None = None  # with the ending, for the seat that the rules call the winner
    honours: str = ""  # their names, with spaces between
    betrayed: str = ""  # likewise, the ids of the people to whom an oath was broken


class SeasonRow(NamedTuple):
    code: str
    time: float
    name: str
    place: int
    points: float


class FeatRow(NamedTuple):
    board: str
    account: int
    merit: float
    code: str
    scores: bytes


class Skill(NamedTuple):
    mu: float
    sigma: float
    rating: float


Skills = Mapping[int, Skill]  # by account


class GameResults(NamedTuple):
    """The outcome of a game, which is written in the same commit as its last order.

    `rate` takes the present skills of those `accounts` that have one in this `edition`, and returns
    any new ones.
    """

    results: Sequence[ResultRow]
    feats: Sequence[FeatRow]
    edition: str
    accounts: Collection[int]
    rate: Callable[[Skills], Skills]

    def write(self, sql: sqlite3.Connection) -> None:
        def exists(account: int) -> bool:  # one that was deleted during the game gains nothing
            return bool(sql.execute("SELECT 1 FROM accounts WHERE id = ?", (account,)).fetchone())

        sql.executemany(
            "INSERT INTO results VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, "
            "(SELECT season FROM nights WHERE code = ?8), ?9, ?10, ?11, ?12, ?13, ?14, NULL)",
            [tuple(result) for result in self.results if exists(result.account)],
        )
        sql.executemany(
            "INSERT INTO feats VALUES (?1, ?2, ?3, ?4, ?5) "
            "ON CONFLICT DO UPDATE SET merit = ?3, code = ?4, scores = ?5 WHERE ?3 > merit",
            [tuple(feat) for feat in self.feats if exists(feat.account)],
        )
        # Read inside the transaction: two games with a player in common may end together.
        query = "SELECT mu, sigma, rating FROM ratings WHERE account = ? AND edition = ?"
        rows = {each: sql.execute(query, (each, self.edition)).fetchone() for each in self.accounts}
        skills = self.rate({account: Skill(*row) for account, row in rows.items() if row})
        sql.executemany(
            "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, 1, ?5) "
            "ON CONFLICT DO UPDATE SET mu = ?2, sigma = ?3, rating = ?4, games = games + 1",
            [(each, *skill, self.edition) for each, skill in skills.items() if exists(each)],
        )
        sql.executemany(
            "UPDATE results SET rating = ? WHERE account = ? AND game = ? AND code = ?",
            [
                (skills[row.account].rating, row.account, row.game, row.code)
                for row in self.results
                if row.account in skills
            ],
        )


class ResultStore(Queries):
    def has_finished(self, account: int, game: str) -> bool:
        query = "SELECT 1 FROM results WHERE account = ? AND game = ? AND place LIMIT 1"
        return self._database.row(query, account, game) is not None

    def latest(self, account: int, most: int) -> list[str]:
        query = "SELECT code FROM results WHERE account = ? ORDER BY time DESC LIMIT ?"
        return self._database.column(query, account, most)

    def rating(self, account: int, edition: str) -> tuple[float, int] | None:
        query = "SELECT rating, games FROM ratings WHERE account = ? AND edition = ?"
        row: tuple[float, int] | None = self._database.row(query, account, edition)
        return row

    def best_ratings(self, edition: str, most: int) -> list[tuple[str, float, int]]:
        return self._database.rows(
            "SELECT name, rating, games FROM ratings JOIN accounts ON id = account "
            "WHERE edition = ? ORDER BY rating DESC LIMIT ?",
            edition,
            most,
        )

    def best_feats(self, board: str, most: int) -> list[tuple[str, str, bytes]]:
        """Return the player's name, the table's code and the scores of each feat, best first."""
        return self._database.rows(
            "SELECT name, code, scores FROM feats JOIN accounts ON id = account "
            "WHERE board = ? ORDER BY merit DESC LIMIT ?",
            board,
            most,
        )

    def feat(self, board: str, account: int) -> tuple[str, bytes] | None:
        query = "SELECT code, scores FROM feats WHERE board = ? AND account = ?"
        row: tuple[str, bytes] | None = self._database.row(query, board, account)
        return row

    def of_season(self, night: str, season: int) -> list[SeasonRow]:
        """Return a season's results, by time and place."""
        rows = self._database.rows(
            "SELECT code, time, name, place, points FROM results JOIN accounts ON id = account "
            "WHERE night = ? AND season = ? ORDER BY time, code, place",
            night,
            season,
        )
        return [SeasonRow(*row) for row in rows]
