"""A bot as a visitor to the hall, from its hello to its last error."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing, contextmanager
from typing import Any

from paravia_protocol.wire import messages
from paravia_protocol.wire.codec import CodecError
from paravia_protocol.wire.frames import FrameError
from paravia_server.doors.bots.connection import BotConnection
from paravia_server.doors.bots.following import Following
from paravia_server.doors.bots.requests import Requests
from paravia_server.hall import DeniedError, Hall
from paravia_server.hall.accounts.credentials import CredentialKind
from paravia_server.hall.audience.news import News, NightNews, Notice, Remark, Visitor
from paravia_server.hall.records.account import Account

log = logging.getLogger(__name__)


class BotSession(Visitor):
    door = "bot"

    def __init__(self, hall: Hall, connection: BotConnection, address: str) -> None:
        self.account = None
        self.address = address
        self._hall = hall
        self._connection = connection
        self._following: Following | None = None

    async def run(self) -> None:
        with closing(self._connection):
            try:
                with self._hall.admission.admit(self.address), self._present():
                    await self._serve_requests()
            except (DeniedError, FrameError) as error:
                self._send_fatal_error(error.code, str(error))
            except OSError:
                return
            except Exception:
                log.exception("a bot's connection failed")
                self._send_fatal_error("server_fault", "The server is at fault.")
            await self._connection.linger()

    async def _serve_requests(self) -> None:
        hall, connection = self._hall, self._connection
        pace = hall.pace()
        async with aclosing(connection.frames()) as frames:
            account = await self._identify(frames)
            self._following = Following(hall, connection, self, account)
            requests = Requests(hall, account, self._following)
            await hall.enter(self, account)
            connection.send(messages.Welcome(messages.VERSION, account.name))
            for record in hall.tables.offered_to(account):
                connection.send(messages.Seated(record.code))
            async for data in frames:
                if wait := pace.wait:  # slowed, not refused, so that no order is lost
                    await hall.clock.sleep(wait)
                pace.spend()
                await connection.wait_for_reader()
                try:
                    connection.send(await requests.answer(_request(data)))
                except DeniedError as denied:
                    connection.send(messages.Error(denied.code, str(denied)))

    async def _identify(self, frames: AsyncIterator[dict[str, Any]]) -> Account:
        """Read the hello, and return the bot's account."""
        hall = self._hall
        alarm = hall.clock.call_later(hall.settings.login_seconds, self._time_out)
        try:
            data = await anext(frames, None)
        finally:
            alarm.cancel()
        if data is None:
            raise ConnectionAbortedError
        await self._connection.wait_for_reader()
        if hall.closing:
            raise DeniedError("stopping", "The server is stopping.")
        if not isinstance(hello := _request(data), messages.Hello):
            raise DeniedError("bad_request", "Say hello first.")
        if hello.version != messages.VERSION:
            raise DeniedError("bad_version", f"This server speaks version {messages.VERSION}.")
        if account := hall.credentials.redeem(CredentialKind.TOKEN, hello.token):
            return account
        raise DeniedError("bad_token", 'That token is not valid. "token" in the hall makes one.')

    @contextmanager
    def _present(self) -> Iterator[None]:
        self._hall.presence.everyone.add(self)
        try:
            yield
        finally:
            if self._following:
                self._following.drop_all()
                self._following = None
            self._hall.attendance.depart(self)

    def _send_fatal_error(self, code: str, text: str) -> None:
        self._connection.send(messages.Error(code, text, fatal=True))

    def _time_out(self) -> None:
        self._send_fatal_error("too_slow", "No hello came in time.")
        self._connection.close()

    def disconnect(self, notice: Notice) -> None:
        self._send_fatal_error("stopping" if self._hall.closing else "dismissed", notice.text)
        self._connection.close()

    def on_news(self, news: News) -> None:
        if self._following:
            self._following.on_news(news)

    def keep_alive(self) -> None:
        if self.account:
            self._connection.send(messages.Ping())

    def on_night_news(self, news: NightNews) -> None:
        """Ignore the news, since bots take no part in nights."""

    def on_remark(self, remark: Remark) -> None:
        """Ignore the remark, since bots take no part in chat."""

    def redraw(self) -> None:
        """Do nothing, since a bot has no screen."""


def _request(data: dict[str, Any]) -> messages.Request:
    try:
        request = messages.decode(data, messages.REQUESTS)
    except CodecError as error:
        raise DeniedError("bad_request", f"Check the fields: {error}.") from error
    if request is None:
        types = ", ".join(kind.tag for kind in messages.REQUESTS)
        raise DeniedError("bad_request", f'"type" must be one of {types}.')
    return request
