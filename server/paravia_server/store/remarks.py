"""The latest chat of each table and night."""

import sqlite3

from paravia_server.store.database import Database

KEPT_PER_ROOM = 10


class RemarkStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, room: str, account: int, text: str) -> None:
        def write(sql: sqlite3.Connection) -> None:
            sql.execute(
                "INSERT INTO remarks (room, account, text) VALUES (?, ?, ?)", (room, account, text)
            )
            sql.execute(
                "DELETE FROM remarks WHERE id IN "
                "(SELECT id FROM remarks WHERE room = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (room, KEPT_PER_ROOM),
            )

        await self._database.write(write)

    def recent(self, room: str) -> list[tuple[int, str, str]]:
        """Return the speaker's id, the speaker's name and the text of each remark, oldest first."""
        return self._database.rows(
            "SELECT account, name, text FROM remarks JOIN accounts ON accounts.id = account "
            "WHERE room = ? ORDER BY remarks.id",
            room,
        )
