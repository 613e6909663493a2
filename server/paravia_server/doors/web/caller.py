"""Works out who made a request, and whether it came from our own page."""

from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web

from paravia_server.settings import Settings

USUAL_PORTS = {"http": 80, "https": 443}


class Caller(NamedTuple):
    address: str
    encrypted: bool
    from_our_page: bool


def caller_of(request: web.BaseRequest, settings: Settings) -> Caller:
    """Describe the caller, believing `X-Forwarded-*` headers only if the proxy is trusted."""

    def forwarded(what: str) -> str:
        """Return the header's last entry, which is the proxy's. The client can forge the rest."""
        entries = request.headers.getall(f"X-Forwarded-{what}", ()) if settings.trust_proxy else ()
        return ",".join(entries).rpartition(",")[2].strip()

    address = request.remote or ""
    with suppress(ValueError):
        address = str(ip_address(forwarded("For")))
    scheme = forwarded("Proto").lower() or request.scheme
    host = forwarded("Host") or request.headers.get("Host", "")

    # A proxy that is not trusted may still have added TLS, so an https page is always ours.
    ours = {_origin(url) for url in (f"{scheme}://{host}", f"https://{host}", settings.public_url)}
    origin = _origin(request.headers.get("Origin", ""))
    return Caller(address, scheme == "https", origin is not None and origin in ours)


def _origin(url: str) -> tuple[str, str, int] | None:
    """Return the scheme, host and port of an HTTP or HTTPS URL, or None for anything else."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.hostname and parts.scheme in USUAL_PORTS:
            return parts.scheme, parts.hostname, parts.port or USUAL_PORTS[parts.scheme]
    return None
