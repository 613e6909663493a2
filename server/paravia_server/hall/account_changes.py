"""Resetting an account's password and deleting an account, for its owner or the operator."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from paravia_server.hall.accounts.credentials import Kind
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.hall import Hall
from paravia_server.hall.news import Notice, Visitor
from paravia_server.hall.nights import club
from paravia_server.hall.records import alert
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.tables import seating


async def reset_password(
    hall: Hall, account: Account, password: str, notice: Notice, forget_address: bool = False
) -> None:
    """Set a password, and revoke any key or token made by whoever had the old one."""
    with _locked_out(hall, [account], notice):
        if forget_address:
            await hall.alerts.forget(account)
        await hall.replace_password(account, password)
        await hall.credentials.revoke(account, Kind.KEY)
        if bot := hall.accounts.bot_of(account):
            await hall.revoke_token(bot)


async def check_reset_code(hall: Hall, account: Account, code: str, address: str) -> None:
    """Deny a wrong code, which counts as a wrong password."""
    await hall.admission.before_password(account.name, address)
    hall.alerts.check_code(account, alert.Kind.RESET, code)
    hall.admission.after_password(account.name, address)


async def reset_by_code(hall: Hall, account: Account, code: str, password: str) -> None:
    """Reset the password with a code that has passed `check_reset_code`, if it is still good."""
    hall.alerts.check_code(account, alert.Kind.RESET, code)
    notice = Notice("password_reset", "Your password has been reset, so this line is closed.")
    await reset_password(hall, account, password, notice)


async def delete(hall: Hall, person: Account, notice: Notice, asker: Visitor | None = None) -> None:
    """Delete an account and its bot. Their connections are closed, but for the asker's."""

    async def work() -> None:
        accounts = [*filter(None, (hall.accounts.bot_of(person), person))]
        with _locked_out(hall, accounts, notice, asker):
            for account in accounts:
                # This commit follows any of theirs that was under way, so no new seat is missed.
                await hall.credentials.revoke(account, Kind.BROWSER)
                for record in hall.tables.of(account):
                    with suppress(DeniedError):
                        await hall.tables.find(record.code).change(seating.resign, account)
                for night in hall.nights.of(account):
                    await hall.nights.change(night.code, club.leave, account)
                await hall.accounts.delete(account)

    await asyncio.shield(work())  # or a dropped line would leave half an account


@contextmanager
def _locked_out(
    hall: Hall, accounts: list[Account], notice: Notice, spared: Visitor | None = None
) -> Iterator[None]:
    """Disconnect these accounts, and keep them out until the work on them is done."""
    with hall.accounts.locked(accounts):
        visitors = hall.presence.of(account.id for account in accounts) - {spared}
        notify_each(visitors, lambda visitor: visitor.disconnect(notice))
        yield
