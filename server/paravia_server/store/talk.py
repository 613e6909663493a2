"""What people have said: each account's private messages, and the latest chat of each room."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from paravia_server.store.database import Queries

KEPT = 100  # people's messages in one inbox
NOTICES_KEPT = 20  # the server's, which are counted apart so that they crowd out nobody's
SERVER = 0  # in place of a sender's account
KEPT_PER_ROOM = 10


class MessageRow(NamedTuple):
    id: int
    sender: int
    name: str  # the sender's
    night: str  # the name and code of the night to whose members it was written, or empty
    text: str
    time: float
    unread: bool
    command: str  # what it invites its reader to do, or empty
    label: str  # of that command's button


class Delivery(NamedTuple):
    """A message on its way to one inbox."""

    account: int
    sender: int
    night: str
    text: str
    time: float
    ignored: tuple[int, ...] = ()  # the senders whose messages make room first
    offer: tuple[str, str] = ("", "")  # a command and its label

    def write(self, sql: sqlite3.Connection) -> None:
        sql.execute(
            "INSERT INTO inbox VALUES (NULL, ?, ?, ?, ?, ?, 1, ?, ?)", (*self[:5], *self.offer)
        )
        is_notice = self.sender == SERVER
        sql.execute(
            "DELETE FROM inbox WHERE id IN ("
            f"SELECT id FROM inbox WHERE account = ? AND (sender = {SERVER}) = ? "
            f"ORDER BY sender IN ({','.join('?' * len(self.ignored))}), unread DESC, id DESC "
            "LIMIT -1 OFFSET ?)",
            (self.account, is_notice, *self.ignored, NOTICES_KEPT if is_notice else KEPT),
        )


class InboxStore(Queries):
    def of(self, account: int) -> list[MessageRow]:
        """Return an account's messages, oldest first."""
        rows = self._database.rows(
            "SELECT inbox.id, sender, ifnull(name, 'Paravia'), night, text, time, unread, "
            "command, label FROM inbox LEFT JOIN accounts ON accounts.id = sender "
            "WHERE account = ? ORDER BY inbox.id",
            account,
        )
        return [MessageRow(*row) for row in rows]

    async def mark_read(self, account: int, up_to: int) -> None:
        await self._database.execute(
            "UPDATE inbox SET unread = 0 WHERE account = ? AND id <= ?", account, up_to
        )

    async def mark_seen(self, message: Delivery) -> None:
        await self._database.execute(
            "UPDATE inbox SET unread = 0 "
            "WHERE account = ? AND sender = ? AND night = ? AND text = ? AND time = ?",
            *message[:5],
        )

    async def remove_read(self, account: int) -> None:
        await self._database.execute("DELETE FROM inbox WHERE account = ? AND NOT unread", account)


class RemarkStore(Queries):
    async def add(self, room: str, account: int, text: str, hearers: Iterable[int]) -> None:
        row = room, account, text, " ".join(map(str, hearers))

        def write(sql: sqlite3.Connection) -> None:
            sql.execute("INSERT INTO remarks VALUES (NULL, ?, ?, ?, ?)", row)
            sql.execute(
                "DELETE FROM remarks WHERE id IN "
                "(SELECT id FROM remarks WHERE room = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (room, KEPT_PER_ROOM),
            )

        await self._database.write(write)

    def recent(self, room: str, hearer: int) -> list[tuple[int, str, str]]:
        """Return the speaker's id and name and the text of each remark heard, oldest first."""
        return self._database.rows(
            "SELECT account, name, text FROM remarks JOIN accounts ON accounts.id = account "
            "WHERE room = ? AND instr(' ' || hearers || ' ', ?) ORDER BY remarks.id",
            room,
            f" {hearer} ",
        )
