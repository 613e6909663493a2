"""Read-only access to a data folder, which works whether or not a server has locked it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from paravia_server.store import folder as folders
from paravia_server.store.errors import StoreError
from paravia_server.store.inspection import inspect


def read_game(folder: Path, code: str) -> tuple[bytes, list[bytes]] | None:
    """Return a game's record and journal as of one moment, or None if there is no such game."""
    file = folder / folders.DATABASE
    inspect(file)
    try:
        with closing(folders.read_only(file)) as sql:
            sql.execute("BEGIN")
            row = sql.execute("SELECT record FROM games WHERE code = ?", (code,)).fetchone()
            journal = sql.execute(
                "SELECT entry FROM journal WHERE code = ? ORDER BY number", (code,)
            )
            return (row[0], [entry for (entry,) in journal]) if row else None
    except sqlite3.Error as error:
        raise StoreError(f"cannot read {file}: {error}") from error
