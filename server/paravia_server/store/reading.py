"""A look into a data folder that a server may be holding: no lock, and no change."""

import sqlite3
from contextlib import closing
from pathlib import Path

from paravia_server.store import folder as folders
from paravia_server.store.errors import StoreError
from paravia_server.store.inspection import inspect


def read_game(folder: Path, code: str) -> tuple[bytes, list[bytes]] | None:
    """A game's record and its journal, as of one moment."""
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
