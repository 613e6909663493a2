"""A client that sends what the browser's page sends, without a browser.

It decodes only the frames that it waits for, since the driver shares its cores with the server.
"""

import asyncio
import json

import aiohttp

from benchmarks.speed.client import PROMPT, TIMEOUT, BenchmarkError

MY_TURN = '"place":"turn"'


class PageClient:
    def __init__(self, http: aiohttp.ClientSession, socket: aiohttp.ClientWebSocketResponse):
        self.received = 0  # bytes, not counting the WebSocket's own
        self.closed = False
        self._http, self._socket = http, socket
        self._frames: list[str] = []  # since the latest request
        self._prompted = ""  # the latest frame with a new prompt
        self._awaited = '"prompt":'
        self._arrived: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, port: int) -> "PageClient":
        """Connect, and return the client once it has its first prompt."""
        site = f"http://127.0.0.1:{port}"
        http = aiohttp.ClientSession(site)
        async with asyncio.timeout(TIMEOUT):
            client = cls(http, await http.ws_connect("/socket", origin=site))
            await client._arrived
        return client

    @property
    def reply(self) -> bytes:
        return "".join(self._frames).encode()

    @property
    def text(self) -> str:
        """The prose of the reply."""
        pages = (page for frame in self._frames for page in json.loads(frame)["pages"])
        paragraphs = (block.get("spans", ()) for page in pages for block in page["blocks"])
        return "\n".join("".join(text for text, _ in spans) for spans in paragraphs)

    @property
    def _prompt(self) -> dict:
        return json.loads(self._prompted)["changed"]["prompt"][0]

    @property
    def table(self) -> str:
        return self._prompt["location"]["table"]

    async def ask(self, line: str, secret: bool = False) -> str:
        """Answer the prompt on show, and return the end of the next, as `TelnetClient` does."""
        shown = self._prompt
        answer = {"text": line, "question": shown["question"], "turn": shown["location"]["turn"]}
        await self._request(answer, '"answered":')
        text = self._prompt["text"]
        return known[0].decode() if (known := PROMPT.search(text.encode())) else text

    async def wait_for_turn(self) -> None:
        """Wait for the news of this player's turn, since an answer names the turn on show."""
        if MY_TURN not in self._prompted:
            await self._request(None, MY_TURN)

    async def preview(self, line: str) -> None:
        blocks = json.loads(await self._request({"preview": line}, '{"preview":'))["preview"]
        if not blocks or blocks[0].get("code") in ("not_your_turn", "not_an_order"):
            raise BenchmarkError(f"the preview of {line!r} was {blocks}")

    def close(self) -> None:
        self._reading.cancel()

    async def _request(self, request: dict[str, object] | None, awaited: str) -> str:
        """Send the request, if any, and return the next frame that holds the awaited text."""
        if self.closed:
            raise BenchmarkError(f"dropped before {request}")
        self._frames, self._awaited = [], awaited
        self._arrived = asyncio.get_running_loop().create_future()
        if request:
            await self._socket.send_bytes(json.dumps(request).encode())
        try:
            async with asyncio.timeout(TIMEOUT):
                return await self._arrived
        except TimeoutError:
            raise BenchmarkError(f"no {awaited} after {request}: {self.reply[-300:]!r}") from None

    async def _read(self) -> None:
        async with self._http:
            async for _, frame, _ in self._socket:
                self.received += len(frame.encode())
                if '"prompt":[{' in frame:
                    self._prompted = frame
                if not self._arrived.done():
                    self._frames.append(frame)
                    if self._awaited in frame:
                        self._arrived.set_result(frame)
        self.closed = True
        if not self._arrived.done():
            self._arrived.set_exception(BenchmarkError(f"dropped after {self.reply[-300:]!r}"))
