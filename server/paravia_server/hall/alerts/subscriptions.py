"""What a player asks for: a topic, a confirmed address, the kinds of alert, and mailed codes."""

import hmac
import re
import secrets
from collections.abc import Collection, Hashable
from contextlib import suppress
from dataclasses import replace

from paravia_server.hall.accounts.admission import HOUR, address_group
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.alert import Kind, Subscription, Way
from paravia_server.hall.runtime.outbox import CODEC
from paravia_server.hall.runtime.rate_limits import RateLimits
from paravia_server.hall.runtime.saving import saved
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import codes
from paravia_server.hall.timing.durations import duration
from paravia_server.store.subscriptions import MailedCode

LONGEST_ADDRESS = 254
CODE_LENGTH = 10  # 40 bits
CODE_SECONDS = {Kind.CONFIRMATION: 24 * HOUR, Kind.RESET: HOUR}
# This leaves out % and !, with which a relay can be told to pass a mail on to someone else.
_ADDRESS = re.compile(r"\w[\w+'=-]*(\.[\w+'=-]+)*@([a-z\d][a-z\d-]*\.)+[a-z][a-z\d-]+", re.ASCII)
_NAMES = {Way.NTFY: "ntfy", Way.EMAIL: "mail"}


def mail_address(typed: str) -> str:
    """Return one mail address as it is sent to, or deny what was typed without repeating it."""
    user, _, domain = typed.strip('<>". ').removeprefix("mailto:").rpartition("@")
    with suppress(UnicodeError):
        address = f"{user}@{domain.encode('idna').decode().lower()}"
        if len(address) <= LONGEST_ADDRESS and _ADDRESS.fullmatch(address):
            return address
    text = f"Give one address, like ada@example.org, of at most {LONGEST_ADDRESS} characters."
    raise DeniedError("bad_address", text)


class Subscriptions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._outbox = services.outbox
        self._store = services.store.subscriptions
        clock = services.clock
        self._codes = RateLimits(clock, 1 / HOUR, 3)  # by account, and by mail address
        self._confirmations_from = RateLimits(clock, 60 / HOUR, 60)  # by network address
        self._guesses = RateLimits(clock, 10 / HOUR, 10)
        self._tests = RateLimits(clock, 5 / HOUR, 5)

    @property
    def ways(self) -> Collection[Way]:
        return self._outbox.ways.keys()

    def of(self, account: Account) -> Subscription:
        return self._outbox.subscription(account.id)

    def ways_to(self, account: Account) -> list[Way]:
        return [way for way in self.ways if self.of(account).target(way)]

    def is_undecided(self, account: Account) -> bool:
        """Say whether this player could have alerts, and has neither asked nor declined."""
        return bool(self.ways) and self.of(account) == Subscription()

    def require(self, way: Way) -> None:
        if way not in self.ways:
            raise DeniedError("no_alerts", f"The host has not set up alerts by {_NAMES[way]}.")

    async def use_ntfy(self, account: Account, renew: bool) -> str:
        """Turn ntfy on, and return the link to the account's topic, without the host's login."""
        self.require(Way.NTFY)
        old = self.of(account)
        topic = old.topic if old.topic and not renew else f"paravia-{secrets.token_hex(12)}"
        await self._save(account, replace(_switched(old, [Way.NTFY], True), topic=topic))
        server = re.sub("//.*@", "//", self._outbox.ways[Way.NTFY]).rstrip("/")
        return f"{server}/{topic}"

    async def switch(self, account: Account, words: Collection[str], on: bool) -> None:
        """Turn ways or kinds of alert on or off."""
        stops_mail = Way.EMAIL in words and not on
        await self._save(account, _switched(self.of(account), words, on), void_codes=stops_mail)

    async def forget(self, account: Account) -> None:
        await self._save(account, Subscription(), void_codes=True)

    async def test(self, account: Account) -> list[Way]:
        if not (ways := self.ways_to(account)):
            raise DeniedError("no_alerts", 'You get no alerts. "alerts" shows how to ask for them.')
        _spend(self._tests, account.id)
        await self._outbox.commit([self._outbox.alert(way, account.id, Kind.TEST) for way in ways])
        return ways

    async def ask_to_confirm(self, account: Account, typed: str, origin: str) -> str:
        """Mail a code to an address, and return the address. `origin` is the network address."""
        self.require(Way.EMAIL)
        address = mail_address(typed)
        _spend(self._confirmations_from, address_group(origin))
        await self._mail_code(account, Kind.CONFIRMATION, address)
        return address

    async def confirm(self, account: Account, typed: str) -> None:
        _spend(self._guesses, account.id)
        address = self.check_code(account, Kind.CONFIRMATION, typed).address
        confirmed = replace(_switched(self.of(account), [Way.EMAIL], True), address=address)
        await self._save(account, confirmed, void_codes=True)

    def ask_to_reset(self, account: Account) -> None:
        """Mail a code if the account has an address. No result or delay shows whether it has."""

        async def mail() -> None:
            if address := self.of(account).address:
                with suppress(DeniedError):
                    await self._mail_code(account, Kind.RESET, address)

        self.require(Way.EMAIL)
        self._services.scheduler.spawn(mail())

    def mailed(self, account: int, kind: str) -> MailedCode | None:
        return self._store.code(account, kind, self._services.clock.now())

    def check_code(self, account: Account, kind: Kind, typed: str) -> MailedCode:
        mailed = self.mailed(account.id, kind)
        if mailed and hmac.compare_digest(mailed.code.encode(), codes.tidy(typed).encode()):
            return mailed
        raise DeniedError("wrong_code", "That is not the code, or it is too old.")

    async def _mail_code(self, account: Account, kind: Kind, address: str) -> None:
        _spend(self._codes, (kind, account.id), (kind, address.lower()))
        # The same code is sent again, or a stranger's request would void the owner's.
        earlier = self.mailed(account.id, kind)
        code = "".join(secrets.choice(codes.LETTERS) for _ in range(CODE_LENGTH))
        code = earlier.code if earlier and earlier.address == address else code
        expires = self._services.clock.now() + CODE_SECONDS[kind]
        await self._outbox.commit(
            [self._outbox.alert(Way.EMAIL, account.id, kind)],
            MailedCode(account.id, kind, code, address, expires).write,
        )

    async def _save(self, account: Account, chosen: Subscription, void_codes: bool = False) -> None:
        await saved(self._store.save(account.id, CODEC.encode(chosen), void_codes))


def _switched(chosen: Subscription, words: Collection[str], on: bool) -> Subscription:
    off = {*chosen.off} - {*words} if on else {*chosen.off, *words}
    return replace(chosen, off=tuple(sorted(map(str, off))))


def _spend(limits: RateLimits, *keys: Hashable) -> None:
    if wait := max(limits[key].wait for key in keys):
        raise DeniedError("too_fast", f"That is too many for now. Try again in {duration(wait)}.")
    for key in keys:
        limits[key].spend()
