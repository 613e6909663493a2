"""The messages that were left for people who were away."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from paravia_server.store.database import Database, Write

KEPT = 100  # messages in one inbox


class MessageRow(NamedTuple):
    id: int
    sender: int
    name: str  # the sender's
    night: str  # the name and code of the night to whose members it was written, or empty
    text: str
    time: float
    unread: bool


class InboxStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, account: int) -> list[MessageRow]:
        """Return an account's messages, oldest first."""
        rows = self._database.rows(
            "SELECT inbox.id, sender, name, night, text, time, unread "
            "FROM inbox JOIN accounts ON accounts.id = sender WHERE account = ? ORDER BY inbox.id",
            account,
        )
        return [MessageRow(*row) for row in rows]

    def adding(
        self, accounts: Sequence[int], sender: int, night: str, text: str, time: float
    ) -> Write[None]:
        """Return a write that adds a message to each inbox, in place of a read one if need be."""

        def write(sql: sqlite3.Connection) -> None:
            for account in accounts:
                sql.execute(
                    "INSERT INTO inbox VALUES (NULL, ?, ?, ?, ?, ?, 1)",
                    (account, sender, night, text, time),
                )
                sql.execute(
                    "DELETE FROM inbox WHERE id IN (SELECT id FROM inbox WHERE account = ? "
                    "ORDER BY unread DESC, id DESC LIMIT -1 OFFSET ?)",
                    (account, KEPT),
                )

        return write

    async def mark_read(self, account: int, up_to: int) -> None:
        await self._database.execute(
            "UPDATE inbox SET unread = 0 WHERE account = ? AND id <= ?", account, up_to
        )

    async def remove_read(self, account: int) -> None:
        await self._database.execute("DELETE FROM inbox WHERE account = ? AND NOT unread", account)
