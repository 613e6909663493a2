"""Copies of the database: making them while people play, and putting one back."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from paravia_server.store import folder as folders
from paravia_server.store.errors import StoreError

BACKUPS = "backups"
_ROUTINE = f"paravia-{'[0-9]' * 8}-{'[0-9]' * 6}*.db"


def named(folder: Path, now: float, kind: str = "paravia") -> Path:
    stamp = f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"
    names = (f"{kind}-{stamp}{f'_{n:03}' if n else ''}.db" for n in range(1000))
    return next(file for name in names if not (file := folder / BACKUPS / name).exists())


def routine(folder: Path) -> list[Path]:
    """The oldest first. Copies made before a migration or a restore are not among them."""
    return sorted((folder / BACKUPS).glob(_ROUTINE))


def latest(folder: Path) -> float:
    stamps = (file.name[len("paravia-") :][:15] + "Z" for file in routine(folder)[-1:])
    return max((datetime.strptime(s, "%Y%m%d-%H%M%S%z").timestamp() for s in stamps), default=0)


def prune(folder: Path, keep: int) -> None:
    for file in routine(folder)[:-keep]:
        file.unlink()


def copy(source: Path, target: Path, give_up: folders.GiveUp = None) -> None:
    """A checked snapshot of one moment. It appears whole or not at all, and holds nobody up."""
    if not source.is_file():
        raise StoreError(f"there is no database at {source}")
    unfinished = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        unfinished.touch(mode=0o600)
        with closing(folders.read_only(source, give_up)) as reader:
            reader.execute("VACUUM INTO ?", (str(unfinished),))
        folders.inspect(unfinished, thoroughly=True, give_up=give_up)
        with unfinished.open("rb+") as written:
            os.fsync(written.fileno())
        unfinished.replace(target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StoreError(f"cannot copy {source} to {target}: {reason}") from error
    finally:
        if unfinished.exists():
            unfinished.unlink()


def restore(backup: Path, folder: Path, now: float) -> Path | None:
    """Returns where the database that it replaced has gone."""
    if not backup.is_file():
        raise StoreError(f"there is no file {backup}")
    if folders.inspect(backup, thoroughly=True) == 0:
        raise StoreError(f"{backup} is empty; nothing was replaced")
    with closing(folders.hold(folder)):
        database, incoming = folder / folders.DATABASE, folder / "incoming.db"
        copy(backup, incoming)
        aside = named(folder, now, "replaced") if database.exists() else None
        try:
            if aside:  # as it lies, log and all, since it may be too damaged to open
                aside.parent.mkdir(mode=0o700, exist_ok=True)
                for suffix in ("", "-wal"):
                    if (part := Path(f"{database}{suffix}")).exists():
                        shutil.copy2(part, f"{aside}{suffix}")
            for suffix in ("-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            if os.name == "posix" and os.geteuid() == 0:  # or the server could not open it
                for made in (incoming, folder / folders.LOCK, *([aside.parent] if aside else [])):
                    os.chown(made, folder.stat().st_uid, folder.stat().st_gid)
            incoming.replace(database)
        except OSError as error:
            raise folders.unwritable(folder, error) from error
    return aside
