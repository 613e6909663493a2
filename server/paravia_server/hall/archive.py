"""Tables to stored rows and back. Reading never runs the rules."""

from collections.abc import Iterator
from typing import Any

from paravia_protocol.wire import changes
from paravia_protocol.wire.codec import Codec, CodecError, codec_for, unpack
from paravia_server.hall.draft import Draft
from paravia_server.hall.news import Move
from paravia_server.hall.record import Entry, Record, Terms
from paravia_server.store.games import Change, GameRow, GameStore

_PLAIN = Codec()


def change(before: Record, draft: Draft) -> Change:
    record, codec = draft.record, codec_for(draft.game)
    row = GameRow(
        code=record.code,
        status=record.status.value,
        listed=True,
        mover=record.mover.account if record.mover else None,
        wake=record.wake,
        updated=record.updated,
        record=codec.encode(record),
        state=None if draft.state is None else codec.encode(draft.state),
    )
    entries = [(entry.number, codec.encode(entry)) for entry, _ in draft.moves]
    seated = _seated(record)
    return Change(row, entries, None if seated == _seated(before) else seated)


def _seated(record: Record) -> list[int]:
    return [] if record.ended else record.players


def read_record(packed: bytes) -> Record:
    data = unpack(packed)
    try:
        game = _PLAIN.from_data(data["terms"], Terms).rules
    except (LookupError, TypeError) as error:
        raise CodecError(f"no such game: {error}") from error
    return codec_for(game).from_data(data, Record)


def read_state(record: Record, packed: bytes | None) -> Any:
    game = record.terms.rules
    return None if packed is None else codec_for(game).decode(packed, game.state_type)


def entries(store: GameStore, record: Record, after: int = 0) -> Iterator[Entry]:
    codec = codec_for(record.terms.rules)
    return (codec.decode(packed, Entry) for packed in store.journal(record.code, after))


def moves(store: GameStore, record: Record) -> Iterator[Move]:
    game, data = record.terms.rules, None
    for entry in entries(store, record):
        data = changes.apply(data, entry.changes)
        yield Move(entry, codec_for(game).from_data(data, game.view_type))
