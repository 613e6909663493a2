"""`paravia backup`, and the server's own daily one."""

import time
from pathlib import Path

import click

from paravia_server.app.daily_backup import make_backup
from paravia_server.app.flags import with_settings
from paravia_server.settings import Settings
from paravia_server.store import backups
from paravia_server.store.folder import DATABASE


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--keep", type=click.IntRange(min=1), metavar="N", help="then keep only the latest N")
@with_settings()
def backup(settings: Settings, file: Path | None, keep: int | None) -> None:
    """Copy the database, to FILE or into the data folder's backups. People can go on playing."""
    if file is None:
        click.echo(make_backup(settings.data, time.time(), keep))
        return
    if keep:
        raise click.UsageError("--keep is for the data folder's own backups: leave out FILE")
    target = file / backups.named(settings.data, time.time()).name if file.is_dir() else file
    if target.exists():
        raise click.ClickException(f"{target} exists already, and was left as it is")
    backups.copy(settings.data / DATABASE, target)
    click.echo(target)
