"""A replay room shows a finished game again from its journal."""

from typing import Any

from paravia_protocol.blocks import Block, Choice, Choices, Page, prose
from paravia_protocol.prompts import Location, Prompt
from paravia_server.hall.tables.table import Table
from paravia_server.screens import boards, tables
from paravia_server.screens.cache import once
from paravia_server.screens.places import Place, Screen, name_of
from paravia_server.screens.presenter import Presenter, presenter_of
from paravia_server.shell.rooms.game import GameRoom
from paravia_server.shell.session import Session

SECONDS_A_STEP = 1.5
SLOWEST, FASTEST = 0.25, 32


class ReplayRoom(GameRoom):
    place = Place.REPLAY

    def __init__(self, session: Session, table: Table) -> None:
        super().__init__(session, table)
        self.moves = once(table.public, "moves", lambda: list(table.history()))
        self.at = 0
        self.speed = 1.0
        self.playing = False

    @property
    def view(self) -> Any:
        return self.moves[self.at].view

    @property
    def presenter(self) -> Presenter[Any, Any]:
        return presenter_of(tables.as_played(self.table.public, self.moves, self.at), self.view)

    @property
    def is_over(self) -> bool:
        return self.at == len(self.moves) - 1

    def screen(self) -> Screen:
        presenter, code, boarded = self.presenter, self.record.code, self._session.boarded
        played = self.moves[self.at].entry.round
        year = presenter.date(played) if played else None
        location = Location(name_of(self.place), code, year)
        prompt = Prompt(f"{year} replay> " if year else "replay> ", location=location)
        board = None
        if boarded:
            state = f"speed {self.speed:g}" if self.playing else "paused"
            notes = f"replay of {code}", state, f"{self.at + 1} of {len(self.moves)}"
            board = boards.board(presenter, self.pinned, notes, self.choices())
        return Screen((self.is_over, boarded), prompt, board)

    def enter(self) -> list[Page]:
        self.play(True)
        return [Page(*tables.introduction(self.table.public, with_key=False), *self.overview())]

    def leave(self) -> None:
        self.play(False)

    def briefing(self) -> Page:
        if self.is_over:
            return self.ending()
        hint = prose('"year N" jumps, and "speed N" sets the pace.')
        return Page(hint) if self._session.boarded else Page(hint, self.choices())

    def choices(self) -> Choices:
        offers = ("play", "pause", "next", "previous", "year", "faster", "slower", "leave")
        return Choices(tuple(map(Choice, offers)))

    def chart(self, measure: str | None = None, before: int | None = None) -> list[Block]:
        return super().chart(measure, before or self.at + 1)

    def play(self, playing: bool) -> None:
        hall = self._session.hall
        self.playing = playing and not self.is_over
        when = hall.clock.now() + SECONDS_A_STEP / self.speed if self.playing else None
        hall.scheduler.set(f"replay {id(self)}", when, self._advance)

    def step(self) -> Page:
        self.at += 1
        move = self.moves[self.at]
        told = self.presenter.narrate([move], None, self._session.spoken)
        return Page(*tables.handovers(self.table.public, move.entry.number), *told)

    async def _advance(self) -> None:
        if self.playing and not self.is_over:
            page = self.step()
            self.play(True)
            self._session.interrupt(page)
