"""Credentials other than passwords: browser sign-ins, bots' tokens and SSH keys."""

import base64
import hashlib
import secrets
import warnings
from collections import Counter
from contextlib import suppress
from enum import StrEnum

from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.errors import DeniedError, saved, saved_or_logged
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.services import Services

BROWSER_SECONDS = 90 * 86_400
KEY_TYPES = ("ssh-ed25519", "ssh-rsa", "ecdsa-sha2-", "sk-ssh-ed25519@", "sk-ecdsa-sha2-")


class CredentialKind(StrEnum):
    BROWSER = "browser"
    TOKEN = "token"
    KEY = "key"


MOST = {CredentialKind.BROWSER: 20, CredentialKind.TOKEN: 1, CredentialKind.KEY: 10}


def fingerprint(secret: bytes) -> str:
    """Return the secret's SHA-256, in the form in which OpenSSH prints a key's fingerprint.

    Tokens and sign-ins are random, so a fast hash is enough for them too.
    """
    return "SHA256:" + base64.b64encode(hashlib.sha256(secret).digest()).decode().rstrip("=")


def public_key(line: str) -> bytes:
    """Return the key on a line of a `.pub` file, in SSH's wire format, or raise DeniedError."""
    # Imported late, to save a server without the SSH door its memory until someone adds a key.
    with warnings.catch_warnings(action="ignore"):  # It warns of old key types that we refuse.
        import asyncssh

    key = " ".join(line.split()[:2])  # asyncssh would refuse a comment that is not ASCII.
    if key.startswith(KEY_TYPES):
        # Impossible numbers are refused by `cryptography`, whose errors asyncssh passes on.
        with suppress(ValueError, OverflowError):
            return asyncssh.import_public_key(key).public_data
    example = "the whole line of a file like ~/.ssh/id_ed25519.pub"
    raise DeniedError("bad_key", f"That is not a public key. Paste {example}.")


class Credentials:
    """The credentials of every account, of which only the fingerprints are stored."""

    def __init__(self, services: Services, accounts: AccountDirectory) -> None:
        self._services = services
        self._store = services.store.credentials
        self._accounts = accounts
        self.revocations: Counter[int] = Counter()  # by account; each new password counts as one

    async def issue(self, account: Account, kind: CredentialKind) -> str:
        """Make and return a new secret, which cannot be shown again."""
        secret = secrets.token_hex(16)
        await self.add(account, kind, secret.encode())
        return secret

    async def add(self, account: Account, kind: CredentialKind, secret: bytes) -> None:
        """Store a credential, dropping the account's oldest of that kind beyond the limit."""
        now = self._services.clock.now()
        await saved(self._store.add(kind, fingerprint(secret), account.id, now, MOST[kind]))

    def renew(self, kind: CredentialKind, secret: str) -> None:
        """Count a credential's life from now, unless it is revoked meanwhile."""
        write = self._store.renew(kind, fingerprint(secret.encode()), self._services.clock.now())
        self._services.scheduler.spawn(saved_or_logged(write))

    def redeem(self, kind: CredentialKind, secret: str) -> Account | None:
        """Return the account that holds the secret, or None if it is unknown or has expired."""
        now = self._services.clock.now()
        since = now - BROWSER_SECONDS if kind is CredentialKind.BROWSER else 0
        holders = self._store.holders(kind, fingerprint(secret.encode(errors="replace")), since)
        return self._accounts.by_id(holders[0]) if holders else None

    def of(self, account: Account, kind: CredentialKind) -> list[str]:
        """Return the fingerprints of the account's credentials of that kind."""
        return self._store.of(account.id, kind)

    async def revoke(
        self, account: Account, kind: CredentialKind, digest: str | None = None
    ) -> bool:
        """Remove the one with that fingerprint, or all of the kind. Return whether any existed."""
        removed = await saved(self._store.remove(account.id, kind, digest))
        self.revocations[account.id] += 1
        return removed > 0
