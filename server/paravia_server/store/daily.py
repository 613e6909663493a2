"""The tries at each daily game, and the par that they are compared with."""

import sqlite3
from typing import NamedTuple

from paravia_server.store.database import Queries

# Guests are ranked apart. Of two equal results, the one that was finished first is the better.
_PLACE = "row_number() OVER (PARTITION BY day, guest ORDER BY merit DESC, ended, account)"


class TryRow(NamedTuple):
    game: str
    day: str
    account: int
    code: str
    guest: bool
    ended: float | None = None
    merit: float | None = None
    scores: bytes | None = None

    def write(self, sql: sqlite3.Connection) -> None:
        """Store the start of a try, which fails for a second one, or else its end."""
        if self.ended is None:
            sql.execute("INSERT INTO tries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", self)
            return
        sql.execute(
            "UPDATE tries SET ended = ?6, merit = ?7, scores = ?8 "
            "WHERE game = ?1 AND day = ?2 AND account = ?3",
            self,
        )


class BoardRow(NamedTuple):
    account: int
    name: str
    code: str
    guest: bool
    ended: float | None
    merit: float | None
    scores: bytes | None
    place: int


class DailyStore(Queries):
    def try_of(self, game: str, day: str, account: int) -> TryRow | None:
        query = "SELECT * FROM tries WHERE game = ? AND day = ? AND account = ?"
        return self._database.first(TryRow, query, game, day, account)

    def is_being_played(self, game: str, day: str) -> bool:
        query = "SELECT 1 FROM tries WHERE game = ? AND day = ? AND ended IS NULL LIMIT 1"
        return self._database.row(query, game, day) is not None

    def board(self, game: str, day: str, most: int, reader: int | None) -> list[BoardRow]:
        """Return the best tries of members and of guests, and the reader's, the best first."""
        rows = self._database.rows(
            f"SELECT * FROM (SELECT account, name, code, guest, ended, merit, scores, {_PLACE} "
            "AS place FROM tries JOIN accounts ON id = account WHERE game = ? AND day = ?) "
            "WHERE place <= ? OR account = ? ORDER BY merit DESC, ended, account",
            game,
            day,
            most,
            reader,
        )
        return [BoardRow(*row) for row in rows]

    def totals(self, game: str, first: str, last: str) -> list[tuple[str, int, int, int]]:
        """Return each member's name, finished tries, first places and people beaten."""
        return self._database.rows(
            "SELECT name, count(*), sum(place = 1), sum(people - place) FROM ("
            f"SELECT account, {_PLACE} AS place, count(*) OVER (PARTITION BY day) AS people "
            "FROM tries WHERE game = ? AND day BETWEEN ? AND ? AND merit NOT NULL AND NOT guest"
            ") JOIN accounts ON id = account GROUP BY account ORDER BY name",
            game,
            first,
            last,
        )

    def latest_day(self, game: str, last: str) -> tuple[str, float] | None:
        """Return the latest day up to that one that a member finished, and its last try's end."""
        row: tuple[str, float] | None = self._database.row(
            "SELECT day, max(ended) FROM tries WHERE game = ? AND day <= ? GROUP BY day "
            "HAVING sum(merit NOT NULL AND NOT guest) ORDER BY day DESC LIMIT 1",
            game,
            last,
        )
        return row

    def days_won(self, account: int, game: str, last: str) -> list[str]:
        """Return the days up to that one on which no member is placed above the account."""
        return self._database.column(
            "SELECT day FROM tries AS own WHERE account = ? AND game = ? AND day <= ? "
            "AND merit NOT NULL AND NOT guest AND NOT EXISTS ("
            "SELECT 1 FROM tries WHERE game = own.game AND day = own.day AND NOT guest "
            "AND (merit, -ended, -account) > (own.merit, -own.ended, -own.account))",
            account,
            game,
            last,
        )

    def days_finished(self, account: int, game: str) -> list[str]:
        query = "SELECT day FROM tries WHERE account = ? AND game = ? AND merit NOT NULL"
        return self._database.column(query, account, game)

    def par(self, game: str, day: str) -> tuple[float, bytes] | None:
        query = "SELECT merit, scores FROM pars WHERE game = ? AND day = ?"
        row: tuple[float, bytes] | None = self._database.row(query, game, day)
        return row

    async def set_par(self, game: str, day: str, merit: float, scores: bytes) -> None:
        insert = "INSERT INTO pars VALUES (?, ?, ?, ?)"
        await self._database.execute(insert, game, day, merit, scores)
