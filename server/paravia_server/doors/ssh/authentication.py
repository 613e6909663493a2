"""How the SSH server proves who it is, and learns who its client is."""

from contextlib import ExitStack
from pathlib import Path

import asyncssh

from paravia_protocol.text import as_typed
from paravia_server.doors import Spawn
from paravia_server.doors.ssh.connection import SshConnection
from paravia_server.hall import DeniedError, Hall
from paravia_server.hall.accounts.credentials import CredentialKind, fingerprint
from paravia_server.settings import SettingsError
from paravia_server.shell import Arrival
from paravia_server.shell.entry import password_reset

PASSWORD_TRIES = 3

# SASLprep knows only Unicode 3.2, so it refuses names and passwords that every other door takes,
# and alters others. asyncssh has no option for it. tests/test_ssh_and_tls.py fails if it moves.
for _module in (asyncssh.auth, asyncssh.connection):
    vars(_module)["saslprep"] = str


class Authenticator(asyncssh.SSHServer):
    """Asks a name with an account for a password or key, and lets any other in to sign up."""

    def __init__(self, hall: Hall, spawn: Spawn) -> None:
        self._hall = hall
        self._spawn = spawn
        self._admission = ExitStack()
        self._claims: dict[str, tuple[int, int] | None] = {}  # by name; None if it needs no proof
        self._has_forgotten = False
        self._tries = 0
        self._session: SshConnection | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        peer = conn.get_extra_info("peername")
        try:
            self._address = peer[0]
            self._admission.enter_context(self._hall.admission.admit(self._address))
        except (DeniedError, TypeError):  # Refuse before the costly key exchange.
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._admission.close()

    def begin_auth(self, username: str) -> bool:
        return self._claims.setdefault(username, self._claim(username)) is not None

    def _claim(self, name: str) -> tuple[int, int] | None:
        """Return the id of the name's account, and a count that moves when a proof may be void."""
        account = self._hall.accounts.find(name)
        return (account.id, self._hall.credentials.revocations[account.id]) if account else None

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            await self._hall.log_in(username, as_typed(password), self._address)
        except DeniedError as denied:
            if password_reset.is_asked_for(password):  # they come in, but only to the entrance
                self._has_forgotten = True
                return True
            self._tries += 1
            if denied.code != "wrong_password" or self._tries >= PASSWORD_TRIES:
                self._connection.disconnect(
                    asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, str(denied)
                )
            return False
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        account = self._hall.accounts.find(username)
        keys = self._hall.credentials.of(account, CredentialKind.KEY) if account else []
        return fingerprint(key.public_data) in keys

    def auth_completed(self) -> None:
        def abort_without_session() -> None:
            if not (self._session and self._session.started):
                self._connection.abort()

        self._hall.clock.call_later(self._hall.settings.login_seconds, abort_without_session)

    def session_requested(self) -> SshConnection | bool:
        if self._session:
            return False
        self._session = SshConnection(self._hall, self._spawn, self._address, self._arrival)
        return self._session

    def _arrival(self) -> Arrival:
        """Say who has come. A client can put that off, so its proof may be out of date by now."""
        name = self._connection.get_extra_info("username")
        if self._has_forgotten:
            return Arrival(first_line=f"forgot {name}")
        if (claim := self._claims.get(name)) and claim == self._claim(name):
            return Arrival(self._hall.accounts.named(name))
        return Arrival(first_line=name)


# By OpenSSH's name for each type: the algorithm, and its options. Older clients lack the first.
KEY_TYPES: dict[str, tuple[str, dict[str, int]]] = {
    "ed25519": ("ssh-ed25519", {}),
    "ecdsa": ("ecdsa-sha2-nistp256", {}),
    "rsa": ("ssh-rsa", {"key_size": 3072}),
}


def host_key(folder: Path, key_type: str) -> asyncssh.SSHKey:
    """Return the folder's key of this type, making it on first use. Raise SettingsError if bad."""
    file = folder / f"ssh_host_{key_type}_key"
    try:
        if not file.exists():
            algorithm, options = KEY_TYPES[key_type]
            key = asyncssh.generate_private_key(algorithm, comment=None, **options)
            unfinished = file.with_suffix(".new")
            unfinished.touch(mode=0o600)
            unfinished.write_bytes(key.export_private_key())
            unfinished.rename(file)
        # Testing the primes of our own key would slow every start.
        return asyncssh.read_private_key(file, unsafe_skip_rsa_key_validation=True)
    except (OSError, asyncssh.KeyImportError) as error:
        raise SettingsError(f"cannot use the host key {file}: {error}") from error
