"""The tables that a bot follows, and the stream of each: no entry is skipped or repeated."""

from itertools import islice

from paravia_protocol.wire.messages import Gone, Seated, encode
from paravia_server.doors.bots import reports
from paravia_server.doors.bots.connection import BotConnection
from paravia_server.hall import DeniedError, Hall
from paravia_server.hall.news import News, Visitor
from paravia_server.hall.records.account import Account
from paravia_server.hall.tables.table import Table
from paravia_server.screens.cache import once

MOST_TABLES = 16


class Following:
    def __init__(
        self, hall: Hall, connection: BotConnection, visitor: Visitor, account: Account
    ) -> None:
        self._hall = hall
        self._connection = connection
        self._visitor = visitor
        self._account = account
        self._tables: dict[str, tuple[Table, str]] = {}  # each with the key that was shown

    def check_limit(self, code: str = "") -> None:
        if code not in self._tables and len(self._tables) >= MOST_TABLES:
            raise DeniedError("too_many_followed", f"A bot follows at most {MOST_TABLES} tables.")

    async def add(self, table: Table, key: str = "", after: int | None = None) -> None:
        """Send the view, or the entries after that number, and from then on the news."""
        code = table.record.code
        self.drop(code)
        if after is not None:
            await self._catch_up(table, key, after)
        # Nothing waits from here on, so no commit can fall between the past and the news.
        self._require_admitted(table, key)
        if after is None:
            self._connection.send(reports.view(table))
        self._connection.write(self._table_report(table))
        if not table.record.ended:
            self._tables[code] = table, key
            table.add_viewer(self._visitor, watching=self._seat(table) is None)

    def drop(self, code: str) -> None:
        if code in self._tables:
            table, _ = self._tables.pop(code)
            table.remove_viewer(self._visitor)

    def drop_all(self) -> None:
        for code in list(self._tables):
            self.drop(code)

    def on_news(self, news: News) -> None:
        code, me = news.code, self._account.id
        if me in news.called and me not in news.before.players:
            self._connection.send(Seated(code))
        if code not in self._tables:
            return
        table, key = self._tables[code]
        if not self._is_admitted(table, key):
            self.drop(code)
            self._connection.send(Gone(code))
            return
        seat = self._seat(table)
        if (seat is None) != (self._visitor in table.watchers):  # it has gained or lost a seat
            table.remove_viewer(self._visitor)
            table.add_viewer(self._visitor, watching=seat is None)
        # The entries are encoded once for all bots, and the table once for each seat.
        reported = (reports.entry(table, move.entry) for move in news.moves)
        entries = once(news, Following, lambda: b"".join(map(encode, reported)))
        self._connection.write(
            entries + once(news, (Following, seat), lambda: self._table_report(table))
        )
        if table.record.ended:
            self.drop(code)

    async def _catch_up(self, table: Table, key: str, sent: int) -> None:
        """Send the entries after number `sent` at the reader's pace, while the game goes on."""
        while sent < table.record.number:
            self._require_admitted(table, key)
            # The disk can be a commit ahead of the table, and that one will come as news.
            behind = table.record.number - sent
            for move in islice(table.history(sent), behind):
                self._connection.send(reports.entry(table, move.entry))
                await self._connection.wait_for_reader()
            sent += behind

    def _table_report(self, table: Table) -> bytes:
        outcome = table.game.outcome(table.view) if table.record.number else None
        now = self._hall.clock.now()
        return encode(reports.table(table.record, self._seat(table), now, outcome))

    def _seat(self, table: Table) -> int | None:
        return table.record.seat_of(self._account.id)

    def _is_admitted(self, table: Table, key: str) -> bool:
        watching = self._seat(table) is None
        return self._hall.tables.admits(table.record, self._account, key, watching)

    def _require_admitted(self, table: Table, key: str) -> None:
        if not self._is_admitted(table, key):
            raise DeniedError("no_watchers", "That table's owner has closed it to you.")
