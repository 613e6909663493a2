"""A typed client of the bots' door. Use one from a single task: it reads only while awaited."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from ssl import SSLContext
from typing import Any, TypeVar

from paravia_protocol.wire import changes, messages
from paravia_protocol.wire.codec import codec_for
from paravia_protocol.wire.frames import LARGEST_REPORT, Frames
from paravia_rules import Event, Game, Order, Refusal, find

R = TypeVar("R", bound=messages.Reply)
TableNews = messages.Table | messages.View | messages.Entry | messages.Gone
READ_SIZE = 2**16


class ServerError(Exception):
    """An error sent by the server, with one of the codes in docs/bots.md."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(f"{code}: {text}")
        self.code = code


class Followed:
    """The client's copy of one table. It outlives its connection, so another can resume it."""

    table: messages.Table

    def __init__(self) -> None:
        self.number: int | None = None
        self.entries: list[messages.Entry] = []
        self.gone = False
        self._view: Any = None

    @property
    def game(self) -> Game[Any, Any]:
        return find(self.table.game, self.table.edition)

    @property
    def view(self) -> Any:
        """The view, as the game's own type, or None before the start."""
        return self._view and codec_for(self.game).from_data(self._view, self.game.view_type)

    @property
    def over(self) -> bool:
        return self.gone or self.table.status in ("finished", "cleared")

    @property
    def to_move(self) -> bool:
        table = self.table
        if self.over or table.status != "playing" or table.number != self.number or not table.turn:
            return False
        return table.turn.seat == table.you and not table.rulers[table.turn.seat].resigned

    def events(self, entry: messages.Entry) -> list[Event]:
        return [codec_for(self.game).from_data(event, Event) for event in entry.events]

    def update(self, news: TableNews) -> None:
        match news:
            case messages.Table():
                self.table, self.gone = news, False
            case messages.View():
                self.number, self._view = news.number, news.view
            case messages.Entry() if news.number > (self.number or 0):  # `resume` may repeat some
                self.number, self._view = news.number, changes.apply(self._view, news.changes)
                self.entries.append(news)
            case messages.Gone():
                self.gone = True


class Client:
    name: str

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._frames = Frames(LARGEST_REPORT)
        self._followed: dict[str, Followed] = {}
        self._seats: deque[str] = deque()

    async def hello(self, token: str) -> None:
        hello = messages.Hello(messages.VERSION, token)
        self.name = (await self._request(hello, messages.Welcome)).name

    async def tables(self) -> tuple[messages.Table, ...]:
        return (await self._request(messages.List(), messages.Tables)).tables

    async def create(self, terms: messages.Create) -> Followed:
        return await self._follow(terms)

    async def join(self, code: str, key: str = "") -> Followed:
        return await self._follow(messages.Join(code, key))

    async def watch(self, code: str, key: str = "") -> Followed:
        return await self._follow(messages.Watch(code, key))

    async def resume(self, followed: Followed, key: str = "") -> None:
        """Follow a table again from where an earlier connection left it."""
        self._followed[followed.table.code] = followed
        kind = messages.Watch if followed.table.you is None else messages.Join
        await self._follow(kind(followed.table.code, key, followed.number))

    async def start(self, followed: Followed) -> None:
        await self._request(messages.Start(followed.table.code), messages.Ok)

    async def play(self, followed: Followed, order: Order) -> Refusal | None:
        """Send an order in answer to the latest `table` read. Return its refusal, if any."""
        table, data = followed.table, codec_for(followed.game).to_data(order, Order)
        reply = await self._request(messages.Play(table.code, table.number, data), messages.Reply)
        return Refusal(reply.reason, reply.limit) if isinstance(reply, messages.Refused) else None

    async def resign(self, followed: Followed) -> None:
        await self._request(messages.Resign(followed.table.code), messages.Ok)
        self._forget(followed)

    async def leave(self, followed: Followed) -> None:
        await self._request(messages.Leave(followed.table.code), messages.Ok)
        self._forget(followed)

    async def my_move(self, followed: Followed) -> bool:
        """Wait for the bot's move and return True, or return False once the table is over."""
        while not (followed.to_move or followed.over):
            await self.receive()
        if followed.over:
            self._forget(followed)
        return followed.to_move

    async def next_seat(self) -> str:
        """Wait for the offer of a seat, and return the code to join."""
        while not self._seats:
            await self.receive()
        return self._seats.popleft()

    async def receive(self) -> messages.Report:
        """Return the next message, after applying it to the table that it concerns."""
        report = None
        while report is None:  # skip message types from a later release
            report = messages.decode(await self._frame(), messages.REPORTS)
        match report:
            case messages.Error():
                raise ServerError(report.error, report.text)
            case _ if isinstance(report, TableNews):
                self._followed.setdefault(report.code, Followed()).update(report)
            case messages.Seated():
                self._seats.append(report.code)
        return report

    def _forget(self, followed: Followed) -> None:
        followed.gone = True
        self._followed.pop(followed.table.code, None)

    async def _follow(self, request: messages.Request) -> Followed:
        return self._followed[(await self._request(request, messages.Ok)).code]

    async def _request(self, request: messages.Request, expected: type[R]) -> R:
        self._writer.write(messages.encode(request))
        while not isinstance(report := await self.receive(), expected):
            pass
        return report

    async def _frame(self) -> dict[str, Any]:
        while (data := next(iter(self._frames), None)) is None:
            if not (received := await self._reader.read(READ_SIZE)):
                raise ConnectionError("the server closed the connection")
            self._frames.feed(received)
        return data


@asynccontextmanager
async def connect(
    host: str, port: int, token: str, ssl: SSLContext | None = None
) -> AsyncIterator[Client]:
    reader, writer = await asyncio.open_connection(host, port, ssl=ssl)
    try:
        client = Client(reader, writer)
        await client.hello(token)
        yield client
    finally:
        writer.close()
