"""Who may connect, at whichever door."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network

from paravia_server.hall.errors import DeniedError
from paravia_server.settings import Settings


def household(address: str) -> str:
    """One IPv4 address, or one IPv6 /64, since a home is given a whole one."""
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return str(parsed)


class Gate:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connected: Counter[str] = Counter()

    @contextmanager
    def admit(self, address: str) -> Iterator[None]:
        home = household(address)
        if 0 < self._settings.max_per_address <= self._connected[home]:
            raise DeniedError("too_many_connections", "Too many connections from your address.")
        self._connected[home] += 1
        try:
            yield
        finally:
            self._connected[home] -= 1
            if not self._connected[home]:
                del self._connected[home]
