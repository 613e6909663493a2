"""The server with every door open, who is connected to it, and what it holds."""

import asyncio
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from unittest.mock import patch

from aiohttp import web
from aiosmtpd.smtp import SMTP

from benchmarks.monkey.bots import Bot
from benchmarks.monkey.people import Tap, negotiated, until
from benchmarks.speed.seed import CHEAP
from paravia_server.hall import DeniedError
from paravia_server.hall.accounts import passwords
from paravia_server.hall.accounts.credentials import CredentialKind
from paravia_server.shell import conversation
from paravia_server.shell.entry import guests
from paravia_server.shell.live_session import LiveSession
from tests.support import certificates
from tests.support.client import PASSWORD
from tests.support.house import House, fixed_seeds

SETTINGS = {
    **dict.fromkeys(("tls_port", "ssh_port", "web_port", "bot_port"), 0),
    "failed_logins_per_name": 0,  # a login that is slowed would wait for the stopped clock
    "failed_logins_per_address": 0,
    "sign_ups_per_address": 0,
    "daily_backups": 1,
    "devices_per_player": 3,
    "sleep_seconds": 300,
}


class World(House):
    def __init__(self, folder, seed):
        super().__init__(folder / "data")
        self.seeds = fixed_seeds(seed)
        files, self.trust = certificates.make(folder)
        self.settings = SETTINGS | files
        self.people, self.bots = [], []
        self.alerts = 0
        self._taps = []  # of sessions that no person has claimed yet

    @asynccontextmanager
    async def running(self):
        with (
            patch.object(conversation, "LiveSession", self._tapped_session),
            patch.object(passwords, "HASHER", CHEAP),
            patch.object(guests, "draw_word", lambda: PASSWORD),
        ):
            async with self._receiving_alerts():
                await self.start(**self.settings)
                try:
                    yield
                finally:
                    await self.stop()

    @asynccontextmanager
    async def _receiving_alerts(self):
        """Stand in, on loopback, for an ntfy server, a night's channel and a mail server."""

        async def receive(_):
            self.alerts += 1
            return web.json_response({})

        loop = asyncio.get_running_loop()
        http = await loop.create_server(web.Server(receive), "127.0.0.1", 0)
        mail = await loop.create_server(lambda: SMTP(self, hostname="mail"), "127.0.0.1", 0)
        http_at, mail_at = (f"127.0.0.1:{s.sockets[0].getsockname()[1]}" for s in (http, mail))
        self.channel = f"json://{http_at}"
        self.settings["alerts_ntfy"] = f"http://{http_at}"
        self.settings["alerts_email"] = f"mailto://{mail_at}?from=host@example.test"
        async with http, mail:
            yield

    async def handle_DATA(self, *_):  # noqa: N802
        self.alerts += 1
        return "250 OK"

    def _tapped_session(self, hall, connection, *others):
        self._taps.append(tap := Tap(connection))
        tap.session = LiveSession(hall, tap, *others)
        return tap.session

    async def admit(self, person):
        """Wait for a person's first prompt, and return the person."""
        await until(lambda: self._taps)
        person.tap = tap = self._taps.pop()
        self.people.append(person)
        await until(lambda: tap.listening or tap.gone)
        await negotiated()
        return person

    async def connect_bot(self, account):
        """Connect a bot under a new token, and return it, or None if it is refused."""
        await self.hall.revoke_token(account)
        token = await self.hall.credentials.issue(account, CredentialKind.TOKEN)
        if bot := await Bot.connect(self.server.ports["bot"], token):
            self.bots.append(bot)
        return bot

    async def settle(self):
        """Wait until the server has nothing left to do, and forget whom it has disconnected."""
        await self.wait(0)
        await until(
            lambda: all(p.tap.gone or (p.tap.listening and not p.tap.ended) for p in self.people)
        )
        await self.wait(0)
        for person in [person for person in self.people if person.tap.gone]:
            self.people.remove(person)
            await person.drop()

    async def stop(self):
        await super().stop()
        while self.people:
            await self.people.pop().drop()
        while self.bots:
            self.bots.pop().drop()

    def time_in(self, seconds):
        """Return the day and the minute that it will be, as a night's date in UTC.

        It says "am" or "pm", since the server would ask which is meant by 10:17.
        """
        return f"{datetime.fromtimestamp(self.clock.now() + seconds, UTC):%a %I:%M%p}"

    def column(self, query, *values):
        return [value for (value,) in self.server.store.database.rows(query, *values)]

    def tables(self, *statuses):
        """Return the codes of the tables with these statuses, the latest changed first."""
        query = f"SELECT code FROM games WHERE status IN ({','.join('?' * len(statuses))})"
        return self.column(f"{query} ORDER BY updated DESC, code", *statuses)

    def night_codes(self):
        return self.column("SELECT code FROM nights ORDER BY code")

    def codes(self):
        """Return some codes of every kind, and one of nothing."""
        kinds = (("open",), ("playing",), ("paused", "adjourned"), ("finished", "cleared"))
        tables = (code for kind in kinds for code in self.tables(*kind)[:3])
        return [*tables, *self.night_codes()[:3], "CCCCCC"]

    def keys(self):
        keys = []
        for code in self.tables("open", "playing")[:4]:
            with suppress(DeniedError):
                keys.append(self.record(code).key or "")
        return keys

    def bot_names(self):
        return [bot.name for bot in self.bots]
