"""What a line means, or is asked about, because of the line before it."""

import re
from weakref import ref

from paravia_protocol.blocks import Page, Role, prose
from paravia_server.screens.places import Place
from paravia_server.shell.lines.lookup import is_order
from paravia_server.shell.parsing.words import first_word, fold
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.sessions.questions import confirm_order
from paravia_server.shell.sessions.reader import CancelledByPlayerError
from paravia_server.shell.sessions.session import Session

_AMOUNT = re.compile(r"[1-9][\d,. ]*k?|max|all")
_CUT_PLAN = 'Your plan has only one order. If your client cuts a line at ";", use "then" instead.'


class PreviousLine:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._before = "", ref(session.room), 0  # the line, its room and its turn
        self._unsaid = ""  # the line, if it was offered as talk

    def offer_to_say(self, line: str) -> None:
        """Offer to say a line, but never say it unasked: it may be a password."""
        session = self._session
        if session.account and session.room.chat and not fold(line).startswith("password"):
            self._unsaid = line
            offer = 'If that was talk, "say" alone now says it.'
            session.put(Page(prose(offer, role=Role.FAINT, code="offer_to_say"), briefing=True))

    async def follow_with(self, typed: str) -> str:
        """Return the line to obey. Ask first if it looks like a repeat, or a piece of a plan."""
        session, room, line = self._session, self._session.room, fold(typed)
        (before, where, turn), unsaid = self._before, self._unsaid
        self._before, self._unsaid = (line, ref(room), session.answering), ""
        is_covered = isinstance(room, TableRoom) and room.covered  # so the line was another's
        if unsaid and line == "say" and not is_covered:
            return f"say {unsaid}"
        if line == before and turn != session.answering and where() is room:
            if _AMOUNT.fullmatch(line) and not room.choices().numbered:
                warning = f'"{line}" was your last answer too, and a new year has begun.'
                await self._warn("repeated_answer", warning, f"Answer {line} again?")
        elif self._is_plan_of_one(before) and is_order(session, line):
            await self._warn("cut_plan", _CUT_PLAN, f'Play "{line}" now?')
        return typed

    def _is_plan_of_one(self, line: str) -> bool:
        """Say whether this may be the first piece of a plan, as a MUD client would send it."""
        word, orders = first_word(line)
        return word == "plan" and " then " not in orders and is_order(self._session, orders)

    async def _warn(self, code: str, warning: str, question: str) -> None:
        session = self._session
        asks = session.room.place is Place.TURN and session.wants("questions")
        if asks and not await confirm_order(session, code, warning, question):
            session.brief_again()
            raise CancelledByPlayerError
