"""The part of a game's chronicle that was played before someone came to its table."""

import asyncio

from paravia_protocol.blocks import Block, Page
from paravia_server.hall import DeniedError
from paravia_server.hall.audience.secrets import reveals
from paravia_server.hall.records.game import Move
from paravia_server.hall.tables.journal import SLICE
from paravia_server.screens.presenter import presenter_of
from paravia_server.screens.words import denial
from paravia_server.shell.rooms.table import TableRoom


class Past:
    """The past is told backwards, a year at a time, so nobody waits for all of a long game."""

    def __init__(self, room: TableRoom) -> None:
        self.room = room
        self._began = room.covered, room.entered_after
        self._last = room.entered_after  # the latest entry that is still to be told

    @property
    def is_for_this_player(self) -> bool:
        """Say whether no shared keyboard has been covered or uncovered since the telling began."""
        return self._began == (self.room.covered, self.room.entered_after)

    async def earlier_year(self) -> Page | None:
        """Return the latest year that is still untold, or None once all have been told."""
        if not (last := self._last):
            return None
        journal = self.room.table.journal
        await journal.prepare()
        self._last = after = max((at for at in journal.openings if at < last), default=0)
        try:
            return Page(*self._narrate(await self._moves(after, last)), story=True)
        except DeniedError as denied:
            self._last = 0
            return Page(denial(denied))

    async def _moves(self, after: int, last: int) -> list[Move]:
        moves: list[Move] = []
        for move in self.room.table.history(after, self.room.seat):
            if move.entry.number > last:
                break
            moves.append(move)
            if len(moves) % SLICE == 0:
                await asyncio.sleep(0)
        return moves

    def _narrate(self, moves: list[Move]) -> list[Block]:
        """Narrate as to a watcher, since the journal's views lack a ruler's secret figures.

        The move that resolves a year of secrets needs none, and has the reader's own result.
        """
        if not moves:
            return []
        table, (first, *_), last = self.room.table, moves, moves[-1]
        presenter = presenter_of(table.public.as_of(last.entry.number), last.view)
        if not reveals(table.game, first.entry.round, last.entry.round):
            return presenter.narrate(moves, None, brief=False)
        orders = presenter.narrate(moves[:-1], None, brief=False)
        return orders + presenter.narrate([last], self.room.seat, brief=False)
