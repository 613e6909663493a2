"""The data folder: private to its owner, held by one process, and checked before it is touched."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from paravia_server.store import schema
from paravia_server.store.errors import StoreError

DATABASE = "paravia.db"
LOCK = "paravia.lock"
CHECKED_AT_START = 32 << 20  # bytes; reading a larger file whole would delay every start
GiveUp = Callable[[], bool] | None  # asked now and then during long work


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
        raise StoreError(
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


def read_only(file: Path, give_up: GiveUp = None) -> sqlite3.Connection:
    reader = sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None)
    reader.set_progress_handler(give_up, 100_000)
    return reader


def inspect(file: Path, thoroughly: bool = False, give_up: GiveUp = None) -> int:
    """The format version of a database that this release can use. It writes nothing."""
    try:
        with closing(read_only(file, give_up)) as connection:
            tables = connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]
            ours = connection.execute("PRAGMA application_id").fetchone()[0]
            version = schema.version(connection)
            verdict = "ok"
            if thoroughly or file.stat().st_size < CHECKED_AT_START:
                check = "integrity_check" if thoroughly else "quick_check"
                verdict = connection.execute(f"PRAGMA {check}(1)").fetchone()[0]
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StoreError(f"cannot open {file}: {error}; check its permissions") from error
        verdict = str(error)
    if verdict != "ok":
        raise StoreError(
            f"{file} is damaged ({verdict.splitlines()[-1]}) and was left untouched; "
            "put a sound backup in its place with: paravia restore FILE"
        )
    if version > len(schema.MIGRATIONS):
        raise StoreError(
            f"{file} is from a later version of Paravia (format {version}) and was left "
            "untouched; upgrade Paravia, or restore an earlier backup"
        )
    if tables and ours != schema.APPLICATION_ID:
        raise StoreError(f"{file} is not a Paravia database; move it away, or pass another --data")
    return version
