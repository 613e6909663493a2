"""Founding and finding nights, committing their changes, and making their tables."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from wcwidth import width

from paravia_protocol.text import clean, quoted
from paravia_protocol.wire.codec import Codec
from paravia_rules import Strength
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.news import NightNews
from paravia_server.hall.nights import club, evening
from paravia_server.hall.nights.club import When
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Member, Night, Rsvp, Sitting
from paravia_server.hall.records.terms import Terms, check_terms
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.runtime.saving import saved
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import codes, controls, seating
from paravia_server.hall.tables.repository import TableRepository
from paravia_server.hall.tables.table import RETRY_SECONDS
from paravia_server.hall.timing import zones

P = ParamSpec("P")
log = logging.getLogger(__name__)
WIDEST_NAME = 30
_CODEC = Codec()


class NightDirectory:
    def __init__(
        self, services: Services, accounts: AccountDirectory, repository: TableRepository
    ) -> None:
        self._services = services
        self._store = services.store.nights
        self._accounts = accounts
        self._repository = repository
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def resume(self) -> None:
        """An open lobby is looked at now: its ten minutes start again."""
        for code, wake in self._store.wakes():
            self._wake(code, wake - evening.LOBBY_SECONDS)

    async def found(
        self, organiser: Account, name: str, when: When, terms: Terms, rivals: tuple[Strength, ...]
    ) -> Night:
        name = clean(name)
        if not 0 < width(name) <= WIDEST_NAME or len(name) > 2 * WIDEST_NAME:
            raise DeniedError("bad_name", f"A night's name has 1 to {WIDEST_NAME} letters.")
        when.checked(self._services.clock.now())
        check_terms(terms)
        club.require_spare_night(self._services, organiser)
        day, members = when.day.isoformat(), (Member(organiser.id, organiser.name, Rsvp.YES),)
        code = self._repository.new_code()
        night = Night(code, name, organiser.id, terms, day, when.hour, when.weekly, rivals, members)
        await self._save(night)
        log.info("night %s founded by %s", code, organiser.name)
        return night

    def exists(self, typed: str) -> bool:
        return self._store.load(codes.tidy(typed)) is not None

    def find(self, typed: str) -> Night:
        if packed := self._store.load(codes.tidy(typed)):
            return _CODEC.decode(packed, Night)
        raise DeniedError("no_such_night", f"No night has the code {quoted(typed)}.")

    def of(self, account: Account) -> list[Night]:
        """The soonest first."""
        nights = map(self.find, self._store.of(account.id))
        return sorted(nights, key=lambda night: night.starts or float("inf"))

    def draft(self, code: str) -> NightDraft:
        return NightDraft(self._services, self._repository, self.find(code))

    async def change(
        self,
        code: str,
        edit: Callable[Concatenate[NightDraft, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Night:
        async with self._locks.setdefault(code, asyncio.Lock()):
            draft = self.draft(code)
            before = draft.night
            edit(draft, *args, **kwargs)
            if draft.night != before:
                await self._save(draft.night)
            if sittings := draft.night.sittings:
                for sitting in sittings:
                    await self._sit(draft.night, sitting)
                draft.amend(sittings=())
                await self._save(draft.night)
            self._wake(code, self._next_wake(draft.night))
        if draft.notices or sittings:
            opened = tuple(sitting.code for sitting in sittings)
            news = NightNews(before, draft.night, tuple(draft.notices), opened)
            members = self._services.presence.of(member.account for member in before.members)
            notify_each(members, lambda visitor: visitor.on_night_news(news))
        return draft.night

    async def _sit(self, night: Night, sitting: Sitting) -> None:
        """Harmless to repeat."""
        if not sitting.accounts:
            await self._repository.find(sitting.code).change(_reopen, sitting)
        elif not self._repository.exists(sitting.code):
            host = night.organiser if night.organiser in sitting.accounts else sitting.accounts[0]
            await self._repository.create(
                sitting.code, host, night.terms, partial(self._set_up, night, sitting)
            )

    def _set_up(self, night: Night, sitting: Sitting, draft: TableDraft) -> None:
        draft.amend(night=night.code)
        accounts = filter(None, map(self._accounts.by_id, sitting.accounts))
        draft.amend(seats=tuple(map(seating.seat_for, accounts)))
        for strength in night.rivals[: night.terms.seats - len(sitting.accounts)]:
            seating.seat_computer(draft, strength)
        draft.notices.clear()
        seating.draw_lots(draft)
        _set_closing(draft, sitting)

    def _next_wake(self, night: Night) -> float | None:
        return evening.wake(night, self._services.uptime.run, self._services.clock.now())

    async def _save(self, night: Night) -> None:
        wake, members = self._next_wake(night), [member.account for member in night.members]
        await saved(self._store.save(night.code, night.season, wake, _CODEC.encode(night), members))
        self._wake(night.code, wake)

    def _wake(self, code: str, when: float | None) -> None:
        async def attend() -> None:
            try:
                await self.change(code, evening.attend)
            except DeniedError:
                self._wake(code, self._services.clock.now() + RETRY_SECONDS)

        self._services.scheduler.set(f"night {code}", when, attend)


def _reopen(draft: TableDraft, sitting: Sitting) -> None:
    controls.take_up(draft)
    _set_closing(draft, sitting)


def _set_closing(draft: TableDraft, sitting: Sitting) -> None:
    """Counted from the date's hour, so a table that is seated too late plays one round."""
    terms = draft.record.terms
    if terms.until and sitting.starts:
        draft.amend(closing=zones.next_at(terms.until, terms.zone, sitting.starts))
