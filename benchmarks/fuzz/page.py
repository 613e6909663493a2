"""The target for the requests that the page sends on its WebSocket."""

import asyncio
import json
from types import SimpleNamespace

from aiohttp import WSMsgType

from benchmarks.fuzz.halls import MOST_LINES, InHall
from paravia_server.doors.web.connection import SendBatch, WebConnection
from paravia_server.shell import Arrival, welcome
from tests.support.client import PASSWORD


class Socket:
    """A WebSocket and its transport in one. In a frame, $ stands for the latest table's code."""

    def __init__(self, hall, frames):
        self._hall, self._frames, self._code = hall, iter(frames), ""
        self.prompts = 0

    async def receive(self):
        await self._hall.scheduler.idle()
        if (frame := next(self._frames, None)) is None:
            return SimpleNamespace(type=WSMsgType.CLOSE)
        return SimpleNamespace(type=WSMsgType.BINARY, data=frame.replace(b"$", self._code.encode()))

    async def send_frame(self, frame, _kind):
        message = json.loads(frame)
        self.prompts += "changed" in message
        if prompt := message.get("changed", {}).get("prompt", [None])[0]:
            self._code = prompt["location"]["table"] or self._code

    async def close(self):
        pass

    def is_closing(self):
        return False

    def get_write_buffer_size(self):
        return 0

    def abort(self):
        pass


def tap(text, **fields):
    return {"text": text, "question": 0, "turn": None} | ({"fields": fields} if fields else {})


def frames(*requests):
    return [json.dumps(request).encode() for request in requests]


COUNCIL = "play intrigue", "auto", "auto", "set questions off; feed 100%; done; done"


class PageRequests(InHall):
    """The first byte picks the place. Each line after it is a binary frame."""

    PLACES = (None, (), ("play",), ("hamurabi",), COUNCIL, ("play years=1", "auto"))
    REQUESTS = (
        [tap("sign_up", name="Cleo", new_password=PASSWORD, title="lady", word=""), tap("new")],
        [tap("sign_in", name="Ada", password=PASSWORD), tap("forgot", name="\ud800 Ada")],
        [tap("password", password=PASSWORD, new_password="another one"), {"tab": 3}, {}],
        [{"preview": line} for line in ("buy land 1.5k; feed 130%", "customs 30; done", "sell 9")],
        [{"preview": "bribe 100 Fiammetta; raid Fiumaccio"}, tap("undo"), tap("aid Torricella")],
        [tap("resign"), {"text": "y", "question": 1, "turn": 1}, tap("night new Owls fri 20:00")],
        [tap("address", link="$", step="3", speed="4", pin="1"), tap("address", at="watch")],
    )
    seeds = tuple(
        bytes([at, 0]) + b"\n".join(frames(*requests)) for requests in REQUESTS for at in range(6)
    )

    async def visit(self, hall, data):
        way = self.PLACES[data[0] % len(self.PLACES)]
        sent = *frames(*map(tap, way or ())), *data[2:].split(b"\n")[:MOST_LINES]
        socket, caller = Socket(hall, sent), SimpleNamespace(address="127.0.0.1", encrypted=False)
        connection = WebConnection(hall, SendBatch(hall.scheduler), socket, socket, caller)
        arrival = Arrival(None if way is None else hall.accounts.find("Ada"))
        await asyncio.gather(
            welcome(hall, connection, arrival, connection.follow), connection.wait_until_closed()
        )
        assert socket.prompts > len(way or ()), "the page did not reach its place"
