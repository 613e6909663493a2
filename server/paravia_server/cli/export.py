"""`paravia export` writes out a finished game from its journal."""

import time
from pathlib import Path

import click

from paravia_protocol.text import quoted
from paravia_protocol.wire.codec import CodecError
from paravia_server import games
from paravia_server.app.flags import with_settings
from paravia_server.formats.chronicle import as_asciicast, as_text
from paravia_server.formats.export import write as write_json
from paravia_server.hall.records.game import Move, Status
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables import archive, codes
from paravia_server.hall.timing import zones
from paravia_server.settings import Settings
from paravia_server.store.inspection import read_game

FORMATS = {"text": as_text, "json": write_json, "cast": as_asciicast}


@click.command()
@click.argument("code")
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default="text",
    show_default=True,
    help="the chronicle, a file for `paravia verify`, or an asciicast of the board",
)
@click.option("--output", "-o", default="-", metavar="FILE", help="instead of standard output")
@with_settings()
def export(settings: Settings, code: str, form: str, output: str) -> None:
    """Write out the finished game of table CODE, in UTF-8. The server may be running."""
    games.install()
    try:
        written = FORMATS[form](*_read_finished(settings.data, code)).encode()
    except CodecError as error:
        raise click.ClickException(f"game {quoted(code)} cannot be read: {error}") from error
    if output == "-":
        click.echo(written, nl=False)
        return
    try:
        Path(output).write_bytes(written)
    except OSError as error:
        raise click.ClickException(f"cannot write to {output}: {error.strerror}") from error


def _read_finished(folder: Path, code: str) -> tuple[Record, list[Move]]:
    """Return the record and the moves of a finished game, or fail with the reason."""
    tidy = codes.tidy(code)
    stored = read_game(folder, tidy) if tidy.isascii() else None
    if stored is None:
        raise click.ClickException(f"there is no table {quoted(code)} in {folder}")
    record = archive.read_record(stored[0])
    if record.status is Status.CLEARED:
        raise click.ClickException(f"table {record.code} was cleared away before it started")
    if record.status is not Status.FINISHED:
        raise click.ClickException(f"game {record.code} is not over, so its seed is still secret")
    if (deadline := record.terms.deadline) and time.time() < deadline:
        when = zones.in_words(deadline, record.terms.zone)
        raise click.ClickException(
            f"game {record.code} is a daily, whose seed is secret until {when}"
        )
    return record, list(archive.read_journal(record, stored[1]))
