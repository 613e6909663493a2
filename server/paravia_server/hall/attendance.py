"""Coming and going: an account's devices, its sleep when it has none, and what its tables learn.

A person whose last connection is lost is asleep for `sleep_seconds`, and keeps all that being
here gives. After that they have gone. So has anyone who quits or is sent away, and so has a bot.
Who is here is stored, so that a restart is like a lost line to all of them.
"""

import json
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from math import inf

from paravia_server.hall.audience.news import Notice, Visitor
from paravia_server.hall.errors import DeniedError, saved_or_logged
from paravia_server.hall.nights import evening
from paravia_server.hall.nights.directory import NightDirectory
from paravia_server.hall.play import absence
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.presence import Person, notify_each
from paravia_server.hall.runtime.rate_limits import RateLimits
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables.directory import TableDirectory

log = logging.getLogger(__name__)
SECONDS_BETWEEN_DROPS = 30  # that are announced of one player, whose connection may be flapping
STORING_SECONDS = 5  # for which a change in who is here waits, so that a crowd's are one write
HERE = "here"  # the stored value: by account, when it fell asleep, or 0 if it is connected
DISPLACED = Notice(
    "logged_in_elsewhere", "You have logged in on one device too many, so this line is closed."
)


class Attendance:
    def __init__(self, services: Services, tables: TableDirectory, nights: NightDirectory) -> None:
        self._services = services
        self._presence = services.presence
        self._tables = tables
        self._nights = nights
        self._drops = RateLimits(services.clock, 1 / SECONDS_BETWEEN_DROPS, 1)  # by account
        self._is_stored = True
        self.closing = False

    def resume(self, find: Callable[[int], Account | None]) -> None:
        """Count as asleep those who were here when the server stopped, unless that was long ago."""
        services, store = self._services, self._services.store
        last_run = store.uptime.last()
        stopped = last_run.seen if last_run else 0
        for key, lost_at in json.loads(store.operator.value(HERE) or "{}").items():
            if not (services.settings.sleep_seconds and (account := find(int(key)))):
                continue
            person = Person(account, services.pace(), (), lost_at or stopped)
            person.expected_until = person.lost_at + services.settings.sleep_seconds
            if person.expected_until > services.clock.now() or self._awaits_a_seat(person):
                self._presence.people[account.id] = person
                self._sleep(account, since=person.lost_at)
            self._store_soon()

    async def close(self) -> None:
        """Store who is here. The connections that end after this change nothing."""
        self.closing = True
        await self._store()

    def _store_soon(self) -> None:
        if self._is_stored and self._services.settings.sleep_seconds and not self.closing:
            self._is_stored = False
            when = self._services.clock.now() + STORING_SECONDS
            self._services.scheduler.set(HERE, when, self._store)

    async def _store(self) -> None:
        self._is_stored = True
        people = (p for p in self._presence.people.values() if not p.account.is_bot)
        here = {p.account.id: 0 if p.devices else p.lost_at for p in people}
        await saved_or_logged(self._services.store.operator.set_value(HERE, json.dumps(here)))

    async def arrive(self, visitor: Visitor, account: Account) -> None:
        """Add a device to the account. Room is made for it, as another may be dead unnoticed."""
        presence = self._presence
        if (person := presence.people.get(account.id)) is None:
            person = presence.people[account.id] = Person(account, self._services.pace())
        elif not person.devices:
            person.account = account
        visitor.account = person.account
        if not visitor.came_by_itself:
            presence.note_act(visitor, self._services.clock.now())
        displaced = self._displaced(person, visitor)
        person.devices = (*(v for v in person.devices if v not in displaced), visitor)
        _close(displaced, DISPLACED)
        self._expect(person)
        self._store_soon()
        log.info("logged in: %s from %s", account.name, visitor.address)
        # A page that reconnects in a pocket must not make a table wait for its owner again.
        await self.at_each_table(
            account, absence.reconnect if visitor.hidden else absence.come_back
        )

    def _displaced(self, person: Person, newcomer: Visitor) -> list[Visitor]:
        """Return the same page's earlier connection, or else the least used beyond the limit."""
        if same := [v for v in person.devices if v.page and v.page == newcomer.page]:
            return same
        # Two copies of one program would answer each turn twice.
        most = 1 if person.account.is_bot else self._services.settings.devices_per_player
        return sorted(person.devices, key=lambda device: device.active_at)[::-1][most - 1 :]

    def depart(self, visitor: Visitor) -> None:
        """Note that a connection has ended. Only the end of an account's last one matters."""
        self._presence.everyone.discard(visitor)
        person = self._presence.people.get(visitor.account.id) if visitor.account else None
        if person is None or visitor not in person.devices:
            return
        person.devices = tuple(v for v in person.devices if v is not visitor)
        if person.devices:
            self._expect(person)
            return
        account = person.account
        log.info("left: %s", account.name)
        if visitor.has_left or account.is_bot or not self._services.settings.sleep_seconds:
            self._leave(account)
        elif not self.closing:
            person.lost_at = self._services.clock.now()
            self._services.scheduler.spawn(self._update_clocks(account))
            self._expect(person)
            self._sleep(account, since=person.lost_at)
            self._store_soon()

    def disconnect(self, account: Account, notice: Notice, spared: Visitor | None = None) -> None:
        """Close the account's connections, but for one that is spared. A sleeper has then gone."""
        if devices := self._presence.devices(account.id):
            _close((device for device in devices if device is not spared), notice)
        elif account.id in self._presence:
            self._leave(account)

    def note_view(self, visitor: Visitor) -> None:
        """Note that a page has been hidden, or has come back into view."""
        if visitor.account and (person := self._presence.people.get(visitor.account.id)):
            self._expect(person)

    def _expect(self, person: Person) -> None:
        """Time how long someone has had no device in view, since a hidden tab lasts for ever."""
        scheduler, now = self._services.scheduler, self._services.clock.now()
        job, update = f"hidden {person.account.id}", partial(self._update_clocks, person.account)
        if not all(device.hidden for device in person.devices):
            scheduler.set(job, now if person.expected_until <= now else None, update)
            person.expected_until = inf
        elif person.expected_until == inf:
            person.expected_until = now + self._services.settings.sleep_seconds
            scheduler.set(job, person.expected_until, update)

    async def _update_clocks(self, account: Account) -> None:
        """Make an empty change at each table, since any change brings its clocks up to date."""
        await self.at_each_table(account, lambda *_: None)

    def _sleep(self, account: Account, since: float) -> None:
        when = since + self._services.settings.sleep_seconds
        self._services.scheduler.set(_job(account), when, partial(self._end_sleep, account))

    async def _end_sleep(self, account: Account) -> None:
        """Give up someone who is still asleep, unless they wait to be seated at a night."""
        if (person := self._presence.people.get(account.id)) is None or person.devices:
            return
        if self._awaits_a_seat(person):
            self._sleep(account, since=self._services.clock.now())
        else:
            self._remove(account)
            await self._tell_drop(account)

    def _awaits_a_seat(self, person: Person) -> bool:
        nights = self._nights.of(person.account)
        return any(night.lobby and evening.would_seat(night, person) for night in nights)

    def _remove(self, account: Account) -> None:
        del self._presence.people[account.id]
        self._store_soon()

    def _leave(self, account: Account) -> None:
        clock, scheduler = self._services.clock, self._services.scheduler
        self._remove(account)
        if not self.closing:
            scheduler.spawn(self.at_each_table(account, absence.leave))
            wait = self._drops[account.id].wait
            scheduler.set(_job(account), clock.now() + wait, partial(self._tell_drop, account))

    async def _tell_drop(self, account: Account) -> None:
        if account.id not in self._presence:
            self._drops[account.id].spend()
            await self.at_each_table(account, absence.announce_drop)

    async def at_each_table(
        self, account: Account, edit: Callable[[TableDraft, Account], None]
    ) -> None:
        """Change each of the account's tables at which its absence can matter."""
        for record in self._tables.of(account):
            if len(record.seats) > 1 or record.terms.clock:
                with suppress(DeniedError):  # a full disk must not keep anyone out
                    await self._tables.find(record.code).change(edit, account)


def _job(account: Account) -> str:
    return f"absence {account.id}"


def _close(devices: Iterable[Visitor], notice: Notice) -> None:
    notify_each(devices, lambda device: device.disconnect(notice))
