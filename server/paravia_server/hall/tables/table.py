"""A table in memory: its record and its game, which change only by a commit."""

import asyncio
from collections.abc import Iterator
from functools import partial
from typing import Any

from paravia_server.hall.audience import secrets
from paravia_server.hall.audience.news import News, Notice
from paravia_server.hall.audience.views import RecentPlay, TableView
from paravia_server.hall.errors import saved
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.game import Entry, Move
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.changes import Changeable, Schedule
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import alerts, archive, duties
from paravia_server.hall.tables.journal import Journal, Reader
from paravia_server.hall.tables.recent import RecentEntries
from paravia_server.hall.tables.viewers import Viewers


class Table(Changeable[TableDraft]):
    def __init__(
        self,
        services: Services,
        schedule: Schedule,
        record: Record,
        state: Any = None,
        read: Reader | None = None,
    ) -> None:
        super().__init__(services, job_name(record.code))
        self.record = record
        self.game = record.terms.rules
        read = read or partial(services.store.games.journal, record.code)
        self.journal = Journal(record.code, self.game, record.number, read)  # secrets included
        self.viewers = Viewers(services, TableView.of(record, 0, self.journal.read_openings))
        self._schedule = schedule
        self._state = state
        self._recent = RecentEntries()

    @property
    def public(self) -> TableView:
        return self.viewers.public

    @property
    def view(self) -> Any:
        """Return what everyone may know of the game, or None before the start."""
        return None if self._state is None else self.game.view(self._state)

    def view_for(self, seat: int | None) -> Any:
        """Return the view that a seat's holder decides from, or else the public one."""
        state = self._state
        return None if state is None else secrets.known_view(self.game, self.record, state, seat)

    def history(self, after: int = 0, seat: int | None = None) -> Iterator[Move]:
        """Return the moves after the numbered entry: until the end, with only a seat's secrets."""
        moves = self.journal.moves(after)
        return (
            moves if self.record.ended else secrets.known_moves(self.game, self.record, moves, seat)
        )

    def entry_for(self, seat: int | None, number: int) -> Entry | None:
        """Return the journal's entry of this number, as a seat's holder may know it."""
        entry = next(self.journal.entries(number - 1))
        return secrets.known_entry(self.game, self.record, entry, seat)

    def computers_view(self, seat: int) -> Any:
        """Return the view that a computer ruler decides from, or None before the start."""
        assert self.record.seats[seat].strength
        return None if self._state is None else self.game.view_for(self._state, seat)

    def since_last_turn(self, seat: int) -> RecentPlay:
        return self._recent.since_last_turn(self.record, seat, self.journal)

    def draft(self) -> TableDraft:
        return TableDraft(self._services, self.game, self.record, self._state, self.since_last_turn)

    async def catch_up(self) -> None:
        """Wait until the server has made every move that it can, and an ending can be shown."""
        while self._is_due() and await self.run_due():
            pass
        if self.record.ended:
            await self.journal.prepare()

    async def _apply(self, draft: TableDraft) -> None:
        if draft.moves:
            # It is faster to play all the waiting orders and then store them, than to alternate.
            await asyncio.sleep(0)
        duties.update(draft)
        if draft.notices or draft.record is not draft.before:
            if draft.called or (self.viewers.everyone and self._looks_back(draft)):
                await self.journal.prepare()
            await self._commit(draft)
            self.journal.length = draft.record.number
            self.record, self._state = draft.record, draft.state
            self._recent.add(draft.record, draft.moves)
            self.viewers.publish(draft, more=self._is_due())
            if self.record.night and self.record.status is not draft.before.status:
                self._services.on_night_table(self.record.night)
        self._schedule(self.record.code, self.record.wake)

    def _looks_back(self, draft: TableDraft) -> bool:
        """Say whether the news draws on earlier years: for a chart, or for what computers say."""
        record = draft.record
        may_speak = self.game.characters and any(seat.strength for seat in record.seats)
        ends_round = any(entry.round != self.public.round for entry, _ in draft.moves)
        return bool(record.ended or (may_speak and ends_round))

    def _run_due(self, draft: TableDraft) -> None:
        duties.run_due(draft)

    def _report_stuck(self, reason: str) -> None:
        notice = Notice("stuck", f"The game cannot go on just now. {reason}")
        self.viewers.tell(News(self.public, self.public, notices=(notice,)))

    def _is_due(self) -> bool:
        return self.record.wake is not None and self.record.wake <= self._services.clock.now()

    async def _commit(self, draft: TableDraft) -> None:
        outbox, change = self._services.outbox, archive.change(draft)
        if outbox.ways or outbox.channels:
            await outbox.commit([*alerts.caused_by(draft)], change.write)
        else:
            await saved(self._services.store.games.save(change))


def job_name(code: str) -> str:
    return f"table {code}"
