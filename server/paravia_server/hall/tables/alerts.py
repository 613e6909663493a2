"""The alerts that a change at a table causes."""

from collections.abc import Iterator

from paravia_server.hall.play import automatic_turns
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import AlertKind, Way
from paravia_server.hall.records.game import CORRESPONDENCE, Status
from paravia_server.hall.records.seat import OpenTurn
from paravia_server.hall.records.table import Record
from paravia_server.store.alerts import AlertRow

ANY_TURN = -1  # one mark for all of a game's turns, so that only the first is sent


def caused_by(draft: TableDraft) -> Iterator[AlertRow]:
    outbox, record = draft.services.outbox, draft.record
    if record.status is Status.FINISHED and not draft.before.ended:
        for account in record.players:
            yield from outbox.to_player(account, AlertKind.RESULT, record.code)
        for way in (record.night, record.code):
            yield from outbox.to_channel(way, AlertKind.RESULT, record.code)
    if any(notice.code == "invited" for notice in draft.notices):
        yield from outbox.to_player(record.invited[-1], AlertKind.INVITATION, record.code)
    for message in draft.messages:
        yield from outbox.to_player(
            message.account, AlertKind.MESSAGE, str(message.sender), draft.now
        )
    if record.status is Status.PLAYING:
        for turn in record.turns:
            if not record.seats[turn.seat].aside:
                yield from _of_turn(draft, turn)


def mark_of(record: Record, turn: OpenTurn, way: str) -> int:
    """On a short clock only push tells of every turn, since a pocketed phone has no other news."""
    return ANY_TURN if way != Way.PUSH and _has_short_clock(record, turn) else turn.number


def _has_short_clock(record: Record, turn: OpenTurn) -> bool:
    clock = record.seats[turn.seat].clock or record.terms.clock
    return bool(clock and clock < CORRESPONDENCE)


def _of_turn(draft: TableDraft, turn: OpenTurn) -> Iterator[AlertRow]:
    outbox, record, before = draft.services.outbox, draft.record, draft.before
    seat = record.seats[turn.seat]
    if seat.account is None or not seat.held or automatic_turns.automatic(draft, turn):
        return
    was = before.turn_of(before.seat_of(seat.account)) if before.status is Status.PLAYING else None
    if was is None or (was.number, was.plan_tried) != (turn.number, turn.plan_tried):
        for alert in outbox.to_player(seat.account, AlertKind.TURN, record.code):
            yield alert._replace(mark=mark_of(record, turn, alert.way))
        # Turns that are open together have one mark, and so are one alert to the channel.
        mark = mark_of(record, turn, record.code)
        yield from outbox.to_channel(record.code, AlertKind.TURN, record.code, mark)
    elif not _has_short_clock(record, turn) and _is_warned(turn) and not _is_warned(was):
        yield from outbox.to_player(seat.account, AlertKind.CLOCK, record.code, turn.number)


def _is_warned(turn: OpenTurn) -> bool:
    return turn.clock is not None and turn.clock.warned
