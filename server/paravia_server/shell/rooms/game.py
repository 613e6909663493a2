"""A game room is the base of the rooms that show a game: a table's and a replay's."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from paravia_protocol.blocks import Block, Facts, Heading, Page
from paravia_server.hall import DeniedError
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables.table import Table
from paravia_server.screens import charts, table_screen, tables
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import Presenter
from paravia_server.screens.words import denial
from paravia_server.shell.parsing.words import fold, pick
from paravia_server.shell.rooms.room import Room
from paravia_server.shell.sessions.session import Session


class GameRoom(Room):
    __slots__ = ("_session", "pinned", "table")

    def __init__(self, session: Session, table: Table) -> None:
        self.table = table
        self.pinned: int | None = None  # the seat that a watcher has chosen to follow
        self._session = session

    @property
    @abstractmethod
    def view(self) -> Any: ...

    @property
    def seat(self) -> int | None:
        return None

    @property
    def record(self) -> Record:
        return self.table.record

    @property
    @abstractmethod
    def presenter(self) -> Presenter[Any, Any]: ...

    @property
    def subject(self) -> int:
        """Return the seat that `status` and `map` mean: the player's own, or the one followed."""
        seat = self.seat
        return table_screen.followed(self.presenter, self.pinned) if seat is None else seat

    def seat_named(self, name: str) -> int:
        shown = () if self.view is None else self.presenter.seats  # a replay's are of the time
        seats = *enumerate(self.record.seats), *enumerate(shown)
        return pick(name, {fold(seat.name): at for at, seat in seats}, "at this table")

    def status(self, seat: int) -> Page:
        presenter = self.presenter
        return _status(table_screen.caption(presenter, seat), presenter.status(seat))

    def overview(self) -> list[Block]:
        """Return the game's present state, or nothing if a board already shows it."""
        presenter, seat = self.presenter, self.subject
        blocks: list[Block] = [presenter.standings()] if len(presenter.seats) > 1 else []
        if self.place is not Place.TURN:
            blocks += (
                Heading(table_screen.caption(presenter, seat)),
                presenter.picture(seat),
                presenter.key_figures(seat),
            )
        return [] if self._session.boarded else blocks

    def years(self) -> Sequence[Any]:
        """Return the view at the start of each year so far, and the last if the game is over."""
        return self.table.journal.years()

    def ending(self) -> Page:
        table, presenter, boarded = self.table.public, self.presenter, self._session.boarded
        offers = () if boarded else (self.choices(),)

        def page() -> Page:
            try:
                chart: Block = charts.by_year(presenter, self.years())
            except DeniedError as denied:
                chart = denial(denied)
            return Page(*tables.ending(table, presenter, [chart], boarded), *offers, sheet=True)

        return table.once(("ending", self.seat, offers), page)


@lru_cache(maxsize=1024)  # so that the same figures are not laid out again
def _status(caption: str, facts: Facts) -> Page:
    return Page(Heading(caption), facts, sheet=True)


def at_game(session: Session) -> GameRoom:
    if isinstance(session.room, GameRoom):
        return session.room
    raise DeniedError("no_table", "You are not at a table.", 'Try "play", "tables" or "back".')
