"""A whole server in the test's own process, with fixed seeds and a stopped clock."""

import asyncio
import hashlib
import itertools
import re
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing

from paravia_protocol.blocks import Facts, Heading, Prose
from paravia_server.app.server import running
from paravia_server.settings import Settings
from paravia_server.shell.rooms.replay import ReplayRoom
from tests.support.client import PATIENCE, PROMPT, Client
from tests.support.clock import StoppedClock
from tests.support.terminal import Terminal


def fixed_seeds(salt=""):
    numbers = itertools.count()
    return lambda: hashlib.sha256(f"{salt}{next(numbers)}".encode()).digest()


def copy_data(folder, copy):
    return shutil.copytree(
        folder, copy, ignore=shutil.ignore_patterns("*.sock"), dirs_exist_ok=True
    )


class Guests:
    """Ways to arrive at a server, however it is run."""

    port: int
    clients: list

    async def connect(self, **options):
        self.clients.append(client := await Client.connect(self.port, **options))
        await client.until(PROMPT)
        return client

    async def terminal(self, *arguments, **options):
        self.clients.append(client := await Terminal.connect(self.port, *arguments, **options))
        await client.settle()
        return client

    async def newcomer(self, name, title="sir"):
        client = await self.connect()
        await client.sign_up(name, title)
        return client

    async def returning(self, name):
        client = await self.connect()
        client.greeting = await client.log_in(name)
        return client

    async def table(self, *names, terms="", start=True):
        """The code, and the players: in order of play once started, or the owner first."""
        players = [await self.newcomer(name) for name in names]
        code = await players[0].open_table(f"new {terms}")
        for player in players[1:]:
            await player.do(f"join {code}")
        if start:
            lots = await players[0].do("start")  # names the rulers in order of play
            players.sort(key=lambda player: lots.find(f" {player.name} "))
            for player in players:
                await player.heard()
        return code, *players

    def drop_all(self):
        while self.clients:
            self.clients.pop().drop()


class House(Guests):
    def __init__(self, data):
        self.data = data
        self.clock = StoppedClock()
        self.seeds = fixed_seeds()
        self.clients = []
        self._stack = AsyncExitStack()

    async def start(self, **settings):
        usual = {"host": "127.0.0.1", "port": 0, "data": self.data, "commands_per_second": 0}
        usual["reveal_seconds"] = 0  # on a stopped clock, a second beat would never come
        usual["sleep_seconds"] = 0  # so that `drop` makes someone go
        started = running(Settings(**usual | settings), self.clock, self.seeds)
        self.server = await self._stack.enter_async_context(started)
        self.hall, self.port = self.server.hall, self.server.ports["telnet"]
        await self.hall.scheduler.idle()

    async def stop(self):
        await self._stack.aclose()
        self.drop_all()

    async def restart(self, down=0, **settings):
        await self.stop()
        self.clock.time += down
        await self.start(**settings)

    async def wait(self, seconds):
        """Let time pass, and the server do all that falls due."""
        until = self.clock.time + seconds
        await self.hall.scheduler.idle()
        while self.clock.ring_next(until):
            await self.hall.scheduler.idle()
        await eventually(lambda: not self.hall.backlog)

    async def leap(self, seconds):
        """Like `wait`, but in one step, for long stretches in which nothing happens."""
        self.clock.time += seconds
        await self.wait(0)

    async def drop(self, client):
        """Cut a line, and wait for the server to notice."""
        visits = len(self.server.sessions)
        client.drop()
        await eventually(lambda: len(self.server.sessions) < visits)
        await self.hall.scheduler.idle()

    def sql(self, script):
        with closing(sqlite3.connect(self.data / "paravia.db")) as database:
            database.executescript(script)

    def fail_writes(self, when="1"):
        self.faulty = True
        self.sql(
            f"CREATE TRIGGER fault BEFORE INSERT ON journal WHEN {when} "
            "BEGIN SELECT RAISE(ABORT, 'disk on fire'); END"
        )

    def mend(self):
        self.sql("DROP TRIGGER fault")

    def session(self, name):
        """Return the latest of the account's sessions, or None if it is not connected."""
        return next(reversed(self.hall.presence.devices(self.hall.accounts.named(name).id)), None)

    def record(self, code):
        return self.hall.tables.find(code).record

    def mover(self, code):
        (seat,) = self.hall.tables.find(code).public.awaited
        return seat

    def view(self, code):
        return self.hall.tables.find(code).view

    def events(self, code, kind):
        """Return the events of this kind in a table's journal, oldest first."""
        moves = self.hall.tables.find(code).history()
        return [event for move in moves for event in move.entry.events if isinstance(event, kind)]


def figures(text):
    """Return the whole numbers in a text, in order and without their signs."""
    return [int(digits.replace(",", "")) for digits in re.findall(r"\d[\d,]*", text)]


def facts(said):
    """Return the facts that were shown, by label."""
    return {fact.label: fact for block in said.of_kind(Facts) for fact in block.facts}


def paragraphs(said):
    return ["".join(span.text for span in block.spans) for block in said.of_kind(Prose)]


def verdict(said):
    """Return the paragraph under "Game over", which names the winner."""
    block = said.blocks[said.blocks.index(Heading("Game over")) + 1]
    return "".join(span.text for span in block.spans)


def mentions(said, *wanted):
    """Say whether one paragraph has all these names and figures, in this order.

    This is for narration, which has no codes.
    """
    words = (f"{each:,}" if isinstance(each, int) else each for each in wanted)
    pattern = ".*".join(rf"(?<![\w,]){re.escape(word)}(?!,?\w)" for word in words)
    return any(re.search(pattern, text) for text in paragraphs(said))


def room_in(house):
    """Return the room of the one who is watching a replay."""
    rooms = (visitor.room for visitor in house.hall.presence.everyone)
    return next(room for room in rooms if isinstance(room, ReplayRoom))


async def eventually(holds):
    async with asyncio.timeout(PATIENCE):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


async def mover_among(players):
    for player in players:
        await player.heard()
    movers = [player for player in players if player.to_move]
    assert len(movers) <= 1
    return movers[0] if movers else None


async def take_advice(player):
    """Type what the adviser suggests, and agree to any question."""
    # A server in another process gives no blocks. The orders end at the reasons, or at the prompt.
    await player.do("advice")
    advice = re.split(r"\n(?:[A-Z]|.*> $)", player.text.rpartition("suggests: ")[2])[0]
    said = await player.do(" ".join(advice.split()))
    while player.prompt.endswith("[y/N] "):
        said += await player.do("y")
    return said


async def play_to_the_end(*players):
    """Everyone lets the adviser play."""
    for _ in range(400):
        if not (mover := await mover_among(players)):
            return
        await mover.do("auto")
    raise AssertionError("the game did not end")
