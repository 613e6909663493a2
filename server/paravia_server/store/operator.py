"""The operator's stored settings and bans, and the queries behind `paravia admin`."""

from paravia_server.store.database import Database


class OperatorStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def value(self, name: str) -> str:
        row = self._database.row("SELECT value FROM decrees WHERE name = ?", name)
        return row[0] if row else ""

    async def set_value(self, name: str, value: str) -> None:
        await self._database.execute("REPLACE INTO decrees VALUES (?, ?)", name, value)

    def bans(self) -> list[str]:
        return [ban for (ban,) in self._database.rows("SELECT ban FROM bans")]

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
