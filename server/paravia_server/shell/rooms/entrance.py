"""Before logging in."""

from paravia_protocol.blocks import Page
from paravia_server.screens import manual
from paravia_server.shell.room import Place, Room


class Entrance(Room):
    place = Place.ENTRANCE
    prompt = "Name: "

    def briefing(self) -> Page:
        return Page(*manual.welcome())
