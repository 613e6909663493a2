"""People at every door but the bots', each with a tap on the server's side of the connection."""

import asyncio
import json
from contextlib import suppress
from functools import partial

import aiohttp
import asyncssh
from msgspec.structs import replace

from benchmarks.monkey.keyboards import ruler_on_show
from tests.support.browser import WebClient
from tests.support.client import COMMAND, PASSWORD, PATIENCE
from tests.support.terminal import Terminal

SIZES = (80, 24), (132, 50), (40, 12), (60, 20), (1, 1), (0, 0), (1000, 1000)
TERMINAL_TYPES = ("xterm-256color", "xterm-256color", "vt100", "ansi", "dumb", "Mudlet")


class Tap:
    """A tap passes everything on to a door's connection, and notes what the shell does with it."""

    def __init__(self, connection):
        self._connection = connection
        self.shown = []  # pages, and the prompts and boards between them
        self.prompt = self.session = None
        self.rulers = set()  # whose secrets it has been open to, since it was last cleared
        self.lines = 0  # received so far
        self.listening = self.ended = False
        # On a terminal Enter may only turn a page, so it is counted before the shell sees it.
        if console := getattr(connection, "console", None):
            console._decoder.feed = partial(self._count_lines, console._decoder.feed)

    def _count_lines(self, feed, data):
        self.lines += data.count(b"\r")
        return feed(data)

    def __getattr__(self, name):
        return getattr(self._connection, name)

    def clear(self, keep_unshown):
        self.rulers.clear()
        self._connection.clear(keep_unshown)

    def _note_ruler(self):
        self.rulers.update(filter(None, [ruler_on_show(self.session)]))

    def show(self, page):
        self._note_ruler()
        self.shown.append(page.blocks)
        self._connection.show(page)

    def ask(self, prompt, board, clock):
        self._note_ruler()
        self.prompt = prompt
        self.shown.append((replace(prompt, question=0), board, clock))
        self._connection.ask(prompt, board, clock)

    async def answer(self):
        self.listening = True
        try:
            return await self._connection.answer()
        finally:
            self.listening = False
            self.lines += not hasattr(self._connection, "console")

    def close(self):
        self.ended = True
        self._connection.close()

    @property
    def gone(self):
        return self.session not in self.session.hall.presence.everyone


async def until(holds):
    """Wait for what the server does at once. A server that has hung fails the run here."""
    async with asyncio.timeout(PATIENCE):
        for _ in range(20):
            if holds():
                return
            await asyncio.sleep(0)
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.001)


async def negotiated():
    """Let a negotiation end. On loopback each of its messages takes a few turns of the loop."""
    for _ in range(50):
        await asyncio.sleep(0)


class Person:
    """A person reads all that is sent and ignores it, since the tap tells more."""

    def __init__(self, door, reading):
        self.door, self.tap = door, None
        self._reading = asyncio.create_task(reading)

    @property
    def session(self):
        return self.tap.session

    def __str__(self):
        name = self.session.account.name if self.session.account else "a guest"
        return f"{name} by {self.door} at {self.tap.prompt.text!r}"

    async def type(self, line, **fields):
        """Type a line, and wait until the server wants another."""
        tap, lines = self.tap, self.tap.lines
        await self.send(line, **fields)
        await until(
            lambda: (
                tap.gone
                or (tap.lines > lines and tap.listening and not getattr(tap, "typed_ahead", False))
            )
        )

    async def drop(self):
        self._abort()
        await self._reading
        await until(lambda: self.tap.gone)


class _Negotiator(Terminal):
    async def read_all(self):
        with suppress(OSError):
            while data := await self.reader.read(1 << 16):
                for command in COMMAND.findall(data) if self.names else ():
                    self.negotiate(command)


class TelnetPerson(Person):
    def __init__(self, door, streams, types, size):
        self._client = _Negotiator(*streams, types)
        self._client.size = size
        super().__init__(door, self._client.read_all())

    @classmethod
    async def connect(cls, door, port, trust, types, size):
        """With no types, the client answers no negotiation, like netcat."""
        return cls(door, await asyncio.open_connection("127.0.0.1", port, ssl=trust), types, size)

    async def send(self, line):
        self._client.writer.write(f"{line}\r\n".encode())

    async def resize(self, size):
        self._client.size = size
        self._client._tell_size()

    def _abort(self):
        self._client.drop()


class SshPerson(Person):
    def __init__(self, connection, writer, reader):
        self._connection, self._writer = connection, writer
        super().__init__("ssh", self._read_all(reader))

    @classmethod
    async def connect(cls, port, name, terminal_type, size):
        """Return None if the name is refused."""
        unset = dict.fromkeys(("known_hosts", "config", "agent_path", "client_keys"))
        try:
            connection = await asyncssh.connect(
                "127.0.0.1", port, username=name, password=PASSWORD, **unset
            )
        except asyncssh.DisconnectError:
            return None
        writer, reader, _ = await connection.open_session(
            encoding=None, term_type=terminal_type, term_size=size
        )
        return cls(connection, writer, reader)

    async def _read_all(self, reader):
        with suppress(OSError, asyncssh.Error):
            while await reader.read(1 << 16):
                pass

    async def send(self, line):
        with suppress(BrokenPipeError):
            self._writer.write(f"{line}\r".encode())

    async def resize(self, size):
        with suppress(OSError):
            self._writer.channel.change_terminal_size(*size)

    def _abort(self):
        self._connection.abort()


class BrowserPerson(Person):
    def __init__(self, client):
        self.client = client
        super().__init__("browser", self._read_all())

    @classmethod
    async def connect(cls, port, **query):
        return cls(await WebClient.connect(port, **query))

    async def _read_all(self):
        with suppress(aiohttp.ClientError):
            while not self.client.socket.closed:
                with suppress(TimeoutError):
                    await self.client._receive()
                self.client.raw, self.client.text = b"", ""
        self.client.drop()

    async def send(self, line, **fields):
        """Preview a line, and answer the prompt that the page last saw, which may have passed."""
        question, turn = self.client.asked["question"], self.client.asked["location"]["turn"]
        await self._request(preview=line)
        await self._request(text=line, question=question, turn=turn, **fields)

    async def _request(self, **keys):
        with suppress(ConnectionError):
            await self.client.socket.send_bytes(json.dumps(keys).encode())

    async def resize(self, size):
        """Open a tab, since the page does not tell its size."""
        await self._request(tab=size[0] % 3)

    def _abort(self):
        if transport := self.client.transport:
            transport.abort()
