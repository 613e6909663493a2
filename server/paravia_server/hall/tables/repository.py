"""Making tables, loading them, and waking them when they are due, for whoever asks."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from paravia_protocol.text import quoted
from paravia_protocol.wire.codec import CodecError
from paravia_server.hall.errors import DeniedError, saved_or_logged
from paravia_server.hall.play import turn_clock
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Status, Terms
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import archive, codes, seating
from paravia_server.hall.tables.table import Table, job_name

log = logging.getLogger(__name__)


class TableRepository:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store.games
        # A table stays in memory only while someone is at it or something is being done to it.
        self._loaded: WeakValueDictionary[str, Table] = WeakValueDictionary()

    @property
    def in_memory(self) -> int:
        return len(self._loaded)

    def resume(self) -> None:
        """Schedule every table after a start. None is loaded until it is due."""
        for code, wake in self._store.wakes():
            self._schedule(code, wake)

    def allow_for_step(self) -> None:
        """Update the tables in memory after a step of the clock, as loading does the others."""
        for table in self._loaded.values():
            self._services.scheduler.spawn(_bring_up_to_date(table))

    async def create(
        self, code: str, owner: int, terms: Terms, set_up: Callable[[TableDraft], None]
    ) -> Table:
        services = self._services
        key = codes.draw(services.seeds()) if terms.private else None
        record = Record(code, terms, owner, services.seeds(), services.clock.now(), key=key)
        table = self._loaded[code] = Table(services, self._schedule, record)
        try:
            await table.change(set_up)
        except DeniedError:
            del self._loaded[code]
            raise
        services.tables_opened[owner].spend()
        log.info("table %s opened: %s", code, terms.edition)
        return table

    def is_loaded(self, code: str) -> bool:
        return code in self._loaded

    def exists(self, code: str) -> bool:
        return self.is_loaded(code) or self._store.load(code) is not None

    def new_code(self) -> str:
        """Return a code that no table or night has."""
        nights = self._services.store.nights
        return codes.draw(
            self._services.seeds(), lambda code: self.exists(code) or nights.load(code)
        )

    def check_may_open(self, account: Account) -> None:
        seating.check_table_limit(self._services, account)
        seating.check_allowance(self._services, account)

    def find(self, code: str) -> Table:
        if table := self._loaded.get(code):
            return table
        row = self._store.load(code)
        if row is None or row.status == Status.CLEARED:
            raise no_such_table(code)
        if row.status == Status.DAMAGED:
            raise _damaged(code)
        try:
            record = self._record(row.record)
            state = archive.read_state(record, row.state)
        except CodecError as error:
            self._mark_damaged(code, error)
            raise _damaged(code) from error
        if record.turns and not record.standings:  # formats 1 to 3 do not have them
            game = record.terms.rules
            record = replace(record, standings=tuple(game.standings(game.view(state))))
        table = self._loaded[code] = Table(self._services, self._schedule, record, state)
        return table

    def records(self, rows: Iterable[tuple[str, bytes]]) -> list[Record]:
        """Return the records of stored rows, without loading any game. Leave out damaged ones."""
        records = []
        for code, packed in rows:
            try:
                table = self._loaded.get(code)
                records.append(table.record if table else self._record(packed))
            except CodecError as error:
                self._mark_damaged(code, error)
        return records

    def _record(self, packed: bytes) -> Record:
        record = turn_clock.after_downtime(archive.read_record(packed), self._services.uptime)
        return replace(record, **_brought_back(record, self._services.clock.now()))

    def _mark_damaged(self, code: str, error: CodecError) -> None:
        log.error("table %s is damaged, and is set aside: %s", code, error)
        self._services.scheduler.spawn(
            saved_or_logged(self._store.mark_damaged(code, Status.DAMAGED))
        )

    def _schedule(self, code: str, when: float | None) -> None:
        async def run_due() -> None:
            with suppress(DeniedError):  # it has been marked as damaged since it was scheduled
                await self.find(code).run_due()

        self._services.scheduler.set(job_name(code), when, run_due)


async def _bring_up_to_date(table: Table) -> None:
    def edit(draft: TableDraft) -> None:
        draft.amend(**_brought_back(draft.record, draft.now))  # any change updates the turn clocks

    with suppress(DeniedError):  # a failed write is logged, and the next change makes up for it
        await table.change(edit)


def _brought_back(record: Record, now: float) -> dict[str, Any]:
    """Return new values for the times of past events that a clock set back has left ahead."""
    past = {name: getattr(record, name) for name in ("updated", "paused", "owner_away_since")}
    return {name: now for name, time in past.items() if time and time > now}


def _damaged(code: str) -> DeniedError:
    return DeniedError("damaged", f"The game at table {code} is damaged, and has been set aside.")


def no_such_table(code: str) -> DeniedError:
    hint = "A private one needs its key after the code."
    return DeniedError("no_such_table", f"No table has the code {quoted(code)}. {hint}")
