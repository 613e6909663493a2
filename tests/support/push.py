"""A push service on loopback. It checks and decrypts without the server's libraries."""

import asyncio
import base64
import hmac
import json
import os
import re
from contextlib import asynccontextmanager

from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(f"{text}==")


def derived(salt, secret, label, length):
    """HKDF, for at most one block of output."""
    return hmac.digest(hmac.digest(salt, secret, "sha256"), label + b"\x01", "sha256")[:length]


class Device:
    """One browser's subscription, which is tied to one server's key."""

    def __init__(self, endpoint, server_key):
        self.server_key = server_key
        self.status = 201
        self.requests = 0
        self._key, self._secret = ec.generate_private_key(CURVE), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": encoded(self._point), "auth": encoded(self._secret)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.messages = []

    def new(self):
        """Return the messages that have come since this was last asked."""
        messages, self.messages = self.messages, []
        return messages

    def decrypt(self, body):
        """RFC 8291, section 3.4."""
        salt, size, point, record = body[:16], body[16:20], body[21:86], body[86:]
        assert body[20] == 65
        assert len(body) <= 4096
        assert len(record) <= int.from_bytes(size)
        shared = self._key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)
        )
        secret = derived(self._secret, shared, b"WebPush: info\0" + self._point + point, 32)
        key = derived(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derived(salt, secret, b"Content-Encoding: nonce\0", 12)
        text = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert text.endswith(b"\x02")
        return json.loads(text[:-1])


class PushService:
    def __init__(self, now):
        self.url = ""
        self.tokens = set()
        self.redirect = ""
        self.stalled = set()  # the devices whose requests get no answer until `answers` is set
        self.answers = asyncio.Event()
        self._now = now
        self._devices = {}

    def device(self, server_key):
        path = f"/w/?token=a%2b{len(self._devices)}%3d"  # escaped as in Microsoft's addresses
        self._devices[path] = Device(self.url + path, server_key)
        return self._devices[path]

    async def receive(self, request):
        """A check that fails here is logged as an error, which fails the test."""
        device, headers = self._devices[request.raw_path], request.headers
        device.requests += 1
        self._check_signature(headers["Authorization"], device.server_key)
        assert headers["Content-Encoding"] == "aes128gcm"
        message = device.decrypt(await request.read())
        if device in self.stalled:
            await self.answers.wait()
        if device.status == 201:
            device.messages.append(message | {"ttl": int(headers["TTL"])})
        return web.Response(status=device.status, headers={"Location": self.redirect})

    def _check_signature(self, header, server_key):
        """RFC 8292, sections 2 and 3."""
        head, claims, signature, key = re.fullmatch(
            r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)", header
        ).groups()
        assert key == server_key
        r, s = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
        ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key)).verify(
            utils.encode_dss_signature(r, s), f"{head}.{claims}".encode(), ec.ECDSA(SHA256())
        )
        assert json.loads(decoded(head))["alg"] == "ES256"
        claims = json.loads(decoded(claims))
        assert (claims["aud"], claims["sub"]) == (self.url, "https://games.example.org")
        assert self._now() < claims["exp"] <= self._now() + 86_400
        self.tokens.add(header)


@asynccontextmanager
async def push_service(site):
    """Yield a service, after restarting the server with push on and that service listed."""
    service, application = PushService(site.house.clock.system_time), web.Application()
    application.router.add_route("*", "/w/", service.receive)
    await (runner := web.AppRunner(application)).setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        service.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        service.settings = {
            "alerts_push": True,
            "alerts_push_hosts": f"push.example.org, {service.url}",
            "public_url": "https://games.example.org:8443/paravia",
        }
        await site.restart(**service.settings)
        yield service
    finally:
        await runner.cleanup()
