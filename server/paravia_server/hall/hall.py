"""The hall's parts, put together, and the comings and goings that touch them all."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from paravia_server.hall import seating
from paravia_server.hall.accounts import Account, Accounts, Profile
from paravia_server.hall.credentials import Credentials, Kind
from paravia_server.hall.decrees import Decrees
from paravia_server.hall.draft import Draft
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.gate import Gate
from paravia_server.hall.house import House
from paravia_server.hall.news import Visitor
from paravia_server.hall.nights import Nights
from paravia_server.hall.passwords import Passwords
from paravia_server.hall.presence import reach
from paravia_server.hall.rates import Allowance
from paravia_server.hall.shelf import Shelf
from paravia_server.hall.standings import Standings
from paravia_server.hall.tables import Tables
from paravia_server.hall.talk import Talk
from paravia_server.hall.television import Television

log = logging.getLogger(__name__)
BURST_SECONDS = 4
KEEPALIVE_SECONDS, KEEPALIVE_SHARES = 55, 11
KEEPALIVE_RUN = 10  # lines, between which orders get their turn


def random_seed() -> bytes:
    return secrets.token_bytes(32)


class WaysIn(NamedTuple):
    """How friends get here, for invitations."""

    url: str = ""
    commands: tuple[str, ...] = ()


class Hall:
    def __init__(self, house: House, commands: Collection[str]) -> None:
        """`commands` are the words that no account may take for a name."""
        self._house = house
        self._passwords = Passwords(house.settings.password_hashes)
        self.closing = False
        self.settings = house.settings
        self.clock = house.clock
        self.scheduler = house.scheduler
        self.presence = house.presence
        self.gate = Gate(house)
        self.decrees = Decrees(house.store.operator)
        self.accounts = Accounts(house.store.accounts, self._passwords, commands)
        self.credentials = Credentials(house, self.accounts)
        self.shelf = Shelf(house)
        self.tables = Tables(house.store, self.shelf)
        self.nights = Nights(house, self.accounts, self.shelf)
        self.standings = Standings(house.store.results)
        self.talk = Talk(house)
        self.television = Television(house, self.tables)
        self.ways_in = WaysIn()

    def pace(self) -> Allowance:
        """For one connection's commands, by whatever door."""
        rate = self.settings.commands_per_second
        return Allowance(self.clock, rate, rate * BURST_SECONDS)

    async def open(self) -> None:
        await self._house.beat()
        self.shelf.resume()
        self.nights.resume()
        await self._keep_alive(0)

    async def _keep_alive(self, share: int) -> None:
        """A share of the lines at a time, so that thousands of them cause no hiccup."""
        following = partial(self._keep_alive, (share + 1) % KEEPALIVE_SHARES)
        when = self.clock.now() + KEEPALIVE_SECONDS / KEEPALIVE_SHARES
        self.scheduler.set("keep-alive", when, following)
        due = [v for v in self.presence.everyone if hash(v) % KEEPALIVE_SHARES == share]
        for at in range(0, len(due), KEEPALIVE_RUN):
            reach(due[at : at + KEEPALIVE_RUN], lambda visitor: visitor.keep_alive())
            await asyncio.sleep(0)

    async def close(self) -> None:
        self.closing = True
        farewell = "The server is stopping. Every game is saved."
        reach(self.presence.everyone, lambda visitor: visitor.dismiss(farewell))
        await self.scheduler.stop()
        await self._house.beat()
        self._passwords.close()

    async def log_in(self, name: str, password: str, address: str) -> Account:
        await self.gate.before_password(name, address)
        try:
            account = await self.accounts.log_in(name, password)
        except DeniedError as denied:
            if denied.code == "wrong_password":
                self.gate.turned_away[denied.code] += 1
            raise
        self.gate.after_password(name, address)
        return account

    def may_sign_up(self, name: str, address: str) -> str:
        """Asked before any questions. Returns the name as the account would have it."""
        name = self.accounts.vacant(name)
        self.decrees.check_sign_up(None)
        self.gate.check_name(name)
        self.gate.check_sign_up(address)
        return name

    async def check_invitation(self, word: str, address: str) -> None:
        """A wrong word counts as a wrong password."""
        await self.gate.before_password("", address)
        self.decrees.check_sign_up(word)
        self.gate.after_password("", address)

    async def sign_up(self, name: str, password: str, profile: Profile, address: str) -> Account:
        name = self.may_sign_up(name, address)
        self.gate.count_sign_up(address)
        return await self.accounts.sign_up(name, password, profile)

    async def set_password(self, account: Account, password: str) -> None:
        """Every browser must then sign in again."""
        await self.credentials.revoke(account, Kind.BROWSER)
        await self.accounts.set_password(account, password)

    async def revoke_token(self, bot: Account) -> bool:
        had = await self.credentials.revoke(bot, Kind.TOKEN)
        reach(self.presence.of([bot.id]), lambda visitor: visitor.dismiss("The token is revoked."))
        return had

    async def enter(self, visitor: Visitor, account: Account) -> None:
        """The newest login wins, since the older line may be dead without anyone knowing."""
        self.gate.check_name(account.name)
        older = self.presence.players.get(account.id)
        visitor.account = account
        self.presence.players[account.id] = visitor
        if older:
            older.dismiss("You have logged in somewhere else, so this line is closed.")
        log.info("logged in: %s from %s", account.name, visitor.address)
        await self.reclaim(account)

    async def reclaim(self, account: Account) -> None:
        """Take back every seat from its regent, and let the clocks know."""
        await self._at_each_table(account, seating.come_back)

    def depart(self, visitor: Visitor) -> None:
        self.presence.everyone.discard(visitor)
        account = visitor.account
        if account and self.presence.players.get(account.id) is visitor:
            del self.presence.players[account.id]
            log.info("left: %s", account.name)
            if not self.closing:
                self.scheduler.spawn(self._at_each_table(account, seating.step_out))

    async def _at_each_table(
        self, account: Account, edit: Callable[[Draft, Account], None]
    ) -> None:
        for record in self.tables.of(account):
            if len(record.seats) > 1 or record.terms.clock:
                with suppress(DeniedError):  # a full disk must not keep anyone out
                    await self.tables.find(record.code).change(edit, account)
