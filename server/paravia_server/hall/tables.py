"""Opening, finding and listing tables, and who may come to them."""

import asyncio
import hmac
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

from paravia_protocol.text import quoted
from paravia_protocol.wire.codec import CodecError
from paravia_rules import Strength
from paravia_server.hall import archive, codes, names, seating, timer
from paravia_server.hall.accounts import Account
from paravia_server.hall.draft import Draft
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.house import House
from paravia_server.hall.owner import check_clock
from paravia_server.hall.record import Record, Status, Terms
from paravia_server.hall.saving import unawaited
from paravia_server.hall.table import Table

log = logging.getLogger(__name__)
MOST_LISTED = 20
MOST_YEARS = 60


class Tables:
    def __init__(self, house: House) -> None:
        self._house = house
        self._store = house.store.games
        self._rematching = asyncio.Lock()
        # A table stays in memory only while someone is at it or something is being done to it.
        self._loaded: WeakValueDictionary[str, Table] = WeakValueDictionary()

    @property
    def in_memory(self) -> int:
        return len(self._loaded)

    def resume(self) -> None:
        """After a start: no game is loaded until it is due."""
        for code, wake in self._store.wakes():
            self._wake(code, wake)

    async def open(self, owner: Account, terms: Terms, rivals: Iterable[Strength] = ()) -> Table:
        def lay(draft: Draft) -> None:
            seating.sit(draft, owner)
            for strength in rivals:
                seating.seat_computer(draft, strength)
            draft.notices.clear()

        check(terms)
        return await self.create(self.new_code(), owner.id, terms, lay)

    async def create(
        self, code: str, owner: int, terms: Terms, lay: Callable[[Draft], None]
    ) -> Table:
        house = self._house
        key = codes.draw(house.seeds()) if terms.private else None
        record = Record(code, terms, owner, house.seeds(), house.clock.now(), key=key)
        table = self._loaded[code] = Table(house, self._wake, record)
        try:
            await table.change(lay)
        except DeniedError:
            del self._loaded[code]
            raise
        log.info("table %s opened: %s", code, terms.edition)
        return table

    async def rematch(self, table: Table, account: Account) -> Table:
        """The same company and terms. Whoever asks after the first is given the same table."""
        async with self._rematching:  # or two who ask at once would each open one
            return await self._rematch(table, account)

    async def _rematch(self, table: Table, account: Account) -> Table:
        old, mine = table.record, self.new_code()
        code = await table.change(seating.agree_rematch, account, mine)
        if code != mine:
            return self.find(code)

        def lay(draft: Draft) -> None:
            draft.amend(night=old.night, invited=old.invited, barred=old.barred, key=old.key)
            seating.seat_again(draft, old.seats)

        return await self.create(code, account.id, old.terms, lay)

    def exists(self, code: str) -> bool:
        return code in self._loaded or self._store.load(code) is not None

    def new_code(self) -> str:
        """Tables and nights draw from one stock of codes."""
        nights = self._house.store.nights
        return codes.draw(self._house.seeds(), lambda code: self.exists(code) or nights.load(code))

    def find(self, code: str) -> Table:
        """By a code that the server has on record, with no regard to privacy."""
        if table := self._loaded.get(code):
            return table
        row = self._store.load(code)
        if row is None or row.status == Status.CLEARED:
            raise _no_such_table(code)
        if row.status == Status.DAMAGED:
            raise _damaged(code)
        try:
            record = self._record(row.record)
            table = Table(self._house, self._wake, record, archive.read_state(record, row.state))
        except CodecError as error:
            self._set_aside(code, error)
            raise _damaged(code) from error
        self._loaded[code] = table
        return table

    def reach(self, typed: str, account: Account | None, watching: bool = False) -> Table:
        """By a code and perhaps a key, as typed. A private table does not admit to existing."""
        code, key = codes.split(typed)
        table = self.find(code)
        if account and account.id in table.record.barred:
            raise DeniedError("barred", "That table's owner has sent you away.")
        if table.record.status is Status.CLEARED or not self.admits(table.record, account, key):
            raise _no_such_table(code)
        if not self.admits(table.record, account, key, watching):
            raise DeniedError("no_watchers", "That table is closed to watchers.")
        return table

    def admits(
        self, record: Record, account: Account | None, key: str = "", watching: bool = False
    ) -> bool:
        if account and account.id in record.barred:
            return False
        if watching and not record.terms.watchers:
            return account is not None and record.seat_of(account.id) is not None
        if record.key is None or hmac.compare_digest(key.encode(), record.key.encode()):
            return True
        return account is not None and (
            account.id in record.invited
            or record.seat_of(account.id) is not None
            or record.night in self._house.store.nights.of(account.id)
        )

    def listed(self, *statuses: Status) -> list[Record]:
        rows = (row for status in statuses for row in self._store.listed(status, MOST_LISTED))
        return self._read(rows)[:MOST_LISTED]

    def codes(self, status: Status) -> list[str]:
        return [code for code, _ in self._store.listed(status, MOST_LISTED)]

    def whose(self, typed: str, *statuses: Status) -> str:
        """A player's name stands for the code of their listed table. A code stays as it is."""
        if not self.exists(codes.split(typed)[0]):
            for record in self.listed(*statuses):
                if any(s.held and names.key(s.name) == names.key(typed) for s in record.seats):
                    return record.code
        return typed

    def of(self, account: Account) -> list[Record]:
        """Unfinished games, the most pressing first: other people come before all else."""

        def urgency(record: Record) -> tuple[bool, ...]:
            mover = record.mover
            return (
                record.status is not Status.ADJOURNED,
                len(record.players) > 1,
                record.status is not Status.OPEN,
                not record.terms.by_correspondence,
                len(record.players) > 1 and mover is not None and mover.account == account.id,
            )

        records = self._read(self._store.seating(account.id))
        return sorted(records, key=lambda record: (urgency(record), record.updated), reverse=True)

    def to_watch(self) -> list[Table]:
        tables = []
        for record in self.listed(Status.PLAYING, Status.PAUSED):
            with suppress(DeniedError):
                tables.append(self.find(record.code))
        return tables

    def finished_by(self, account: Account, most: int = 5) -> list[Record]:
        rows = map(self._store.load, self._house.store.results.latest(account.id, most))
        return self._read((row.code, row.record) for row in rows if row)

    def _read(self, rows: Iterable[tuple[str, bytes]]) -> list[Record]:
        records = []
        for code, packed in rows:
            try:
                table = self._loaded.get(code)
                records.append(table.record if table else self._record(packed))
            except CodecError as error:
                self._set_aside(code, error)
        return records

    def _record(self, packed: bytes) -> Record:
        return timer.after_restart(archive.read_record(packed), self._house.uptime)

    def _set_aside(self, code: str, error: CodecError) -> None:
        log.error("table %s is damaged, and is set aside: %s", code, error)
        self._house.scheduler.spawn(unawaited(self._store.set_aside(code, Status.DAMAGED)))

    def _wake(self, code: str, when: float | None) -> None:
        async def attend() -> None:
            with suppress(DeniedError):  # set aside since
                await self.find(code).attend()

        self._house.scheduler.set(f"table {code}", when, attend)


def _damaged(code: str) -> DeniedError:
    return DeniedError("damaged", f"The game at table {code} is damaged, and has been set aside.")


def _no_such_table(code: str) -> DeniedError:
    hint = "A private one needs its key after the code."
    return DeniedError("no_such_table", f"No table has the code {quoted(code)}. {hint}")


def check(terms: Terms) -> None:
    game = terms.rules
    if not 1 <= terms.seats <= game.seats:
        raise DeniedError("bad_terms", f"This game has 1 to {game.seats} seats.")
    if not 1 <= terms.level <= game.levels:
        raise DeniedError("bad_terms", f"This game has levels 1 to {game.levels}.")
    if terms.years is not None and not 1 <= terms.years <= MOST_YEARS:
        raise DeniedError("bad_terms", f"A game can be set to 1 to {MOST_YEARS} years.")
    if terms.clock:
        check_clock(terms.clock)
