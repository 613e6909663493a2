"""The `tv` command's choice of game: an active public one, or else an unstored exhibition."""

from collections.abc import Callable
from itertools import cycle
from typing import Any

from paravia_protocol.wire.codec import codec_for
from paravia_rules import GAMES, Game, Strength
from paravia_server.hall.audience import secrets
from paravia_server.hall.audience.news import Visitor
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.game import Author, Status, Terms
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.presence import notify_each
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import seating
from paravia_server.hall.tables.directory import TableDirectory
from paravia_server.hall.tables.table import Table

PACE = 3  # seconds between the decisions of an exhibition
READING_SECONDS = 15  # for which the result of a round that all played together stays on show
ENDING_SECONDS = 30  # for which a game's last news, and then its end, stay on show
IDLE_SECONDS = 300  # without a move, after which a game is not shown
PAUSED_SECONDS = 3600  # for which a paused game is shown
EXHIBITED = [game for game in GAMES if game.rated]  # in rotation
EXHIBITION_RULERS = (Strength.NORMAL, Strength.HARD, Strength.NORMAL, Strength.EASY)
EXHIBITION = "TV"


class Exhibition(Table):
    def __init__(self, services: Services, game: Game[Any, Any]) -> None:
        terms = Terms(game.name, game.edition, len(EXHIBITION_RULERS))
        record = Record(EXHIBITION, terms, 0, services.seeds(), services.clock.now())
        played: list[bytes] = []  # the journal must not refer back to its table
        super().__init__(services, lambda *_: None, record, read=lambda a, b: played[a:b])
        self._played = played
        self._held_until = 0.0

    async def advance(self) -> None:
        """Play one step, unless the viewers are still reading how the last round came out."""
        if self._services.clock.monotonic() >= self._held_until:
            await self.change(_advance_exhibition)

    async def _commit(self, draft: TableDraft) -> None:
        self._played += [codec_for(self.game).encode(entry) for entry, _ in draft.moves]
        turns = draft.record.turns
        if turns and secrets.reveals(self.game, self.public.round, turns[0].round):
            self._held_until = self._services.clock.monotonic() + READING_SECONDS

    def _is_due(self) -> bool:
        return False


def _advance_exhibition(draft: TableDraft) -> None:
    """Start the exhibition, or play one decision for each ruler who may act."""
    for seat in [turn.seat for turn in draft.record.turns]:
        draft.play_all(seat, draft.advice(seat), Author.COMPUTER)
    if draft.record.status is Status.OPEN:
        for strength in EXHIBITION_RULERS:
            seating.seat_computer(draft, strength)
        seating.draw_lots(draft)


class Television:
    def __init__(self, services: Services, tables: TableDirectory) -> None:
        self._services = services
        self._tables = tables
        self._viewers: dict[Visitor, Callable[[Table], None]] = {}
        self._showing: Table | None = None
        self._exhibited = cycle(EXHIBITED)

    async def current_table(self) -> Table:
        if self._showing is None or not self._viewers:
            self._showing = await self._choose()
        return self._showing

    def add_viewer(self, visitor: Visitor, switch: Callable[[Table], None]) -> None:
        if not self._viewers:
            self._schedule_tick()
        self._viewers[visitor] = switch

    def remove_viewer(self, visitor: Visitor) -> None:
        self._viewers.pop(visitor, None)

    def _schedule_tick(self) -> None:
        self._services.scheduler.set("television", self._services.clock.now() + PACE, self._tick)

    async def _tick(self) -> None:
        if not self._viewers:
            self._showing = None
            return
        self._schedule_tick()
        table = await self._choose()
        if table is not self._showing:
            self._showing, viewers = table, dict(self._viewers)
            notify_each(viewers, lambda visitor: viewers[visitor](table))
        elif isinstance(table, Exhibition):
            await table.advance()

    async def _choose(self) -> Table:
        showing, now = self._showing, self._services.clock.now()
        ending = ENDING_SECONDS + self._services.settings.reveal_seconds
        if showing and showing.record.ended and now < showing.record.updated + ending:
            return showing
        active = [r for r in self._tables.listed(Status.PLAYING) if now < r.updated + IDLE_SECONDS]
        active = active or [
            r for r in self._tables.listed(Status.PAUSED) if now < r.updated + PAUSED_SECONDS
        ]
        if active:
            # Stay with a game unless one with more people comes along.
            current = showing and showing.record.code
            best = max(active, key=lambda r: (len(r.players), r.code == current, r.updated))
            table = self._tables.find(best.code)
            await table.journal.prepare()  # for the story so far
            return table
        if isinstance(showing, Exhibition) and not showing.record.ended:
            return showing
        exhibition = Exhibition(self._services, next(self._exhibited))
        await exhibition.advance()
        return exhibition
