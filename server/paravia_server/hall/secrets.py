"""What one seat, or a watcher, may know of the journal of a game that is played all at once."""

from collections.abc import Iterable, Iterator
from typing import Any

from paravia_rules import Game
from paravia_server.hall.records.journal import Entry, Move


def known_entry(game: Game[Any, Any], entry: Entry, seat: int | None) -> Entry | None:
    """Return the entry without another seat's secrets, or None if it has nothing else."""
    if not game.at_once or entry.seat in (None, seat):
        return entry
    events = tuple(filter(game.is_public, entry.events))
    public = entry._replace(order=None, events=events, restores=None)
    return public if events or entry.changes else None


def known_moves(game: Game[Any, Any], moves: Iterable[Move], seat: int | None) -> Iterator[Move]:
    for entry, view in moves:
        if known := known_entry(game, entry, seat):
            yield Move(known, view)
