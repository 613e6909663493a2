"""At a table, in a seat or looking on."""

from collections.abc import Hashable
from typing import Any

from paravia_protocol.blocks import Block, Board, Choice, Choices, Page, Role, prose
from paravia_server.hall import DeniedError
from paravia_server.hall.records.status import Status
from paravia_server.hall.tables.table import Table
from paravia_server.screens import clocks, news, tables
from paravia_server.screens.presenter import PRESENTERS
from paravia_server.screens.talk import recent
from paravia_server.shell.board_clock import keep_ticking
from paravia_server.shell.game_commands import GAME_COMMANDS
from paravia_server.shell.room import Place, Sight
from paravia_server.shell.rooms.game import GameRoom, at_game
from paravia_server.shell.rooms.hall import way_out
from paravia_server.shell.session import Session

WORDS = {
    Place.LOBBY: ("invite", "help rules", "hamurabi", "leave"),
    Place.WAITING: ("status", "standings", "forecast", "plan", "chart", "hamurabi"),
    Place.AFTERWARDS: ("standings", "chart", "leave"),
    Place.WATCHING: ("status", "standings", "map", "chart", "help", "leave"),
}
CHOICES = {place: tuple(map(Choice, words)) for place, words in WORDS.items()}
OWNERS_CHOICES = {
    Status.OPEN: (
        Choice("start", "draw lots for the seats, and begin"),
        Choice("bot", "add a computer ruler: bot easy, bot normal or bot hard"),
    ),
    Status.PAUSED: (Choice("unpause"),),
    Status.ADJOURNED: (Choice("reopen"),),
    Status.FINISHED: (Choice("rematch"),),
}


class TableRoom(GameRoom):
    def __init__(
        self, session: Session, table: Table, watching: bool = False, key: str = ""
    ) -> None:
        super().__init__(session, table)
        self.code = table.record.code
        self.chat = table.record.chat
        self._watching = watching
        self._key = key

    @property
    def view(self) -> Any:
        return self.table.view

    @property
    def seat(self) -> int | None:
        account = self._session.account
        return None if self._watching or not account else self.table.record.seat_of(account.id)

    @property
    def is_welcome(self) -> bool:
        """Still, after whatever the owner has just done."""
        tables = self._session.hall.tables
        return tables.admits(self.record, self._session.account, self._key, self.seat is None)

    def turn_out(self) -> None:
        self._session.move_to(way_out(self._session))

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
    def prompt(self) -> str:
        record, place, session = self.table.record, self.place, self._session
        word = "watch" if place is Place.WATCHING else "table"
        if record.turn is None:
            return f"{word}> "
        date = PRESENTERS[record.terms.game].date(record.turn.round)
        if place is not Place.TURN:
            held = "" if record.status is Status.PLAYING else f"({record.status}) "
            return f"{held}{date} {word}> "
        timer = None if session.spoken or session.boarded else record.timer
        left = f"[{clocks.face(timer.remaining(session.hall.clock.now()))}] " if timer else ""
        return f"{left}{date} {self.presenter.phase}> "

    @property
    def situation(self) -> Hashable:
        record, place = self.table.record, self.place
        if place is Place.TURN:
            return record.turn, self.presenter.phase
        return place, record.status, record.status in OWNERS_CHOICES and record.owner

    @property
    def turn(self) -> int:
        return self.table.record.turn.number if self.table.record.turn else 0

    def follow_up(self, choice: str) -> str | None:
        order = GAME_COMMANDS[self.table.record.terms.game].counted.get(choice)
        return self.presenter.question(order) if order else None

    async def settled(self) -> None:
        await self.table.catch_up()

    def enter(self) -> list[Page]:
        session, record, seat = self._session, self.table.record, self.seat
        self.table.add_viewer(session, watching=seat is None)
        pages = [Page(*self.introduction())]
        if record.turn and (record.number > 1 or seat is None):
            key = "overview", seat, session.boarded
            pages.append(self.table.drawing(key, lambda: Page(*self.overview())))
        if seat is not None and record.turn and len(record.seats) > 1:
            pages.append(Page(*self.recap("Meanwhile:", record.seats[seat].seen)))
        return [*pages, Page(*recent(session.hall.talk.recent(record.chat, session.account)))]

    def introduction(self) -> list[Block]:
        return tables.introduction(self.record, with_key=self.seat is not None)

    def recap(self, title: str, after: int) -> list[Block]:
        record = self.table.record
        if max(1, after) >= record.number:
            return []
        after = max(after, record.number - news.RECAP_ENTRIES)
        try:
            return news.recap(title, self.presenter, list(self.table.history(after)))
        except DeniedError as denied:
            return [prose(str(denied))]

    def leave(self) -> None:
        self.table.remove_viewer(self._session)

    def briefing(self) -> Page:
        record = self.table.record
        if record.status is Status.CLEARED:
            return Page(prose('This table has been cleared away. "leave" goes to the hall.'))
        if record.status is Status.OPEN:
            seated = self.seat is not None
            link = (
                tables.link(self._session.hall.ways_in, record.code, record.key) if seated else []
            )
            return Page(*tables.lobby(record, with_key=seated), *link, self.choices())
        presenter = self.presenter
        if record.mover is None:
            return self.ending()
        boarded, watchers = self._session.boarded, len(self.table.watchers)
        if self.place is not Place.TURN and boarded and record.status is Status.PLAYING:
            return Page()  # the board itself says whose turn it is
        if self.place is not Place.TURN:
            return Page(
                prose(tables.waiting(record, watchers)), *([] if boarded else [self.choices()])
            )
        blocks = presenter.counsel() if boarded else [*presenter.survey(), *presenter.counsel()]
        plan = self.table.game.planned(self.table.view, record.mover.plan)
        if plan and record.planned != self.turn:
            blocks.append(prose(f'"go" plays your plan: {presenter.line(plan)}', role=Role.STRONG))
        return Page(*blocks, *([] if boarded else [self.choices()]))

    def sight(self, boarded: bool) -> Sight:
        """All who stand alike to the table share one, and so one board and one layout."""
        table, seat, record = self.table, self.seat, self.table.record
        stance: tuple[object, ...] = boarded, self.pinned
        moves = False
        if seat is not None:
            moves = record.turn is not None and record.turn.seat == seat
            if moves and record.timer and not boarded:  # the prompt shows the time
                return super().sight(boarded)
            owns = record.status in OWNERS_CHOICES and self._owns
            stance += moves, owns, len(table.watchers)  # a number which players see at once
        sight: Sight | None = table.drawings.get(stance)
        if sight is None:
            sight = table.drawings[stance] = super().sight(boarded)
        if boarded and record.timer and (now := self._session.hall.clock.now()) >= sight.until:
            clock, until = clocks.face(record.timer.remaining(now)), record.timer.next_second(now)
            sight = table.drawings[stance] = sight._replace(clock=clock, until=until)
            keep_ticking(self._session.hall, table, hurried=moves)
        return sight

    @property
    def _owns(self) -> bool:
        return self.seat is not None and self._session.me.id == self.table.record.owner

    def board(self) -> Board | None:
        if self.view is None:
            return None
        return self.draw_board(tables.notes(self.record, self.presenter, len(self.table.watchers)))

    def choices(self) -> Choices:
        place, record = self.place, self.table.record
        if place is Place.TURN:
            return self.presenter.choices()
        own = OWNERS_CHOICES.get(record.status, ()) if self._owns else ()
        return Choices(own + CHOICES[place])


def at_table(session: Session) -> TableRoom:
    if isinstance(room := at_game(session), TableRoom):
        return room
    raise DeniedError("not_seated", "You are only watching a replay.")


def seated(session: Session) -> TableRoom:
    room = at_table(session)
    if room.seat is None:
        raise DeniedError("not_seated", "You are only watching this table.")
    return room


def sit_at(session: Session, table: Table) -> None:
    session.move_to(TableRoom(session, table))
