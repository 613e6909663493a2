"""`paravia backup`, and the server's own daily one."""

import asyncio
import logging
import time
from pathlib import Path

import click

from paravia_server.cli.options import with_settings
from paravia_server.hall import Hall
from paravia_server.settings import Settings
from paravia_server.store import StoreError, backups
from paravia_server.store.folder import DATABASE, GiveUp

log = logging.getLogger(__name__)
DAY, HOUR = 86_400, 3600


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--keep", type=click.IntRange(min=1), metavar="N", help="then keep only the latest N")
@with_settings()
def backup(settings: Settings, file: Path | None, keep: int | None) -> None:
    """Copy the database, to FILE or into the data folder's backups. People can go on playing."""
    if file is None:
        click.echo(_routine(settings.data, time.time(), keep))
        return
    if keep:
        raise click.UsageError("--keep is for the data folder's own backups: leave out FILE")
    target = file / backups.named(settings.data, time.time()).name if file.is_dir() else file
    if target.exists():
        raise click.ClickException(f"{target} exists already, and was left as it is")
    backups.copy(settings.data / DATABASE, target)
    click.echo(target)


def _routine(folder: Path, now: float, keep: int | None, give_up: GiveUp = None) -> Path:
    target = backups.named(folder, now)
    backups.copy(folder / DATABASE, target, give_up)
    if keep:
        backups.prune(folder, keep)
    return target


def every_day(hall: Hall) -> None:
    folder, keep = hall.settings.data, hall.settings.daily_backups

    async def back_up() -> None:
        now, wait = hall.clock.now(), DAY
        try:
            made = await asyncio.to_thread(_routine, folder, now, keep, lambda: hall.closing)
            log.info("backed up to %s", made)
        except (StoreError, OSError) as error:
            log.error("the daily backup failed: %s", error)
            wait = HOUR
        hall.scheduler.set("backup", now + wait, back_up)

    hall.scheduler.set("backup", backups.latest(folder) + DAY, back_up)
