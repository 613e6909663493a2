"""Writes a finished game as plain text."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import groupby

from paravia_protocol.blocks import Block, Heading, Page, prose
from paravia_protocol.terminal.capabilities import Capabilities, Charset
from paravia_protocol.terminal.layout import lines_of
from paravia_server.hall.records.journal import Move
from paravia_server.hall.records.table import Record
from paravia_server.hall.views import TableView
from paravia_server.screens import tables
from paravia_server.screens.presenter import presenter_of
from paravia_server.screens.words import series

PAPER = Capabilities(charset=Charset.UTF8)


def write(record: Record, moves: Sequence[Move]) -> str:
    """Return the chronicle, followed by the final standings and the seed."""
    began = datetime.fromtimestamp(moves[0].entry.time, UTC)
    first, last = (
        presenter_of(TableView.of(record), moves[0].view),
        presenter_of(TableView.of(record), moves[-1].view),
    )
    rulers = series([first.ruler(seat) for seat in range(len(record.seats))])
    blocks: list[Block] = [
        Heading(tables.description(record.terms)),
        prose(f"Table {record.code}, begun {began:%Y-%m-%d %H:%M} UTC by {rulers}."),
        Heading("The chronicle"),
    ]
    for _, turn in groupby(moves, lambda move: move.entry.seat):
        blocks += narrate(record, *turn)
    blocks += tables.ending(TableView.of(record), last, chart_blocks=(), boarded=False)
    return "\n".join(lines_of(Page(*blocks), PAPER)).lstrip() + "\n"


def narrate(record: Record, *moves: Move) -> list[Block]:
    """Return the chronicle of these moves in full, as a watcher reads it."""
    return presenter_of(TableView.of(record), moves[-1].view).narrate(moves, None, brief=False)
