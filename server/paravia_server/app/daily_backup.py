"""The backup that a running server makes every day."""

import asyncio
import logging
from pathlib import Path

from paravia_server.hall import Hall
from paravia_server.store import StoreError, backups
from paravia_server.store.folder import DATABASE, Cancelled

log = logging.getLogger(__name__)
DAY, HOUR = 86_400, 3600


def make_backup(folder: Path, now: float, keep: int | None, cancelled: Cancelled = None) -> Path:
    """Make a routine backup and return its path. With `keep`, prune to that many."""
    target = backups.new_path(folder, now)
    backups.copy(folder / DATABASE, target, cancelled)
    if keep:
        backups.prune(folder, keep)
    return target


def schedule(hall: Hall) -> None:
    """Back up a day after the latest backup and daily from then on. Retry a failure hourly."""
    folder, keep = hall.settings.data, hall.settings.daily_backups

    async def back_up() -> None:
        now, wait = hall.clock.now(), DAY
        try:
            made = await asyncio.to_thread(make_backup, folder, now, keep, lambda: hall.closing)
            log.info("backed up to %s", made)
        except (StoreError, OSError) as error:
            log.error("the daily backup failed: %s", error)
            wait = HOUR
        hall.scheduler.set("backup", now + wait, back_up)

    hall.scheduler.set("backup", backups.latest_time(folder) + DAY, back_up)
