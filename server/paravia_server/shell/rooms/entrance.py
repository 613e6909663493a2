"""The rooms of someone who has not logged in: the entrance, and the gallery of games to watch."""

from paravia_protocol.blocks import Block, Choice, Choices, Page, prose
from paravia_protocol.prompts import AnswerKind, Location, Prompt
from paravia_server.hall import Hall
from paravia_server.hall.accounts.sign_up import CLOSED
from paravia_server.screens import listings, manual
from paravia_server.screens.places import Place, Screen, name_of
from paravia_server.shell.rooms.room import Room


class Entrance(Room):
    place = Place.ENTRANCE

    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    def screen(self) -> Screen:
        location = Location(name_of(self.place))
        return Screen((), Prompt("Name: ", AnswerKind.NAME, ("watch",), location=location))

    def briefing(self) -> Page:
        return Page(*manual.welcome(self._hall.sign_up.policy != CLOSED))


class Gallery(Room):
    place = Place.GALLERY

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._choices = Choices(())

    def screen(self) -> Screen:
        return self._plain_screen("watch> ")

    def briefing(self) -> Page:
        codes = (table.record.code for table in self._hall.tables.to_watch())
        replay = ["replay"] if self._hall.tables.to_replay(None) else []
        offers = (*(f"watch {code}" for code in codes), "tv", *replay, "leave")
        self._choices = Choices(tuple(map(Choice, offers)))
        return Page(*games_to_watch(self._hall), self._choices)

    def choices(self) -> Choices:
        return self._choices


def games_to_watch(hall: Hall) -> list[Block]:
    games = [
        listings.Watchable(
            table.public, table.game.standings(table.view)[0], table.viewers.watching
        )
        for table in hall.tables.to_watch()
    ]
    if not games:
        return [prose('No game is under way just now. "tv" shows an exhibition.', code="no_games")]
    return [prose('Games under way ("watch CODE"):'), listings.gallery(games, hall.clock.now())]
