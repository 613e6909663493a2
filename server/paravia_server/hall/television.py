"""`tv`: the liveliest public game, or when there is none an exhibition that is never stored."""

from collections.abc import Callable, Iterator

from paravia_rules import GAMES, Strength
from paravia_server.hall import seating
from paravia_server.hall.draft import Draft
from paravia_server.hall.house import House
from paravia_server.hall.news import Move, Visitor
from paravia_server.hall.presence import reach
from paravia_server.hall.record import Author, Record, Status, Terms
from paravia_server.hall.table import Table
from paravia_server.hall.tables import Tables

PACE = 3  # seconds to each decision of an exhibition
CURTAIN = 15  # seconds for which the end of a game stays on show
STALE = 300  # seconds without a move, after which a game is not lively
COMPANY = (Strength.NORMAL, Strength.HARD, Strength.NORMAL, Strength.EASY)
EXHIBITION = "TV"


class Exhibition(Table):
    def __init__(self, house: House) -> None:
        terms = Terms(GAMES[0].name, GAMES[0].edition, len(COMPANY))
        record = Record(EXHIBITION, terms, 0, house.seeds(), house.clock.now())
        super().__init__(house, lambda *_: None, record)
        self._moves: list[Move] = []

    def history(self, after: int = 0) -> Iterator[Move]:
        return iter(self._moves[after:])

    def years(self) -> Iterator[Move]:
        rounds = [None, *(move.entry.round for move in self._moves)]
        return (
            m for m, before in zip(self._moves, rounds, strict=False) if m.entry.round != before
        )

    async def _commit(self, draft: Draft) -> None:
        self._moves += draft.moves

    def _due(self) -> bool:
        return False


def _perform(draft: Draft) -> None:
    """One decision, as a person would take it."""
    if mover := draft.record.mover:
        draft.play_all(
            draft.game.advise(draft.view, mover.strength or Strength.NORMAL), Author.COMPUTER
        )
    elif draft.record.status is Status.OPEN:
        for strength in COMPANY:
            seating.seat_computer(draft, strength)
        seating.draw_lots(draft)


class Television:
    def __init__(self, house: House, tables: Tables) -> None:
        self._house = house
        self._tables = tables
        self._viewers: dict[Visitor, Callable[[Table], None]] = {}
        self._showing: Table | None = None

    async def programme(self) -> Table:
        if self._showing is None or not self._viewers:
            self._showing = await self._choose()
        return self._showing

    def tune_in(self, visitor: Visitor, switch: Callable[[Table], None]) -> None:
        if not self._viewers:
            self._wind()
        self._viewers[visitor] = switch

    def tune_out(self, visitor: Visitor) -> None:
        self._viewers.pop(visitor, None)

    def _wind(self) -> None:
        self._house.scheduler.set("television", self._house.clock.now() + PACE, self._go_on)

    async def _go_on(self) -> None:
        if not self._viewers:
            self._showing = None
            return
        self._wind()
        table = await self._choose()
        if table is not self._showing:
            self._showing, viewers = table, dict(self._viewers)
            reach(viewers, lambda visitor: viewers[visitor](table))
        elif isinstance(table, Exhibition):
            await table.change(_perform)

    async def _choose(self) -> Table:
        showing, now = self._showing, self._house.clock.now()
        if showing and showing.record.ended and now < showing.record.updated + CURTAIN:
            return showing
        lively = [r for r in self._tables.listed(Status.PLAYING) if now < r.updated + STALE]
        if lively:
            # Stay with a game unless one with more people comes along.
            current = showing and showing.record.code
            best = max(lively, key=lambda r: (len(r.players), r.code == current, r.updated))
            return self._tables.find(best.code)
        if isinstance(showing, Exhibition) and not showing.record.ended:
            return showing
        exhibition = Exhibition(self._house)
        await exhibition.change(_perform)
        return exhibition
