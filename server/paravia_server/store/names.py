"""Changing an account's name, and finding the games that still have the old one."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from paravia_server.store.database import Queries


class NewName(NamedTuple):
    account: int
    name: str
    key: str
    profile: bytes


class NameStore(Queries):
    def renamed(self, account: int) -> float | None:
        """Return when the account's owner last chose another name, if ever."""
        row = self._database.row("SELECT renamed FROM accounts WHERE id = ?", account)
        return row[0] if row else None

    async def rename(self, changes: Sequence[NewName], time: float) -> bool:
        """Rename these accounts together. Return False, and change none, if a name is taken."""

        def write(sql: sqlite3.Connection) -> bool:
            if renamed := _set_names(sql, changes):
                update = "UPDATE accounts SET renamed = ? WHERE id = ?"
                sql.executemany(update, ((time, change.account) for change in changes))
            return renamed

        return await self._database.write(write)

    async def keep(self, change: NewName, password: str) -> bool:
        """Give a guest a name and a password for good. Return False if the name is taken."""

        def write(sql: sqlite3.Connection) -> bool:
            if kept := _set_names(sql, [change]):
                update = "UPDATE accounts SET password = ?, guest_seen = NULL WHERE id = ?"
                sql.execute(update, (password, change.account))
            return kept

        return await self._database.write(write)

    def unsettled(self) -> list[tuple[int, str]]:
        """Return each account, with its old name, whose games and nights may still have that."""
        return self._database.rows("SELECT id, old_name FROM accounts WHERE old_name NOT NULL")

    async def settle(self, account: int, name: str) -> None:
        """Note that everything has this name, unless it has changed again meanwhile."""
        update = "UPDATE accounts SET old_name = NULL WHERE id = ? AND name = ?"
        await self._database.execute(update, account, name)

    def games_holding(self, packed: bytes, after: int, most: int) -> tuple[list[str], int | None]:
        """Look for these bytes in the records of some games, which follow the row numbered `after`.

        Return the codes of those that have them, and the last row's number if there was any row.
        """
        rows = self._database.rows(
            "SELECT rowid, code, instr(record, ?) FROM games "
            "WHERE rowid > ? ORDER BY rowid LIMIT ?",
            packed,
            after,
            most,
        )
        return [code for _, code, found in rows if found], rows[-1][0] if rows else None


def _set_names(sql: sqlite3.Connection, changes: Sequence[NewName]) -> bool:
    taken = "SELECT 1 FROM accounts WHERE key = ? AND id != ?"
    if any(sql.execute(taken, (change.key, change.account)).fetchone() for change in changes):
        return False
    sql.executemany(
        "UPDATE accounts SET old_name = name, first_key = ifnull(first_key, key), "
        "name = ?2, key = ?3, profile = ?4 WHERE id = ?1",
        changes,
    )
    return True
