"""Where someone without an account picks a game to watch."""

from paravia_protocol.blocks import Block, Choice, Choices, Page, prose
from paravia_server.hall import Hall
from paravia_server.hall.record import Status
from paravia_server.screens import listings
from paravia_server.shell.room import Place, Room


class Gallery(Room):
    place = Place.GALLERY
    prompt = "watch> "

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._choices = Choices(())

    def briefing(self) -> Page:
        games = self._hall.tables.listed(Status.PLAYING, Status.PAUSED)
        offers = (*(f"watch {record.code}" for record in games), "leave")
        self._choices = Choices(tuple(map(Choice, offers)))
        return Page(*games_to_watch(self._hall), self._choices)

    def choices(self) -> Choices:
        return self._choices


def games_to_watch(hall: Hall) -> list[Block]:
    games = hall.tables.listed(Status.PLAYING, Status.PAUSED)
    if not games:
        return [prose("No game is under way just now.")]
    return [prose('Games under way ("watch CODE"):'), listings.tables(games)]
