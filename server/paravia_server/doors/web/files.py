"""The page's files, and the headers with which everything is served."""

import gzip
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from aiohttp import web

STATIC = Path(__file__).with_name("static")
STYLES = ("frame", "blocks", "controls", "decision", "pictures", "television")  # in cascade order
# `add_static` would also serve the page's template, and answer 403 for the folder itself.
FILES: dict[str, tuple[Path, ...]] = {
    file.name: (file,) for file in STATIC.iterdir() if file.suffix not in (".html", ".css")
}
# A browser fetches six files at a time, so one style sheet saves a slow line a round trip.
FILES["page.css"] = tuple(STATIC / f"{name}.css" for name in STYLES)
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# Naming every module at once saves a slow line the wait for each level of imports.
_PRELOADS = "\n  ".join(
    f'<link rel="modulepreload" href="{{root}}static/{name}">'
    for name in sorted(FILES)
    if name.endswith(".js") and name != "worker.js"
)
_PAGE = (STATIC / "page.html").read_text(encoding="utf-8").replace("{preloads}", _PRELOADS)


async def page(request: web.Request) -> web.Response:
    """Return the page with relative links, so that a proxy can serve it under any path."""
    root = "../" * (request.rel_url.raw_path.count("/") - 1)
    return _response(request, _PAGE.replace("{root}", root).encode(), "text/html")


async def static(request: web.Request) -> web.Response:
    """Return a file that the page loads."""
    if (files := FILES.get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    return _response(request, _content(files), _TYPES[files[0].suffix])


@cache
def _content(files: tuple[Path, ...]) -> bytes:
    return b"".join(file.read_bytes() for file in files)


_compressed = cache(gzip.compress)


def _response(request: web.Request, body: bytes, kind: str) -> web.Response:
    """Return the body, compressed if that is accepted, unless the browser has it already."""
    etag = sha256(body).hexdigest()
    if any(known.value == etag for known in request.if_none_match or ()):
        response = web.Response(status=304)
    else:
        response = web.Response(body=body, content_type=kind)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            response.body = _compressed(body)
            response.headers["Content-Encoding"] = "gzip"
    response.etag = etag
    response.headers["Vary"] = "Accept-Encoding"
    return response


POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; connect-src 'self'"
)
_HOST = re.compile(r"[a-z0-9.-]+(:[0-9]+)?", re.IGNORECASE | re.ASCII)
HEADERS = {
    "Referrer-Policy": "no-referrer",  # A link may hold a table's key.
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Server": "Paravia",
}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # To Safari 15, 'self' does not include the page's own WebSocket.
    hosts = (request.headers.get(name, "") for name in ("Host", "X-Forwarded-Host"))
    sockets = (f" ws://{host} wss://{host}" for host in hosts if _HOST.fullmatch(host))
    response.headers["Content-Security-Policy"] = POLICY + "".join(sockets)
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-cache")
