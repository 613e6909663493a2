"""The operator's stored settings and bans, the server's uptime, and `paravia admin`'s queries."""

import sqlite3
from typing import NamedTuple

from paravia_server.store.database import Queries


class OperatorStore(Queries):
    def value(self, name: str) -> str:
        return self._database.first(str, "SELECT value FROM decrees WHERE name = ?", name) or ""

    async def set_value(self, name: str, value: str) -> None:
        await self._database.execute("REPLACE INTO decrees VALUES (?, ?)", name, value)

    def bans(self) -> list[str]:
        return self._database.column("SELECT ban FROM bans")

    async def ban(self, ban: str) -> None:
        await self._database.execute("REPLACE INTO bans VALUES (?)", ban)

    async def unban(self, ban: str) -> bool:
        return await self._database.execute("DELETE FROM bans WHERE ban = ?", ban) > 0

    def census(self) -> dict[str, int]:
        """Return the number of accounts, of nights, and of games with each status."""
        return dict(
            self._database.rows(
                "SELECT 'accounts', count(*) FROM accounts UNION ALL "
                "SELECT 'nights', count(*) FROM nights UNION ALL "
                "SELECT status, count(*) FROM games GROUP BY status"
            )
        )

    def unfinished(self, most: int) -> list[tuple[str, str]]:
        return self._database.rows(
            "SELECT code, status FROM games "
            "WHERE status IN ('open', 'playing', 'paused', 'adjourned', 'damaged') "
            "ORDER BY updated DESC LIMIT ?",
            most,
        )


class UptimeRow(NamedTuple):
    run: int
    downtime: float  # less any time by which the clock was set back
    seen: float  # the latest time at which the server is known to have been up


class UptimeStore(Queries):
    def last(self) -> UptimeRow | None:
        return self._database.first(UptimeRow, "SELECT run, downtime, seen FROM uptime")

    async def mark(self, uptime: UptimeRow, step: float) -> None:
        """Record the uptime, and move the stored waits by a step that the clock has taken."""

        def write(sql: sqlite3.Connection) -> None:
            sql.execute("DELETE FROM uptime")
            sql.execute("INSERT INTO uptime VALUES (?, ?, ?)", uptime)
            if step:
                sql.execute("UPDATE alerts SET caused = caused + ?1, due = due + ?1", (step,))
                guests = "UPDATE accounts SET guest_seen = guest_seen + ? WHERE guest_seen NOT NULL"
                sql.execute(guests, (step,))  # or a clock that is wrongly ahead would forget them
            if step < 0:  # a table may wake too early, and a code expire, but neither too late
                sql.execute("UPDATE games SET wake = wake + ? WHERE wake NOT NULL", (step,))
                sql.execute("UPDATE mailed_codes SET expires = expires + ?", (step,))

        await self._database.write(write)
