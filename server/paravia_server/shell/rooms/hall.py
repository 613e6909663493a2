"""The hall is the room with the main menu and the lists of tables."""

from functools import cached_property

from paravia_protocol.blocks import Block, Choice, Choices, Heading, Page, Prose, Role, hint, prose
from paravia_protocol.controls import Button, buttons
from paravia_server.hall import DeniedError
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.records.game import Status
from paravia_server.hall.talk.chat import HALL
from paravia_server.hall.timing import zones
from paravia_server.screens import clocks, listings
from paravia_server.screens import tables as screens
from paravia_server.screens.places import Place, Screen
from paravia_server.screens.presenter import PRESENTERS, main_game
from paravia_server.shell import club_news
from paravia_server.shell.command import GAME_COMMANDS
from paravia_server.shell.menus import Menu, choices
from paravia_server.shell.rooms.entrance import Entrance
from paravia_server.shell.rooms.night import own_nights
from paravia_server.shell.rooms.room import Room
from paravia_server.shell.sessions.session import Session

_OTHER_CHOICES = (
    Choice("join", "sit down at a friend's table"),
    Choice("watch", "see the games under way"),
    Choice("night", "a standing game night"),
    Choice("daily", "today's game, on the same dice for everyone"),
    Choice("help", "the rules, and every command"),
)
_NEW, _LESSON = "New to the game?", "A guided reign teaches it in five minutes."


class HallRoom(Room):
    place = Place.HALL
    chat = HALL

    def __init__(self, session: Session) -> None:
        self._session = session
        self.offers_lesson = session.me.profile.lesson_due

    @cached_property
    def news(self) -> list[Prose]:
        """Return the club's unread news, which stays as it is for as long as one is in the hall."""
        return [] if self.offers_lesson else club_news.unread(self._session)

    def screen(self) -> Screen:
        return self._plain_screen("hall> ")

    def briefing(self) -> Page:
        session = self._session
        session.hall.accounts.note_lesson_offered(session.me)  # many pass through, and see nothing
        zone = session.zone or zones.hosts_zone()
        away = clocks.holiday_reminder(session.me.profile, zone, session.hall.clock.now())
        lesson = prose(
            f"{_NEW} {_LESSON}", hint('Type "learn".'), role=Role.STRONG, code="lesson_offered"
        )
        return Page(
            Heading("The hall"),
            *away,
            *self.news,
            *own_nights(session),
            *table_lists(session),
            *offered_seats(session),
            *self.limit_reached(),
            self.choices(),
            *[lesson] * self.offers_lesson,
        )

    def menu(self) -> Menu:
        lesson = buttons(Button("learn", "Teach me", role=Role.STRONG), title=_NEW, note=_LESSON)
        return *[lesson] * self.offers_lesson, *self._games()

    def limit_reached(self) -> list[Prose]:
        """Say why no new game is offered, if none is."""
        try:
            self._session.hall.repository.check_may_open(self._session.me)
        except DeniedError as denied:
            return [prose(str(denied), code="no_new_game")]
        return []

    def _games(self) -> Menu:
        if self.limit_reached():
            return ()
        title = PRESENTERS[main_game()].title
        return (
            buttons(
                Button("play", "Play", role=Role.STRONG),
                title=title,
                note="Against computer rulers, at once.",
                about=f"{title} against computer rulers, at once",
            ),
            buttons(
                Button("new", "Open"),
                title="A table for friends",
                note="They come by its link.",
                about="open a table for friends",
            ),
            *(start for commands in GAME_COMMANDS.values() for start in commands.starts),
        )

    def choices(self) -> Choices:
        return choices(self._games(), *_OTHER_CHOICES)  # numbered alike for a newcomer


def offered_seats(session: Session) -> list[Block]:
    offering = map(TableView.of, session.hall.tables.offered_to(session.me))
    return [block for table in offering for block in screens.offer(table, session.me.id)]


def table_lists(session: Session, most: int = 5) -> list[Block]:
    tables, me = session.hall.tables, session.me
    own = tables.of(me)
    codes = {record.code for record in own}
    blocks: list[Block] = []
    for title, records in (
        ('Your games ("resume CODE"):', own),
        ('Open tables ("join CODE"):', tables.listed(Status.OPEN)),
        ('Games under way ("watch CODE"):', tables.listed(Status.PLAYING, Status.PAUSED)),
    ):
        shown = own if records is own else [r for r in records if r.code not in codes][:most]
        if shown:
            blocks += prose(title), listings.tables(map(TableView.of, shown), me.id)
    return blocks or [prose("No table is open just now.", code="no_tables")]


def home_room(session: Session) -> Room:
    return HallRoom(session) if session.account else Entrance(session.hall)
