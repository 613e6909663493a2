"""The page and what it loads, read once from the package."""

import zlib
from importlib.resources import files

from aiohttp import web

TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",  # a link may hold a table's key
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-cache",
    "Server": "Paravia",
}
FILES = {
    file.name: file.read_bytes()
    for file in (files(__package__) / "static").iterdir()
    if file.name.rpartition(".")[2] in TYPES
}
_PAGE = FILES.pop("page.html")


def page(request: web.BaseRequest) -> web.Response:
    """Its links are relative, so that a proxy can serve it under any path."""
    root = b"../" * (request.rel_url.raw_path.count("/") - 1)
    return _response(request, _PAGE.replace(b"{root}", root), "html")


def static(request: web.BaseRequest, name: str) -> web.Response:
    return _response(request, FILES[name], name.rpartition(".")[2])


def refusal(status: int, text: str) -> web.Response:
    return web.Response(status=status, text=text, headers=HEADERS)


def _response(request: web.BaseRequest, body: bytes, kind: str) -> web.Response:
    headers = HEADERS | {"ETag": f'"{zlib.crc32(body):x}"'}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    return web.Response(body=body, content_type=TYPES[kind], charset="utf-8", headers=headers)
