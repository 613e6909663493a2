"""Reading one session's lines, and deciding which prompt or question each of them answers."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple
from weakref import proxy, ref

from msgspec.structs import replace

from paravia_protocol.blocks import Role, hint, prose
from paravia_protocol.prompts import Answer, Prompt, Signal
from paravia_server.hall import DeniedError
from paravia_server.screens.places import Place
from paravia_server.shell.parsing.words import fold

if TYPE_CHECKING:
    from paravia_server.shell.sessions.session import Session

LATE_SECONDS = 2  # an order this soon after a regent's turn was typed for that turn
_LIKE_AN_ANSWER = re.compile(r"[\d\s.,%+-]+[km]?|max|all|y|yes|n|no|ok")
_WAY_OUT = hint("Enter alone cancels.")


class CancelledByPlayerError(Exception):
    """A question was dropped, and with it the rest of the line."""


class InsteadError(Exception):
    """A line was typed in place of an answer. The question is dropped, and the line obeyed."""

    def __init__(self, line: str) -> None:
        self.line = line


class Question(NamedTuple):
    """A line that was typed ahead answers only a question that its sender could foresee.

    `resign` always asks, so that is foreseen. A warning is not, and nor is a second asking.
    """

    prompt: Prompt
    foreseen: bool = True
    for_turn: bool = False  # it is withdrawn when the turn ends, is paused or goes on elsewhere
    is_command: Callable[[str], bool] = lambda _: False  # which lines are obeyed in its place


def _is_blank(answer: Answer | Signal) -> bool:
    return isinstance(answer, Answer) and not answer.text.strip()


class Reader:
    """A reader waits at the room's prompt with `line`, and at a question with `ask`."""

    def __init__(self, session: "Session") -> None:
        self._session: Session = proxy(session)  # so that no cycle outlives the connection
        self._pace = session.hall.pace()  # until there is an account, which has its own
        self._slowed = False
        self.listening = False
        self.answering = 0  # the turn that was on show when the present line was typed
        self.before_the_news = False  # that line came while some news was still to be told
        self.question: Prompt | None = None  # that is waiting for its answer
        self._count = 0  # of the questions so far
        self._last_asked: Prompt | None = None  # by the present line
        self._asked_in: object = None  # the turn that the question is for, if any
        self._asked_at = 0  # the room's `own_step` at that time
        self._withdrawn = False  # a question has been, and no line has been obeyed since
        self._regent_turn: tuple[int, float] | None = None  # with the time until which it is late

    async def line(self) -> Answer:
        """Return what is typed at the room's own prompt."""
        self._last_asked = None
        return await self._answer()

    async def ask(self, question: Question) -> str:
        """Return a question's answer. A line that takes its place is raised as `InsteadError`."""
        session, prompt = self._session, question.prompt
        foreseen, self._last_asked = question.foreseen and prompt != self._last_asked, prompt
        self._count += 1
        self.question = replace(prompt, question=self._count)
        self._asked_in = self._turn_at_hand() if question.for_turn else None
        self._asked_at = session.room.own_step
        try:
            while True:
                if prompt.aside:
                    session.show(prose(prompt.text, _WAY_OUT, role=Role.STRONG, code="question"))
                answer = await self._answer()
                text = answer.text.strip()
                if self.question and (foreseen or not answer.ahead):
                    return text
                if not self.question or question.is_command(text):
                    raise InsteadError(text)
                session.complain("typed_ahead", "A line typed before this question was not run.")
        finally:
            self.question = None

    async def _answer(self) -> Answer:
        """Show the prompt until a line comes that is meant for it."""
        session = self._session
        while True:
            session.room.tell_untold()
            self.listening = True
            try:
                session.prompt()
                answer = await session.connection.answer()
            finally:
                self.listening = False
            if self.question is None:
                self.answering = (isinstance(answer, Answer) and answer.turn) or session.room.turn
            await session.note_act()
            await self.throttle()
            session.room.tell_untold()
            # Enter alone asks for the rest of the news. Any other line is obeyed after that.
            self.before_the_news = session.tell_the_rest()
            if (self.before_the_news and _is_blank(answer)) or answer is Signal.KEY:
                continue
            if answer is Signal.GOODBYE:
                session.quit()
            if answer is Signal.CANCELLED:
                raise CancelledByPlayerError
            if isinstance(answer, Signal):
                most = f"{session.hall.settings.line_length} characters at most"
                session.complain("line_too_long", f"That line was too long: {most}.")
            elif self._withdrawn or answer.question in (None, self._count if self.question else 0):
                return answer
            else:
                text = "That was for an earlier question, so nothing is done."
                session.complain("stale_answer", text)

    async def throttle(self) -> None:
        """Wait if commands come too fast. They are slowed, not refused, so no order is lost."""
        account = self._session.account
        person = self._session.hall.presence.people.get(account.id) if account else None
        pace = person.pace if person else self._pace
        if wait := pace.wait:
            if not self._slowed:
                text = "That is a lot of commands at once, so they are being slowed."
                self._session.complain("slowed", text)
            await self._session.hall.clock.sleep(wait)
        self._slowed = bool(wait)
        pace.spend()

    def check_turn(self) -> None:
        if self._asked_in and self._asked_in != self._turn_at_hand():
            self.withdraw("the turn has ended or stopped")
        elif self._asked_in and self._asked_at != self._session.room.own_step:
            self.withdraw("you have given an order on another device")

    def _turn_at_hand(self) -> object:
        """Name the turn, without keeping its table in memory."""
        room = self._session.room
        return ref(room), room.turn if room.place is Place.TURN else 0

    def withdraw(self, reason: str = "") -> None:
        """Drop the question, or one that an earlier connection was asked, and say why if known."""
        self.question, self._withdrawn = None, True
        if reason:
            text = f"The question is withdrawn, since {reason}."
            self._session.complain("question_withdrawn", text)

    def note_turn(self) -> None:
        self.answering = self._session.room.turn

    def note_regent_turn(self, turn: int) -> None:
        self._regent_turn = turn, self._session.hall.clock.monotonic() + LATE_SECONDS

    async def admit(self, line: str) -> None:
        """Take the seat back from a regent, and deny a line that answers a withdrawn question."""
        if self._regent_turn:
            (turn, until), self._regent_turn = self._regent_turn, None
            if self._session.hall.clock.monotonic() < until:
                self.answering = turn
            await self._session.hall.reclaim(self._session.me)
        withdrawn, self._withdrawn, self._last_asked = self._withdrawn, False, None
        if withdrawn and _LIKE_AN_ANSWER.fullmatch(fold(line)):
            text = "That may have been for an earlier question, so nothing is done. Go on afresh."
            raise DeniedError("stale_answer", text)
