"""`paravia restore`, which replaces the database with a backup."""

import time
from pathlib import Path

import click

from paravia_server.app.flags import with_settings
from paravia_server.settings import Settings
from paravia_server.store import backups


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@with_settings()
def restore(settings: Settings, file: Path) -> None:
    """Check a backup, and put it in place of the database. The server must be stopped."""
    aside = backups.restore(file, settings.data, time.time())
    click.echo(f"Restored {file}." + (f" What it replaced is in {aside}." if aside else ""))
