"""What each address answers."""

from aiohttp import web

from paravia_protocol.blocks import Page, Role, prose
from paravia_protocol.text import clean
from paravia_server.doors import LINGER_SECONDS, Spawn
from paravia_server.doors.web import files
from paravia_server.doors.web.caller import Caller, caller_of
from paravia_server.doors.web.connection import WebConnection
from paravia_server.doors.web.http_server import HttpServer
from paravia_server.doors.web.signin import COOKIE, SignIn
from paravia_server.hall import Hall
from paravia_server.hall.accounts.credentials import BROWSER_SECONDS
from paravia_server.hall.records.account import Account
from paravia_server.shell import Arrival, welcome

LARGEST_FRAME = 65_536  # above the longest line that can be set, at four bytes a character
LONGEST_LINK = 64
PING_SECONDS = 40  # proxies commonly cut a connection that is quiet for 60
ELSEWHERE = Page(prose("You have logged in somewhere else meanwhile.", role=Role.STRONG))


class Routes:
    def __init__(self, hall: Hall, spawn: Spawn) -> None:
        self._hall = hall
        self._spawn = spawn
        self._sign_ins: set[SignIn] = set()  # of the open lines
        self.http_server = HttpServer(hall, self._respond)

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        caller = caller_of(request, self._hall.settings)
        match request.method, *request.rel_url.raw_path.split("/")[1:]:
            case ("GET" | "HEAD", "" | "tv") | ("GET" | "HEAD", "t", _):
                return files.page(request)
            case "GET" | "HEAD", "static", name if name in files.FILES:
                return files.static(request, name)
            case _, "socket" | "signin" if not caller.from_our_page:
                return files.refusal(403, "That request did not come from this server's page.")
            case "GET", "socket":
                return await self._open_line(request, caller)
            case "POST", "signin":
                return self._set_cookie(request, caller)
        return files.refusal(404, "There is nothing here.")

    def _set_cookie(self, request: web.BaseRequest, caller: Caller) -> web.Response:
        ticket = request.headers.get("X-Ticket", "").encode(errors="replace")
        sign_in = next((s for s in self._sign_ins if s.trade(ticket)), None)
        if sign_in is None:
            return files.refusal(403, "That ticket is not good.")
        response = web.Response(status=204, headers=files.HEADERS | {"Cache-Control": "no-store"})
        response.set_cookie(
            COOKIE,
            sign_in.secret,
            max_age=BROWSER_SECONDS,
            httponly=True,
            samesite="Strict",
            secure=caller.encrypted or request.headers["Origin"].startswith("https:"),
        )
        return response

    async def _open_line(self, request: web.BaseRequest, caller: Caller) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            timeout=LINGER_SECONDS,
            heartbeat=PING_SECONDS,
            compress=False,
            max_msg_size=LARGEST_FRAME,
        )
        if not socket.can_prepare(request):
            return files.refusal(400, "This address takes only a WebSocket.")
        if self._hall.closing or (transport := request.transport) is None:
            return files.refusal(503, "The server is stopping.")
        try:
            await socket.prepare(request)
        except ConnectionError:
            return files.refusal(400, "The connection was lost.")
        self.http_server.release(request.protocol)

        connection = WebConnection(self._hall, socket, transport, caller)
        sign_in = SignIn(self._hall.credentials, connection)
        arrival = _arrival(request, sign_in)
        if "again" in request.query and self._has_moved_on(arrival.account, sign_in):
            connection.show(ELSEWHERE)
            connection.close()
        else:
            self._spawn(welcome(self._hall, connection, arrival))
            self._sign_ins.add(sign_in)
        try:
            await connection.deliver()
        finally:
            self._sign_ins.discard(sign_in)
        return socket

    def _has_moved_on(self, account: Account | None, sign_in: SignIn) -> bool:
        """A phone that wakes in a pocket must not take the line from its owner's laptop."""
        if account is None or account.id not in self._hall.presence.players:
            return False
        return all(other.secret != sign_in.secret for other in self._sign_ins)


def _arrival(request: web.BaseRequest, sign_in: SignIn) -> Arrival:
    if "tv" in request.query:  # always a guest, so that it never takes over its owner's line
        return Arrival(first_line="tv")
    link = clean(request.query.get("link", "")[:LONGEST_LINK])
    account = sign_in.resume(request.cookies.get(COOKIE, ""))
    return Arrival(account, link=link, logged_in=sign_in.begin, has_quit=sign_in.end)
