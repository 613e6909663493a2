"""The data folder: private to its owner, held by one process, and checked before it is touched."""

import sqlite3
from contextlib import closing
from pathlib import Path

from paravia_server.store import schema
from paravia_server.store.errors import InUseError, StoreError

DATABASE = "paravia.db"
LOCK = "paravia.lock"


def hold(folder: Path) -> sqlite3.Connection:
    """SQLite's own lock works on every system, and ends with the process however that ends."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        make_private(folder / LOCK)
        lock = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise unwritable(folder, error) from error
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise unwritable(folder, error) from error
        raise InUseError(
            f"another server is already using the data folder {folder}; stop it, or pass --data"
        ) from error
    return lock


def make_private(file: Path) -> None:
    # Closing any descriptor of a file drops the process's locks on it, so open only a new one.
    if not file.exists():
        file.touch(mode=0o600)


def unwritable(folder: Path, error: Exception) -> StoreError:
    reason = getattr(error, "strerror", None) or error
    if isinstance(error, FileExistsError):
        reason = "it is a file"
    return StoreError(f"cannot write to the data folder {folder}: {reason}; pass another --data")


def read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)


def inspect(file: Path) -> int:
    """The format version of a database that this release can use. It writes nothing."""
    try:
        with closing(read_only(file)) as connection:
            tables = connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]
            ours = connection.execute("PRAGMA application_id").fetchone()[0]
            version = schema.version(connection)
    except sqlite3.Error as error:
        raise StoreError(f"{file} is damaged ({error}) and was left untouched") from error
    if version > len(schema.MIGRATIONS):
        raise StoreError(
            f"{file} is from a later version of Paravia (format {version}) and was left "
            "untouched; upgrade Paravia, or restore an earlier backup"
        )
    if tables and ours != schema.APPLICATION_ID:
        raise StoreError(f"{file} is not a Paravia database; move it away, or pass another --data")
    return version
