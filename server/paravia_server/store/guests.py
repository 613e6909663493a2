"""When each guest was last here, and the tables and nights that may be only guests'."""

import sqlite3
from collections.abc import Iterable

from paravia_server.store.database import Queries

# Each SQL table that has rows about a table or a night, with the column that holds its code.
_BY_CODE = (
    *((table, "code") for table in ("games", "journal", "seats", "offers", "nights", "alerts")),
    *(("guest_codes", "code"), ("remarks", "room"), ("channels", "night"), ("alerts", "way")),
)


def note_company(sql: sqlite3.Connection, code: str, accounts: Iterable[int]) -> None:
    """Have a table or a new night looked at again later, if one of these accounts is a guest."""
    sql.executemany(
        "INSERT OR IGNORE INTO guest_codes "
        "SELECT ?, guest_seen FROM accounts WHERE id = ? AND guest_seen NOT NULL",
        ((code, account) for account in accounts),
    )


class GuestStore(Queries):
    def exist(self) -> bool:
        query = "SELECT 1 FROM accounts WHERE guest_seen NOT NULL LIMIT 1"
        return self._database.row(query) is not None

    def seen(self, account: int) -> float | None:
        """Return when a guest was last here, or None if the account is no guest's."""
        row = self._database.row("SELECT guest_seen FROM accounts WHERE id = ?", account)
        return row[0] if row else None

    def unseen_since(self, time: float) -> list[int]:
        return self._database.column("SELECT id FROM accounts WHERE guest_seen < ?", time)

    async def note_seen(self, accounts: Iterable[int], time: float) -> None:
        update = "UPDATE accounts SET guest_seen = ? WHERE id = ? AND guest_seen NOT NULL"
        rows = [(time, account) for account in accounts]
        await self._database.write(lambda sql: sql.executemany(update, rows).rowcount)

    def codes_before(self, time: float) -> list[str]:
        """Return the codes that have been kept since before that time, the nights' first."""
        return self._database.column(
            "SELECT code FROM guest_codes LEFT JOIN nights USING (code) "
            "WHERE since < ? ORDER BY record IS NULL",
            time,
        )

    def has_code(self, code: str) -> bool:
        return self._database.row("SELECT 1 FROM guest_codes WHERE code = ?", code) is not None

    async def keep_from(self, code: str, since: float) -> None:
        await self._database.execute("UPDATE guest_codes SET since = ? WHERE code = ?", since, code)

    async def keep_for_good(self, code: str) -> None:
        await self._database.execute("DELETE FROM guest_codes WHERE code = ?", code)

    async def erase(self, code: str) -> None:
        """Erase every row about a table or a night at which no account has a result."""

        def write(sql: sqlite3.Connection) -> None:
            for table, column in _BY_CODE:
                sql.execute(f"DELETE FROM {table} WHERE {column} = ?", (code,))

        await self._database.write(write)
