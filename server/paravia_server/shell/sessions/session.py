"""A session holds who one connected person is and where, and shows them pages and prompts."""

from collections import deque
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Board, Choice, Page, Role, Span, prose
from paravia_protocol.prompts import Prompt
from paravia_protocol.terminal.capabilities import Presentation
from paravia_server.hall import DeniedError, Hall
from paravia_server.hall.audience.news import Notice, Visitor
from paravia_server.hall.records.account import Account
from paravia_server.hall.talk.inbox import KEPT
from paravia_server.hall.timing.clock import Alarm
from paravia_server.screens.places import Place
from paravia_server.shell.rooms.room import Room
from paravia_server.shell.sessions import preferences, telling
from paravia_server.shell.sessions.connection import Arrival, Connection, HangupError
from paravia_server.shell.sessions.reader import Question, Reader

PAGES_KEPT = 30
READING_SECONDS = 2  # a line this soon after something was shown does not prove that it was seen


class Session(Visitor):
    def __init__(self, hall: Hall, connection: Connection, room: Room, arrival: Arrival) -> None:
        self.arrival = arrival
        self.address = connection.address
        self.door = arrival.door
        self.page = arrival.query.get("page", "")
        self.hidden = "hidden" in arrival.query
        self.hall = hall
        self.connection = connection
        self.room = room
        self.account: Account | None = None
        self.preferences: dict[str, str] = {}
        self.reader = Reader(self)
        self.may_be_awaited = True  # news has come, since nothing was last found to be pending
        self.said: deque[Page] = deque(maxlen=PAGES_KEPT)  # since the last command, for `repeat`
        self._held: list[Page] = []  # chat kept back during a turn in the spoken view
        self._unseen: list[tuple[float, Callable[[], Awaitable[None]]]] = []
        self._briefed: Hashable = None  # the situation that the last briefing was for
        self._telling: telling.Telling | None = None
        self._board: Board | None = None  # that is on show
        self._login_timeout: Alarm | None = None
        self._start_login_timeout()

    @property
    def me(self) -> Account:
        if self.account is None:
            raise DeniedError(
                "no_account", "That needs an account.", '"leave" to log in or sign up.'
            )
        return self.account

    @property
    def devices(self) -> list["Session"]:
        """Return the sessions of this person: the account's, or this one alone before a login."""
        if self.account is None:
            return [self]
        return [v for v in self.hall.presence.devices(self.account.id) if isinstance(v, Session)]

    @property
    def guests_word(self) -> str | None:
        """Return the password that was given out here, for as long as the account is a guest's."""
        return self.arrival.guests_word if self.account and self.account.is_guest else None

    @property
    def came_by_itself(self) -> bool:
        return self.arrival.account is not None and "again" in self.arrival.query

    @property
    def slept_since(self) -> float:
        """Return when a page that has just reconnected was last in view, or else 0."""
        seconds = self.arrival.query.get("again", "")
        is_waking = seconds.isdecimal() and not self.active_at
        return self.hall.clock.now() - int(seconds) if is_waking else 0

    @property
    def means_to_join(self) -> bool:
        """Say whether the link was followed on purpose, and not by reconnecting or going back."""
        went_back = self.arrival.account is not None and "back" in self.arrival.query
        return not (went_back or self.came_by_itself)

    @property
    def spoken(self) -> bool:
        return self.connection.capabilities.view is Presentation.SPOKEN

    @property
    def boarded(self) -> bool:
        return self.connection.capabilities.view is Presentation.BOARD

    @property
    def zone(self) -> str | None:
        chosen = preferences.value(self.preferences, "zone")
        return self.arrival.zone if chosen == "auto" else chosen

    @property
    def answering(self) -> int:
        return self.reader.answering

    @property
    def question(self) -> Prompt | None:
        return self.reader.question

    def wants(self, name: str) -> bool:
        return preferences.value(self.preferences, name) == "on"

    def prefer(self, chosen: dict[str, str]) -> None:
        self.preferences = chosen
        self.connection.prefer(preferences.overrides(chosen))

    async def save_preferences(self, changed: dict[str, str]) -> None:
        """Store a change of preferences, and apply it on each of the person's devices."""
        chosen = self.preferences | changed
        if self.account:
            await self.hall.accounts.amend(self.account, preferences=chosen)
        for device in self.devices:
            device.prefer(chosen)
            device.refresh()

    def set_hidden(self, hidden: bool) -> None:
        self.hidden = hidden
        self.hall.attendance.note_view(self)

    def quit(self) -> NoReturn:
        """End the session on purpose, so that its person does not count as asleep."""
        self.has_left = True
        raise HangupError

    def move_to(self, room: Room) -> None:
        self.leave_room()
        self.room = room
        self._start_login_timeout()
        if room.chat:
            self.hall.talk.listen(room.chat, self, room.chat_table)
        for page in room.enter():
            self.put(page)
        self.brief_again()

    def _start_login_timeout(self) -> None:
        """Limit the time spent at the entrance. Other rooms have no limit, since players wait."""
        if self.room.place is Place.ENTRANCE:
            seconds = self.hall.settings.login_seconds
            notice = Notice("too_slow", "No login in time, so the line is closed.")
            disconnect = partial(self.disconnect, notice)
            self._login_timeout = self.hall.clock.call_later(seconds, disconnect)

    def leave_room(self) -> None:
        self.tell_the_rest()
        if self._login_timeout:
            self._login_timeout.cancel()
            self._login_timeout = None
        self.room.leave()
        if self.room.chat:
            self.hall.talk.stop_listening(self.room.chat, self)

    def clear_screen(self, keep_unshown: bool) -> None:
        """Leave nothing of one player's for the next at this keyboard to see or recall."""
        self.tell_the_rest()
        self.connection.clear(keep_unshown)
        self.said.clear()
        self._board = self.room.screen().board
        if self.question:
            self.reader.withdraw()
        self.brief_again()

    def brief_again(self) -> None:
        self._briefed = None

    def brief_now(self) -> None:
        """Show the room's briefing ahead of the prompt, so that what is said next comes last."""
        if self._briefed != (situation := self.room.screen().situation):
            self._brief(situation)

    def _brief(self, situation: Hashable) -> None:
        self._briefed = situation
        briefing = self.room.briefing()
        briefing.briefing = True
        self.put(briefing)
        self.room.after_briefing()

    def show(self, *blocks: Block) -> None:
        self.put(Page(*blocks, sheet=True))

    def ask_to_answer(self, *blocks: Block) -> None:
        """Show something that awaits an answer, which a panel then keeps in view by itself."""
        self.may_be_awaited = True
        self.put(Page(*blocks, sheet=True, briefing=True))

    def put(self, page: Page) -> None:
        """Show a page, after any news that is still being told."""
        if self._telling:
            self._telling.keep_back(page)
        else:
            self.put_now(page)

    def put_now(self, page: Page) -> None:
        if page.blocks:
            self.said.append(page)
            self.connection.show(page)

    def tell(self, beats: Sequence[Page], began: float, wake_at: Callable[[float], None]) -> None:
        """Begin to show news beat by beat. `wake_at` must have the session redrawn at a time."""
        self.tell_the_rest()
        seconds = self.hall.settings.reveal_seconds
        self._telling = telling.Telling(beats, began, seconds, self._board, wake_at)

    def tell_the_rest(self) -> bool:
        """Show at once whatever is still to be told, and say whether there was anything."""
        told, self._telling = self._telling, None
        for page in told.take_rest() if told else ():
            self.put_now(page)
        return told is not None

    def _tell_what_is_due(self, told: telling.Telling) -> None:
        for page in told.take_rest() if self.question else told.take_due(self.hall.clock.now()):
            self.put_now(page)
        if told.is_over:
            self._telling = None

    def hold(self, page: Page) -> None:
        self._held = [*self._held[1 - PAGES_KEPT :], page]

    def say(self, code: str, *parts: str | Span, offer: Choice | None = None) -> None:
        self.put(Page(prose(*parts, code=code, offer=offer)))

    def complain(self, code: str, *parts: str | Span) -> None:
        self.put(Page(prose(*parts, role=Role.BAD, code=code)))

    def when_seen(self, note: Callable[[], Awaitable[None]]) -> None:
        """Have something noted as seen at the person's next act, since a line can die unnoticed."""
        seen_at = self.hall.clock.monotonic() + READING_SECONDS
        self._unseen = [*self._unseen[-KEPT:], (seen_at, note)]

    async def note_act(self) -> None:
        clock = self.hall.clock
        self.hall.presence.note_act(self, clock.now())
        while self._unseen and self._unseen[0][0] <= clock.monotonic() and not self._held:
            with suppress(DeniedError):  # at worst it is shown again
                await self._unseen.pop(0)[1]()

    def ring(self) -> None:
        if self.wants("bell"):
            self.connection.ring()

    def interrupt(self, page: Page) -> None:
        """Show something that was not asked for."""
        self.room.tell_untold()
        self.put_now(page)
        self.refresh()

    def redraw(self) -> None:
        if self.boarded or self._telling:
            self.refresh()

    def refresh(self) -> None:
        if self.reader.listening:
            self.room.tell_untold()
            self.prompt()

    async def listen(self, question: Prompt) -> str:
        """Ask a question that the command always asks, and return its answer."""
        return await self.reader.ask(Question(question))

    def prompt(self) -> None:
        """Show the open question, or else the room's prompt and any briefing that is due."""
        room, reader = self.room, self.reader
        screen = room.screen()
        prompt, board, clock = screen.prompt, screen.board, screen.clock
        if reader.question:
            reader.check_turn()
        if self._telling:
            self._tell_what_is_due(self._telling)
        if self._telling:
            prompt = replace(telling.PROMPT, location=prompt.location)
            return self.connection.ask(prompt, board and self._telling.board, "")
        self._board = board
        if reader.question is None and self._briefed != screen.situation:
            self._brief(screen.situation)
        while self._held and room.place is not Place.TURN:
            self.put(self._held.pop(0))
        if question := reader.question:
            text = prompt.text if question.aside else question.text
            prompt = replace(question, text=text, location=prompt.location)
            clock = clock if board or question.aside else ""
        return self.connection.ask(prompt, board, clock)
