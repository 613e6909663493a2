"""The entrance is the room in which a person logs in or signs up."""

from paravia_protocol.blocks import Page
from paravia_protocol.prompts import AnswerKind, Location, Prompt
from paravia_server.screens import manual
from paravia_server.screens.places import Place, Screen, name_of
from paravia_server.shell.room import Room


class Entrance(Room):
    place = Place.ENTRANCE

    def screen(self) -> Screen:
        location = Location(name_of(self.place))
        return Screen((), Prompt("Name: ", AnswerKind.NAME, ("watch",), location=location))

    def briefing(self) -> Page:
        return Page(*manual.welcome())
