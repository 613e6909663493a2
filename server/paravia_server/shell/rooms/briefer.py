"""What someone is told on coming to a table, and whenever their situation there changes."""

from typing import TYPE_CHECKING
from weakref import proxy

from paravia_protocol.blocks import Block, Page, Prose, Role, prose, typing_help
from paravia_server.hall.play import plans
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.seat import Halt
from paravia_server.screens import alerts, clocks, tables, talk
from paravia_server.screens.places import Place
from paravia_server.shell.menus import table as menus
from paravia_server.shell.sessions.session import Session

if TYPE_CHECKING:
    from paravia_server.shell.rooms.table import TableRoom


class Briefer:
    """A briefer remembers what one connection has been told, so that nothing is said twice."""

    __slots__ = ("_entered_in", "_halted", "_noted", "_reported", "_room", "_session")

    def __init__(self, session: Session, room: "TableRoom") -> None:
        self._session = session
        self._room: TableRoom = proxy(room)  # so that no cycle keeps the table in memory
        self._entered_in = room.turn  # every later turn's opening news has been shown here
        self.forget()

    def forget(self) -> None:
        """Have all be told afresh, as to the next player at a keyboard."""
        # Each is the latest seat and turn for which that was told.
        self._reported = self._noted = self._halted = -1, -1

    def arrival(self) -> list[Page]:
        session, room, seat = self._session, self._room, self._room.seat
        table = room.table.viewers.table_for(seat)
        pages = [Page(*room.introduction())]
        if table.turns:
            key = "overview", seat, session.boarded
            pages.append(table.once(key, lambda: Page(*room.overview())))
        if room.is_player and table.turns and len(table.players) > 1 and not session.slept_since:
            pages.append(Page(tables.company(table)))
        if seat is not None and table.turns and len(table.seats) > 1:
            pages.append(self._missed(table.seats[seat].seen))
        is_slow = table.terms.by_correspondence and not room.record.ended
        if seat is not None and is_slow and session.hall.alerts.is_undecided(session.me):
            pages.append(Page(alerts.offer("your move")))
        pages += (Page(*offer.in_full) for offer in room.open_offers())
        if session.account and room.is_outsider:
            pages.append(Page(talk.MEMBERS_ONLY))
        elif session.account:
            pages.append(Page(*talk.recent(session.hall.talk.recent(room.record.chat, session.me))))
        return pages

    def _missed(self, seen: int) -> Page:
        """Tell what has happened since the player was last here, or since their page slept."""
        if since := self._session.slept_since:
            return Page(*self._room.recap("Meanwhile:", 0, since), sheet=True)
        return Page(*self._room.recap("Meanwhile:", seen))

    def untold_halt(self) -> Halt | None:
        """Return where the player's plan has stopped, unless they know or have moved since."""
        turn = self._room.record.turn_of(self._room.acting)
        if not (turn and turn.halt) or self._halted == (turn.seat, turn.number):
            return None
        return turn.halt if turn.halt.entries == turn.entries else None

    def tell_halt(self) -> None:
        if halt := self.untold_halt():
            room = self._room
            self._halted, presenter = (room.subject, room.turn), room.presenter
            why = presenter.refusal(halt.order, halt.refusal)
            text = f"Your plan stops at the order to {presenter.in_words(halt.order)}. {why}"
            self._session.complain("plan_stopped", text)

    def briefing(self) -> Page:
        room, table, boarded = self._room, self._room.table.public, self._session.boarded
        if table.status is Status.CLEARED:
            text = 'This table has been cleared away. "leave" goes to the hall.'
            return Page(prose(text, code="cleared"))
        if table.status is Status.OPEN:
            return self._in_the_lobby()
        if not table.turns:
            return self._at_the_end()
        blocks = self._before_deciding() if room.place is Place.TURN else self._while_waiting()
        blocks += room.keyboard.briefing() if room.keyboard else ()
        if boarded:
            return Page(*blocks)
        return Page(*blocks, *(offer.brief for offer in room.open_offers()), room.choices())

    def _in_the_lobby(self) -> Page:
        room, table, seated = self._room, self._room.table.public, self._room.is_player
        link = tables.link(self._session.hall.ways_in, table.code, table.key) if seated else []
        said = (part for part in room.menu() if isinstance(part, Prose))
        return Page(*tables.lobby(table, with_key=seated), *link, *said, room.choices())

    def _while_waiting(self) -> list[Block]:
        room, table = self._room, self._room.table.public
        is_being_passed = room.keyboard and room.keyboard.is_being_passed
        if table.status is Status.PLAYING and (self._session.boarded or is_being_passed):
            return []  # the board or the hand-over says whose turn it is
        waiting = prose(tables.waiting(table, room.table.viewers.watching), code="waiting")
        return [waiting, *clocks.awaited_holidays(table)]

    def _before_deciding(self) -> list[Block]:
        room = self._room
        presenter, at, turn = room.presenter, room.subject, room.turn
        seat, blocks = room.record.seats[at], presenter.briefing()
        if not self._session.boarded:
            figures = presenter.decision_figures()
            # Figures push the report off a screen. A listener hears it only once.
            first = self._reported != (at, turn)
            was_told = first and turn != self._entered_in and not room.keyboard
            report = (
                room.report(was_told) if first or (figures and not self._session.spoken) else ()
            )
            blocks = [*figures, *(report and presenter.beside_figures(report)), *blocks]
            self._reported = at, turn
        if seat.note and self._noted != (at, turn):
            blocks = [*blocks, talk.note(seat.note)]
        self._noted = at, turn
        if seat.plan and not room.table.viewers.table_for(at).turns[at].plan_tried:
            plan = plans.remaining(room.table.draft(), at)
            text = f'"go" plays your plan: {presenter.line(plan)}'
            blocks += [prose(text, role=Role.STRONG, code="plan_ready")] if plan else []
        return blocks

    def _at_the_end(self) -> Page:
        """Return the ending. A board's menu has bare words, so a guest is told what `keep` does."""
        ending = self._room.ending()
        if not (self._session.boarded and menus.KEEPING in self._room.menu()):
            return ending
        how = typing_help('You are a guest. "keep" adds a password, and keeps your name and games.')
        return Page(*ending.blocks, how, sheet=True)
