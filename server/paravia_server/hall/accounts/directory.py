"""Finding and adding accounts, checking their passwords, and changing their profiles."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from paravia_protocol.text import quoted
from paravia_server.hall.accounts import names
from paravia_server.hall.accounts.passwords import Passwords
from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.account import GUEST_MARK, Account, Profile
from paravia_server.hall.runtime.services import Services
from paravia_server.store.accounts import AccountRow

log = logging.getLogger(__name__)
MOST_IGNORED = 100


class AccountDirectory:
    def __init__(self, services: Services) -> None:
        self._store = services.store.accounts
        self._clock = services.clock
        self._scheduler = services.scheduler
        self.passwords = Passwords(services.settings.password_hashes)
        self._locked: Counter[int] = Counter()
        self._amending: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def find(self, name: str) -> Account | None:
        row = self._store.by_key(names.key(name))
        return _account(row) if row else None

    def by_id(self, account: int) -> Account | None:
        row = self._store.by_id(account)
        return _account(row) if row else None

    def named(self, name: str) -> Account:
        if account := self.find(name):
            return account
        raise DeniedError("no_such_player", f"Nobody here is called {quoted(name)}.")

    async def add(self, name: str, hashed: str, profile: Profile) -> Account:
        seen = self._clock.now() if name.endswith(GUEST_MARK) else None
        row = name, names.key(name), hashed, CODEC.encode(profile), seen
        added = await saved(self._store.add(*row))
        if added is None:
            raise DeniedError("name_taken", f"Someone has just taken the name {name}.")
        log.info("signed up: %s", name)
        return Account(added, name, profile)

    def unused_names(self) -> Iterator[str]:
        """Yield names that can be given to a guest who has not chosen one."""
        given = map(names.numbered, count(self._store.last_id() + 1))
        return (name for name in given if not self.find(name))

    def bot_of(self, maker: Account) -> Account | None:
        return self.find(names.of_bot(maker.name))

    async def make_bot(self, maker: Account) -> Account:
        """Return the account of a person's bot, made if need be under a name no person can take."""
        name = names.of_bot(maker.name)
        profile = CODEC.encode(Profile(maker.profile.lady, maker=maker.id))
        await saved(self._store.add(name, names.key(name), "", profile))
        return self.named(name)

    async def log_in(self, name: str, password: str) -> Account:
        key = names.key(name)
        row = self._store.by_key(key)
        matches = row is not None and await self.passwords.matches(row.password, password)
        present = self._store.by_key(key)  # it may have been reset or deleted meanwhile
        if not (matches and row and present and present.password == row.password):
            raise DeniedError("wrong_password", "That is not the password.")
        self.require_usable(present.id)
        return _account(present)

    @contextmanager
    def locked(self, accounts: Collection[Account]) -> Iterator[None]:
        """Keep these accounts from logging in while they are reset or deleted."""
        ids = Counter(account.id for account in accounts)
        self._locked += ids
        try:
            yield
        finally:
            self._locked -= ids

    def require_usable(self, account: int) -> None:
        if self._locked[account] or self._store.by_id(account) is None:
            raise DeniedError("dismissed", "That account is being changed, or has been deleted.")

    async def set_password(self, account: Account, password: str) -> None:
        await saved(self._store.set_password(account.id, await self.passwords.hash(password)))
        log.info("password changed: %s", account.name)

    async def delete(self, account: Account) -> None:
        await saved(self._store.delete(account.id))
        log.info("deleted: %s", account.name)

    async def ignore(self, account: Account, other: Account, ignoring: bool) -> None:
        ignored = tuple(known for known in account.profile.ignored if known != other.id)
        if other.id == account.id:
            raise DeniedError("bad_name", "You will have to put up with yourself.")
        if ignoring and len(ignored) >= MOST_IGNORED:
            raise DeniedError("bad_name", f"You can ignore up to {MOST_IGNORED} other people.")
        await self.amend(account, ignored=(*ignored, other.id) if ignoring else ignored)

    def note_lesson_offered(self, account: Account) -> None:
        async def store() -> None:
            with suppress(DeniedError):  # at worst it is offered again
                await self.amend(account, lesson_due=False)

        if account.profile.lesson_due:
            account.profile = replace(account.profile, lesson_due=False)
            self._scheduler.spawn(store())

    async def amend(self, account: Account, **changes: Any) -> None:
        """Change the profile. Changes take turns, or one device's could undo another's."""
        async with self._amending.setdefault(account.id, asyncio.Lock()):
            profile = replace(account.profile, **changes)
            await saved(self._store.set_profile(account.id, CODEC.encode(profile)))
            account.profile = profile


def _account(row: AccountRow) -> Account:
    return Account(row.id, row.name, CODEC.decode(row.profile, Profile))
