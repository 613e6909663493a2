"""The conversion of tables to stored rows and back. Reading never runs the rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from paravia_protocol.wire import changes
from paravia_protocol.wire.codec import CodecError, codec_for, unpack
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.game import Entry, Move, Status, Terms
from paravia_server.hall.records.table import Record
from paravia_server.hall.standings import daily, results
from paravia_server.store.games import Change, GameRow

DAMAGE = ValueError, LookupError, TypeError, AttributeError  # what a damaged entry can raise


def change(draft: TableDraft) -> Change:
    before, record, codec = draft.before, draft.record, codec_for(draft.game)
    row = GameRow(
        code=record.code,
        status=record.status,
        listed=record.listed,
        wake=record.wake,
        updated=record.updated,
        record=codec.encode(record),
        state=None if draft.state is None else codec.encode(draft.state),
    )
    entries = [(entry.number, codec.encode(entry)) for entry, _ in draft.moves]
    ended = record.status is Status.FINISHED and not before.ended
    seated = players if (players := _seated(record)) != _seated(before) else None
    offered = None if record.offers == before.offers else [o.account for o in record.offers]
    stored = results.results_of(before, record, draft.game, draft.view) if ended else None
    is_try = record.terms.is_try and (ended or before.status is Status.OPEN)
    tried = daily.try_row(record, draft.view) if is_try else None
    return Change(row, entries, seated, offered, draft.messages, stored, tried)


def _seated(record: Record) -> tuple[int, ...]:
    return () if record.ended else record.players


def read_record(packed: bytes) -> Record:
    data = unpack(packed)
    try:
        game = CODEC.from_data(data["terms"], Terms).rules
    except (LookupError, TypeError) as error:
        raise CodecError(f"no such game: {error}") from error
    return codec_for(game).from_data(data, Record)


def read_state(record: Record, packed: bytes | None) -> Any:
    game = record.terms.rules
    return None if packed is None else codec_for(game).decode(packed, game.state_type)


def read_journal(record: Record, journal: Iterable[bytes]) -> Iterator[Move]:
    """Yield every move. A server reads through `Journal` instead, which keeps nobody waiting."""
    game, view = record.terms.rules, None
    codec = codec_for(game)
    try:
        for entry in map(unpack, journal):
            view = changes.apply(view, entry["changes"])
            yield Move(codec.from_data(entry, Entry), codec.from_data(view, game.view_type))
    except DAMAGE as error:
        raise CodecError(str(error)) from error
