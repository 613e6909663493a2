"""Ways in without a password: a browser's sign-in, a bot's token, an SSH key."""

import base64
import hashlib
import secrets
from enum import StrEnum

from paravia_server.hall.accounts.directory import AccountDirectory
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.saving import saved
from paravia_server.hall.runtime.services import Services

BROWSER_SECONDS = 90 * 86_400
KEY_TYPES = ("ssh-ed25519", "ssh-rsa", "ecdsa-sha2-", "sk-ssh-ed25519@", "sk-ecdsa-sha2-")


class Kind(StrEnum):
    BROWSER = "browser"
    TOKEN = "token"
    KEY = "key"


MOST = {Kind.BROWSER: 20, Kind.TOKEN: 1, Kind.KEY: 10}


def fingerprint(secret: bytes) -> str:
    """As OpenSSH prints a key's. Tokens are random, so a fast hash is enough for them too."""
    return "SHA256:" + base64.b64encode(hashlib.sha256(secret).digest()).decode().rstrip("=")


def public_key(line: str) -> bytes:
    """From a line of a `.pub` file."""
    kind, encoded, *_ = [*line.split(), "", ""]
    try:
        key = base64.b64decode(encoded, validate=True)
    except ValueError:
        key = b""
    fields = _fields(key)
    if not kind.startswith(KEY_TYPES) or len(fields) < 2 or fields[0] != kind.encode():
        example = "the whole line of a file like ~/.ssh/id_ed25519.pub"
        raise DeniedError("bad_key", f"That is not a public key. Paste {example}.")
    return key


def _fields(key: bytes) -> list[bytes]:
    """None at all if the key is cut short, as a bad paste leaves it."""
    fields, at = [], 0
    while at < len(key):
        start, at = at + 4, at + 4 + int.from_bytes(key[at : at + 4])
        fields.append(key[start:at])
    return fields if at == len(key) else []


class Credentials:
    def __init__(self, services: Services, accounts: AccountDirectory) -> None:
        self._services = services
        self._store = services.store.credentials
        self._accounts = accounts

    async def issue(self, account: Account, kind: Kind) -> str:
        """A new secret. It cannot be shown again."""
        secret = secrets.token_hex(16)
        await self.add(account, kind, secret.encode())
        return secret

    async def add(self, account: Account, kind: Kind, secret: bytes) -> None:
        now = self._services.clock.now()
        await saved(self._store.add(kind, fingerprint(secret), account.id, now, MOST[kind]))

    def redeem(self, kind: Kind, secret: str) -> Account | None:
        since = self._services.clock.now() - BROWSER_SECONDS if kind is Kind.BROWSER else 0
        holders = self._store.holders(kind, fingerprint(secret.encode(errors="replace")), since)
        return self._accounts.by_id(holders[0]) if holders else None

    def of(self, account: Account, kind: Kind) -> list[str]:
        return self._store.of(account.id, kind)

    async def revoke(self, account: Account, kind: Kind, digest: str | None = None) -> bool:
        """The one with that fingerprint, or all of the kind. False if there was none."""
        return await saved(self._store.remove(account.id, kind, digest)) > 0
