"""The number of times that the server has started, and its total downtime."""

import sqlite3

from paravia_server.store.database import Database


class UptimeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def last(self) -> tuple[int, float, float] | None:
        """Return the latest run's number, the downtime before it, and its last recorded time."""
        row: tuple[int, float, float] | None = self._database.row("SELECT * FROM uptime")
        return row

    async def mark(self, run: int, downtime: float, now: float) -> None:
        def write(sql: sqlite3.Connection) -> None:
            sql.execute("DELETE FROM uptime")
            sql.execute("INSERT INTO uptime VALUES (?, ?, ?)", (run, downtime, now))

        await self._database.write(write)
