"""What a player asks for: a topic, an address, browsers, the kinds of alert, and mailed codes."""

import asyncio
import hmac
import secrets
from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from paravia_server.hall.accounts.admission import HOUR, address_group
from paravia_server.hall.accounts.credentials import BROWSER_SECONDS, CredentialKind
from paravia_server.hall.alerts.addresses import Topic, without_login
from paravia_server.hall.alerts.push import WebPush
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.account import Account, AlertKind, Browser, Subscription, Way
from paravia_server.hall.runtime.rate_limits import RateLimits
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import codes
from paravia_server.hall.timing.durations import duration
from paravia_server.store.alerts import MailedCode

CODE_LENGTH = 10  # 40 bits
CODE_SECONDS = {AlertKind.CONFIRMATION: 24 * HOUR, AlertKind.RESET: HOUR}
_NAMES = {Way.NTFY: "ntfy", Way.EMAIL: "mail", Way.PUSH: "push"}
MOST_BROWSERS = 5  # of one account; another takes the place of the oldest
Edit = Callable[[Subscription], Subscription]


class Subscriptions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._outbox = services.outbox
        self._store = services.store.subscriptions
        self.channels = services.outbox.channels
        self.remove_channel = services.outbox.remove_channel
        clock = services.clock
        self._codes = RateLimits(clock, 1 / HOUR, 3)  # by account, and by mail address
        self._addresses_from = RateLimits(clock, 60 / HOUR, 60)  # by network address
        self._guesses = RateLimits(clock, 10 / HOUR, 10)
        self._tests = RateLimits(clock, 5 / HOUR, 5)
        self._new_browsers = RateLimits(clock, 20 / HOUR, 20)
        self._saving = asyncio.Lock()  # or of two changes at once, one would undo the other
        self.push = WebPush(services, self._drop_browser)

    @property
    def ways(self) -> Collection[Way]:
        return self._outbox.ways.keys()

    def of(self, account: Account) -> Subscription:
        return self._of(account.id)

    def _of(self, account: int) -> Subscription:
        """Return what was chosen, without the browsers whose sign-in has ended in any way."""
        chosen = self._outbox.subscription(account)
        return replace(chosen, browsers=tuple(filter(self._holders, chosen.browsers)))

    def _holders(self, browser: Browser) -> list[int]:
        since, store = self._services.clock.now() - BROWSER_SECONDS, self._services.store
        return store.credentials.holders(CredentialKind.BROWSER, browser.sign_in, since)

    def ways_to(self, account: Account) -> list[Way]:
        return [way for way in self.ways if self.of(account).target(way)]

    def is_undecided(self, account: Account) -> bool:
        """Say whether this player could have alerts, and has neither asked nor declined."""
        return bool(self.ways) and self.of(account) == Subscription()

    def require(self, way: Way) -> None:
        if way not in self.ways:
            raise DeniedError("no_alerts", f"The host has not set up alerts by {_NAMES[way]}.")

    async def use_ntfy(self, account: Account, renew: bool) -> Topic:
        """Turn ntfy on, and return the account's topic."""
        self.require(Way.NTFY)
        old = self.of(account)
        topic = old.topic if old.topic and not renew else f"paravia-{secrets.token_hex(12)}"
        await self._save(account.id, lambda now: _turned_on(now, Way.NTFY, topic=topic))
        return Topic(without_login(self._outbox.ways[Way.NTFY]), topic)

    async def add_browser(self, account: Account, browser: Browser) -> None:
        """Turn push on, and send it to this browser too."""

        def with_it(old: Subscription) -> Subscription:
            others = (
                b
                for b in old.browsers
                if b.sign_in != browser.sign_in and b.endpoint != browser.endpoint
            )
            return _turned_on(old, Way.PUSH, browsers=(*others, browser)[-MOST_BROWSERS:])

        _spend(self._new_browsers, account.id)
        self.push.check(browser)
        await self._save(account.id, with_it)

    async def remove_browser(self, account: Account, sign_in: str) -> None:
        for browser in self.of(account).browsers:
            if browser.sign_in == sign_in:
                await self._drop_browser(browser)

    async def _drop_browser(self, browser: Browser) -> None:
        def without(old: Subscription) -> Subscription:
            return replace(old, browsers=tuple(b for b in old.browsers if b != browser))

        for account in self._holders(browser):
            await self._save(account, without)

    async def switch(self, account: Account, words: Collection[str], on: bool) -> None:
        """Turn ways or kinds of alert on or off."""
        stops_mail = Way.EMAIL in words and not on
        await self._save(account.id, lambda old: _switched(old, words, on), void_codes=stops_mail)

    async def forget(self, account: Account) -> None:
        await self._save(account.id, lambda _: Subscription(), void_codes=True)

    async def revoke(self, account: Account, keep_address: bool) -> None:
        """Erase the topic, and the address unless it is to be kept. The choice of kinds stays."""

        def revoked(old: Subscription) -> Subscription:
            return replace(old, topic="", address=old.address if keep_address else "")

        await self._save(account.id, revoked, void_codes=True)

    async def test(self, account: Account) -> list[Way]:
        if not (ways := self.ways_to(account)):
            raise DeniedError(
                "no_alerts", "You get no alerts.", '"alerts" shows how to ask for them.'
            )
        _spend(self._tests, account.id)
        await self._outbox.commit(
            [self._outbox.alert(way, account.id, AlertKind.TEST) for way in ways]
        )
        return ways

    async def ask_to_confirm(self, account: Account, address: str, origin: str) -> None:
        """Mail a code to an address. `origin` is the asker's network address."""
        self.require(Way.EMAIL)
        _spend(self._addresses_from, address_group(origin))
        kind = AlertKind.CONFIRMATION
        _spend(self._codes, (kind, account.id), (kind, address.lower()))
        await self._mail_code(account.id, kind, address)

    async def confirm(self, account: Account, typed: str) -> None:
        _spend(self._guesses, account.id)
        address = self.check_code([account.id], AlertKind.CONFIRMATION, typed).address
        await self._save(
            account.id, lambda old: _turned_on(old, Way.EMAIL, address=address), void_codes=True
        )

    def holders(self, address: str, origin: str) -> list[int]:
        """Return the accounts that have confirmed an address. The asker must not learn them."""
        _spend(self._addresses_from, address_group(origin))
        return [
            account
            for account, record in self._store.containing(address)
            if CODEC.decode(record, Subscription).address.lower() == address.lower()
        ]

    def ask_to_reset(self, accounts: Collection[int]) -> None:
        """Mail a code for each account with an address. No result or delay shows which have one."""

        async def mail() -> None:
            known = {a: at for a in accounts if (at := self._outbox.subscription(a).address)}
            with suppress(DeniedError):
                _spend(self._codes, *{(AlertKind.RESET, at.lower()) for at in known.values()})
                for account, address in known.items():
                    await self._mail_code(account, AlertKind.RESET, address)

        self.require(Way.EMAIL)
        self._services.scheduler.spawn(mail())

    def mailed(self, account: int, kind: str) -> MailedCode | None:
        """Return the code that is still good. A reset code is void once its address has gone."""
        mailed = self._store.code(account, kind, self._services.clock.now())
        address = self._outbox.subscription(account).address
        return None if mailed and kind == AlertKind.RESET and mailed.address != address else mailed

    def check_code(self, accounts: Collection[int], kind: AlertKind, typed: str) -> MailedCode:
        """Return the code that was typed, if it was mailed for one of these accounts."""
        for mailed in filter(None, (self.mailed(account, kind) for account in accounts)):
            if hmac.compare_digest(mailed.code.encode(), codes.tidy(typed).encode()):
                return mailed
        raise DeniedError("wrong_code", "That is not the code, or it is too old.")

    async def _mail_code(self, account: int, kind: AlertKind, address: str) -> None:
        # The same code is sent again, or a stranger's request would void the owner's.
        earlier = self.mailed(account, kind)
        code = "".join(secrets.choice(codes.LETTERS) for _ in range(CODE_LENGTH))
        code = earlier.code if earlier and earlier.address == address else code
        expires = self._services.clock.now() + CODE_SECONDS[kind]
        await self._outbox.commit(
            [self._outbox.alert(Way.EMAIL, account, kind)],
            MailedCode(account, kind, code, address, expires).write,
        )

    async def _save(self, account: int, edit: Edit, void_codes: bool = False) -> None:
        """Store a change. An address that is replaced or erased is told so."""
        async with self._saving:
            old = self._of(account)
            former, chosen, told = old.address, edit(old), []
            if former and former.lower() != chosen.address.lower() and Way.EMAIL in self.ways:
                told = [self._outbox.alert(Way.EMAIL, account, AlertKind.ADDRESS_REMOVED, former)]
            write = self._store.saving(account, CODEC.encode(chosen), void_codes)
            await self._outbox.commit(told, write)


def _turned_on(chosen: Subscription, way: Way, **target: Any) -> Subscription:
    return replace(_switched(chosen, [way], True), **target)


def _switched(chosen: Subscription, words: Collection[str], on: bool) -> Subscription:
    off = {*chosen.off} - {*words} if on else {*chosen.off, *words}
    return replace(chosen, off=tuple(sorted(map(str, off))))


def _spend(limits: RateLimits, *keys: Hashable) -> None:
    if wait := max((limits[key].wait for key in keys), default=0):
        raise DeniedError("too_fast", f"That is too many for now. Try again in {duration(wait)}.")
    for key in keys:
        limits[key].spend()
