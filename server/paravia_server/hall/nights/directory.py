"""Founding nights, finding them, and waking them when they are due."""

import logging
from collections.abc import Callable
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from wcwidth import width

from paravia_protocol.text import clean, quoted
from paravia_rules import Strength
from paravia_server.hall.accounts import names
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights import club, evening
from paravia_server.hall.nights.club import When
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.nights.live_night import CODEC, LiveNight, job_name
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Member, Night, Rsvp
from paravia_server.hall.records.terms import Terms, check_terms
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import codes
from paravia_server.hall.tables.repository import TableRepository

P = ParamSpec("P")
log = logging.getLogger(__name__)
WIDEST_NAME = 30


class NightDirectory:
    def __init__(
        self, services: Services, accounts: AccountDirectory, tables: TableRepository
    ) -> None:
        self._services = services
        self._store = services.store.nights
        self._accounts = accounts
        self._tables = tables
        # A night stays in memory only while something is being done to it.
        self._live: WeakValueDictionary[str, LiveNight] = WeakValueDictionary()

    def resume(self) -> None:
        """Schedule every night after a start, early enough that an open lobby begins again now."""
        for code, wake in self._store.wakes():
            self._schedule(code, wake - evening.LOBBY_SECONDS)

    async def found(
        self, organiser: Account, name: str, when: When, terms: Terms, rivals: tuple[Strength, ...]
    ) -> Night:
        name = clean(name)
        if width(name) < 1:
            raise DeniedError("bad_name", "A night needs a name.")
        if excess := names.too_long(name, WIDEST_NAME):
            raise DeniedError("bad_name", f"A night's name {excess}.")
        when.checked(self._services.clock.now())
        check_terms(terms)
        club.check_night_limit(self._services, organiser)
        day, members = when.day.isoformat(), (Member(organiser.id, organiser.name, Rsvp.YES),)
        code = self._tables.new_code()
        night = Night(code, name, organiser.id, terms, day, when.hour, when.weekly, rivals, members)
        await self._make_live(night).save(night)
        log.info("night %s founded by %s", code, organiser.name)
        return night

    def exists(self, typed: str) -> bool:
        return self._store.load(codes.tidy(typed)) is not None

    def find(self, typed: str) -> Night:
        if packed := self._store.load(codes.tidy(typed)):
            return CODEC.decode(packed, Night)
        raise DeniedError("no_such_night", f"No night has the code {quoted(typed)}.")

    def of(self, account: Account) -> list[Night]:
        """Return the account's nights, the soonest first."""
        nights = map(self.find, self._store.of(account.id))
        return sorted(nights, key=lambda night: night.starts or float("inf"))

    def draft(self, code: str) -> NightDraft:
        return self._load(code).draft()

    async def change(
        self,
        code: str,
        edit: Callable[Concatenate[NightDraft, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Night:
        """Change a night as `Changeable.change` does, and return it as it then is."""
        live = self._load(code)
        await live.change(edit, *args, **kwargs)
        return live.night

    def _load(self, code: str) -> LiveNight:
        return self._live.get(codes.tidy(code)) or self._make_live(self.find(code))

    def _make_live(self, night: Night) -> LiveNight:
        live = LiveNight(self._services, self._accounts, self._tables, self._schedule, night)
        self._live[night.code] = live
        return live

    def _schedule(self, code: str, when: float | None) -> None:
        async def run_due() -> None:
            await self._load(code).run_due()

        self._services.scheduler.set(job_name(code), when, run_due)
