"""The latest entries of a table's journal, kept in memory for the players' reports."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from math import inf

from msgspec.structs import replace

from paravia_server.hall.audience.secrets import known_entry
from paravia_server.hall.audience.views import PastTurns, RecentPlay
from paravia_server.hall.records.game import Author, Entry, Move
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables.journal import Journal

ENTRIES_KEPT = 100  # about two rounds at a table of six


class RecentEntries:
    """The entries are read from the store when first wanted, and from then on kept up to date."""

    def __init__(self) -> None:
        self._kept: deque[Entry] = deque(maxlen=ENTRIES_KEPT)  # the latest first
        # By seat: who held it at which entry, and its last turns up to that.
        self._past: dict[int, tuple[object, PastTurns]] = {}

    def add(self, moves: Iterable[Move]) -> None:
        if self._kept:
            self._kept.extendleft([replace(entry, changes={}) for entry, _ in moves])

    def since_last_turn(self, record: Record, seat: int, journal: Journal) -> RecentPlay:
        """Return what has been played since the start of the last turn that the player ended.

        The turns that a regent has ended since then are included. Orders taken back are not.
        """
        turn = record.turn_of(seat)
        began = turn.began if turn else record.number
        count = record.number - began  # of the entries in the open turn
        key = began, len(record.handovers), record.seats[seat].held
        if seat not in self._past or self._past[seat][0] != key:
            earlier = islice(self._backwards(record, journal), count, None)
            self._past[seat] = key, _last_turns(record, earlier, seat)
        present = [*_standing(islice(self._backwards(record, journal), count), seat)]
        return RecentPlay(self._past[seat][1], _known(record, present[::-1], seat))

    def _backwards(self, record: Record, journal: Journal) -> Iterator[Entry]:
        return chain(self._kept, self._not_kept(record, journal))

    def _not_kept(self, record: Record, journal: Journal) -> Iterator[Entry]:
        """Yield the entries before those that are kept, the latest first."""
        kept = self._kept
        for whole in journal.backwards(record.number - len(kept)):
            entry = replace(whole, changes={})
            if len(kept) < ENTRIES_KEPT:
                kept.append(entry)
            yield entry


def _standing(entries: Iterable[Entry], seat: int) -> Iterator[Entry]:
    """Yield entries, which come latest first, without those that the seat has taken back."""
    restored = inf
    for entry in entries:
        if entry.seat != seat:
            yield entry
        elif entry.restores:
            restored = min(restored, entry.restores)
        elif entry.number <= restored:
            yield entry


def _last_turns(record: Record, entries: Iterable[Entry], seat: int) -> PastTurns:
    """Return the entries from the seat's last own turn on, and how many turns it had in them."""
    past: list[Entry] = []
    rounds: set[int | None] = set()
    last_own = None
    # An entry holds the round that follows it, so it was played in that of the one before.
    for entry, before in pairwise(_standing(entries, seat)):
        if last_own and before.round != last_own:
            break
        past.append(entry)
        if entry.seat == seat and before.round not in rounds:
            rounds.add(before.round)
            last_own = None if entry.author is Author.REGENT else before.round
    while rounds and past[-1].seat != seat:  # these were in the report of that turn
        past.pop()
    return PastTurns(_known(record, past[::-1], seat), len(rounds))


def _known(record: Record, entries: list[Entry], seat: int) -> list[Entry]:
    game = record.terms.rules
    return [known for entry in entries if (known := known_entry(game, record, entry, seat))]
