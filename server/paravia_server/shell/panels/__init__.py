"""This package lays each room out as a panel of controls, for a door whose users tap."""

from paravia_protocol.blocks import Board, Goal, Page, Role, prose
from paravia_protocol.controls import (
    Button,
    Field,
    FieldKind,
    Form,
    Panel,
    Part,
    amount_field,
    buttons,
)
from paravia_protocol.prompts import YES_OR_NO_HINT, AnswerKind
from paravia_server.hall import DeniedError
from paravia_server.hall.records.night import Night
from paravia_server.screens.places import Place
from paravia_server.screens.table_screen import held_by
from paravia_server.screens.words import denial
from paravia_server.shell.lines import orders
from paravia_server.shell.panels import entrance, game, hall, night, pending, table
from paravia_server.shell.panels.past import Past
from paravia_server.shell.rooms.entrance import Gallery
from paravia_server.shell.rooms.hall import HallRoom
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.rooms.replay import ReplayRoom
from paravia_server.shell.rooms.room import Room
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.rooms.television import TelevisionBreak
from paravia_server.shell.sessions.session import Session

MOST_TABS = 4
_CANCEL = Button("", "Cancel")


class Panels:
    """These are the panels of one session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._opened = 0  # the tab on show, counted from 0
        self._listing: tuple[Room | Night, Panel] | None = None
        self.past: Past | None = None  # of the table that the session is at

    def current(self, board: Board | None = None) -> Panel:
        """Return the room's panel. One that lists tables is kept until `forget` is called."""
        session, room = self._session, self._session.room
        match room:
            case TableRoom():
                return table.panel(session, room, board, self._opened)
            case ReplayRoom():
                return game.replay(room, self._opened)
        shown = room.night if isinstance(room, NightRoom) else room
        if not (self._listing and self._listing[0] is shown):
            self._listing = shown, _listing(session, self._opened)
        return self._listing[1]

    def goal(self, board: Board | None) -> Goal | None:
        """Return a player's own goal. One who waits shares a board, which has another ruler's."""
        room = self._session.room
        if board and board.goal and isinstance(room, TableRoom) and room.place is Place.WAITING:
            return None if (seat := room.seat) is None else _own_goal(room, seat)
        return board.goal if board else None

    def pending(self) -> tuple[Part, ...]:
        return pending.parts(self._session)

    def follow_room(self) -> bool:
        """Keep `past` to the present room. Say whether that is a new one, with a past to tell."""
        room = self._session.room
        if self.past and self.past.room is room and self.past.is_for_this_player:
            return False
        self.past = None
        if isinstance(room, TableRoom) and room.entered_after and not room.on_television:
            self.past = Past(room)
        return self.past is not None

    def forget(self) -> None:
        self._listing = None

    def open(self, tab: int) -> None:
        self._opened = tab if tab in range(MOST_TABS) else 0

    def look(self) -> None:
        """Show the room again, with its lists as they are now."""
        self.forget()
        self._session.refresh()

    def question(self) -> tuple[Part, ...]:
        """Return the controls that answer the open question, or none if there is none."""
        if not (asked := self._session.question):
            return ()
        text = asked.text.removesuffix(YES_OR_NO_HINT).strip(" :")
        if asked.choices:
            answers = (Button(choice, choice[0].upper() + choice[1:]) for choice in asked.choices)
            way_out = asked.kind is not AnswerKind.YES_OR_NO and _CANCEL
            return prose(text, role=Role.STRONG), buttons(*answers, way_out)
        if asked.limits:
            field = amount_field(text, "{}", asked.limits)
        else:
            field = Field(FieldKind(asked.kind) if asked.secret else FieldKind.LINE, text)
        return Form("Go on", (field,)), buttons(_CANCEL)

    def preview(self, line: str) -> Page:
        try:
            return Page(*orders.of_line(self._session, line))
        except DeniedError as denied:
            return Page(denial(denied))


def _own_goal(room: TableRoom, seat: int) -> Goal | None:
    goal = room.presenter.goal(seat)
    return goal and (held_by(goal, "you have") if len(room.record.seats) > 1 else goal)


def _listing(session: Session, opened: int) -> Panel:
    match room := session.room:
        case HallRoom():
            return hall.panel(session, room, opened)
        case NightRoom():
            return night.panel(session, room, opened)
        case Gallery():
            return hall.gallery(session)
        case TelevisionBreak():
            return table.television(room.briefing().blocks)
    return entrance.panel(session)
