"""The target for the bots' door."""

import asyncio
import itertools
from contextlib import suppress

from benchmarks.fuzz.halls import MOST_LINES, InHall
from paravia_protocol.wire import messages
from paravia_protocol.wire.codec import CodecError, codec_for
from paravia_protocol.wire.frames import LARGEST_REQUEST, FrameError, Frames, frame
from paravia_rules import Order, find
from paravia_server.doors.bots.connection import BotConnection
from paravia_server.doors.bots.session import BotSession
from paravia_server.shell.game_commands import GAME_COMMANDS


class Wire(BotConnection):
    """A bot's connection with no socket. It says hello, then `data`, then nothing."""

    def __init__(self, hello, data):
        self._hello, self._data, self.code = hello, data, "XXXX"
        self._sent = Frames(2**20)

    async def frames(self):
        yield self._hello
        frames = Frames(LARGEST_REQUEST)
        frames.feed(self._data)
        for data in itertools.islice(frames, MOST_LINES):
            yield data | {"code": self.code} if data.get("code") == "$" else data

    def write(self, frames):
        self._sent.feed(frames)
        for data in self._sent:
            self.code = getattr(messages.decode(data, messages.REPORTS), "code", self.code)

    async def wait_for_reader(self):
        await asyncio.sleep(0)

    async def linger(self):
        pass

    def close(self):
        pass


def requests(game, *orders):
    create = {"type": "create", "game": game, "edition": None, "seats": 1, "level": 1}
    create |= {"years": 2, "clock": 90, "computers": [], "private": False}
    plays = ({"type": "play", "number": n, "order": order} for n, order in enumerate(orders, 1))
    rest = ({"type": kind, "after": 0} for kind in ("watch", "join", "list", "resign", "leave"))
    return frame(create) + b"".join(
        frame(request | {"code": "$"}) for request in ({"type": "start"}, *plays, *rest)
    )


class Bots(InHall):
    """Frames to messages to orders. Those that hold a request also go to a hall."""

    GAMES = tuple(map(find, GAME_COMMANDS))
    seeds = tuple(
        b"  " + seed
        for seed in (
            frame({"type": "hello", "version": 1, "token": "secret"}),
            frame({"type": "create", "game": "santa-paravia", "computers": ["easy"], "seats": 3}),
            *(
                requests(game.name, {"do": kind.tag, "amount": 9, "what": "mill"})
                for game in GAMES
                for kind in game.orders
            ),
            requests("santa-paravia", {"do": "most", "order": {"do": "feed", "amount": 0}}),
        )
    )

    def __call__(self, data):
        frames, understood = Frames(LARGEST_REQUEST), []
        with suppress(FrameError):
            for at in range(2, len(data), step := data[0] + 1):
                frames.feed(data[at : at + step])
                for message in frames:
                    understood += self.read(message)
        if understood:
            super().__call__(data)

    def read(self, message):
        for game in self.GAMES:
            with suppress(CodecError):
                codec_for(game).from_data(message.get("order"), Order)
        with suppress(CodecError):
            messages.decode(message, messages.REPORTS)
        with suppress(CodecError):
            if request := messages.decode(message, messages.REQUESTS):
                yield request

    async def visit(self, hall, data):
        hello = {"type": "hello", "version": messages.VERSION, "token": self.token}
        visit = BotSession(hall, Wire(hello, data[2:]), "127.0.0.1")
        await visit.run()
        await hall.scheduler.idle()
        assert visit.account, "the bot was not let in"
