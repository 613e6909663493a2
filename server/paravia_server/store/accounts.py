"""The stored accounts: their names, password hashes, profiles and credentials."""

import sqlite3
from typing import NamedTuple

from paravia_server.store.database import Queries

_SELECT = "SELECT id, name, password, profile FROM accounts"
_ACCOUNT_TABLES = (
    *("credentials", "seats", "offers", "members", "remarks", "results", "ratings", "feats"),
    *("inbox", "subscriptions", "mailed_codes", "alerts", "tries"),
)


class AccountRow(NamedTuple):
    id: int
    name: str
    password: str
    profile: bytes


class AccountStore(Queries):
    def by_key(self, key: str) -> AccountRow | None:
        return self._database.first(AccountRow, f"{_SELECT} WHERE key = ?", key)

    def by_id(self, account: int) -> AccountRow | None:
        return self._database.first(AccountRow, f"{_SELECT} WHERE id = ?", account)

    def last_id(self) -> int:
        """Return the highest id that was ever given, or 0."""
        query = "SELECT seq FROM sqlite_sequence WHERE name = 'accounts'"
        return self._database.first(int, query) or 0

    async def add(
        self, name: str, key: str, password: str, profile: bytes, guest_seen: float | None = None
    ) -> int | None:
        """Add an account and return its id, or return None if the name is taken."""

        def write(sql: sqlite3.Connection) -> int | None:
            added = sql.execute(
                "INSERT OR IGNORE INTO accounts (name, key, password, profile, guest_seen) "
                "VALUES (?, ?, ?, ?, ?)",
                (name, key, password, profile, guest_seen),
            )
            return added.lastrowid if added.rowcount else None

        return await self._database.write(write)

    async def set_password(self, account: int, password: str) -> None:
        """Set a password, which voids any code that was mailed under the old one."""

        def write(sql: sqlite3.Connection) -> None:
            sql.execute("UPDATE accounts SET password = ? WHERE id = ?", (password, account))
            sql.execute("DELETE FROM mailed_codes WHERE account = ?", (account,))

        await self._database.write(write)

    async def set_profile(self, account: int, profile: bytes) -> None:
        await self._database.execute(
            "UPDATE accounts SET profile = ? WHERE id = ?", profile, account
        )

    async def delete(self, account: int) -> None:
        def write(sql: sqlite3.Connection) -> None:
            for table in _ACCOUNT_TABLES:
                sql.execute(f"DELETE FROM {table} WHERE account = ?", (account,))
            sql.execute("DELETE FROM inbox WHERE sender = ?", (account,))
            sql.execute("DELETE FROM accounts WHERE id = ?", (account,))

        await self._database.write(write)


class CredentialStore(Queries):
    """The keys and tokens that log an account in without its password, stored only as hashes."""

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

    async def renew(self, kind: str, digest: str, time: float) -> None:
        update = "UPDATE credentials SET time = ? WHERE kind = ? AND digest = ?"
        await self._database.execute(update, time, kind, digest)

    def holders(self, kind: str, digest: str, since: float) -> list[int]:
        query = "SELECT account FROM credentials WHERE kind = ? AND digest = ? AND time > ?"
        return self._database.column(query, kind, digest, since)

    def of(self, account: int, kind: str) -> list[str]:
        query = "SELECT digest FROM credentials WHERE account = ? AND kind = ? ORDER BY rowid"
        return self._database.column(query, account, kind)

    async def remove(self, account: int, kind: str, digest: str | None) -> int:
        """Remove one credential, or all of the kind if `digest` is None, and return the count."""
        return await self._database.execute(
            "DELETE FROM credentials WHERE account = ? AND kind = ? AND digest = ifnull(?, digest)",
            account,
            kind,
            digest,
        )
