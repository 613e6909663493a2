"""Limits how many plain HTTP connections there are, and how long each stays open."""

import asyncio
import logging
from collections import Counter

from aiohttp import web
from aiohttp.http import HttpProcessingError

from paravia_server.hall import Hall
from paravia_server.hall.accounts.admission import address_group
from paravia_server.hall.timing.clock import Alarm

CONNECTIONS_A_BROWSER = 6
SHUTDOWN_SECONDS = 0.5

# Malformed requests are not logged, since they are common and may hold a table's key.
log = logging.getLogger(__name__)
log.addFilter(lambda r: not (r.exc_info and isinstance(r.exc_info[1], HttpProcessingError)))


class HttpLimits:
    """Counts plain HTTP connections, and aborts those that are too many or too old.

    They are counted apart from the hall's, so that fetching the page takes no player's place.
    """

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._by_address: Counter[str] = Counter()
        self._counted: dict[web.RequestHandler, tuple[str, Alarm]] = {}

    def admit(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        """Count a new connection and set its deadline, or abort it if there is no room."""
        peer = transport.get_extra_info("peername")
        if peer is None or not self._has_room_for(peer[0]):
            # The handler's task must start before it can be ended quietly.
            asyncio.get_running_loop().call_soon(transport.abort)
            return
        group = address_group(peer[0])
        self._by_address[group] += 1
        deadline = self._hall.clock.call_later(self._hall.settings.login_seconds, transport.abort)
        self._counted[handler] = group, deadline

    def release(self, handler: web.RequestHandler) -> None:
        """Stop counting a connection that has closed, or has become a WebSocket."""
        if counted := self._counted.pop(handler, None):
            group, deadline = counted
            deadline.cancel()
            self._by_address[group] -= 1
            if not self._by_address[group]:
                del self._by_address[group]

    def _has_room_for(self, address: str) -> bool:
        settings = self._hall.settings
        if 0 < settings.max_connections * CONNECTIONS_A_BROWSER <= len(self._counted):
            return False
        if settings.trust_proxy:  # Everyone has the proxy's address.
            return True
        most = settings.max_per_address * CONNECTIONS_A_BROWSER
        return not 0 < most <= self._by_address[address_group(address)]


class HttpServer(web.Server):
    """Serves an application within the limits, and keeps no access log.

    An application has no signal for a connection that opens or closes, and its runner takes no
    server class. So this server borrows the handler of the one that the runner has made.
    """

    def __init__(self, application_server: web.Server, limits: HttpLimits) -> None:
        super().__init__(
            application_server.request_handler,
            request_factory=application_server.request_factory,
            access_log=None,
            logger=log,
            auto_decompress=False,
        )
        self._limits = limits

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._limits.admit(handler, transport)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self._limits.release(handler)

    async def close_connections(self) -> None:
        """Close every connection, after a short wait for the requests under way."""
        self.pre_shutdown()
        await self.shutdown(SHUTDOWN_SECONDS)
