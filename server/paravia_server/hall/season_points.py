"""Which of a night's games count in its season, and what each person scores in one."""

from collections.abc import Sequence

from paravia_server.hall.records.holders import Place
from paravia_server.hall.records.table import Record

FOR_PLAYING = 1
FOR_EACH_BEATEN = 3
LEAST_ROUNDS = 5  # of a game that is ended early


def is_too_short(record: Record) -> bool:
    """Say whether a game in play would not count, if it were ended now."""
    return any(turn.round <= LEAST_ROUNDS for turn in record.turns)


def scored(record: Record, own: Place, places: Sequence[Place]) -> int:
    """Return the points for a place among a table's people. Whoever resigned scores none."""
    if record.seats[own.seat].resigned:
        return 0
    beaten = {other.account for other in places if other.place > own.place} - {own.account}
    return FOR_PLAYING + FOR_EACH_BEATEN * len(beaten)
