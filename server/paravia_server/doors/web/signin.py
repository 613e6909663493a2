"""Keeps a browser signed in.

A WebSocket cannot set a cookie, and the page's script must never see the secret. So the page
is sent a ticket over the WebSocket, which it exchanges once for the cookie.
"""

import secrets
from dataclasses import dataclass, field

from paravia_server.doors.web.connection import WebConnection
from paravia_server.hall.accounts.credentials import CredentialKind, Credentials, fingerprint
from paravia_server.hall.records.account import Account

COOKIE = "paravia"


@dataclass(eq=False)
class SignIn:
    """The sign-in of one WebSocket: the cookie's secret, and a ticket until that is used."""

    credentials: Credentials
    connection: WebConnection
    secret: str = field(default="", repr=False)
    ticket: str = field(default="", repr=False)

    def resume(self, secret: str) -> Account | None:
        """Return the account that a cookie's secret signs in, or None if it is not valid."""
        if account := self.credentials.redeem(CredentialKind.BROWSER, secret):
            self.secret = secret
            if account.is_guest:  # who has no other way back, so the sign-in must not run out
                self.credentials.renew(CredentialKind.BROWSER, secret)
                self._send_ticket(renewed=False)
        return account

    async def begin(self, account: Account) -> None:
        """Issue a secret for the account, and send the page a ticket for it."""
        renewed = bool(self.secret)  # as after a new password
        self.secret = await self.credentials.issue(account, CredentialKind.BROWSER)
        self._send_ticket(renewed)

    def _send_ticket(self, renewed: bool) -> None:
        self.ticket = secrets.token_hex(16)
        self.connection.tell(ticket=self.ticket, renewed=renewed)

    async def end(self, account: Account) -> None:
        """Revoke this browser's secret, and leave the account's other browsers signed in."""
        await self.credentials.revoke(
            account, CredentialKind.BROWSER, fingerprint(self.secret.encode())
        )

    def redeem_ticket(self, ticket: bytes) -> bool:
        """Return whether this is the sign-in's ticket, and use it up if so."""
        if not (self.ticket and secrets.compare_digest(ticket, self.ticket.encode())):
            return False
        self.ticket = ""
        return True
