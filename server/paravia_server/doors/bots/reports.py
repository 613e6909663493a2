"""What a bot may know of a table. Each field is named here, so that none is sent by accident."""

from collections.abc import Iterable

from paravia_protocol.wire import messages
from paravia_protocol.wire.codec import codec_for
from paravia_rules import Event, Order, Outcome, Turn
from paravia_server.hall.records.game import Entry
from paravia_server.hall.records.seat import Seat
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
        number=record.number_for(you),
        turn=Turn(turn.seat, turn.number, turn.round) if turn else None,
        seconds=float(turn.clock.remaining(now)) if turn and turn.clock else None,
        outcome=outcome,
        sha256=record.fingerprint,
        seed=record.revealed_seed,
    )


def followed_table(followed: Table, you: int | None, now: float) -> messages.Table:
    """Return the table with its outcome, which a list leaves out."""
    outcome = followed.game.outcome(followed.view) if followed.record.number else None
    return table(followed.record, you, now, outcome)


def _ruler(seat: Seat) -> messages.Ruler:
    kind = "computer" if seat.strength else "program" if seat.program else "person"
    return messages.Ruler(seat.name, seat.lady, kind, seat.resigned)


def view(table: Table, you: int | None) -> messages.View:
    data = codec_for(table.game).to_data(table.view_for(you))
    return messages.View(table.record.code, table.record.number_for(you), data)


def entries(table: Table, known: Iterable[Entry], after: int) -> bytes:
    """Encode entries under the bot's own numbers, which count only those that it may know."""
    codec, code, encoded = codec_for(table.game), table.record.code, []
    for number, entry in enumerate(known, after + 1):
        order = codec.to_data(entry.order, Order | None)
        events = tuple(codec.to_data(event, Event) for event in entry.events)
        fields = entry.seat, entry.author.value, order, events, entry.changes
        encoded.append(messages.encode(messages.Entry(code, number, *fields)))
    return b"".join(encoded)
