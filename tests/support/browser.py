"""A player at the browser door: the page's own messages, without a browser."""

import asyncio
import json

import aiohttp

from tests.support.client import PATIENCE, Client
from tests.support.said import Codes, Said, watchers_told


def words(block):
    match block:
        case {"kind": "heading", "text": text}:
            return text
        case {"kind": "prose", "spans": spans}:
            return "".join(text for text, _ in spans)
        case {"kind": "facts", "facts": facts}:
            rows = [fact[:3] for fact in facts]
        case {"kind": "grid", "columns": columns, "rows": rows}:
            rows = [[column[0] for column in columns], *rows]
        case {"kind": "link", "address": address, "label": label}:
            return f"{label}: {address}"
        case {"kind": "cue"}:
            return ""
        case {"kind": "chart", "title": title}:
            return title
        case {"kind": "picture"}:
            rows = [block["words"]]
        case {"kind": "qr"}:
            rows = [[block["label"]]]
        case {"choices": rows} | {"entries": rows}:
            pass
    return "\n".join(" ".join(row) for row in rows)


def with_change(value, change):
    if isinstance(change, list):
        return change[0]
    copy = value.copy()
    for key, inner in change.items():
        if isinstance(value, list):
            copy[int(key)] = with_change(value[int(key)], inner)
        else:  # prose leaves out a field that has its default
            copy[key] = with_change(value.get(key), inner)
    return copy


class WebClient(Client):
    """`cookie` is its sign-in, `board` the one on show, and `raw` every frame that it was sent."""

    def __init__(self, session, socket, ssl, cookie):
        super().__init__(None, None)
        self.session, self.socket, self.ssl, self.cookie = session, socket, ssl, cookie
        self.shown = {"prompt": None, "board": None, "panel": None, "question": [], "pending": []}
        self.board = self.panel = self._preview = self._earlier = self.set_cookie = self.ticket = (
            None
        )
        self.farewell = False
        self.goal = None
        self.all_codes = Codes()  # since it connected, read or not
        self.asked = {"text": ""}
        self._unsent = []
        self._codes = []
        self._life = asyncio.create_task(self._live())

    @classmethod
    async def connect(cls, port, *, cookie=None, ssl=None, headers=None, **query):
        """The query is the page's: `link`, `tv` or `again`."""
        site = f"{'https' if ssl else 'http'}://127.0.0.1:{port}"
        usual = {"Origin": site} | ({"Cookie": f"paravia={cookie}"} if cookie else {})
        session = aiohttp.ClientSession(
            site, headers=usual | (headers or {}), cookie_jar=aiohttp.DummyCookieJar()
        )
        try:
            socket = await session.ws_connect("/socket", params=query, ssl=ssl or True, compress=15)
        except aiohttp.ClientError:
            await session.close()
            raise
        client = cls(session, socket, ssl or True, cookie)
        await client._receive()
        return client

    @property
    def prompt(self):
        return self.asked["text"]

    def send(self, line):
        """It goes out when the client next reads. Bytes go as they are, and text as an answer."""
        self._unsent.append(json.dumps({"text": line}).encode() if isinstance(line, str) else line)

    async def do(self, line):
        await self.heard()
        self.send(line)
        return await self.heard()

    async def heard(self):
        await watchers_told()
        marks = self._marks
        self._unsent.append(b"?")
        while self._marks == marks:
            assert await self._receive(), f"closed: {self.text[-600:]}"
        return self._unread()

    async def answer(self, text, prompt):
        """Answer a prompt by name, as the page does, whether or not it is still on show."""
        named = {"text": text, "question": prompt["question"], "turn": prompt["location"]["turn"]}
        return await self.do(json.dumps(named).encode())

    async def open_tab(self, number):
        await self.do(json.dumps({"tab": number}).encode())

    async def preview(self, line):
        """Return the blocks of a line's preview, or None if the server will not give it now."""
        await self.do(json.dumps({"preview": line}).encode())
        return self._preview

    async def past(self):
        """Return the blocks of all the years that were played before it came to its table."""
        blocks = []
        while await self.do(b'{"earlier": true}') is not None and self._earlier:
            blocks = self._earlier["blocks"] + blocks
        return blocks

    def _said(self, text):
        codes, self._codes = self._codes, []
        return Said(text, codes=codes)

    def drop(self):
        if transport := self.transport:
            transport.abort()
        self.socket._response.close()  # or collecting it may log an error
        self._life.cancel()

    @property
    def transport(self):
        connection = self.socket._response.connection
        return connection and connection.transport

    async def _live(self):
        """`drop` cannot wait, and a session must be closed by something that can."""
        async with self.session:
            await asyncio.Future()

    async def _receive(self):
        while self._unsent:
            await self.socket.send_bytes(self._unsent.pop(0))
        frame = await self.socket.receive(PATIENCE)
        if frame.type is not aiohttp.WSMsgType.TEXT:
            return False
        self.raw += frame.data.encode()
        message = json.loads(frame.data)
        self._marks += "alive" in message
        self.shown = with_change(self.shown, message.get("changed", {}))
        self.board, self.panel = self.shown["board"], self.shown["panel"]
        self._preview = message.get("preview", self._preview)
        self.goal = message.get("goal", self.goal)
        self._earlier = message.get("earlier", self._earlier)
        self.farewell = "farewell" in message
        blocks = [block for page in message.get("pages", ()) for block in page["blocks"]]
        self.text += "".join(f"\n{words(block)}" for block in blocks)
        self._codes += [block["code"] for block in blocks if block.get("code")]
        self.all_codes += [block["code"] for block in blocks if block.get("code")]
        if "changed" in message and self.shown["prompt"]:
            self.asked = self.shown["prompt"]
            self.text += f"\n{self.asked['text']}"
        if "ticket" in message:
            self.ticket = message["ticket"]
            self.set_cookie = (await self.trade(self.ticket)).cookies.get("paravia")
            if self.set_cookie is not None:  # a session that is over gives none
                self.cookie = self.set_cookie.value
        return True

    async def trade(self, ticket, **headers):
        headers = {"X-Ticket": ticket} | headers
        async with self.session.post("/signin", headers=headers, ssl=self.ssl) as response:
            return response
