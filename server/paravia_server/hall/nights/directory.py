"""Founding nights, finding them, and waking them when they are due."""

import logging
from collections.abc import Callable
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from paravia_protocol.text import quoted
from paravia_rules import Strength
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights import club
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.nights.live_night import LiveNight, job_name
from paravia_server.hall.nights.schedule import When
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Terms, check_terms
from paravia_server.hall.records.night import Member, Night, Rsvp
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import codes
from paravia_server.hall.tables.repository import TableRepository
from paravia_server.hall.timing.repeats import WEEKLY

P = ParamSpec("P")
log = logging.getLogger(__name__)


class NightDirectory:
    def __init__(
        self, services: Services, accounts: AccountDirectory, tables: TableRepository
    ) -> None:
        self._services = services
        self._store = services.store.nights
        self._accounts = accounts
        self._tables = tables
        # A night stays in memory only while someone is in its room or it is being changed.
        self._live: WeakValueDictionary[str, LiveNight] = WeakValueDictionary()
        services.on_night_table = self._follow_table

    def resume(self) -> None:
        """Have every night see what is due, after a start or a step of the clock."""
        for code in self._store.codes():
            self._schedule(code, self._services.clock.now())

    async def found(
        self, organiser: Account, name: str, when: When, terms: Terms, rivals: tuple[Strength, ...]
    ) -> Night:
        name = club.valid_name(name)
        when.checked(self._services.clock.now())
        check_terms(terms)
        club.check_night_limit(self._services, organiser)
        day, members = when.day.isoformat(), (Member(organiser.id, organiser.name, Rsvp.YES),)
        code = self._tables.new_code()
        weekly, weeks = when.repeat is not None, when.repeat or WEEKLY
        night = Night(
            code, name, organiser.id, terms, day, when.hour, weekly, rivals, members, weeks=weeks
        )
        await self._make_live(night).save(night)
        log.info("night %s founded by %s", code, organiser.name)
        return night

    def exists(self, typed: str) -> bool:
        return self._store.load(codes.tidy(typed)) is not None

    def find(self, typed: str) -> Night:
        return self.load(typed).draft().night

    def load(self, typed: str) -> LiveNight:
        """Return the night in memory. Whoever holds it reads its latest commit at no cost."""
        if live := self._live.get(code := codes.tidy(typed)):
            return live
        if packed := self._store.load(code):
            return self._make_live(CODEC.decode(packed, Night))
        raise DeniedError("no_such_night", f"No night has the code {quoted(typed)}.")

    def of(self, account: Account) -> list[Night]:
        """Return the account's nights, the soonest first."""
        nights = map(self.find, self._store.of(account.id))
        return sorted(nights, key=lambda night: night.starts or float("inf"))

    def listed(self, most: int) -> list[Night]:
        """Return the server's nights, the soonest first."""
        return [self.find(code) for code in self._store.codes(most)]

    def addressees(self, code: str, organiser: Account) -> list[Account]:
        """Return the other members, to whom only the organiser may write all at once."""
        (draft := self.draft(code)).require_organiser(organiser)
        others = (m.account for m in draft.night.members if m.account != organiser.id)
        if accounts := [*filter(None, map(self._accounts.by_id, others))]:
            return accounts
        raise DeniedError("no_members", f"{draft.night.name} has no other member yet.")

    def draft(self, code: str) -> NightDraft:
        return self.load(code).draft()

    async def change(
        self,
        code: str,
        edit: Callable[Concatenate[NightDraft, P], None],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Night:
        """Change a night as `Changeable.change` does, and return it as it then is."""
        live = self.load(code)
        await live.change(edit, *args, **kwargs)
        return live.night

    def _follow_table(self, code: str) -> None:
        """Have a night see whether its round is over."""
        if self.exists(code) and (live := self.load(code)).night.evening:
            self._services.scheduler.spawn(live.run_due())

    def _make_live(self, night: Night) -> LiveNight:
        live = LiveNight(self._services, self._accounts, self._tables, self._schedule, night)
        self._live[night.code] = live
        return live

    def _schedule(self, code: str, when: float | None) -> None:
        async def run_due() -> None:
            await self.load(code).run_due()

        self._services.scheduler.set(job_name(code), when, run_due)
