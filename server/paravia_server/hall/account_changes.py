"""Changing or resetting a password and deleting an account, for its owner or the operator."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from paravia_server.hall.accounts.credentials import CredentialKind
from paravia_server.hall.audience.news import Notice, Visitor
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.hall import Hall
from paravia_server.hall.nights import club
from paravia_server.hall.records.account import Account, AlertKind
from paravia_server.hall.tables import seating


async def change_password(
    hall: Hall, asker: Visitor, old: str, new: str, keep_address: bool
) -> list[str]:
    """Change the asker's password, close their other devices, and return what was revoked."""
    account = asker.account
    assert account
    notice = Notice("password_changed", "Your password has been changed, so this line is closed.")

    async def work() -> list[str]:
        await hall.log_in(account.name, old, asker.address)
        with _locked_out(hall, [account], notice, asker):
            await hall.replace_password(account, new)
            return await _revoke_access(hall, account, keep_address)

    return await asyncio.shield(work())


async def close_other_devices(hall: Hall, account: Account, asker: Visitor) -> None:
    """Close all but the asker's connection, and sign out every browser, awake or not."""
    await hall.credentials.revoke(account, CredentialKind.BROWSER)
    notice = Notice("closed_elsewhere", "You have closed this line from another device.")
    hall.attendance.disconnect(account, notice, asker)


async def reset_password(
    hall: Hall, account: Account, password: str, notice: Notice, forget_address: bool = False
) -> list[str]:
    """Set a password without the old one, and return what was revoked with it."""
    with _locked_out(hall, [account], notice):
        await hall.replace_password(account, password)
        return await _revoke_access(hall, account, keep_address=not forget_address)


async def _revoke_access(hall: Hall, account: Account, keep_address: bool) -> list[str]:
    """Revoke whatever someone with the old password could have set up, and name what there was."""
    chosen, bot = hall.alerts.of(account), hall.accounts.bot_of(account)
    await hall.alerts.revoke(account, keep_address)
    revoked = {
        "key": await hall.credentials.revoke(account, CredentialKind.KEY),
        "token": bot and await hall.revoke_token(bot),
        "topic": chosen.topic,
        "address": chosen.address and not keep_address,
    }
    return [what for what, existed in revoked.items() if existed]


async def check_reset_code(
    hall: Hall, accounts: Collection[int], whom: str, code: str, origin: str
) -> Account:
    """Return the account that a code was mailed for. A wrong one counts as a wrong password.

    `whom` is the name or mail address by which the accounts were found.
    """
    await hall.admission.before_password(whom, origin)
    account = hall.accounts.by_id(hall.alerts.check_code(accounts, AlertKind.RESET, code).account)
    assert account  # its codes are deleted with it
    hall.admission.after_password(whom, origin)
    return account


async def reset_by_code(hall: Hall, account: Account, code: str, password: str) -> list[str]:
    """Reset the password with a code that has passed `check_reset_code`, if it is still good."""
    hall.alerts.check_code([account.id], AlertKind.RESET, code)
    notice = Notice("password_reset", "Your password has been reset, so this line is closed.")
    return await reset_password(hall, account, password, notice)


async def delete(hall: Hall, person: Account, notice: Notice, asker: Visitor | None = None) -> None:
    """Delete an account and its bot. Their connections are closed, but for the asker's."""

    async def work() -> None:
        accounts = [*filter(None, (hall.accounts.bot_of(person), person))]
        with _locked_out(hall, accounts, notice, asker):
            for account in accounts:
                # This commit follows any of theirs that was under way, so no new seat is missed.
                await hall.credentials.revoke(account, CredentialKind.BROWSER)
                for record in hall.tables.of(account):
                    with suppress(DeniedError):
                        await hall.tables.find(record.code).change(seating.resign, account)
                for night in hall.nights.of(account):
                    await hall.nights.change(night.code, club.leave, account)
                await hall.accounts.delete(account)
                hall.forget(account.id)

    await asyncio.shield(work())  # or a dropped line would leave half an account


@contextmanager
def _locked_out(
    hall: Hall, accounts: list[Account], notice: Notice, spared: Visitor | None = None
) -> Iterator[None]:
    """Disconnect these accounts, and keep them out until the work on them is done."""
    with hall.accounts.locked(accounts):
        for account in accounts:
            hall.attendance.disconnect(account, notice, spared)
        yield
