"""Lists of tables."""

from collections.abc import Sequence

from paravia_protocol.blocks import Column, Grid
from paravia_server.hall.records.status import Status
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables.table import Table
from paravia_server.screens.clocks import face
from paravia_server.screens.presenter import PRESENTERS
from paravia_server.screens.tables import game_name


def tables(records: Sequence[Record], viewer: int | None = None) -> Grid:
    columns = (
        Column("Code"),
        Column("State"),
        Column("Game", optional=True),
        Column("Players", optional=True),
    )
    rows = ((r.code, _state(r, viewer), game_name(r.terms), _company(r)) for r in records)
    return Grid(columns, tuple(rows))


def gallery(tables: Sequence[Table], now: float) -> Grid:
    def row(table: Table) -> tuple[str, ...]:
        record = table.record
        leader = record.seats[table.game.standings(table.view)[0]].name
        watchers, idle = str(len(table.watchers)), face(max(0, now - record.updated))
        return record.code, _state(record, None), leader, watchers, idle, game_name(record.terms)

    figures = Column("Watchers", True, True), Column("Idle", True, True)
    columns = (
        Column("Code"),
        Column("Year"),
        Column("Leader"),
        *figures,
        Column("Game", optional=True),
    )
    return Grid(columns, tuple(map(row, tables)))


def _state(record: Record, viewer: int | None) -> str:
    if record.status is Status.FINISHED:
        return "finished"
    if record.turn is None or record.mover is None:
        return f"{len(record.seats)} of {record.terms.seats} seats"
    date = PRESENTERS[record.terms.game].date(record.turn.round)
    if record.status is not Status.PLAYING:
        return f"{date}, {record.status}"
    return f"{date}, your move" if viewer is not None and record.mover.account == viewer else date


def _company(record: Record) -> str:
    first, *rest = [seat.name for seat in record.seats if seat.account] or ["nobody"]
    return f"{first} +{len(rest)}" if len(rest) > 1 else ", ".join([first, *rest])
