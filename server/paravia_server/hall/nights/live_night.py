"""A night in memory: committing its changes, and making the tables that it has decided on."""

import logging
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from paravia_rules import Strength
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.audience.news import NightNews, Notice
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights import alerts, club, evening, rounds
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.night import Night, Sitting
from paravia_server.hall.runtime.changes import Changeable, Schedule
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import owner_controls, seating
from paravia_server.hall.tables.repository import TableRepository
from paravia_server.hall.timing import zones
from paravia_server.store.alerts import AlertRow
from paravia_server.store.talk import Delivery

log = logging.getLogger(__name__)


class LiveNight(Changeable[NightDraft]):
    def __init__(
        self,
        services: Services,
        accounts: AccountDirectory,
        tables: TableRepository,
        schedule: Schedule,
        night: Night,
    ) -> None:
        super().__init__(services, job_name(night.code))
        self.night = night
        self._accounts = accounts
        self._tables = tables
        self._schedule = schedule

    def draft(self) -> NightDraft:
        draft = NightDraft(self._services, self._tables, self.night)
        club.drop_deleted(draft)
        return draft

    async def save(
        self, night: Night, caused: Sequence[AlertRow] = (), messages: Sequence[Delivery] = ()
    ) -> None:
        wake, members = self._next_wake(night), [member.account for member in night.members]
        store = self._services.store.nights
        write = store.saving(night.code, night.season, wake, CODEC.encode(night), members)
        await self._services.outbox.commit(caused, write, *(m.write for m in messages))
        self.night = night
        self._schedule(night.code, wake)

    async def _apply(self, draft: NightDraft) -> None:
        """Commit the night, and then its tables. Any that fail stay due, and are tried again."""
        alerts.remind(draft)
        messages = tuple(alerts.messages(draft, self._accounts))
        if draft.night != draft.before:
            await self.save(draft.night, [*alerts.caused_by(draft)], messages)
        opened = [s.code for s in draft.night.sittings if await self._open_table(draft, s)]
        if draft.night.sittings:
            draft.amend(sittings=())
            await self.save(draft.night)
        self._schedule(self.night.code, self._next_wake(self.night))
        if draft.notices or opened:
            told = tuple(draft.notices), tuple(opened), messages
            self._tell(NightNews(draft.before, self.night, *told))

    def _run_due(self, draft: NightDraft) -> None:
        evening.run_due(draft)
        rounds.run_due(draft)

    def _report_stuck(self, reason: str) -> None:
        notice = Notice("stuck", f"The night cannot go on just now. {reason}")
        self._tell(NightNews(self.night, self.night, (notice,), ()))

    def _tell(self, news: NightNews) -> None:
        """Tell those who are or were members, and the owner of a realm that is asked for."""
        accounts = [member.account for member in (*news.before.members, *news.night.members)]
        accounts += [self._tables.find(realm.table).record.owner for _, realm in news.requests]
        notify_each(self._services.presence.of(accounts), lambda v: v.on_night_news(news))

    def _next_wake(self, night: Night) -> float | None:
        run, now = self._services.uptime.run, self._services.clock.now()
        times = evening.wake(night, run, now), rounds.wake(night, run, now)
        return min(filter(None, times), default=None)

    async def _open_table(self, draft: NightDraft, sitting: Sitting) -> bool:
        """Make or reopen one table, and say whether it is open.

        Only a failure to save can mend, so after any other the night goes on without the table.
        """
        try:
            await self._make_or_reopen(sitting)
        except Exception as error:
            if isinstance(error, DeniedError) and error.code == "not_saved":
                raise
            log.exception("night %s goes on without table %s", self.night.code, sitting.code)
            draft.amend(tables=tuple(code for code in draft.night.tables if code != sitting.code))
            evening.report_damaged(draft, sitting.code)
            return False
        return True

    async def _make_or_reopen(self, sitting: Sitting) -> None:
        """Make or reopen one table. Repeating this does no harm."""
        night = self.night
        if not sitting.accounts:
            await self._tables.find(sitting.code).change(_reopen, sitting)
        elif not self._tables.exists(sitting.code):
            owner = night.organiser if night.organiser in sitting.accounts else sitting.accounts[0]
            terms = replace(night.terms, seats=max(night.terms.seats, len(sitting.accounts)))
            await self._tables.create(sitting.code, owner, terms, partial(self._set_up, sitting))

    def _set_up(self, sitting: Sitting, draft: TableDraft) -> None:
        night = self.night
        accounts = filter(None, map(self._accounts.by_id, sitting.accounts))
        draft.amend(night=night.code, sized_by_night=not sitting.for_latecomers)
        draft.amend(seats=tuple(seating.seat_for(draft, account) for account in accounts))
        for strength in night.rivals[: draft.record.terms.seats - len(sitting.accounts)]:
            seating.seat_computer(draft, strength)
        if not sitting.for_latecomers:
            while len(draft.record.seats) < draft.game.least_seats:  # a lone member needs a rival
                seating.seat_computer(draft, Strength.NORMAL)
            seating.draw_lots(draft)
        draft.notices.clear()
        _set_closing(draft, sitting)


def job_name(code: str) -> str:
    return f"night {code}"


def _reopen(draft: TableDraft, sitting: Sitting) -> None:
    owner_controls.resume_paused(draft)
    _set_closing(draft, sitting)


def _set_closing(draft: TableDraft, sitting: Sitting) -> None:
    """Count the closing time from the date's hour, so a table seated too late plays one round."""
    terms = draft.record.terms
    if terms.until and sitting.starts:
        draft.amend(closing=zones.next_at(terms.until, terms.zone, sitting.starts))
