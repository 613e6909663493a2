"""Plain HTTP connections, which may neither pile up nor stay for ever."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

from aiohttp import web
from aiohttp.http import HttpProcessingError

from paravia_server.hall import Hall
from paravia_server.hall.accounts.admission import address_group
from paravia_server.hall.timing.clock import Alarm

CONNECTIONS_A_BROWSER = 6
CLEARING_SECONDS = 0.5

# Malformed requests are no news, and their text may hold a table's key.
log = logging.getLogger(__name__)
log.addFilter(lambda r: not (r.exc_info and isinstance(r.exc_info[1], HttpProcessingError)))


class HttpServer(web.Server):
    def __init__(
        self, hall: Hall, respond: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]
    ) -> None:
        super().__init__(respond, access_log=None, logger=log, auto_decompress=False)
        self._hall = hall
        # Counted apart from the gate, so that fetching the page takes no player's place.
        self._from: Counter[str] = Counter()
        self._stays: dict[web.RequestHandler, tuple[str, Alarm]] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        peer = transport.get_extra_info("peername")
        if peer is None or not self._has_room_for(peer[0]):
            # Not at once: the handler's task must start before it can be ended quietly.
            asyncio.get_running_loop().call_soon(transport.abort)
            return
        home = address_group(peer[0])
        self._from[home] += 1
        closing_time = self._hall.clock.call_later(
            self._hall.settings.login_seconds, transport.abort
        )
        self._stays[handler] = home, closing_time

    def _has_room_for(self, address: str) -> bool:
        settings = self._hall.settings
        if 0 < settings.max_connections * CONNECTIONS_A_BROWSER <= len(self._stays):
            return False
        if settings.trust_proxy:  # the address is the proxy's, and so everyone's
            return True
        most = settings.max_per_address * CONNECTIONS_A_BROWSER
        return not 0 < most <= self._from[address_group(address)]

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        self.release(handler)

    def release(self, handler: web.RequestHandler) -> None:
        """Once it is a WebSocket, the hall's limits apply instead."""
        if stay := self._stays.pop(handler, None):
            home, closing_time = stay
            closing_time.cancel()
            self._from[home] -= 1
            if not self._from[home]:
                del self._from[home]

    async def clear(self) -> None:
        self.pre_shutdown()
        await self.shutdown(CLEARING_SECONDS)
