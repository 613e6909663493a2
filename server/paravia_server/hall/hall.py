"""The `Hall`, which joins the hall's parts and handles logging in, leaving and stopping."""

import secrets
from collections.abc import Collection
from functools import partial
from typing import Any

from paravia_server.hall.accounts import holidays
from paravia_server.hall.accounts.admission import Admission
from paravia_server.hall.accounts.credentials import CredentialKind, Credentials
from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.accounts.sign_up import SignUp
from paravia_server.hall.alerts.posts import Posts
from paravia_server.hall.alerts.sender import Sender
from paravia_server.hall.alerts.subscriptions import Subscriptions
from paravia_server.hall.attendance import Attendance
from paravia_server.hall.audience.news import Notice, Visitor
from paravia_server.hall.audience.views import WaysIn
from paravia_server.hall.errors import DeniedError, saved_or_logged
from paravia_server.hall.nights import evening
from paravia_server.hall.nights.directory import NightDirectory
from paravia_server.hall.play import absence
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.presence import notify_each, notify_in_slices
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.standings.careers import Careers
from paravia_server.hall.standings.daily import DailyStandings
from paravia_server.hall.standings.headlines import Headlines
from paravia_server.hall.standings.scores import Scores
from paravia_server.hall.tables.daily import DailyTables
from paravia_server.hall.tables.directory import TableDirectory
from paravia_server.hall.tables.repository import TableRepository
from paravia_server.hall.tables.table import Table
from paravia_server.hall.tables.television import Television
from paravia_server.hall.talk.chat import Talk
from paravia_server.hall.talk.inbox import Inbox

KEEPALIVE_SECONDS, KEEPALIVE_SHARES = 55, 11


def random_seed() -> bytes:
    return secrets.token_bytes(32)


class Hall:
    def __init__(self, services: Services, commands: Collection[str]) -> None:
        """Build the hall's parts. `commands` are the words that no account may take for a name."""
        self._services = services
        self.store = services.store
        self.settings = services.settings
        self.clock = services.clock
        self.scheduler = services.scheduler
        self.presence = services.presence
        self.backlog = services.backlog
        self.pace = services.pace
        self.admission = Admission(services)
        self.accounts = AccountDirectory(services)
        self.sign_up = SignUp(services.store.operator, self.accounts, self.admission, commands)
        self.credentials = Credentials(services, self.accounts)
        self.repository = TableRepository(services)
        self.daily = DailyStandings(services)
        self.tables = TableDirectory(services.store, self.repository, self.daily)
        self.daily_tables = DailyTables(services, self.tables, self.daily)
        self.nights = NightDirectory(services, self.accounts, self.repository)
        self.attendance = Attendance(services, self.tables, self.nights)
        self.scores = Scores(services.store.results)
        self.careers = Careers(services.store, self.daily)
        self.headlines = Headlines(services, self.accounts, self.careers, self.daily)
        self.inbox = Inbox(services)
        self.talk = Talk(services, self.inbox)
        self.television = Television(services, self.tables)
        self.alerts = Subscriptions(services)
        self.ways_in = WaysIn()
        # Whatever else is held by account, and outlives a visit, must be listed here.
        self.held_by_account: list[dict[int, Any]] = [
            self.presence.active_at,
            self.credentials.revocations,
        ]
        posts = Posts(
            services,
            self.accounts,
            self.admission,
            self.alerts,
            self.repository,
            self.nights,
            lambda: self.ways_in,
        )
        self.sender = Sender(services, posts, self.alerts.push)

    @property
    def closing(self) -> bool:
        return self.attendance.closing

    async def open(self) -> None:
        self.attendance.resume(self.accounts.by_id)  # while the stored uptime is the last run's
        await self._services.record_uptime()
        await self.sender.start()
        self.repository.resume()
        self.nights.resume()
        await self._keep_alive(0)

    def allow_for(self, step: float) -> None:
        """Bring every wait up to date, after the clock has stepped to the system's time."""
        self._services.allow_for(step)
        self.repository.allow_for_step()
        self.nights.resume()

    async def _keep_alive(self, share: int) -> None:
        """Keep one share of the connections alive, so that thousands of them cause no pause."""
        following = partial(self._keep_alive, (share + 1) % KEEPALIVE_SHARES)
        when = self.clock.now() + KEEPALIVE_SECONDS / KEEPALIVE_SHARES
        self.scheduler.set("keep-alive", when, following)
        due = [v for v in self.presence.everyone if hash(v) % KEEPALIVE_SHARES == share]
        await notify_in_slices(due, lambda visitor: visitor.keep_alive())

    async def close(self) -> None:
        await self.attendance.close()
        notice = Notice("stopping", "The server is stopping. Every game is saved.")
        notify_each(self.presence.everyone, lambda visitor: visitor.disconnect(notice))
        await self.sender.stop()
        await self.scheduler.stop()
        await self._services.record_uptime()
        self.accounts.passwords.close()

    async def log_in(self, name: str, password: str, address: str) -> Account:
        await self.admission.before_password(name, address)
        try:
            account = await self.accounts.log_in(name, password)
        except DeniedError as denied:
            if denied.code == "wrong_password":
                self.admission.turned_away[denied.code] += 1
            raise
        self.admission.after_password(name, address)
        return account

    async def replace_password(self, account: Account, password: str) -> None:
        """Set a password without the old one, and sign browsers out."""
        await self.credentials.revoke(account, CredentialKind.BROWSER)
        await self.accounts.set_password(account, password)

    async def revoke_token(self, bot: Account) -> bool:
        had = await self.credentials.revoke(bot, CredentialKind.TOKEN)
        notice = Notice("token_revoked", "The token is revoked.")
        self.attendance.disconnect(bot, notice)
        return had

    async def enter(self, visitor: Visitor, account: Account) -> None:
        """Log a visitor in, beside any other devices that the account has."""
        self.admission.check_name(account.name)
        self.accounts.require_usable(account.id)
        await self.attendance.arrive(visitor, account)
        if account.is_guest:
            await saved_or_logged(self.store.guests.note_seen([account.id], self.clock.now()))

    async def reclaim(self, account: Account) -> None:
        """Take the account's seats back from their regents, and update the turn clocks."""
        await self.attendance.at_each_table(account, absence.come_back)

    async def rematch(self, table: Table, account: Account) -> Table:
        """Seat a player at the rematch. It is a night's only if a member opens it that evening."""
        night = self.nights.find(table.record.night) if table.record.night else None
        if not (night and night.member(account.id) and night.is_evening(self.clock.now())):
            return await self.tables.rematch(table, account)
        await self.nights.change(night.code, evening.forget_earlier_games)
        return await self.tables.rematch(table, account, night.code)

    async def set_holiday(self, account: Account, starts: float, until: float) -> None:
        """Begin, book or change a holiday. One that lasts until now or earlier is over."""
        holiday = holidays.between(account.profile, starts, until, self.clock.now())
        await self.accounts.amend(account, holiday=holiday)
        await self.attendance.at_each_table(account, absence.announce_holiday)

    def forget(self, account: int) -> None:
        """Drop all that is held in memory about an account that has been deleted."""
        self.inbox.forget(account)
        for held in self.held_by_account:
            held.pop(account, None)
