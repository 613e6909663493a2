"""A table room is where a person plays at a table or watches it."""

from collections.abc import Awaitable, Callable, Hashable
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Choices, Page, Prose
from paravia_protocol.terminal.capabilities import Presentation
from paravia_server.hall.audience.news import News
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play import reminders, turns
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Status
from paravia_server.hall.standings.daily import day_of
from paravia_server.hall.tables.table import Table
from paravia_server.screens import news, table_screen, tables, talk
from paravia_server.screens.news import turn_report
from paravia_server.screens.places import Place, Screen
from paravia_server.screens.presenter import OpenOffer, Presenter, presenter_for, shared_presenter
from paravia_server.screens.table_screen import Viewpoint
from paravia_server.screens.words import denial
from paravia_server.shell.menus import Menu, daily, passes
from paravia_server.shell.rooms import table_menu
from paravia_server.shell.rooms.board_clock import schedule_tick
from paravia_server.shell.rooms.briefer import Briefer
from paravia_server.shell.rooms.game import GameRoom, at_game
from paravia_server.shell.rooms.hall import home_room
from paravia_server.shell.rooms.keyboard import Keyboard
from paravia_server.shell.sessions.session import Session

P = ParamSpec("P")
T = TypeVar("T")


class TableRoom(GameRoom):
    __slots__ = (
        "_account", "_player", "_viewers", "briefer", "chat", "code", "entered_after", "key",
        "keyboard",
    )  # fmt: skip
    on_television = False

    def __init__(
        self, session: Session, table: Table, watching: bool = False, key: str = ""
    ) -> None:
        super().__init__(session, table)
        self._viewers = table.viewers
        self.code = table.record.code
        self.chat = table.record.chat
        self._account = session.account.id if session.account and not watching else None
        self._player = self._account  # or None while a shared screen is covered
        self.key = key  # as a watcher gave it
        self.entered_after = table.record.number  # every later entry has been told here as news
        self.briefer = Briefer(session, self)
        self.keyboard: Keyboard | None = None  # if the account has local players here
        self.note_keyboard()

    def note_keyboard(self) -> None:
        if self.keyboard is None and self._account in self._viewers.public.keyboards:
            self.keyboard = Keyboard(self._session, self)

    def cover(self) -> None:
        """Know no seat, so that nothing secret can be shown or done until `uncover`."""
        self._player = None

    def uncover(self) -> None:
        self._player = self._account
        self.briefer.forget()

    @property
    def covered(self) -> bool:
        return self._player != self._account

    @property
    def is_player(self) -> bool:
        """Say whether the account has a seat here, even if the screen is covered."""
        return self._account in self._viewers.public.seat_by_account

    def change(
        self, edit: Callable[Concatenate[TableDraft, Account, P], T], *args: P.args, **kw: P.kwargs
    ) -> Awaitable[T]:
        """Change the table for the player's own seat."""
        if self.keyboard is None:
            return self.table.change(edit, self._session.me, *args, **kw)
        keyboard, seat = self.keyboard, self.seat

        def for_this_seat(draft: TableDraft) -> T:
            keyboard.require_same(draft, seat)
            return edit(draft, self._session.me, *args, **kw)

        return self.table.change(for_this_seat)

    @property
    def seat(self) -> int | None:
        return self._viewers.public.seat_by_account.get(self._player)

    @property
    def acting(self) -> int | None:
        """Return the player's seat, while it has an open turn that is theirs to play."""
        return self._viewers.public.acting_by_account.get(self._player)

    @property
    def known(self) -> TableView:
        """Return the table as of the latest change that bears on this viewer's screen."""
        return self._viewers.table_for(self.acting)

    @property
    def view(self) -> Any:
        return self.table.view_for(self.seat)

    @property
    def presenter(self) -> Presenter[Any, Any]:
        return self._presenter_for(self.seat)

    def _presenter_for(self, seat: int | None) -> Presenter[Any, Any]:
        """Return the presenter of what a seat knows, which serves until its next news."""
        known = self._viewers.table_for(seat)
        return known.once(("presenter", seat), lambda: self._new_presenter(seat))

    def _new_presenter(self, seat: int | None) -> Presenter[Any, Any]:
        if (view := self.table.view_for(seat)) is None:
            raise DeniedError("not_started", "The game has not started yet.")
        return shared_presenter(self._viewers.table_for(seat), view)

    @property
    def place(self) -> Place:
        table = self._viewers.public
        seated = self._account in table.seat_by_account
        return table_screen.place(table, seated, table.acting_by_account.get(self._player))

    @property
    def turn(self) -> int:
        turn = table_screen.turn_on_show(self._viewers.public, self.acting)
        return turn.number if turn else 0

    @property
    def own_step(self) -> int:
        return 0 if (seat := self.seat) is None else self.record.seats[seat].step

    @property
    def chat_table(self) -> Table:
        return self.table

    @property
    def is_admitted(self) -> bool:
        """Say whether the person may still be here, after whatever the owner has just done."""
        tables = self._session.hall.tables
        return tables.admits(self.record, self._session.account, self.key, not self.is_player)

    @property
    def audience(self) -> str:
        """Say who hears what the person says here."""
        return talk.audience(bool(self.record.night), self.is_outsider, not self.is_player)

    @property
    def is_outsider(self) -> bool:
        night, session = self.record.night, self._session
        return night is not None and session.hall.talk.is_outsider(session.account, night)

    def has_stood_up(self, news: News) -> bool:
        """Say whether this news takes the player's seat out of the lobby."""
        had_seat = self._player in news.before.seat_by_account
        return had_seat and self.seat is None and news.before.status is Status.OPEN

    def eject(self) -> None:
        self._session.move_to(home_room(self._session))

    async def settled(self) -> None:
        await self.table.catch_up()

    def tell_untold(self) -> None:
        self._viewers.tell_untold(self._session)

    def enter(self) -> list[Page]:
        if self.keyboard:
            self.keyboard.enter()
        self._viewers.add(self._session, watching=not self.is_player)
        return self.briefer.arrival()

    def leave(self) -> None:
        if self.keyboard:
            self.keyboard.leave()
        self._viewers.remove(self._session)

    def introduction(self) -> list[Block]:
        return tables.introduction(self._viewers.public, with_key=self.is_player)

    def recap(self, title: str, after: int, since: float = 0) -> list[Block]:
        """Tell briefly what has happened since the journal's entry of that number, and that time.

        It goes back to the start of last year at most. A count of entries would betray secret ones.
        """
        journal = self.table.journal
        try:
            last_year = max(0, len(journal.years()) - 2)
            history = self.table.history(max(after, journal.openings[last_year]))
            moves = [move for move in history if move.entry.time >= since]
        except DeniedError as denied:
            return [denial(denied)]
        return news.recap(title, self.presenter, moves) if moves else []

    def require_next_year(self) -> None:
        """Deny a look ahead to a player who has no turn left to play."""
        seat, table, presenter = self.subject, self._viewers.public, self._presenter_for(None)
        if not (year := table.round):
            raise DeniedError("over", "That game has ended, so there is no next year.")
        if not presenter.game.reigns(presenter.view, seat):
            raise DeniedError("reign_over", "Your reign is over, so there is no next year.")
        if table.seats[seat].turns >= year and presenter.is_last_round:
            raise DeniedError("no_next_year", "You have played the last year of this game.")

    def report(self, was_told: bool = False) -> tuple[Prose, ...]:
        """Return what has befallen the player's realm since their last turn began."""
        presenter, seat = self.presenter, self.subject
        try:
            return turn_report(presenter, seat, self.table.since_last_turn(seat), was_told)
        except DeniedError as denied:
            return (denial(denied),)

    @property
    def may_deal(self) -> bool:
        table = self._viewers.public
        plays = self._player in table.seat_by_account and table.status is Status.PLAYING
        return plays and presenter_for(table.terms).has_deals

    def open_offers(self) -> tuple[OpenOffer, ...]:
        if not self.may_deal:
            return ()
        known = self._viewers.table_for(self.seat)
        return known.once(("offers", self.seat), lambda: self.presenter.open_offers())

    def briefing(self) -> Page:
        return self.briefer.briefing()

    def after_briefing(self) -> None:
        self.briefer.tell_halt()

    def ending(self) -> Page:
        """Return the ending, which for a daily game's player leads to the day's board."""
        session, table = self._session, self._viewers.public
        if not (table.terms.day and self.is_player):
            return super().ending()
        day, boarded = day_of(table.terms), session.boarded
        return Page(
            *tables.ending(table, self.presenter, (), boarded),
            *daily.results(session, table.terms.game, day, shares=table.terms.is_try),
            *(() if boarded else (self.choices(),)),
            sheet=True,
        )

    def screen(self) -> Screen:
        """Return the screen, which is drawn once for all who have the same viewpoint."""
        viewpoint = self._viewpoint()
        known = self._viewers.table_for(viewpoint.acting)
        screen: Screen | None = known.made.get(viewpoint)
        if screen is None or (screen.clock and self._session.hall.clock.now() >= screen.until):
            screen = screen or table_screen.draw(
                known, self._presenter_for, viewpoint, self.report, self.choices
            )
            screen = known.made[viewpoint] = self._with_clock(screen, known, viewpoint)
        return screen

    def _with_clock(self, screen: Screen, known: TableView, viewpoint: Viewpoint) -> Screen:
        """Add the clock, and have a board redrawn when it moves. The page has its own clock."""
        if viewpoint.controls:
            return screen
        hall = self._session.hall
        screen = table_screen.with_clock(screen, known, viewpoint, hall.clock.now())
        if not (screen.clock and screen.board):
            return screen
        tick = schedule_tick(hall, self.table, viewpoint.acting)
        return replace(screen, until=min(screen.until, tick))

    def menu(self) -> Menu:
        return table_menu.menu(self._session, self)

    def choices(self) -> Choices:
        return table_menu.numbered(self)

    def _menu_key(self) -> Hashable:
        """Return what can make this viewer's menu differ from another's in the same place."""
        table, player = self._viewers.public, self._player
        if table.status is not Status.PLAYING or self.keyboard:
            return self.menu(), self.offers_nudge
        waits = player in table.seat_by_account and player not in table.acting_by_account
        return waits and (passes(self.require_next_year), self.may_reopen(), self.offers_nudge)

    @property
    def offers_nudge(self) -> bool:
        """Say whether a nudge is offered unasked, which would be rude at a quick table."""
        return self.record.terms.by_correspondence and self.may_nudge()

    def may_nudge(self) -> bool:
        is_waiting = self.place is Place.WAITING and self.seat is not None
        return is_waiting and passes(reminders.nudge, self.table.draft(), self._session.me)

    def may_reopen(self) -> bool:
        if self.table.game.reopening() is None:
            return False
        try:
            return turns.reopen(self.table.draft(), self._session.me, self.turn) is None
        except DeniedError:
            return False

    def _viewpoint(self) -> Viewpoint:
        table, player = self._viewers.public, self._player
        capabilities = self._session.connection.capabilities
        if seated := self._account in table.seat_by_account:
            acting, watchers = table.acting_by_account.get(player), self._viewers.watching
        else:  # watchers see their number as of the latest news, so a newcomer redraws nobody
            acting, watchers = None, table.watchers or 1
        has_own_board = seated and capabilities.view is Presentation.BOARD
        return Viewpoint(
            capabilities.view,
            capabilities.controls,
            seated,
            acting,
            (has_own_board or table.status is not Status.PLAYING) and self._menu_key(),
            self.pinned,
            watchers,
            self.on_television,
            self.open_offers() if has_own_board else (),
            self.keyboard.who if self.keyboard else "",
        )


def at_table(session: Session) -> TableRoom:
    if isinstance(room := at_game(session), TableRoom):
        return room
    raise DeniedError("not_seated", "You are only watching a replay.")


def at_own_table(session: Session) -> TableRoom:
    """Return the room for a command that is the account's, and needs no one ruler's secrets."""
    room = at_table(session)
    return room if room.covered else seated(session)


def seated(session: Session) -> TableRoom:
    if isinstance(room := session.room, TableRoom) and room.seat is not None:
        return room
    if (room := at_table(session)).keyboard and room.covered:
        raise room.keyboard.refusal()
    raise DeniedError("not_seated", "You are only watching this table.")


def sit_at(session: Session, table: Table) -> None:
    session.move_to(TableRoom(session, table))


async def return_to(session: Session, table: Table) -> None:
    """Sit at a game that may be long, once its journal has been read for the recap."""
    if len(table.record.seats) > 1:
        await table.journal.prepare()
    # The owner may have barred the player meanwhile.
    sit_at(session, session.hall.tables.find_for(table.record.code, session.me))
