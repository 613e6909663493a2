"""A game night has its own room, which becomes its lobby when the night begins."""

from paravia_protocol.blocks import Block, Choice, Choices, Heading, Page, Role, Span, prose
from paravia_server.hall.nights import evening
from paravia_server.hall.records.night import Night
from paravia_server.hall.views import TableView
from paravia_server.screens import listings, nights, tables
from paravia_server.screens.places import Place, Screen
from paravia_server.screens.talk import recent
from paravia_server.shell.room import Room
from paravia_server.shell.session import Session


class NightRoom(Room):
    place = Place.NIGHT

    def __init__(self, session: Session, code: str) -> None:
        self.code = self.chat = code
        self._session = session

    @property
    def night(self) -> Night:
        return self._session.hall.nights.find(self.code)

    def screen(self) -> Screen:
        night = self.night
        return self._plain_screen("night> ", (night.starts, night.lobby is None))

    def enter(self) -> list[Page]:
        return [Page(*recent(self._session.hall.talk.recent(self.code, self._session.me)))]

    def briefing(self) -> Page:
        session = self._session
        draft = session.hall.nights.draft(self.code)
        night = draft.night
        blocks: list[Block] = [
            Heading(night.name),
            prose("Night code: ", Span(night.code, Role.STRONG)),
            *tables.link(session.hall.ways_in, night.code),
            *nights.details(night, session.zone),
        ]
        if night.lobby:
            blocks += nights.lobby(evening.arrange(draft), night.lobby.seats_at - draft.now)
        elif games := evening.unfinished(draft):
            blocks += (
                prose('Its tables ("watch CODE"):'),
                listings.tables(map(TableView.of, games), session.me.id),
            )
        return Page(*blocks, self.choices())

    def choices(self) -> Choices:
        night = self.night
        starts = ("start",) if night.lobby and night.organiser == self._session.me.id else ()
        offers = ("rsvp yes", "rsvp no", "rsvp watch", "night season", "help night", "leave")
        return Choices(tuple(map(Choice, (*starts, *offers))))
