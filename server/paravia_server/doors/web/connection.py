"""This module implements `Connection` over a WebSocket.

The page sends binary frames, each with a request in JSON: an `Answer`, which names its prompt; a
preview; a look at the room; or a request for an earlier year of the chronicle. Any other asks
whether the connection is alive, may say whether the page is hidden, and is answered after all
earlier ones with the server's time. Each frame to the page is one JSON object.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec.structs import replace

from paravia_protocol.blocks import Board, Goal, Page
from paravia_protocol.prompts import Answer, AnswerKind, Prompt, Signal
from paravia_protocol.terminal.capabilities import Capabilities, Charset, Overrides, Presentation
from paravia_protocol.terminal.editor import Completer
from paravia_protocol.text import as_typed
from paravia_server.doors import LINGER_SECONDS
from paravia_server.doors.web import messages
from paravia_server.doors.web.caller import Caller
from paravia_server.hall import Hall
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.timing.clock import Scheduler
from paravia_server.shell import HangupError
from paravia_server.shell.panels import Panels
from paravia_server.shell.sessions.session import Session

BROWSER = Capabilities(Presentation.BOARD, Charset.UTF8, colours=256, controls=True)


class SendBatch:
    """Sends the messages of one pass of the event loop after that pass, all from one task.

    Waking a task for each page costs more than the send. No socket may wait for its reader.
    """

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._messages: list[tuple[web.WebSocketResponse, bytes]] = []

    def add(self, socket: web.WebSocketResponse, message: bytes) -> None:
        if not self._messages:
            self._scheduler.spawn(self._send())
        self._messages.append((socket, message))

    async def _send(self) -> None:
        messages, self._messages = self._messages, []
        for socket, message in messages:
            try:
                await socket.send_frame(message, WSMsgType.TEXT)
            except ConnectionError:
                continue  # its session finds that out by reading


class WebConnection:
    can_clear = True

    def __init__(
        self,
        hall: Hall,
        batch: SendBatch,
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
        caller: Caller,
    ) -> None:
        self.address, self.encrypted = caller.address, caller.encrypted
        self.capabilities = BROWSER
        self.closed = False
        self._hall, self._socket, self._transport = hall, socket, transport
        self._shown = messages.Shown()
        self._goal: Goal | None = None
        self._answered = 0
        self._longest = hall.settings.line_length
        self._looks = hall.pace()  # apart from the commands', so that a slider cannot use those up
        self._pages: list[Page] = []
        self._fields: dict[str, object] = {}  # the next message's other fields
        self._batch = batch
        self._finished = asyncio.Event()

    def follow(self, session: Session) -> None:
        """Show this session's panels. This comes before its first prompt."""
        self._session, self._panels = session, Panels(session)

    def send_away(self, notice: Notice) -> None:
        if not self.closed:
            self._session.disconnect(notice)

    def prefer(self, overrides: Overrides) -> None:
        self.capabilities = replace(BROWSER, view=overrides.view or BROWSER.view)

    def attach(self, completer: Completer, on_change: Callable[[], None]) -> None:
        """Do nothing: the capabilities never change by themselves, and the browser handles Tab."""

    def detach(self) -> None:
        del self._session, self._panels

    def keep_alive(self) -> None:
        """Do nothing, since the WebSocket sends its own pings."""

    def show(self, page: Page) -> None:
        self._pages.append(page)

    def clear(self, keep_unshown: bool) -> None:
        self._pages = self._pages if keep_unshown else []
        self.tell(clear=True)

    def ring(self) -> None:
        self.tell(ring=True)

    def tell(self, **fields: object) -> None:
        """Add fields to the message that goes out with the next prompt."""
        self._fields |= fields

    def ask(self, prompt: Prompt, board: Board | None, clock: str) -> None:
        panels = self._panels
        # While news is being told, the room's next panel would give the ending away.
        is_held = prompt.kind is AnswerKind.ANY_KEY and "clear" not in self._fields
        panel = self._shown.panel if is_held else panels.current(board)
        if not is_held and (goal := panels.goal(board)) != self._goal:
            self._goal = goal  # apart from the rest, which all who wait then still share
            self.tell(goal=goal)
        if panels.follow_room():
            self.tell(has_past=True)
        pending = panels.pending()
        self._flush(messages.Shown(prompt, board, panel, panels.question(), pending))

    async def answer(self) -> Answer | Signal:
        while not self.closed:
            await asyncio.sleep(0)  # a flood of frames must not keep everyone else waiting
            try:
                frame = await self._socket.receive()
            except ConnectionError:  # while answering a ping
                break
            if self.closed or frame.type is not WSMsgType.BINARY:
                break
            request = messages.request(frame.data)
            if isinstance(request, Answer):
                return self._taken(request)
            if request.earlier:
                await self._send_earlier_year()
            else:
                self._look(request)
        self._finish()
        raise HangupError

    def _taken(self, answer: Answer) -> Answer | Signal:
        self._answered += 1
        self.tell(answered=self._answered)
        self._panels.forget()
        if max(map(len, (answer.text, *(answer.fields or {}).values()))) > self._longest:
            return Signal.TOO_LONG
        fields = answer.fields and {key: as_typed(value) for key, value in answer.fields.items()}
        return replace(answer, text=as_typed(answer.text), fields=fields)

    def _admit_look(self) -> bool:
        """Count a request that changes nothing, unless they come too often to work for."""
        if allowed := not self._looks.wait:
            self._looks.spend()
        return allowed

    def _look(self, look: messages.Look) -> None:
        allowed = self._admit_look()
        if look.hidden is not None:
            self._session.set_hidden(look.hidden)
        if look.tab is not None:
            self._panels.open(look.tab)
        if look.preview is not None:
            line = as_typed(look.preview[: self._longest])
            blocks = self._panels.preview(line).blocks if allowed else None
            self._send(messages.encode({"preview": blocks}))
        elif look.tab is not None and allowed:
            self.tell(tab=look.tab)  # the page awaits an answer, even if nothing has changed
            self._panels.look()
        else:
            self._send(messages.encode({"alive": self._hall.clock.now()}))

    async def _send_earlier_year(self) -> None:
        """Send the year before those already sent. One of a room that has been left is empty."""
        if not self._admit_look():
            year: Page | None = Page()  # so the page asks again
        else:
            past = self._panels.past
            year = await past.earlier_year() if past else None
            year = year if past is self._panels.past else Page()
        self._send(messages.encode({"earlier": year}))

    def close(self) -> None:
        """Close the connection and, unless the server is stopping, tell the page not to reconnect.

        Otherwise an account with one tab too many would have them close each other for ever.
        """
        if not self._hall.closing:
            self.tell(farewell=True)
        self._flush(replace(self._shown, prompt=None))
        self._finish()

    async def wait_until_closed(self) -> None:
        await self._finished.wait()
        with suppress(ConnectionError):
            await self._socket.close()

    def _flush(self, shown: messages.Shown) -> None:
        message = messages.update(tuple(self._pages), shown, self._shown, **self._fields)
        if message != messages.NO_CHANGE:
            self._send(message)
        self._shown = shown
        self._pages.clear()
        self._fields.clear()

    def _send(self, message: bytes) -> None:
        if self.closed or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._hall.settings.outbox_bytes:
            self._transport.abort()
            self._finish()
        else:
            self._batch.add(self._socket, message)

    def _finish(self) -> None:
        if not self.closed:
            self.closed = True
            self._finished.set()
            # Closing waits for the output to be read, which may be never.
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._transport.abort)
