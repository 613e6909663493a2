"""Each game's snapshot and journal."""

import sqlite3
from collections.abc import Collection, Sequence
from typing import NamedTuple

from paravia_server.store.daily import TryRow
from paravia_server.store.database import Queries
from paravia_server.store.guests import note_company
from paravia_server.store.results import GameResults
from paravia_server.store.talk import Delivery


class GameRow(NamedTuple):
    code: str
    status: str
    listed: bool
    wake: float | None
    updated: float
    record: bytes
    state: bytes | None


class Change(NamedTuple):
    """Everything that one commit changes for one table."""

    row: GameRow
    entries: Sequence[tuple[int, bytes]]
    seated: Collection[int] | None  # the seated accounts, or None if they are unchanged
    offered: Collection[int] | None  # likewise, those who are offered a seat
    messages: Sequence[Delivery]
    results: GameResults | None
    daily: TryRow | None = None  # if a try at a daily game begins or ends

    def write(self, sql: sqlite3.Connection) -> None:
        code = self.row.code
        # Most orders leave the indexed columns alone, and setting one rewrites its index.
        if not sql.execute(
            "UPDATE games SET updated = ?5, record = ?6, state = ?7 "
            "WHERE code = ?1 AND status = ?2 AND listed = ?3 AND wake IS ?4",
            tuple(self.row),
        ).rowcount:
            sql.execute(
                "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) "
                "ON CONFLICT DO UPDATE SET status = ?2, listed = ?3, wake = ?4, "
                "updated = ?5, record = ?6, state = ?7",
                tuple(self.row),
            )
        for number, entry in self.entries:
            sql.execute("INSERT INTO journal VALUES (?, ?, ?)", (code, number, entry))
        for table, accounts in (("seats", self.seated), ("offers", self.offered)):
            if accounts is not None:
                sql.execute(f"DELETE FROM {table} WHERE code = ?", (code,))
                sql.executemany(f"INSERT INTO {table} VALUES (?, ?)", ((a, code) for a in accounts))
        if self.seated:
            note_company(sql, code, self.seated)
        for message in self.messages:
            message.write(sql)
        if self.results:
            self.results.write(sql)
        if self.daily:
            self.daily.write(sql)


class GameStore(Queries):
    async def save(self, change: Change) -> None:
        await self._database.write(change.write)

    async def mark_damaged(self, code: str, status: str) -> None:
        """Unlist the game and free its seats, but keep its bytes so that they can be repaired."""

        def write(sql: sqlite3.Connection) -> None:
            sql.execute(
                "UPDATE games SET status = ?, listed = 0, wake = NULL WHERE code = ?",
                (status, code),
            )
            for table in ("seats", "offers"):
                sql.execute(f"DELETE FROM {table} WHERE code = ?", (code,))

        await self._database.write(write)

    def load(self, code: str) -> GameRow | None:
        return self._database.first(GameRow, "SELECT * FROM games WHERE code = ?", code)

    def journal(self, code: str, after: int, last: int) -> list[bytes]:
        """Return the entries after one number, up to another."""
        query = (
            "SELECT entry FROM journal WHERE code = ? AND number > ? AND number <= ? "
            "ORDER BY number"
        )
        return self._database.column(query, code, after, last)

    def listed(self, status: str, most: int) -> list[tuple[str, bytes]]:
        """Return the code and record of each listed game with this status, the latest first."""
        return self._database.rows(
            "SELECT code, record FROM games WHERE listed AND status = ? "
            "ORDER BY updated DESC LIMIT ?",
            status,
            most,
        )

    def seating(self, account: int) -> list[tuple[str, bytes]]:
        """Return the code and record of each unfinished game where the account has a seat."""
        query = "SELECT code, record FROM seats JOIN games USING (code) WHERE account = ?"
        return self._database.rows(query, account)

    def offering(self, account: int, most: int) -> list[tuple[str, bytes]]:
        """Return the code and record of the games that offer the account a seat, latest first."""
        return self._database.rows(
            "SELECT code, record FROM offers JOIN games USING (code) WHERE account = ? "
            "ORDER BY updated DESC LIMIT ?",
            account,
            most,
        )

    def seats_held(self, account: int) -> int:
        return int(self._database.row("SELECT count(*) FROM seats WHERE account = ?", account)[0])

    def wakes(self) -> list[tuple[str, float]]:
        return self._database.rows("SELECT code, wake FROM games WHERE wake IS NOT NULL")
