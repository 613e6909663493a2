"""What a bot may know of a table. Each field is named here, so that none is sent by accident."""

from collections.abc import Iterable

from paravia_protocol.wire import messages
from paravia_protocol.wire.codec import codec_for
from paravia_rules import Event, Order, Outcome, Turn
from paravia_server.hall.records.journal import Entry
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.status import Status
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables.table import Table


def table(
    record: Record, you: int | None, now: float, outcome: Outcome | None = None
) -> messages.Table:
    """Return the table as it looks from the seat `you`, or to someone who has none."""
    terms = record.terms
    turn = record.turn_of(you) or next(iter(record.turns), None)
    return messages.Table(
        code=record.code,
        game=terms.game,
        edition=terms.edition,
        level=terms.level,
        years=terms.years,
        clock=terms.clock,
        seats=terms.seats,
        programs=terms.programs,
        status=record.status.value,
        rulers=tuple(map(_ruler, record.seats)),
        owner=record.seat_of(record.owner),
        you=you,
        key=record.key if you is not None and record.seats[you].held else None,
        number=0 if terms.rules.at_once else record.number,  # it would count secret orders
        turn=Turn(turn.seat, turn.number, turn.round) if turn else None,
        seconds=float(turn.clock.remaining(now)) if turn and turn.clock else None,
        outcome=outcome,
        sha256=record.fingerprint,
        seed=record.seed.hex() if record.status is Status.FINISHED else None,
    )


def followed_table(followed: Table, you: int | None, now: float) -> messages.Table:
    """Return the table with its outcome, which a list leaves out."""
    outcome = followed.game.outcome(followed.view) if followed.record.number else None
    return table(followed.record, you, now, outcome)


def _ruler(seat: Seat) -> messages.Ruler:
    kind = "computer" if seat.strength else "program" if seat.program else "person"
    return messages.Ruler(seat.name, seat.lady, kind, seat.resigned)


def view(table: Table) -> messages.View:
    record = table.record
    return messages.View(record.code, record.number, codec_for(table.game).to_data(table.view))


def entry(table: Table, entry: Entry) -> messages.Entry:
    codec = codec_for(table.game)
    return messages.Entry(
        code=table.record.code,
        number=entry.number,
        seat=entry.seat,
        author=entry.author.value,
        order=codec.to_data(entry.order, Order | None),
        events=tuple(codec.to_data(event, Event) for event in entry.events),
        changes=entry.changes,
    )


def update(table: Table, you: int | None, now: float, events: Iterable[Event]) -> messages.Update:
    codec = codec_for(table.game)
    return messages.Update(
        code=table.record.code,
        table=followed_table(table, you, now),
        step=step(table.record, you),
        view=codec.to_data(table.view_for(you)),
        events=tuple(codec.to_data(event, Event) for event in events),
    )


def step(record: Record, you: int | None) -> int:
    """Return the number of orders played in the bot's own open turn, or 0 if it has none."""
    turn = record.turn_of(you)
    return turn.entries if turn and record.seats[turn.seat].held else 0
