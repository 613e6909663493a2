"""The keys and tokens that log an account in without its password, stored only as hashes."""

import sqlite3

from paravia_server.store.database import Database


class CredentialStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, kind: str, digest: str, account: int, time: float, most: int) -> None:
        """Add a credential, and keep only the account's latest `most` of that kind."""

        def write(sql: sqlite3.Connection) -> None:
            sql.execute(
                "REPLACE INTO credentials VALUES (?, ?, ?, ?)", (kind, digest, account, time)
            )
            sql.execute(
                "DELETE FROM credentials WHERE rowid IN (SELECT rowid FROM credentials "
                "WHERE account = ? AND kind = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (account, kind, most),
            )

        await self._database.write(write)

    def holders(self, kind: str, digest: str, since: float) -> list[int]:
        query = "SELECT account FROM credentials WHERE kind = ? AND digest = ? AND time > ?"
        return [account for (account,) in self._database.rows(query, kind, digest, since)]

    def of(self, account: int, kind: str) -> list[str]:
        query = "SELECT digest FROM credentials WHERE account = ? AND kind = ? ORDER BY rowid"
        return [digest for (digest,) in self._database.rows(query, account, kind)]

    async def remove(self, account: int, kind: str, digest: str | None) -> int:
        """Remove one credential, or all of the kind if `digest` is None, and return the count."""
        return await self._database.execute(
            "DELETE FROM credentials WHERE account = ? AND kind = ? AND digest = ifnull(?, digest)",
            account,
            kind,
            digest,
        )
