"""The requests by which a signed-in browser asks for Web Push, ends it, or learns how it stands."""

from aiohttp import web

from paravia_server.doors.web.signin import COOKIE
from paravia_server.hall import DeniedError, Hall
from paravia_server.hall.accounts.credentials import CredentialKind, fingerprint
from paravia_server.hall.records.account import Browser, Way


async def serve(hall: Hall, request: web.Request) -> web.Response:
    """Do what is asked, and answer with the server's key and this browser's stored address.

    A browser sends no Origin with a GET, and the Origin must be checked, so all three are a POST.
    """
    secret = request.cookies.get(COOKIE, "")
    account = hall.credentials.redeem(CredentialKind.BROWSER, secret)
    if account is None or Way.PUSH not in hall.alerts.ways:
        return web.json_response({"key": "", "endpoint": "", "refusal": ""})
    sign_in, refusal = fingerprint(secret.encode()), ""
    try:
        asked = await request.json()
    except (ValueError, LookupError, RecursionError, ConnectionError):
        asked = None
    try:
        match asked:
            case {"endpoint": str(endpoint), "keys": {"p256dh": str(key), "auth": str(auth)}}:
                await hall.alerts.add_browser(account, Browser(sign_in, endpoint, key, auth))
            case "stop":
                await hall.alerts.remove_browser(account, sign_in)
            case "ask":
                pass
            case _:
                raise web.HTTPBadRequest(text='Send a push subscription, "stop" or "ask", in JSON.')
    except DeniedError as denied:
        refusal = str(denied)
    stored = (b.endpoint for b in hall.alerts.of(account).browsers if b.sign_in == sign_in)
    key = hall.alerts.push.public_key
    return web.json_response({"key": key, "endpoint": next(stored, ""), "refusal": refusal})
