"""The latest entries of a table's journal, kept in memory for the players' reports."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from math import inf

from msgspec.structs import replace

from paravia_protocol.values import Value
from paravia_server.hall.audience.secrets import insiders, known_entry
from paravia_server.hall.audience.views import PastTurns, RecentPlay
from paravia_server.hall.records.game import Author, Entry, Move
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables.journal import Journal

ENTRIES_KEPT = 100  # about two rounds at a table of six


class _Kept(Value, frozen=True):
    """An entry without its changes. Most seats know only the part that is public."""

    entry: Entry
    public: Entry | None
    insiders: tuple[int, ...]


class RecentEntries:
    """The entries are read from the store when first wanted, and from then on kept up to date."""

    def __init__(self) -> None:
        self._kept: deque[_Kept] = deque(maxlen=ENTRIES_KEPT)  # the latest first
        # By seat: who held it at which entry, and its last turns up to that.
        self._past: dict[int, tuple[object, PastTurns]] = {}

    def add(self, record: Record, moves: Iterable[Move]) -> None:
        if self._kept:
            self._kept.extendleft([_kept(record, entry) for entry, _ in moves])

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
        return RecentPlay(self._past[seat][1], _known(record, present, seat))

    def _backwards(self, record: Record, journal: Journal) -> Iterator[_Kept]:
        return chain(self._kept, self._not_kept(record, journal))

    def _not_kept(self, record: Record, journal: Journal) -> Iterator[_Kept]:
        """Yield the entries before those that are kept, the latest first."""
        for entry in journal.backwards(record.number - len(self._kept)):
            kept = _kept(record, entry)
            if len(self._kept) < ENTRIES_KEPT:
                self._kept.append(kept)
            yield kept


def _kept(record: Record, whole: Entry) -> _Kept:
    game, entry = record.terms.rules, replace(whole, changes={})
    return _Kept(entry, known_entry(game, record, entry, None), (*insiders(game, entry),))


def _standing(entries: Iterable[_Kept], seat: int) -> Iterator[_Kept]:
    """Yield entries, which come latest first, without those that the seat has taken back."""
    restored = inf
    for kept in entries:
        if (entry := kept.entry).seat != seat:
            yield kept
        elif entry.restores:
            restored = min(restored, entry.restores)
        elif entry.number <= restored:
            yield kept


def _last_turns(record: Record, entries: Iterable[_Kept], seat: int) -> PastTurns:
    """Return the entries from the seat's last own turn on, and how many turns it had in them."""
    past: list[_Kept] = []
    rounds: set[int | None] = set()
    last_own = None
    # An entry holds the round that follows it, so it was played in that of the one before.
    for kept, before in pairwise(_standing(entries, seat)):
        entry, played_in = kept.entry, before.entry.round
        if last_own and played_in != last_own:
            break
        past.append(kept)
        if entry.seat == seat and played_in not in rounds:
            rounds.add(played_in)
            last_own = None if entry.author is Author.REGENT else played_in
    while rounds and past[-1].entry.seat != seat:  # these were in the report of that turn
        past.pop()
    return PastTurns(_known(record, past, seat), len(rounds))


def _known(record: Record, entries: list[_Kept], seat: int) -> list[Entry]:
    """Return what the seat's holder may know of these entries, the earliest first."""
    game = record.terms.rules
    known = [
        known_entry(game, record, kept.entry, seat) if seat in kept.insiders else kept.public
        for kept in reversed(entries)
    ]
    return [*filter(None, known)]
