"""At a table, in a seat or looking on."""

from collections.abc import Hashable
from typing import Any

from paravia_protocol.blocks import Block, Choice, Choices, Heading, Page, prose
from paravia_server.hall import DeniedError
from paravia_server.hall.news import News
from paravia_server.hall.record import Status
from paravia_server.hall.table import Table
from paravia_server.screens import tables
from paravia_server.screens.scene import Scene
from paravia_server.screens.scenes import SCENES, scene_of
from paravia_server.shell.games import DIALECTS
from paravia_server.shell.reading import fold, pick
from paravia_server.shell.room import Place, Room
from paravia_server.shell.session import Session

OWNERS_CHOICES = (
    Choice("start", "draw lots for the seats, and begin"),
    Choice("bot", "add a computer ruler: bot easy, bot normal or bot hard"),
)
CHOICES = {
    Place.LOBBY: ("help rules", "hamurabi", "leave"),
    Place.WAITING: ("status", "standings", "map", "hamurabi", "help"),
    Place.AFTERWARDS: ("standings", "map", "leave"),
    Place.WATCHING: ("status", "standings", "map", "leave"),
}


class TableRoom(Room):
    def __init__(self, session: Session, table: Table, watching: bool = False) -> None:
        self.table = table
        self._session = session
        self._watching = watching

    @property
    def seat(self) -> int | None:
        account = self._session.account
        return None if self._watching or not account else self.table.record.seat_of(account.id)

    @property
    def place(self) -> Place:
        record, seat = self.table.record, self.seat
        if seat is None:
            return Place.WATCHING
        if record.status is Status.OPEN:
            return Place.LOBBY
        if record.turn is None:
            return Place.AFTERWARDS
        return Place.TURN if record.turn.seat == seat and record.seats[seat].held else Place.WAITING

    @property
    def scene(self) -> Scene[Any, Any]:
        if self.table.view is None:
            raise DeniedError("not_started", "The game has not started yet.")
        return scene_of(self.table.record, self.table.view)

    @property
    def subject(self) -> int:
        """The seat that `status` and `map` mean: one's own, or that of the ruler to move."""
        turn = self.table.record.turn
        return self.seat if self.seat is not None else turn.seat if turn else 0

    @property
    def prompt(self) -> str:
        record, place = self.table.record, self.place
        word = {Place.WATCHING: "watch"}.get(place, "table")
        if record.turn is None:
            return f"{word}> "
        date = SCENES[record.terms.game].date(record.turn.round)
        return f"{date} {self.scene.phase if place is Place.TURN else word}> "

    @property
    def situation(self) -> Hashable:
        record, place = self.table.record, self.place
        if place is Place.TURN:
            return record.turn, self.scene.phase
        return place, record.status, place is Place.LOBBY and record.owner

    @property
    def turn(self) -> int:
        return self.table.record.turn.number if self.table.record.turn else 0

    def seat_named(self, name: str) -> int:
        seats = self.table.record.seats
        return pick(name, {fold(seat.name): at for at, seat in enumerate(seats)}, "at this table")

    def caption(self, seat: int) -> str:
        record, scene = self.table.record, self.scene
        date = f"{scene.date(record.turn.round).capitalize()}, " if record.turn else ""
        return date + scene.ruler(seat)

    def follow_up(self, choice: str) -> str | None:
        order = DIALECTS[self.table.record.terms.game].counted.get(choice)
        return self.scene.question(order) if order else None

    async def settled(self) -> None:
        await self.table.catch_up()

    def enter(self) -> list[Block]:
        self.table.audience.add(self._session)
        record = self.table.record
        blocks = tables.introduction(record)
        if record.number > 1 and record.turn and len(record.seats) > 1:
            blocks.append(self.scene.standings())
        if record.turn and self.place is not Place.TURN:
            scene, seat = self.scene, self.subject
            blocks += Heading(self.caption(seat)), scene.picture(seat), scene.status(seat)
        return blocks

    def leave(self) -> None:
        self.table.audience.discard(self._session)

    def hear(self, news: News) -> Page | None:
        if news.record.code != self.table.record.code:
            return None
        return tables.telling(news, self.seat, self._session.spoken)

    def briefing(self) -> Page:
        record = self.table.record
        if record.status is Status.CLEARED:
            return Page(prose('This table has been cleared away. "leave" goes to the hall.'))
        if record.status is Status.OPEN:
            return Page(*tables.lobby(record), self.choices())
        scene = self.scene
        if record.mover is None:
            return Page(*tables.ending(record, scene), self.choices())
        if self.place is Place.TURN:
            return Page(*scene.survey(), *scene.counsel(), self.choices())
        return Page(prose(f"It is {record.mover.name}'s turn."), self.choices())

    def choices(self) -> Choices:
        place = self.place
        if place is Place.TURN:
            return self.scene.choices()
        owns = place is Place.LOBBY and self._session.me.id == self.table.record.owner
        return Choices((*(OWNERS_CHOICES if owns else ()), *map(Choice, CHOICES[place])))


def at_table(session: Session) -> TableRoom:
    if isinstance(session.room, TableRoom):
        return session.room
    raise DeniedError("no_table", 'You are not at a table. Try "play", "tables" or "back".')


def seated(session: Session) -> TableRoom:
    room = at_table(session)
    if room.seat is None:
        raise DeniedError("not_seated", "You are only watching this table.")
    return room


def sit_at(session: Session, table: Table) -> None:
    session.move_to(TableRoom(session, table))
