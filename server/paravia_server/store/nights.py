"""Game nights and their members."""

import sqlite3
from collections.abc import Collection

from paravia_server.store.database import Queries, Write
from paravia_server.store.guests import note_company


class NightStore(Queries):
    def saving(
        self, code: str, season: int, wake: float | None, record: bytes, members: Collection[int]
    ) -> Write[None]:
        def write(sql: sqlite3.Connection) -> None:
            if not sql.execute("SELECT 1 FROM nights WHERE code = ?", (code,)).fetchone():
                note_company(sql, code, members)
            sql.execute("REPLACE INTO nights VALUES (?, ?, ?, ?)", (code, season, wake, record))
            sql.execute("DELETE FROM members WHERE night = ?", (code,))
            sql.executemany("INSERT INTO members VALUES (?, ?)", ((m, code) for m in members))
            sql.execute(  # one member who is no guest keeps the night for good
                "DELETE FROM guest_codes WHERE code = ?1 AND EXISTS (SELECT 1 FROM members "
                "JOIN accounts ON id = account WHERE night = ?1 AND guest_seen IS NULL)",
                (code,),
            )

        return write

    def load(self, code: str) -> bytes | None:
        return self._database.first(bytes, "SELECT record FROM nights WHERE code = ?", code)

    def of(self, account: int) -> list[str]:
        query = "SELECT night FROM members WHERE account = ?"
        return self._database.column(query, account)

    def members(self, code: str) -> set[int]:
        """Return the members whose accounts exist."""
        query = "SELECT id FROM members JOIN accounts ON id = account WHERE night = ?"
        return set(self._database.column(query, code))

    def codes(self, most: int = -1) -> list[str]:
        """Return the codes of the soonest nights, by default all."""
        query = "SELECT code FROM nights ORDER BY wake IS NULL, wake, code LIMIT ?"
        return self._database.column(query, most)
