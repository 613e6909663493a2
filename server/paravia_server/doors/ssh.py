"""The SSH door. It offers a terminal, and no shell, command, forwarding or file transfer."""

import asyncio
import logging
import socket
import warnings
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from paravia_protocol.terminal.capabilities import detect
from paravia_server.doors import LINGER_SECONDS, Spawn
from paravia_server.doors.terminal import TerminalConnection
from paravia_server.hall import DeniedError, Hall
from paravia_server.hall.accounts.credentials import Kind, fingerprint
from paravia_server.settings import SettingsError
from paravia_server.shell import Arrival, run_session

with warnings.catch_warnings():  # It warns of old key types that we never use.
    warnings.simplefilter("ignore")
    import asyncssh

# At INFO it logs every connection, with names that scanners choose.
logging.getLogger("asyncssh").setLevel(logging.ERROR)

HOST_KEY = "ssh_host_ed25519_key"
WINDOW = 16_384  # A client may send this many bytes before we read them.
PASSWORD_TRIES = 3


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Return the host key in the folder, making it on first use. Raise SettingsError if bad."""
    file = folder / HOST_KEY
    try:
        if not file.exists():
            unfinished = file.with_suffix(".new")
            unfinished.touch(mode=0o600)
            unfinished.write_bytes(
                asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            )
            unfinished.rename(file)
        return asyncssh.read_private_key(file)
    except (OSError, asyncssh.KeyImportError) as error:
        raise SettingsError(f"cannot use the host key {file}: {error}") from error


def _socket_queue_bytes(connection: asyncssh.connection.SSHConnection) -> int:
    """Return how much output is waiting to be sent on the connection's socket.

    This is our only use of a private attribute of asyncssh, which neither exposes its transport
    nor heeds `pause_writing`. tests/test_ssh_and_tls.py fails if the attribute changes.
    """
    transport = connection._transport
    return transport.get_write_buffer_size() if transport else 0


class SshConnection(TerminalConnection, asyncssh.SSHServerSession[bytes]):
    """A `Connection` over the one session channel that an SSH client may open."""

    def __init__(self, hall: Hall, spawn: Spawn, address: str, arrival: Arrival) -> None:
        super().__init__(hall.settings, address, encrypted=True)
        self._hall, self._spawn, self._arrival = hall, spawn, arrival
        self._input = bytearray()
        self._arrived = asyncio.Event()
        self._ended = False
        self.started = False
        self._terminal_type: str | None = None

    @property
    def typed_ahead(self) -> bool:
        return super().typed_ahead or bool(self._input)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_connection()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object
    ) -> bool:
        self._terminal_type = term_type
        self.console.echoes = True
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._terminal_type is not None:
            self.detected(detect([self._terminal_type]).sized(width, height))

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.started = True
        self._spawn(run_session(self._hall, self, self._arrival))

    def data_received(self, data: bytes, datatype: object) -> None:
        self._input += data
        self._arrived.set()
        if len(self._input) > WINDOW:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._ended = True
        self._arrived.set()
        return True  # The channel stays open for the replies.

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.closed:  # The client closed the channel, but may keep its socket open.
            self.closed = True
            self._hang_up(at_once=False)

    async def _read(self) -> bytes:
        while not (self._input or self._ended):
            self._arrived.clear()
            self._channel.resume_reading()
            await self._arrived.wait()
        data, self._input = bytes(self._input[:1024]), self._input[1024:]
        return data

    def _write(self, data: bytes) -> int:
        if self._channel.is_closing():
            return 0
        self._channel.write(data)
        # A client can open its window wide and then not read, so the socket's queue counts too.
        return self._channel.get_write_buffer_size() + _socket_queue_bytes(self._connection)

    def _hang_up(self, at_once: bool) -> None:
        self.eof_received()
        if at_once:
            self._connection.abort()
        else:
            self._channel.exit(0)
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._connection.abort)


class Authenticator(asyncssh.SSHServer):
    """Asks a name with an account for a password or key, and lets any other in to sign up."""

    def __init__(self, hall: Hall, spawn: Spawn) -> None:
        self._hall = hall
        self._spawn = spawn
        self._admission = ExitStack()
        self._unproven_names: set[str] = set()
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
        if self._hall.accounts.find(username) is None:
            self._unproven_names.add(username)
        return username not in self._unproven_names

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        try:
            await self._hall.log_in(username, password, self._address)
        except DeniedError as denied:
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
        keys = self._hall.credentials.of(account, Kind.KEY) if account else []
        return fingerprint(key.public_data) in keys

    def auth_completed(self) -> None:
        def abort_without_session() -> None:
            if not (self._session and self._session.started):
                self._connection.abort()

        self._hall.clock.call_later(self._hall.settings.login_seconds, abort_without_session)

    def session_requested(self) -> SshConnection | bool:
        if self._session:
            return False
        name = self._connection.get_extra_info("username")
        # A name that was let in without proof has no claim to an account made since.
        account = None if name in self._unproven_names else self._hall.accounts.find(name)
        arrival = Arrival(account) if account else Arrival(first_line=name)
        self._session = SshConnection(self._hall, self._spawn, self._address, arrival)
        return self._session


@asynccontextmanager
async def serving(hall: Hall, listener: socket.socket, spawn: Spawn) -> AsyncIterator[str]:
    """Accept SSH connections until the context ends, and yield the host key's fingerprint."""
    key = host_key(hall.settings.data)
    acceptor = await asyncssh.listen(
        sock=listener,
        server_factory=lambda: Authenticator(hall, spawn),
        server_host_keys=[key],
        server_version="Paravia",
        config=None,
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        gss_host=None,
        compression_algs=["none"],
        window=WINDOW,
        login_timeout=hall.settings.login_seconds,
        keepalive_interval=60,
    )
    try:
        yield key.get_fingerprint()
    finally:
        acceptor.close()
