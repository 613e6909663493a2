"""The alerts that wait to be sent, and those that must not be sent twice."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from paravia_server.store.database import Database, Write

_SAME = "way = ?1 AND account = ?2 AND kind = ?3 AND code = ?4 AND mark = ?5"


class AlertRow(NamedTuple):
    """One alert, by one way. Its words are found when it is sent, so that they are true then."""

    way: str
    account: int  # 0 for a night's channel
    kind: str
    code: str  # of the table or night
    mark: float  # tells it from others of its kind there: a turn's number, or a date's start
    caused: float
    due: float
    tries: int = 0


class AlertStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, alerts: Sequence[AlertRow], cause: Write[object]) -> None:
        """Commit alerts together with their cause. One that is marked as sent is not added."""

        def write(sql: sqlite3.Connection) -> None:
            cause(sql)
            sql.executemany(
                "INSERT INTO alerts VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) "
                "ON CONFLICT DO UPDATE SET caused = ?6, due = ?7, tries = ?8 WHERE due NOT NULL",
                alerts,
            )

        await self._database.write(write)

    def first(self, way: str) -> AlertRow | None:
        """Return the alert that is due soonest by this way."""
        query = "SELECT * FROM alerts WHERE way = ? AND due NOT NULL ORDER BY due, rowid LIMIT 1"
        row = self._database.row(query, way)
        return AlertRow(*row) if row else None

    def waiting(self, way: str) -> int:
        query = "SELECT count(*) FROM alerts WHERE way = ? AND due NOT NULL"
        return int(self._database.row(query, way)[0])

    async def postpone(self, alert: AlertRow, due: float, tries: int) -> None:
        statement = f"UPDATE alerts SET due = ?6, tries = ?7 WHERE {_SAME}"
        await self._database.execute(statement, *alert[:5], due, tries)

    async def mark_sent(self, alert: AlertRow) -> None:
        await self._database.execute(f"UPDATE alerts SET due = NULL WHERE {_SAME}", *alert[:5])

    async def remove(self, alert: AlertRow) -> None:
        """Remove an alert, unless it has been caused again since it was read."""
        await self._database.execute(
            f"DELETE FROM alerts WHERE {_SAME} AND caused = ?6", *alert[:6]
        )

    async def remove_older(self, than: float) -> None:
        await self._database.execute("DELETE FROM alerts WHERE caused < ?", than)
