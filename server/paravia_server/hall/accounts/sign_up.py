"""Signing up, and the operator's policy on who may."""

import asyncio
import hmac
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import filterfalse

from paravia_server.hall.accounts import names
from paravia_server.hall.accounts.admission import Admission
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.records.account import Account, Profile
from paravia_server.store.operator import OperatorStore

OPEN, CLOSED, INVITED = POLICIES = "open", "closed", "invited"


@dataclass
class SignUp:
    store: OperatorStore
    accounts: AccountDirectory
    admission: Admission
    commands: Collection[str]  # the words that no account may take for a name
    # This is held so that no account is added under a policy that has changed.
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def policy(self) -> str:
        return self.store.value("sign_up").partition(" ")[0] or OPEN

    async def set_policy(self, policy: str, word: str) -> None:
        if policy not in POLICIES or (policy == INVITED) != bool(word):
            raise DeniedError("bad_policy", 'Sign-up is "open", "closed" or "invited WORD".')
        async with self._lock:
            await saved(self.store.set_value("sign_up", f"{policy} {names.key(word)}"))

    def check_name(self, name: str, address: str) -> str:
        """Return the name as the account would have it, or deny it as `create` would."""
        name = names.tidy(name)
        names.check(name, self.commands)
        self.check_open(address)
        self.admission.check_name(name)
        return name

    def check_open(self, address: str) -> None:
        """Deny a new account to this address, if sign-up is closed or it has made too many."""
        self._require_open()
        self.admission.check_sign_up(address)

    async def check_word(self, word: str, address: str) -> None:
        """Check the invitation word ahead of `create`. A wrong one counts as a wrong password."""
        await self.admission.before_password("", address)
        self._require_word(word)
        self.admission.after_password("", address)

    async def create(
        self, name: str, password: str, profile: Profile, word: str, address: str
    ) -> Account:
        """Make an account, if the policy allows it at the moment when it is stored."""
        name = self.check_name(name, address)
        self.admission.count_sign_up(address)
        hashed = await self.accounts.passwords.hash(password)
        async with self._lock:
            self._require_word(word)
            return await self.accounts.add(name, hashed, profile)

    async def create_guest(
        self, name: str | None, password: str | None, profile: Profile, word: str, address: str
    ) -> Account:
        """Make a guest as `create` makes an account, with a numbered name if there is none.

        Without a password, only a credential that is issued afterwards logs the guest in.
        """
        name = name and self.check_name(name, address)
        self.admission.count_sign_up(address)
        hashed = await self.accounts.passwords.hash(password) if password else ""
        async with self._lock:
            self._require_word(word)
            name = name or next(filterfalse(self.admission.bans_name, self.accounts.unused_names()))
            return await self.accounts.add(names.of_guest(name), hashed, profile)

    def _require_open(self) -> None:
        if self.policy == CLOSED:
            raise DeniedError("sign_up_closed", "The host has closed sign-up. Check the spelling?")

    def _require_word(self, word: str) -> None:
        self._require_open()
        policy, _, wanted = self.store.value("sign_up").partition(" ")
        given, expected = (names.key(each).encode() for each in (word, wanted))
        if policy == INVITED and not hmac.compare_digest(given, expected):
            raise DeniedError("wrong_word", "That is not the word. Ask the host for it.")
