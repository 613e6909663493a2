"""The hall's parts, put together, and the comings and goings that touch them all."""

import logging
import secrets
from collections.abc import Callable, Collection

from paravia_server.hall.accounts import Account, Accounts
from paravia_server.hall.clock import Clock, Scheduler
from paravia_server.hall.gate import Gate
from paravia_server.hall.news import Visitor
from paravia_server.hall.passwords import Passwords
from paravia_server.hall.presence import Presence, reach
from paravia_server.hall.tables import Tables
from paravia_server.hall.talk import Talk
from paravia_server.settings import Settings
from paravia_server.store import Store

log = logging.getLogger(__name__)
Seeds = Callable[[], bytes]


def random_seed() -> bytes:
    return secrets.token_bytes(32)


class Hall:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        clock: Clock,
        seeds: Seeds,
        commands: Collection[str],
    ) -> None:
        """`commands` are the words that no account may take for a name."""
        self.settings = settings
        self.clock = clock
        self.scheduler = Scheduler(clock)
        self.presence = Presence()
        self.gate = Gate(settings)
        self._passwords = Passwords()
        self.accounts = Accounts(store.accounts, self._passwords, commands)
        self.tables = Tables(store.games, clock, self.scheduler, self.presence, seeds)
        self.talk = Talk(self.presence)

    async def open(self) -> None:
        self.tables.resume()

    async def close(self) -> None:
        farewell = "The server is stopping. Every game is saved."
        reach(self.presence.everyone, lambda visitor: visitor.dismiss(farewell))
        await self.scheduler.stop()
        self._passwords.close()

    def enter(self, visitor: Visitor, account: Account) -> None:
        """The newest login wins, since the older line may be dead without anyone knowing."""
        older = self.presence.players.get(account.id)
        visitor.account = account
        self.presence.players[account.id] = visitor
        if older:
            older.dismiss("You have logged in somewhere else, so this line is closed.")
        log.info("logged in: %s", account.name)

    def depart(self, visitor: Visitor) -> None:
        self.presence.everyone.discard(visitor)
        account = visitor.account
        if account and self.presence.players.get(account.id) is visitor:
            del self.presence.players[account.id]
            log.info("left: %s", account.name)
