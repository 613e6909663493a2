"""Copies of the database: making them while people play, and putting one back."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from paravia_server.store import folder as folders
from paravia_server.store.errors import StoreError, cause
from paravia_server.store.folder import BACKUPS, JOURNAL, SHM, WAL, beside
from paravia_server.store.inspection import inspect


def new_path(folder: Path, now: float, kind: str = "paravia") -> Path:
    """Return an unused path among the data folder's backups, named for the kind and the time."""
    stamp = f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"
    names = (f"{kind}-{stamp}{f'_{n:03}' if n else ''}.db" for n in range(1000))
    return next(file for name in names if not (file := folder / BACKUPS / name).exists())


def routine(folder: Path) -> list[Path]:
    """Return the backups, oldest first, except those made before a migration or a restore."""
    return sorted(folder.glob(folders.ROUTINE_BACKUPS))


def latest_time(folder: Path) -> float:
    """Return the time of the latest routine backup, or 0 if there is none."""
    stamps = (file.name[len("paravia-") :][:15] + "Z" for file in routine(folder)[-1:])
    return max((datetime.strptime(s, "%Y%m%d-%H%M%S%z").timestamp() for s in stamps), default=0)


def prune(folder: Path, keep: int) -> None:
    """Delete all but the latest `keep` routine backups."""
    for file in routine(folder)[:-keep]:
        file.unlink()


def copy(source: Path, target: Path, cancelled: folders.Cancelled = None) -> None:
    """Write a checked snapshot of the source, without blocking its writer.

    The target appears whole or not at all. Raise StoreError if the source is not sound.
    """
    inspect(source, cancelled=cancelled)
    unfinished = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished.touch(mode=0o600)
        with closing(folders.read_only(source, cancelled)) as reader:
            reader.execute("VACUUM INTO ?", (folders.uri(unfinished),))
        inspect(unfinished, thoroughly=True, cancelled=cancelled)
        with unfinished.open("rb+") as written:
            os.fsync(written.fileno())
        unfinished.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = cause(error, target.parent)
        raise StoreError(f"cannot copy {source} to {target}: {reason}") from error
    finally:
        for leftover in (unfinished, beside(unfinished, JOURNAL)):
            with suppress(OSError):
                leftover.unlink()


def restore(backup: Path, folder: Path, now: float) -> Path | None:
    """Check the backup, and make it the folder's database.

    Return the path where the replaced database is kept, or None if there was nothing to keep.
    """
    if not backup.is_file():
        raise StoreError(f"there is no file {backup}")
    inspect(backup, thoroughly=True)
    with closing(folders.lock(folder)):
        database, incoming = folder / folders.DATABASE, folder / "incoming.db"
        copy(backup, incoming)
        try:
            kept = _keep_replaced(database, now)
            for suffix in (WAL, SHM, JOURNAL):
                beside(database, suffix).unlink(missing_ok=True)
            if os.name == "posix" and os.geteuid() == 0:  # or the server could not open it
                for made in (incoming, folder / folders.LOCK, *([kept.parent] if kept else [])):
                    os.chown(made, folder.stat().st_uid, folder.stat().st_gid)
            incoming.replace(database)
        except OSError as error:
            raise folders.unwritable(folder, error) from error
    return kept


def _keep_replaced(database: Path, now: float) -> Path | None:
    """Copy the database's files byte for byte, since they may be too damaged to open."""
    suffixes = [suffix for suffix in ("", WAL, JOURNAL) if beside(database, suffix).exists()]
    if not suffixes:
        return None
    kept = new_path(database.parent, now, "replaced")
    kept.parent.mkdir(mode=0o700, exist_ok=True)
    folders.create_private(kept)  # takes the name even where only a -wal is left
    for suffix in suffixes:
        shutil.copy2(beside(database, suffix), beside(kept, suffix))
    return kept
