"""Staying signed in.

A WebSocket cannot set a cookie, and the page's script must never see the secret. So the line
is sent a ticket, which the page trades once for the cookie.
"""

import secrets
from dataclasses import dataclass, field

from paravia_server.doors.web.connection import WebConnection
from paravia_server.hall.accounts.credentials import Credentials, Kind, fingerprint
from paravia_server.hall.records.account import Account

COOKIE = "paravia"


@dataclass(eq=False)
class SignIn:
    """One line's."""

    credentials: Credentials
    connection: WebConnection
    secret: str = field(default="", repr=False)
    ticket: str = field(default="", repr=False)

    def resume(self, secret: str) -> Account | None:
        if account := self.credentials.redeem(Kind.BROWSER, secret):
            self.secret = secret
            self.connection.tell(signedIn=True)
        return account

    async def begin(self, account: Account) -> None:
        self.secret = await self.credentials.issue(account, Kind.BROWSER)
        self.ticket = secrets.token_hex(16)
        self.connection.tell(signedIn=True, ticket=self.ticket)

    async def end(self, account: Account) -> None:
        await self.credentials.revoke(account, Kind.BROWSER, fingerprint(self.secret.encode()))

    def trade(self, ticket: bytes) -> bool:
        if not (self.ticket and secrets.compare_digest(ticket, self.ticket.encode())):
            return False
        self.ticket = ""
        return True
