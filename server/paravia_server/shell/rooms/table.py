"""At a table, in a seat or looking on."""

from collections.abc import Hashable
from typing import Any

from paravia_protocol.blocks import Block, Choice, Choices, Heading, Page, Role, prose
from paravia_server.hall import DeniedError
from paravia_server.hall.record import Status
from paravia_server.hall.table import Table
from paravia_server.screens import clocks, tables, tellings
from paravia_server.screens.scene import Scene
from paravia_server.screens.scenes import SCENES, scene_of
from paravia_server.screens.talk import recent
from paravia_server.shell.games import DIALECTS
from paravia_server.shell.reading import fold, pick
from paravia_server.shell.room import Place, Room
from paravia_server.shell.session import Session

CHOICES = {
    Place.LOBBY: ("invite", "help rules", "hamurabi", "leave"),
    Place.WAITING: ("status", "standings", "forecast", "plan", "hamurabi", "help"),
    Place.AFTERWARDS: ("rematch", "standings", "leave"),
    Place.WATCHING: ("status", "standings", "map", "leave"),
}
OWNERS_CHOICES = {
    Status.OPEN: (
        Choice("start", "draw lots for the seats, and begin"),
        Choice("bot", "add a computer ruler: bot easy, bot normal or bot hard"),
    ),
    Status.PAUSED: (Choice("unpause"),),
    Status.ADJOURNED: (Choice("reopen"),),
}


class TableRoom(Room):
    def __init__(
        self, session: Session, table: Table, watching: bool = False, key: str = ""
    ) -> None:
        self.table = table
        self.chat = table.record.chat
        self._session = session
        self._watching = watching
        self._key = key

    @property
    def seat(self) -> int | None:
        account = self._session.account
        return None if self._watching or not account else self.table.record.seat_of(account.id)

    @property
    def is_welcome(self) -> bool:
        """Still, after whatever the owner has just done."""
        return self._session.hall.tables.admits(self.table.record, self._session.account, self._key)

    @property
    def place(self) -> Place:
        record, seat = self.table.record, self.seat
        if seat is None:
            return Place.WATCHING
        if record.status is Status.OPEN:
            return Place.LOBBY
        if record.turn is None:
            return Place.AFTERWARDS
        mine = record.turn.seat == seat and record.seats[seat].held
        return Place.TURN if mine and record.status is Status.PLAYING else Place.WAITING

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
        record, place, session = self.table.record, self.place, self._session
        word = "watch" if place is Place.WATCHING else "table"
        if record.turn is None:
            return f"{word}> "
        date = SCENES[record.terms.game].date(record.turn.round)
        if place is not Place.TURN:
            held = "" if record.status is Status.PLAYING else f"({record.status}) "
            return f"{held}{date} {word}> "
        timer = None if session.spoken else record.timer
        left = f"[{clocks.face(timer.remaining(session.hall.clock.now()))}] " if timer else ""
        return f"{left}{date} {self.scene.phase}> "

    @property
    def situation(self) -> Hashable:
        record, place = self.table.record, self.place
        if place is Place.TURN:
            return record.turn, self.scene.phase
        return place, record.status, record.status in OWNERS_CHOICES and record.owner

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
        session, record = self._session, self.table.record
        self.table.audience.add(session)
        blocks = tables.introduction(record, with_key=self.seat is not None)
        if record.number > 1 and record.turn and len(record.seats) > 1:
            blocks.append(self.scene.standings())
        if record.turn and self.place is not Place.TURN:
            scene, seat = self.scene, self.subject
            blocks += Heading(self.caption(seat)), scene.picture(seat), scene.glance(seat)
        if self.seat is not None and record.turn and len(record.seats) > 1:
            blocks += self.recap("Meanwhile:", record.seats[self.seat].seen)
        return blocks + recent(session.hall.talk.recent(record.chat, session.account))

    def recap(self, title: str, after: int) -> list[Block]:
        record = self.table.record
        if max(1, after) >= record.number:
            return []
        after = max(after, record.number - tellings.RECAP_ENTRIES)
        return tellings.recap(
            title, self.scene, list(self._session.hall.tables.history(record, after))
        )

    def leave(self) -> None:
        self.table.audience.discard(self._session)

    def briefing(self) -> Page:
        record = self.table.record
        if record.status is Status.CLEARED:
            return Page(prose('This table has been cleared away. "leave" goes to the hall.'))
        if record.status is Status.OPEN:
            return Page(*tables.lobby(record, with_key=self.seat is not None), self.choices())
        scene = self.scene
        if record.mover is None:
            return Page(*tables.ending(record, scene), self.choices())
        if self.place is not Place.TURN:
            return Page(prose(tables.waiting(record)), self.choices())
        blocks = [*scene.survey(), *scene.counsel()]
        plan = self.table.game.planned(self.table.view, record.mover.plan)
        if plan and record.planned != self.turn:
            blocks.append(prose(f'"go" plays your plan: {scene.line(plan)}', role=Role.STRONG))
        return Page(*blocks, self.choices())

    def choices(self) -> Choices:
        place, record = self.place, self.table.record
        if place is Place.TURN:
            return self.scene.choices()
        owns = self.seat is not None and self._session.me.id == record.owner
        own = OWNERS_CHOICES.get(record.status, ()) if owns else ()
        return Choices((*own, *map(Choice, CHOICES[place])))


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
