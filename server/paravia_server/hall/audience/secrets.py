"""What one seat, or a watcher, may know of a game. The rules name each secret's audience."""

from collections.abc import Iterable, Iterator
from itertools import chain, compress
from typing import Any

from msgspec.structs import replace

from paravia_rules import Game
from paravia_server.hall.records.game import Entry, Move
from paravia_server.hall.records.table import Record


def known_entry(
    game: Game[Any, Any], record: Record, entry: Entry, seat: int | None
) -> Entry | None:
    """Return the entry as this seat's holder may know it, or None if they may know nothing of it.

    A seat's secrets do not pass to its next holder, nor to one who has given it up.
    """
    orders = None if entry.seat is None else game.order_audience(entry.seat)
    audiences = [*map(game.audience, entry.events)]
    if orders is None and not any(audiences):
        return entry
    named = chain(*filter(None, (orders, *audiences)))
    knows = seat is not None and seat in named and knows_entry(record, seat, entry.number)
    insider = seat if knows else None
    events = tuple(compress(entry.events, [to is None or insider in to for to in audiences]))
    if orders is None or insider in orders:
        return replace(entry, events=events)
    if events or entry.changes:
        return replace(entry, events=events, order=None, restores=None, meant=None)
    return None


def insiders(game: Game[Any, Any], entry: Entry) -> set[int]:
    """Return the seats that may know more of this entry than a watcher may."""
    orders = None if entry.seat is None else game.order_audience(entry.seat)
    return {seat for to in (orders, *map(game.audience, entry.events)) for seat in to or ()}


def has_secret_orders(game: Game[Any, Any], seat: int) -> bool:
    return game.order_audience(seat) is not None


def reveals(game: Game[Any, Any], before: int | None, after: int | None) -> bool:
    """Say whether a change between these rounds resolves one whose orders were secret."""
    return before not in (None, after) and has_secret_orders(game, 0)


def known_moves(
    game: Game[Any, Any], record: Record, moves: Iterable[Move], seat: int | None
) -> Iterator[Move]:
    for entry, view in moves:
        if known := known_entry(game, record, entry, seat):
            yield Move(known, view)


def known_view(game: Game[Any, Any], record: Record, state: Any, seat: int | None) -> Any:
    """Return the game as this seat's holder may know it."""
    return game.view_for(state, seat if seat is not None and knows_turn(record, seat) else None)


def knows_entry(record: Record, seat: int, number: int) -> bool:
    """Say whether a seat's holder may know the seat's secrets in the entry of this number."""
    since = max(record.taken_after(seat), record.seats[seat].knows_after)
    return number > since and knows_turn(record, seat)


def knows_turn(record: Record, seat: int) -> bool:
    """Say whether a seat's holder may see and reopen its latest turn, which must be their own."""
    holder = record.seats[seat]
    is_new = holder.substitute and holder.turns == holder.turns_before
    return holder.held and not (is_new and record.turn_of(seat) is None)


def concerned_seats(before: Record, after: Record) -> list[int] | None:
    """Return the seats whose secret orders, plans or notes are all that changed, or None if not."""
    if _without_secrets(before) != _without_secrets(after):
        return None
    return [
        at
        for at, seat in enumerate(after.seats)
        if (seat, after.turn_of(at)) != (before.seats[at], before.turn_of(at))
    ]


def _without_secrets(record: Record) -> Record:
    plan = {"plan": (), "plan_runs": False, "plan_ran": 0, "plan_from": 0}
    counts = dict.fromkeys(("seen", "turns_before", "secrets", "step", "answered", "has_played"))
    cleared: dict[str, Any] = {**plan, **counts, "note": ""}
    return replace(
        record,
        seats=tuple(replace(seat, **cleared) for seat in record.seats),
        turns=tuple(
            replace(t, plan_tried=False, halt=None, entries=0, undo=()) for t in record.turns
        ),
        number=0,
        secrets=0,
        wake=None,
    )
