"""The rooms that are not at a table: the entrance, the hall, and the guests' gallery."""

from paravia_protocol.blocks import Block, Choice, Choices, Heading, Page, prose
from paravia_server.hall import Hall
from paravia_server.hall.accounts import Account
from paravia_server.hall.record import Status
from paravia_server.screens import manual, tables
from paravia_server.shell.room import Place, Room
from paravia_server.shell.session import Session

HALL_CHOICES = Choices(
    (
        Choice("play", "Santa Paravia against computer rulers, at once"),
        Choice("new", "open a table for friends"),
        Choice("join", "sit down at a friend's table"),
        Choice("watch", "see the games under way"),
        Choice("hamurabi", "rule Sumer alone for ten years"),
        Choice("help", "the rules, and every command"),
    )
)
WELCOME = Page(*manual.WELCOME)


class Entrance(Room):
    place = Place.ENTRANCE
    prompt = "Name: "

    def briefing(self) -> Page:
        return WELCOME


class HallRoom(Room):
    place = Place.HALL
    prompt = "hall> "

    def __init__(self, session: Session) -> None:
        self._session = session

    def enter(self) -> list[Block]:
        self._session.hall.presence.in_hall.add(self._session)
        return []

    def leave(self) -> None:
        self._session.hall.presence.in_hall.discard(self._session)

    def briefing(self) -> Page:
        notices = notice_board(self._session.hall, self._session.me)
        return Page(Heading("The hall"), *notices, self.choices())

    def choices(self) -> Choices:
        return HALL_CHOICES


class Gallery(Room):
    """Where someone without an account picks a game to watch."""

    place = Place.GALLERY
    prompt = "watch> "

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._choices = Choices(())

    def briefing(self) -> Page:
        games = self._hall.tables.listed(Status.PLAYING)
        offers = (*(f"watch {record.code}" for record in games), "leave")
        self._choices = Choices(tuple(map(Choice, offers)))
        return Page(*games_to_watch(self._hall), self._choices)

    def choices(self) -> Choices:
        return self._choices


def games_to_watch(hall: Hall) -> list[Block]:
    games = hall.tables.listed(Status.PLAYING)
    if not games:
        return [prose("No game is under way just now.")]
    return [prose('Games under way ("watch CODE"):'), tables.listing(games)]


def notice_board(hall: Hall, account: Account, most: int = 5) -> list[Block]:
    own = hall.tables.of(account)
    codes = {record.code for record in own}
    blocks: list[Block] = []
    for title, records in (
        ('Your games ("resume CODE"):', own),
        ('Open tables ("join CODE"):', hall.tables.listed(Status.OPEN)),
        ('Games under way ("watch CODE"):', hall.tables.listed(Status.PLAYING)),
    ):
        shown = own if records is own else [r for r in records if r.code not in codes][:most]
        if shown:
            blocks += prose(title), tables.listing(shown, account.id)
    return blocks or [prose("No table is open just now.")]


def way_out(session: Session) -> Room:
    return HallRoom(session) if session.account else Entrance()
