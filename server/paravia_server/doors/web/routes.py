"""The routes of the browser door, and the handlers for its WebSocket and its cookie."""

import sys
from collections.abc import Awaitable, Callable
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from paravia_protocol.text import clean
from paravia_server.doors import LINGER_SECONDS, Spawn
from paravia_server.doors.web import files, night_calendar, push
from paravia_server.doors.web.caller import ProxyFaults, caller_of
from paravia_server.doors.web.connection import SendBatch, WebConnection
from paravia_server.doors.web.files import add_headers
from paravia_server.doors.web.http_server import HttpLimits
from paravia_server.doors.web.signin import COOKIE, SignIn
from paravia_server.hall import DeniedError, Hall
from paravia_server.hall.accounts.credentials import BROWSER_SECONDS
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.records.account import Account
from paravia_server.shell import Arrival, welcome
from paravia_server.shell.parsing import dates

LARGEST_FRAME = 65_536  # The longest line that can be set fits, at four bytes a character.
LONGEST_VALUE = 64  # of any part of an address
PING_SECONDS = 40  # Proxies commonly cut a connection that is quiet for 60.
OWN_PAGE_ONLY = ("/socket", "/signin", "/push")
SIGNED_OUT = Notice("signed_out", "You have signed out in another tab.")


class Routes:
    def __init__(self, hall: Hall, spawn: Spawn, limits: HttpLimits) -> None:
        self._hall = hall
        self._spawn = spawn
        self._limits = limits
        self._batch = SendBatch(hall.scheduler)
        self._proxy_faults = ProxyFaults()
        self._sign_ins: set[SignIn] = set()  # Each open WebSocket has one.

    def application(self) -> web.Application:
        application = web.Application(middlewares=[_not_found, self._check_origin])
        application.on_response_prepare.append(add_headers)
        application.add_routes(
            [
                web.get("/", files.page),
                web.get("/{name:tv|hall}{slash:/?}", files.page),
                web.get("/daily{game:(/[^/]*)?}", files.page),
                web.get("/t/{code}.ics", partial(night_calendar.serve, self._hall)),
                web.get("/t/{link:[^/]*/?}", files.page),
                web.get("/static/{name}", files.static),
                web.get("/socket", self._open_socket, allow_head=False),
                web.post("/signin", self._set_cookie),
                web.post("/push", partial(push.serve, self._hall)),
            ]
        )
        return application

    @web.middleware
    async def _check_origin(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keep other sites from using a browser's sign-in."""
        settings = self._hall.settings
        if request.path in OWN_PAGE_ONLY and not caller_of(request, settings).from_our_page:
            self._proxy_faults.note_refusal(request, from_our_page=False)
            raise web.HTTPForbidden(text="That request did not come from this server's page.")
        return await handler(request)

    async def _set_cookie(self, request: web.Request) -> web.Response:
        """Exchange the ticket that a WebSocket was sent for the sign-in cookie."""
        caller = caller_of(request, self._hall.settings)
        ticket = request.headers.get("X-Ticket", "").encode(errors="replace")
        sign_in = next((s for s in self._sign_ins if s.redeem_ticket(ticket)), None)
        if sign_in is None:
            raise web.HTTPForbidden(text="That ticket is not good.")
        response = web.Response(status=204, headers={"Cache-Control": "no-store"})
        response.set_cookie(
            COOKIE,
            sign_in.secret,
            max_age=BROWSER_SECONDS,
            httponly=True,
            samesite="Strict",
            secure=caller.encrypted or request.headers["Origin"].startswith("https:"),
        )
        return response

    async def _open_socket(self, request: web.Request) -> web.StreamResponse:
        """Upgrade to a WebSocket, start a session on it, and wait until it closes."""
        caller = caller_of(request, self._hall.settings)
        socket = web.WebSocketResponse(
            timeout=LINGER_SECONDS,
            heartbeat=PING_SECONDS,
            compress=False,
            max_msg_size=LARGEST_FRAME,
            writer_limit=sys.maxsize,  # A send never waits. A page that falls behind is dropped.
        )
        if not socket.can_prepare(request):
            self._proxy_faults.note_refusal(request, from_our_page=True)
            raise web.HTTPBadRequest(text="This address takes only a WebSocket.")
        if self._hall.closing or (transport := request.transport) is None:
            raise web.HTTPServiceUnavailable(text="The server is stopping.")
        try:
            await socket.prepare(request)
        except ConnectionError as error:
            raise web.HTTPBadRequest(text="The connection was lost.") from error
        self._limits.release(request.protocol)  # From here on, the hall's limits apply.

        connection = WebConnection(self._hall, self._batch, socket, transport, caller)
        sign_in = SignIn(self._hall.credentials, connection)
        arrival = _arrival(request, sign_in, partial(self._sign_out, sign_in))
        self._spawn(welcome(self._hall, connection, arrival, connection.follow))
        self._sign_ins.add(sign_in)
        try:
            await connection.wait_until_closed()
        finally:
            self._sign_ins.discard(sign_in)
        return socket

    async def _sign_out(self, sign_in: SignIn, account: Account) -> None:
        """End a browser's sign-in, and close its other tabs, which a stranger might find open."""
        await sign_in.end(account)
        tabs = [s for s in self._sign_ins if s.secret == sign_in.secret and s is not sign_in]
        for tab in tabs if sign_in.secret else ():
            tab.connection.send_away(SIGNED_OUT)


@web.middleware
async def _not_found(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Answer an unknown path and a wrong method alike, with 404."""
    try:
        return await handler(request)
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed):
        return web.Response(status=404, text="There is nothing here.")


def _arrival(
    request: web.Request, sign_in: SignIn, sign_out: Callable[[Account], Awaitable[None]]
) -> Arrival:
    if "tv" in request.query:  # A television has no account, so that it shows nobody's secrets.
        return Arrival(first_line="tv")
    query = {key: clean(value[:LONGEST_VALUE]) for key, value in request.query.items()}
    if "again" in query and query.get("link") and "step" not in query:
        query.setdefault("at", "result")  # the game may have ended while the line was down
    return Arrival(
        sign_in.resume(request.cookies.get(COOKIE, "")),
        door="browser",
        link=query.get("link", ""),
        query=query,
        zone=_known_zone(query.get("zone", "")),
        logged_in=sign_in.begin,
        has_quit=sign_out,
    )


def _known_zone(name: str) -> str | None:
    try:
        return dates.zone(name) if name else None
    except DeniedError:
        return None
