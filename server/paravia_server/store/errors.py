"""The store's errors, and the true cause of a failure on the disk."""

import sqlite3
import tempfile
from pathlib import Path

TRIAL_BYTES = 1 << 18  # more than a new database needs
_DISK_CODES = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)


class StoreError(Exception):
    """The data folder cannot be used. The message says why, and what to do next."""


class NoDataError(StoreError):
    """A database file is missing or empty."""


class WriteFailedError(Exception):
    """A write failed, and no part of it was kept."""


def primary_code(error: Exception) -> int:
    """Return SQLite's primary result code for the error, or 0 if it has none."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def cause(error: Exception, folder: Path) -> str:
    """Return the reason why work in the folder failed, in the system's words where possible.

    SQLite reports a full disk or a spent quota as "disk I/O error" or "unable to open database
    file". A trial write in the same folder gets the system's own error.
    """
    if primary_code(error) in _DISK_CODES:
        try:
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(TRIAL_BYTES))
        except OSError as refusal:
            error = refusal
    return getattr(error, "strerror", None) or str(error)
