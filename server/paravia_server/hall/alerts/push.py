"""Web Push: the server's key, the services that it may call, and the sending (RFC 8030).

The libraries that encrypt (RFC 8291) and sign (RFC 8292) are imported only if push is switched on.
"""

import asyncio
import base64
import json
import re
from collections.abc import Awaitable, Callable, Hashable, Sequence
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from paravia_server.hall.accounts.admission import HOUR
from paravia_server.hall.alerts.delivery import Post
from paravia_server.hall.alerts.failures import UNANSWERED, Failure, Outlook, of_errors, of_status
from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.records.account import Browser
from paravia_server.hall.runtime.services import Services
from paravia_server.settings import SettingsError
from paravia_server.store.carry_over import PUSH_KEY

LONGEST_ENDPOINT = 2000
LONGEST_BODY = 800  # characters, so that a message stays within the 4,096 bytes that services take
ANSWER_SECONDS = 10  # short, since the next alert may be of a turn that lasts a minute
TOKEN_SECONDS = 12 * HOUR  # Apple refuses over a day, and asks for at most one new token an hour
MOST_PARTLY_SENT = 1000
MOST_REQUESTS = 8  # that are open at once to one service
GONE = Failure("the browser has unsubscribed", Outlook.FINAL)
_NOT_ALLOWED = Failure("the browser's push service is no longer listed", Outlook.FINAL)
_KNOWN_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt\d+\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z\d-]+\.(push\.apple|notify\.windows)\.com)"
)
# This leaves no room for a login, or anything else that two parsers might read as different hosts.
_ENDPOINT = re.compile(r"(https?://[a-z\d.-]+(?::\d+)?)/[\w.~%!$&'()*+,;=:@/?-]*", re.ASCII)


class WebPush:
    def __init__(self, services: Services, on_gone: Callable[[Browser], Awaitable[None]]) -> None:
        self._services = services
        self._on_gone = on_gone
        hosts = services.settings.alerts_push_hosts.lower().replace(",", " ").split()
        self._listed = {(h if "://" in h else f"https://{h}").rstrip("/") for h in hosts}
        self._tokens: dict[str, tuple[str, float]] = {}  # by service, with the time of signing
        self._settled: dict[Hashable, set[Browser]] = {}  # by alert: those who need no more tries
        self._requests: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self.public_key = ""  # which a browser needs in order to subscribe

    async def start(self, url: str) -> None:
        """Load the server's key, or make it. `url` is where browsers reach the server."""
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
        from py_vapid import Vapid, b64urlencode

        if not url.startswith("https://"):
            raise SettingsError(
                "alerts_push needs the browser door over HTTPS: set web_port, and either web_tls "
                "or a public_url that begins with https://"
            )
        store = self._services.store.operator
        if not store.value(PUSH_KEY):
            (new := Vapid()).generate_keys()
            await saved(store.set_value(PUSH_KEY, new.private_pem().decode()))
        self._key = Vapid.from_pem(store.value(PUSH_KEY).encode())
        self._key.conf["no-strict"] = True  # or it refuses to name a host without a dot
        self._contact = f"https://{urlsplit(url).hostname}"
        point = self._key.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = b64urlencode(point)

    def service_of(self, endpoint: str) -> str | None:
        """Return the origin of a browser's address, or None if the server may not call it."""
        if len(endpoint) > LONGEST_ENDPOINT or not (parts := _ENDPOINT.fullmatch(endpoint)):
            return None
        origin = parts[1]
        return origin if origin in self._listed or _KNOWN_SERVICES.fullmatch(origin) else None

    def check(self, browser: Browser) -> None:
        """Deny a browser that nothing could be sent to."""
        from http_ece import ECEException

        if not self.service_of(browser.endpoint):
            text = "This server does not know your browser's push service. The host can list it."
            raise DeniedError("unknown_push_service", text)
        try:
            _encrypted(b"a trial", browser)
        except (ValueError, ECEException):
            raise DeniedError("bad_key", "Your browser's keys cannot be read.") from None

    async def deliver(
        self, browsers: Sequence[Browser], post: Post, alert: Hashable = None
    ) -> Failure | None:
        """Send to each browser that no earlier try of this alert has settled.

        Return the failure that most calls for another try, or None if there is none.
        """
        settled = self._settled.pop(alert, set())
        due = [browser for browser in browsers if browser not in settled]
        outcomes = await asyncio.gather(*(self._send(browser, post) for browser in due))
        for browser, failure in zip(due, outcomes, strict=True):
            if failure is None or failure.outlook is Outlook.FINAL:
                settled.add(browser)
            if failure is GONE:
                await self._on_gone(browser)
        if alert and settled and not settled.issuperset(due):
            self._settled[alert] = settled
            if len(self._settled) > MOST_PARTLY_SENT:
                del self._settled[next(iter(self._settled))]
        failures = [f for f in outcomes if f and (f is not GONE or None not in outcomes)]
        return min(failures, key=lambda failure: failure.outlook.value, default=None)

    async def _send(self, browser: Browser, post: Post) -> Failure | None:
        if not (service := self.service_of(browser.endpoint)):
            return _NOT_ALLOWED
        async with self._requests.setdefault(service, asyncio.Semaphore(MOST_REQUESTS)):
            return await self._request(service, browser, post)

    async def _request(self, service: str, browser: Browser, post: Post) -> Failure | None:
        import aiohttp
        from yarl import URL

        message = {"title": post.title, "body": post.body[:LONGEST_BODY], "code": post.code}
        headers = {
            "Authorization": self._token(service),
            "Content-Encoding": "aes128gcm",
            "TTL": str(max(0, round(post.lasts))),
            "Urgency": "high",  # or a dozing phone gets it when it next wakes
        }
        try:
            async with aiohttp.request(
                "POST",
                URL(browser.endpoint, encoded=True),
                data=_encrypted(json.dumps(message, ensure_ascii=False).encode(), browser),
                headers=headers,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(ANSWER_SECONDS, connect=ANSWER_SECONDS / 2),
            ) as response:
                status = response.status
        except (aiohttp.ConnectionTimeoutError, aiohttp.ClientConnectorError) as error:
            return of_errors([error]) or Failure("no connection")
        except (aiohttp.ClientError, TimeoutError):
            return UNANSWERED
        if status in (404, 410):
            return GONE
        return None if 200 <= status < 300 else of_status(status)

    def _token(self, service: str) -> str:
        """Return the server's signature for a service. Each is used for half of its life."""
        now = self._services.clock.system_time()
        self._tokens = {
            s: t for s, t in self._tokens.items() if 0 <= now - t[1] < TOKEN_SECONDS / 2
        }
        if service not in self._tokens:
            claims = {"aud": service, "sub": self._contact, "exp": int(now + TOKEN_SECONDS)}
            self._tokens[service] = self._key.sign(claims)["Authorization"], now
        return self._tokens[service][0]


def _encrypted(message: bytes, browser: Browser) -> bytes:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec

    key, secret = (base64.urlsafe_b64decode(f"{text}==") for text in (browser.key, browser.secret))
    if (len(key), len(secret)) != (65, 16):
        raise ValueError("these are not the sizes that RFC 8291 gives")
    own = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(message, private_key=own, dh=key, auth_secret=secret))
