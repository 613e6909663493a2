"""The SSH door: a terminal and nothing else. No shell, command, forwarding or file transfer."""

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
from paravia_server.shell import Arrival, converse

with warnings.catch_warnings():  # of old key types that it knows and we never use
    warnings.simplefilter("ignore")
    import asyncssh

# At INFO it logs every connection, with names that scanners choose.
logging.getLogger("asyncssh").setLevel(logging.ERROR)

HOST_KEY = "ssh_host_ed25519_key"
WINDOW = 16_384  # bytes that a client may send unread
PASSWORD_TRIES = 3


def host_key(folder: Path) -> asyncssh.SSHKey:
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


class SshConnection(TerminalConnection, asyncssh.SSHServerSession[bytes]):
    def __init__(self, hall: Hall, spawn: Spawn, address: str, arrival: Arrival) -> None:
        super().__init__(hall.settings, address, encrypted=True)
        self._hall, self._spawn, self._arrival = hall, spawn, arrival
        self._input = bytearray()
        self._arrived = asyncio.Event()
        self._ended = False
        self.started = False
        self._type: str | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_connection()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object
    ) -> bool:
        self._type = term_type
        self.console.echoes = True
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._type is not None:
            self.detected(detect([self._type]).sized(width, height))

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.started = True
        self._spawn(converse(self._hall, self, self._arrival))

    def data_received(self, data: bytes, datatype: object) -> None:
        self._input += data
        self._arrived.set()
        if len(self._input) > WINDOW:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._ended = True
        self._arrived.set()
        return True  # the replies are still wanted

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.closed:  # by the client, whose connection could outlast its one session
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
        transport = self._connection._transport
        queued = transport.get_write_buffer_size() if transport else 0
        return self._channel.get_write_buffer_size() + queued

    def _hang_up(self, at_once: bool) -> None:
        self.eof_received()
        if at_once:
            self._connection.abort()
        else:
            self._channel.exit(0)
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._connection.abort)


class Authenticator(asyncssh.SSHServer):
    """A name with an account must prove it. Any other comes in to the entrance, to sign up."""

    def __init__(self, hall: Hall, spawn: Spawn) -> None:
        self._hall = hall
        self._spawn = spawn
        self._admission = ExitStack()
        self._unasked: set[str] = set()
        self._tries = 0
        self._session: SshConnection | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        peer = conn.get_extra_info("peername")
        try:
            self._address = peer[0]
            self._admission.enter_context(self._hall.admission.admit(self._address))
        except (DeniedError, TypeError):  # before the key exchange, which is what costs
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._admission.close()

    def begin_auth(self, username: str) -> bool:
        if self._hall.accounts.find(username) is None:
            self._unasked.add(username)
        return username not in self._unasked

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
        def unless_busy() -> None:
            if not (self._session and self._session.started):
                self._connection.abort()

        self._hall.clock.call_later(self._hall.settings.login_seconds, unless_busy)

    def session_requested(self) -> SshConnection | bool:
        if self._session:
            return False
        name = self._connection.get_extra_info("username")
        # A name let in unasked proves nothing, even if someone has taken it since.
        account = None if name in self._unasked else self._hall.accounts.find(name)
        arrival = Arrival(account) if account else Arrival(first_line=name)
        self._session = SshConnection(self._hall, self._spawn, self._address, arrival)
        return self._session


@asynccontextmanager
async def serving(hall: Hall, listener: socket.socket, spawn: Spawn) -> AsyncIterator[str]:
    """Yields the host key's fingerprint."""
    key = host_key(hall.settings.data)
    door = await asyncssh.listen(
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
        door.close()
