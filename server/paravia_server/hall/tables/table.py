"""A table in memory. Every change to it is drafted, committed and only then told."""

import asyncio
import logging
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Concatenate, ParamSpec, TypeVar

from paravia_server.hall.errors import DeniedError
from paravia_server.hall.news import News, Visitor
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.journal import Move
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.runtime.saving import saved
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import archive, duties

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)
RETRY_SECONDS = 5


class Table:
    def __init__(
        self,
        services: Services,
        wake: Callable[[str, float | None], None],
        record: Record,
        state: Any = None,
    ) -> None:
        self._wake = wake
        self.record = record
        self.game = record.terms.rules
        self.audience: set[Visitor] = set()
        self.watchers: set[Visitor] = set()  # those of the audience who have no seat
        self.drawings: dict[Hashable, Any] = {}  # of the present state, for whoever shows it
        self._services = services
        self._state = state
        self._lock = asyncio.Lock()
        self._stuck = False

    @property
    def view(self) -> Any:
        """None before the start."""
        return None if self._state is None else self.game.view(self._state)

    def history(self, after: int = 0) -> Iterator[Move]:
        return archive.moves(self.record, self._journal(), after)

    def years(self) -> Iterator[Move]:
        return iter(
            self.drawing("years", lambda: list(archive.years(self.record, self._journal())))
        )

    def drawing(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Made once for the present state, and shared by all who ask with the same key."""
        drawn: T | None = self.drawings.get(key)
        if drawn is None:
            drawn = self.drawings[key] = draw()
        return drawn

    def add_viewer(self, visitor: Visitor, watching: bool) -> None:
        self.audience.add(visitor)
        if watching:
            self.watchers.add(visitor)
            self._recount()

    def remove_viewer(self, visitor: Visitor) -> None:
        self.audience.discard(visitor)
        if visitor in self.watchers:
            self.watchers.remove(visitor)
            self._recount()

    def _journal(self) -> list[bytes]:
        return self._services.store.games.journal(self.record.code)

    def _recount(self) -> None:
        """The players see the new number at once, and other watchers with the next news."""
        notify_each(
            self._services.presence.of(self.record.players) & self.audience, lambda v: v.redraw()
        )

    def draft(self) -> TableDraft:
        """On its own, good for asking whether something would be allowed."""
        return TableDraft(self._services, self.game, self.record, self._state)

    async def change(
        self, edit: Callable[Concatenate[TableDraft, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """If `edit` raises, or the commit fails, nothing has happened."""
        # Shielded, or a caller that is cancelled would leave the disk ahead of memory.
        return await asyncio.shield(self._change(lambda draft: edit(draft, *args, **kwargs)))

    async def attend(self) -> bool:
        """Do what is due, such as a computer ruler's turn. If that fails, try again later."""
        try:
            await self.change(duties.attend)
        except Exception as error:
            self._wake(self.record.code, self._services.clock.now() + RETRY_SECONDS)
            if not self._stuck:
                log.error("table %s is stuck", self.record.code, exc_info=error)
                reason = error if isinstance(error, DeniedError) else "The server is at fault."
                notice = f"The game cannot go on just now. {reason}"
                self._tell(News(self.record, self.record, notices=(notice,)))
            self._stuck = True
        else:
            self._stuck = False
        return not self._stuck

    async def catch_up(self) -> None:
        """Wait until the server has made every move that it can."""
        while self._due() and await self.attend():
            pass

    def _due(self) -> bool:
        return self.record.wake is not None and self.record.wake <= self._services.clock.now()

    async def _change(self, edit: Callable[[TableDraft], T]) -> T:
        async with self._lock:
            before, draft = self.record, self.draft()
            result = edit(draft)
            duties.settle(draft)
            if draft.notices or draft.record is not before:
                await self._commit(draft)
                self.record, self._state = draft.record, draft.state
                self.drawings.clear()
                moves, notices = tuple(draft.moves), tuple(draft.notices)
                self._tell(
                    News(before, self.record, moves, notices, draft.called, draft.halt, self._due())
                )
            self._wake(self.record.code, self.record.wake)
            return result

    async def _commit(self, draft: TableDraft) -> None:
        await saved(self._services.store.games.save(archive.change(draft)))

    def _tell(self, news: News) -> None:
        """Its players hear of it wherever they are."""
        listeners = self.audience | self._services.presence.of((*news.before.players, *news.called))
        notify_each(listeners, lambda visitor: visitor.on_news(news))
