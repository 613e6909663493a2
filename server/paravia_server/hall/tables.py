"""Opening, finding and listing tables."""

import logging
from collections.abc import Callable, Iterable, Iterator
from weakref import WeakValueDictionary

from paravia_protocol.text import quoted
from paravia_protocol.wire.codec import CodecError
from paravia_rules import Dice, Strength
from paravia_server.hall import archive, seating
from paravia_server.hall.accounts import Account
from paravia_server.hall.clock import Clock, Scheduler
from paravia_server.hall.draft import Draft
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.news import Move
from paravia_server.hall.presence import Presence
from paravia_server.hall.record import Record, Status, Terms
from paravia_server.hall.table import House, Table
from paravia_server.store.games import GameStore

log = logging.getLogger(__name__)
# No vowels, so no words, and nothing that looks or sounds like something else here.
CODE_LETTERS = "CDFHJKLMQRWX3479"
CODE_LENGTH = 6
MOST_LISTED = 20


def tidy_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


class Tables:
    def __init__(
        self,
        store: GameStore,
        clock: Clock,
        scheduler: Scheduler,
        presence: Presence,
        seeds: Callable[[], bytes],
    ) -> None:
        self._store = store
        self._scheduler = scheduler
        self._seeds = seeds
        self._house = House(store, clock, presence, self._wake)
        # A table stays in memory only while someone is at it or something is being done to it.
        self._loaded: WeakValueDictionary[str, Table] = WeakValueDictionary()

    def resume(self) -> None:
        """After a start: no game is loaded until it is due."""
        for code, wake in self._store.wakes():
            self._wake(code, wake)

    async def open(self, owner: Account, terms: Terms, rivals: Iterable[Strength] = ()) -> Table:
        def lay(draft: Draft) -> None:
            seating.sit(draft, owner)
            for strength in rivals:
                seating.seat_computer(draft, owner, strength)
            draft.notices.clear()

        _check(terms)
        record = Record(self._new_code(), terms, owner.id, self._seeds(), self._house.clock.now())
        table = self._loaded[record.code] = Table(self._house, record)
        await table.change(lay)
        log.info("table %s opened by %s: %s", record.code, owner.name, terms.edition)
        return table

    def find(self, typed: str) -> Table:
        code = tidy_code(typed)
        if table := self._loaded.get(code):
            return table
        row = self._store.load(code)
        if row is None or row.status == Status.CLEARED:
            raise DeniedError("no_such_table", f"No table has the code {quoted(typed)}.")
        record = archive.read_record(row.record)
        table = Table(self._house, record, archive.read_state(record, row.state))
        self._loaded[code] = table
        return table

    def listed(self, status: Status) -> list[Record]:
        return self._read(self._store.listed(status, MOST_LISTED))

    def of(self, account: Account) -> list[Record]:
        """Unfinished games, the most pressing first: other people come before all else."""

        def urgency(record: Record) -> tuple[bool, bool, float]:
            return len(record.players) > 1, record.status is Status.PLAYING, record.updated

        return sorted(self._read(self._store.seating(account.id)), key=urgency, reverse=True)

    def history(self, record: Record) -> Iterator[Move]:
        return archive.moves(self._store, record)

    def _read(self, rows: Iterable[tuple[str, bytes]]) -> list[Record]:
        records = []
        for code, packed in rows:
            try:
                table = self._loaded.get(code)
                records.append(table.record if table else archive.read_record(packed))
            except CodecError as error:
                log.error("table %s is damaged: %s", code, error)
        return records

    def _new_code(self) -> str:
        dice = Dice(self._seeds(), stream=b"code")
        while True:
            code = "".join(CODE_LETTERS[dice.below(len(CODE_LETTERS))] for _ in range(CODE_LENGTH))
            # All digits would read as a number.
            if not (code.isdigit() or code in self._loaded or self._store.load(code)):
                return code

    def _wake(self, code: str, when: float | None) -> None:
        async def attend() -> None:
            await self.find(code).attend()

        self._scheduler.set(f"table {code}", when, attend)


def _check(terms: Terms) -> None:
    game = terms.rules
    if not 1 <= terms.seats <= game.seats:
        raise DeniedError("bad_terms", f"This game has 1 to {game.seats} seats.")
    if not 1 <= terms.level <= game.levels:
        raise DeniedError("bad_terms", f"This game has levels 1 to {game.levels}.")
