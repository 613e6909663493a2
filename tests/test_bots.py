"""These tests use the bots' door over real sockets."""

import ast
import asyncio
import hashlib
import os
import re
import socket
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravia_protocol.wire import messages
from paravia_protocol.wire.client import ServerError, connect
from paravia_protocol.wire.codec import codec_for
from paravia_protocol.wire.frames import LARGEST_REQUEST, FrameError, Frames
from paravia_rules import GAMES, Dice, Refusal, Setup, Strength, Turn
from paravia_rules.hamurabi.orders import Buy
from paravia_server.doors.bots import reports
from paravia_server.doors.bots.following import MOST_TABLES
from tests.support import certificates
from tests.support.bots import follow_advice, next_move, play_as_bot, token_of
from tests.support.client import PATIENCE
from tests.support.house import eventually, mover_among

ROOT = Path(__file__).parent.parent
PAGE = (ROOT / "docs/bots.md").read_text()
EXAMPLE = ROOT / "examples/bot.py"
REPLIES = ("welcome", "tables", "ok", "refused", "error")
BUY_NOTHING = {"do": "buy", "amount": 0}


def framed(body):
    return len(body).to_bytes(4, "big") + body


class Plain:
    """This client is written from docs/bots.md, with nothing but a socket and msgpack."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.heard, self.raw = [], b""
        self.table = self.view = self.number = None

    def send(self, kind, **keys):
        self.writer.write(framed(msgpack.packb({"type": kind, **keys})))

    async def read(self):
        async with asyncio.timeout(PATIENCE):
            length = int.from_bytes(await self.reader.readexactly(4), "big")
            body = await self.reader.readexactly(length)
        self.raw += body
        self.heard.append(message := msgpack.unpackb(body))
        if message["type"] == "table":
            self.table = message
        elif message["type"] == "view":
            self.view, self.number = msgpack.unpackb(body)["view"], message["number"]
        elif message["type"] == "entry":
            assert message["number"] == self.number + 1
            self.number += 1
            for path, value in msgpack.unpackb(body)["changes"].items():
                self.put(path, value)
        return message

    def put(self, path, value):
        if not path:
            self.view = value
            return
        *outer, last = (int(key) if key.isdigit() else key for key in path.split("."))
        place = self.view
        for key in outer:
            place = place[key]
        place[last] = value

    async def reply(self):
        while (message := await self.read())["type"] not in REPLIES:
            pass
        return message

    async def ask(self, kind, **keys):
        self.send(kind, **keys)
        return await self.reply()

    async def error(self, kind, **keys):
        return (await self.ask(kind, **keys)).get("error")

    async def begin(self, game, **terms):
        code = (await self.ask("create", game=game, **terms))["code"]
        assert await self.ask("start", code=code) == {"type": "ok", "code": code}
        return code

    async def play(self, order):
        return await self.ask("play", code=self.table["code"], number=self.number, order=order)

    async def play_out(self, strategy, until=None):
        """Play the strategy until the game ends, or until the round `until` begins."""
        while self.table["status"] != "finished" and self.table["turn"]["round"] != until:
            if self.table["turn"]["seat"] == self.table["you"]:
                assert (await self.play(strategy(self.view)))["type"] == "ok"
            else:
                await self.read()

    async def last_words(self):
        error = await self.reply()
        assert error["fatal"]
        async with asyncio.timeout(PATIENCE):
            assert await self.reader.read() == b""
        self.drop()
        return error["error"]

    def drop(self):
        self.writer.transport.abort()


def govern_italy(view):
    grain = view["realms"][view["seat"]]["grain"]
    return {"do": "release", "amount": grain // 2} if view["phase"] == "market" else {"do": "done"}


def govern_sumer(view):
    if view["asks"] == "plant":
        return {"do": "most", "order": {"do": "plant", "amount": 0}}
    food = min(20 * view["people"], int(view["bushels"]))
    return {"do": view["asks"], "amount": food if view["asks"] == "feed" else 0}


class Door:
    def __init__(self, house):
        self.house = house

    @property
    def port(self):
        return self.house.server.ports["bot"]

    async def reopen(self, **settings):
        await self.house.restart(bot_port=0, **settings)

    async def knock(self, narrow=False):
        """Connect. A narrow connection holds little in the kernel, so the server's outbox fills."""
        line = socket.socket()
        if narrow:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
        line.connect(("127.0.0.1", self.port))
        self.house.clients.append(bot := Plain(*await asyncio.open_connection(sock=line, limit=64)))
        return bot

    async def bot(self, token=None, **options):
        bot = await self.knock(**options)
        assert (await bot.ask("hello", version=1, token=token or self.token))["type"] == "welcome"
        return bot

    async def another_token(self):
        return await token_of(await self.house.newcomer("Bruno"))

    def client(self, token=None, **options):
        return connect("127.0.0.1", self.port, token or self.token, **options)


@pytest.fixture
async def door(house):
    door = Door(house)
    await door.reopen()
    door.ada = await house.newcomer("Ada")
    door.token = await token_of(door.ada)
    return door


def plain_view(house, code):
    table = house.hall.tables.find(code)
    return codec_for(table.game).to_data(table.view)


@pytest.mark.parametrize(
    ("game", "terms", "strategy"),
    [
        ("santa-paravia", {"computers": ["easy"], "years": 6}, govern_italy),
        ("hamurabi", {}, govern_sumer),
    ],
)
async def test_a_client_written_from_the_page_plays_a_game(house, door, game, terms, strategy):
    bot = await door.bot()
    code = await bot.begin(game, **terms)
    await bot.play_out(strategy)
    assert bot.view == plain_view(house, code)
    assert bot.number == house.record(code).number > 8
    assert f"`{bot.table['outcome']['ending']}`" in PAGE
    assert hashlib.sha256(bytes.fromhex(bot.table["seed"])).hexdigest() == bot.heard[2]["sha256"]


async def run_example(port, token, *arguments):
    """Run examples/bot.py to its end, and return what it printed."""
    example = await asyncio.create_subprocess_exec(
        *(sys.executable, EXAMPLE, "127.0.0.1", str(port), *arguments),
        env=os.environ | {"BOT_TOKEN": token},
        stdout=subprocess.PIPE,
    )
    printed, _ = await asyncio.wait_for(example.communicate(), 4 * PATIENCE)
    assert example.returncode == 0
    return printed


async def test_the_example_finishes_a_game(door):
    assert re.search(rb"Ada\+: place [12]", await run_example(door.port, door.token))


async def test_a_bot_plays_among_people_and_stays_out_of_their_ratings(house, door):
    code, *people = await house.table("Bruno", "Carla", terms="years=2 programs=on", start=False)
    playing = asyncio.create_task(play_as_bot(door.port, door.token, code))
    await eventually(lambda: len(house.record(code).seats) == 3)
    await people[0].do("start")
    async with asyncio.timeout(PATIENCE):
        while not playing.done():
            if mover := await mover_among(people):
                await mover.do("auto")
    assert playing.result() == house.view(code)
    assert {name for name, *_ in house.hall.scores.ratings()} == {"Bruno", "Carla"}
    bot = house.hall.accounts.named("Ada+")
    assert house.hall.careers.tally(bot, bot) == []


async def test_a_bot_sits_only_where_the_owner_allows(house, door):
    bot, code = await door.bot(), await door.ada.open_table()
    assert [table["code"] for table in (await bot.ask("list"))["tables"]] == [code]
    assert await bot.error("join", code=code) == "no_programs"
    await door.ada.do("invite Ada+")
    assert await bot.error("join", code=code.lower()) is None
    assert [ruler["kind"] for ruler in bot.table["rulers"]] == ["person", "program"]
    assert await bot.error("start", code=code) == "not_owner"
    assert (await bot.play({"do": "done"}))["error"] == "not_started"
    await door.ada.do("kick Ada+")
    assert await bot.error("watch", code=code) == "barred"
    assert bot.heard[-2] == {"type": "gone", "code": code}


async def test_a_bot_is_told_of_its_seat_in_a_rematch(house, door):
    code = await door.ada.open_table("new programs=on")
    async with door.client() as client:
        await client.join(code)
        await door.ada.do("start; finish")
        await door.ada.do("y")
        again = await door.ada.open_table("rematch")
        await client.tables()  # the news is kept, though it comes while a reply is awaited
        assert await asyncio.wait_for(client.next_seat(), PATIENCE) == again
        assert (await client.join(again)).table.you is not None


async def test_a_bot_is_told_of_its_seat_as_a_substitute_and_is_no_longer_a_watcher(house, door):
    code, bruno, _ = await house.table("Bruno", "Carla", start=False)
    await bruno.do("start")
    bot, table = await door.bot(), house.hall.tables.find(code)
    await bot.ask("watch", code=code)
    await bruno.do("kick Carla; substitute Carla Ada+; adjourn; reopen")
    assert len(table.viewers.watchers) == 1
    await bot.ask("join", code=code)
    assert bot.heard.count({"type": "seated", "code": code}) == 1
    assert not table.viewers.watchers


async def test_a_bot_is_told_on_connecting_of_a_seat_on_offer(house, door):
    code = await door.ada.open_table("new private; invite Ada+")
    async with door.client() as client:
        assert await asyncio.wait_for(client.next_seat(), PATIENCE) == code


async def test_a_lobby_passes_to_a_person_before_a_bot(house, door):
    bot, code = await door.bot(), await door.ada.open_table("new programs=on")
    await bot.ask("join", code=code)
    await (await house.newcomer("Bruno")).do(f"join {code}")
    await door.ada.do("resign")
    assert house.record(code).owner == house.hall.accounts.named("Bruno").id


async def test_a_bot_does_not_take_a_paused_table_from_an_owner_who_is_away(house, door):
    bot, code = await door.bot(), await door.ada.open_table("new programs=on")
    await bot.ask("join", code=code)
    await door.ada.do("start; pause")
    await house.drop(door.ada)
    await house.wait(120)
    await (await house.returning("Ada")).do("unpause")
    assert house.record(code).status == "playing"


@pytest.mark.parametrize("stop", ["pause", "adjourn"])
async def test_a_stopped_game_goes_on_once_only_bots_have_seats(house, door, stop):
    bot, code = await door.bot(), await door.ada.open_table("new programs=on")
    await bot.ask("join", code=code)
    await door.ada.do(f"start; {stop}")
    assert "bad_seat" in (await door.ada.do("owner Ada+")).codes
    await door.ada.do("resign")
    await door.ada.do("y")
    assert house.record(code).status == "playing"


async def test_a_deserted_table_of_bots_is_not_adjourned(house, door):
    token = await token_of(await house.newcomer("Bruno"))
    owner = await door.bot()
    code = (await owner.ask("create", game="santa-paravia", programs=True))["code"]
    async with connect("127.0.0.1", house.server.ports["bot"], token) as guest:
        await guest.join(code)
        await owner.ask("start", code=code)
    owner.drop()
    await eventually(lambda: not any(p in house.hall.presence for p in house.record(code).players))
    await house.wait(4 * 3600)
    assert house.record(code).status == "playing"


async def test_a_person_can_reopen_the_table_of_a_bot(house, door):
    bot = await door.bot()
    code = (await bot.ask("create", game="santa-paravia"))["code"]
    await door.ada.do(f"join {code}")
    await bot.ask("start", code=code)
    await house.restart()
    await house.wait(4 * 3600)
    assert house.record(code).status == "adjourned"
    await (await house.returning("Ada")).do(f"resume {code}; reopen; unpause")
    assert house.record(code).status == "playing"


async def test_revoking_no_token_makes_no_bot(house, door):
    without = await (await house.newcomer("Bruno")).do("token revoke")
    revoked = await door.ada.do("token revoke")
    assert without.text_of("token_revoked") != revoked.text_of("token_revoked")
    assert house.hall.accounts.find("Bruno+") is None


async def test_a_night_reopens_a_table_under_a_person_since_a_bot_cannot_unpause(house, door):
    ada, bruno, carla = door.ada, await house.newcomer("Bruno"), await house.newcomer("Carla")
    await ada.do("night new Club mon 12:01 UTC")
    (night,) = house.hall.nights.of(house.hall.accounts.named("Ada"))
    for member in (bruno, carla):
        await member.do(f"join {night.code}")
    await house.wait(60)
    await ada.do("start")
    (code,) = house.hall.nights.find(night.code).tables
    first, last = (seat.name for seat in house.record(code).seats if seat.name != "Ada")
    bot = await door.bot()
    await ada.do(f"kick {first}; substitute {first} Ada+; adjourn")
    await bot.ask("join", code=code)
    await house.drop(ada)
    await house.leap(7 * 86_400)
    await house.wait(600)
    assert house.record(code).status == "paused"
    assert house.record(code).owner == house.hall.accounts.named(last).id


async def test_a_private_table_is_told_only_to_those_it_admits(house, door):
    bot, code = await door.bot(), await door.ada.open_table("play private")
    key = house.record(code).key
    assert (await bot.ask("list"))["tables"] == []
    assert await bot.error("watch", code=code) == "no_such_table"
    assert await bot.error("watch", code=code, key=key) is None
    assert len(house.hall.tables.find(code).viewers.watchers) == 1
    assert await bot.error("resign", code=code + key) == "not_seated"
    await door.ada.do("gallery closed")
    await door.ada.do("auto")
    assert await bot.error("watch", code=code, key=key) == "no_watchers"
    assert bot.heard[-2] == {"type": "gone", "code": code}
    assert key.encode() not in bot.raw


def keys_in(data):
    if isinstance(data, dict):
        return {part for key in data for part in key.split(".")} | keys_in(list(data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


async def test_no_message_holds_a_secret(house, door):
    player, watcher = await door.bot(), await door.bot(await door.another_token())
    code = await player.begin("santa-paravia", computers=["easy"], years=3, private=True)
    record = house.record(code)
    assert player.table["key"] == record.key
    await watcher.ask("watch", code=code, key=record.key)
    await player.ask("list")
    await player.play_out(govern_italy)
    await watcher.play_out(None)
    assert record.key.encode() not in watcher.raw
    for bot in (player, watcher):
        assert record.seed not in bot.raw
        assert record.seed.hex() not in str(bot.heard[: bot.heard.index(bot.table)])
        assert bot.table["seed"] == record.seed.hex()
        keys = {key for key in keys_in(bot.heard) if key and not key.isdigit()}
        assert not keys & {"death_years", "plan", "account", "draws", "invited"}
        assert {key for key in keys if f"`{key}`" not in PAGE} == set()


async def test_a_resent_order_is_applied_once(house, door):
    bot = await door.bot()
    code = await bot.begin("hamurabi")
    order = {"code": code, "number": 1, "order": {"do": "buy", "amount": 1}}
    bot.send("play", **order)
    bot.send("play", **order)
    assert [(await bot.reply()).get("error") for _ in range(2)] == [None, "answered"]
    await door.reopen()
    bot = await door.bot()
    assert await bot.error("play", **order) == "answered"
    for number in (-1, 0, 3):
        assert await bot.error("play", **order | {"number": number}) == "stale"
    assert house.view(code).acres == 1001


async def test_an_order_that_a_regent_overtook_is_stale(house, door):
    bot = await door.bot()
    code = await bot.begin("hamurabi", clock=60)
    await house.wait(bot.table["seconds"] + 1)
    assert await bot.error("play", code=code, number=1, order=BUY_NOTHING) == "stale"
    assert {message["author"] for message in bot.heard if "author" in message} >= {"regent"}
    assert {"type": "ping"} in bot.heard


async def test_an_order_that_is_not_saved_can_be_sent_again(house, door):
    bot = await door.bot()
    await bot.begin("hamurabi")
    house.fail_writes()
    assert (await bot.play(BUY_NOTHING))["error"] == "not_saved"
    house.mend()
    assert (await bot.play(BUY_NOTHING))["type"] == "ok"


async def test_the_typed_client_resumes_after_a_restart(house, door):
    async with door.client() as client:
        followed = await client.create(messages.Create("hamurabi"))
        await client.start(followed)
        most = followed.view.bushels // followed.view.price
        assert await client.play(followed, Buy(10**6)) == Refusal("grain", most)
    other = await door.bot()
    await other.ask("join", code=followed.table.code)
    await other.play(BUY_NOTHING)
    await door.reopen()
    async with door.client() as client:
        assert [table.you for table in await client.tables()] == [0]
        await client.resume(followed)
        while await next_move(client, followed):
            await follow_advice(client, followed)
    last = house.record(followed.table.code).number
    assert [entry.number for entry in followed.entries] == list(range(1, last + 1))
    assert followed.events(followed.entries[-1])[-1].ending == followed.view.ending


async def test_resuming_a_table_that_is_still_followed_repeats_no_entry(house, door):
    code, bruno = await house.table("Bruno", terms="bots=1")
    async with door.client() as client:
        followed = await client.watch(code)
        seen = followed.number
        await bruno.do("auto")  # the client has yet to read these entries
        await client.resume(followed)
    last = house.record(code).number
    assert [entry.number for entry in followed.entries] == list(range(seen + 1, last + 1))
    assert followed.view == house.view(code)


async def long_game(door):
    """Start a game whose journal will outgrow the outbox, and return its owner and code."""
    await door.reopen(outbox_bytes=16_384)
    owner = await door.bot()
    return owner, await owner.begin("santa-paravia", computers=["easy"] * 5, years=18)


async def test_a_long_backlog_joins_the_news_without_gap_or_repeat(house, door):
    owner, code = await long_game(door)
    slow = await door.bot(await door.another_token(), narrow=True)
    assert await slow.error("watch", code=code, after=10**6) == "bad_number"
    await owner.play_out(govern_italy, until=16)
    slow.number = 0
    slow.send("watch", code=code, after=0)
    await owner.play_out(govern_italy, until=17)  # while the backlog waits to be read
    assert (await slow.reply())["type"] == "ok"
    assert len(slow.raw) > 6 * 16_384
    await asyncio.gather(owner.play_out(govern_italy), slow.play_out(None))
    assert slow.view == plain_view(house, code)
    assert slow.number == house.record(code).number


async def test_a_bot_that_does_not_read_is_dropped_and_the_game_goes_on(house, door):
    owner, code = await long_game(door)
    deaf = await door.bot(await door.another_token(), narrow=True)
    await deaf.ask("watch", code=code)
    await owner.play_out(govern_italy)
    await eventually(lambda: house.hall.accounts.named("Bruno+").id not in house.hall.presence)
    assert await owner.error("list") is None


async def test_a_fault_in_one_connection_touches_no_other(house, door, monkeypatch):
    house.faulty = True
    player, watcher = await door.bot(), await door.bot(await door.another_token())
    code = await player.begin("hamurabi")
    monkeypatch.setattr(reports, "view", None)
    watcher.send("watch", code=code)
    assert await watcher.last_words() == "server_fault"
    assert (await player.play(BUY_NOTHING))["type"] == "ok"


async def test_a_bot_is_dismissed_by_a_newer_line_by_revocation_and_by_a_stop(house, door):
    older, newer = await door.bot(), await door.bot()
    assert await older.last_words() == "dismissed"
    await door.ada.do("token revoke")
    assert await newer.last_words() == "dismissed"
    with pytest.raises(ServerError, match="bad_token"):
        await door.client().__aenter__()
    last = await door.bot(await token_of(door.ada))
    house.clients.remove(last)
    await door.reopen()
    assert await last.last_words() == "stopping"


async def test_the_door_speaks_tls(door, tmp_path):
    settings, trusting = certificates.make(tmp_path)
    await door.reopen(bot_tls=True, **settings)
    async with door.client(ssl=trusting) as client:
        followed = await client.create(messages.Create("hamurabi"))
        await client.start(followed)
        await client.resign(followed)
    assert followed.table.outcome.ending == "stopped"


async def test_a_bad_frame_or_hello_gets_an_error_and_a_close(door):
    cases = [
        ("too_large", framed(bytes(200_000))),
        ("too_large", b"GET / HTTP/1.1\r\n\r\n"),
        ("too_deep", framed(b"\x81\xa1a" * 17 + b"\x00")),
        ("too_deep", framed(b"\x91" * 4000)),
        *(
            ("malformed", framed(body))
            for body in (b"", b"\xc1", b"\x90", b"\x80\x80", b"\x81\1\1")
        ),
        ("malformed", framed(b"\x81\xa1a\xdd\xff\xff\xff\xff")),
        ("bad_request", framed(b"\x81\xa1a" * 16 + b"\x00")),
        ("bad_request", messages.encode(messages.List())),
        ("bad_version", messages.encode(messages.Hello(2, door.token))),
        ("bad_token", messages.encode(messages.Hello(1, "guess"))),
    ]
    for code, sent in cases:
        bot = await door.knock()
        bot.writer.write(sent)
        assert await bot.last_words() == code, sent[:20]


async def test_a_bad_request_gets_an_error_and_the_line_stays(door):
    bot = await door.bot()
    code = await bot.begin("hamurabi")
    play = {"code": code, "number": 1}
    for error, kind, keys in [
        ("bad_request", "dance", {}),
        ("bad_request", ["list"], {}),
        ("bad_request", "hello", {"version": 1}),
        ("bad_request", "join", {}),
        ("bad_request", "join", {"code": 7}),
        ("bad_request", "play", play | {"order": "buy"}),
        ("bad_request", "create", {"game": "santa-paravia", "computers": ["godlike"]}),
        ("bad_terms", "create", {"game": "chess"}),
        ("bad_terms", "create", {"game": "hamurabi", "seats": 0}),
        ("bad_terms", "create", {"game": "hamurabi", "clock": -1}),
        ("table_full", "create", {"game": "hamurabi", "computers": ["easy"]}),
        ("bad_order", "play", play | {"order": {"do": "buy", "amount": 1.5}}),
        ("bad_order", "play", play | {"order": {"do": "build"}}),
        ("not_owner", "play", play | {"order": {"do": "finish"}}),
        ("started", "start", {"code": code}),
        (None, "list", {"from_a_later_release": True}),
    ]:
        assert await bot.error(kind, **keys) == error, keys


async def test_the_limits_on_connections_time_and_pace(house, door):
    await door.reopen(max_per_address=2, commands_per_second=1, login_seconds=10)
    bot, silent = await door.bot(), await door.knock()
    assert await (await door.knock()).last_words() == "too_many_connections"
    await house.wait(10)
    assert await silent.last_words() == "too_slow"
    for _ in range(4):
        await bot.ask("list")
    alarms = len(house.clock.alarms)
    fifth = asyncio.create_task(bot.ask("list"))
    await eventually(lambda: len(house.clock.alarms) > alarms)
    assert not fifth.done()
    await house.wait(1)
    assert (await fifth)["type"] == "tables"


async def test_the_limit_on_tables_followed(door):
    bot = await door.bot()
    codes = []
    for _ in range(MOST_TABLES):
        codes.append(await door.ada.open_table("new"))
        await door.ada.do("leave")
        assert await bot.error("watch", code=codes[-1]) is None
    assert await bot.error("create", game="hamurabi") == "too_many_followed"
    assert await bot.error("watch", code=codes[0]) is None
    await bot.ask("leave", code=codes[0])
    assert await bot.error("create", game="hamurabi") is None


def read_all(packets):
    frames, found = Frames(LARGEST_REQUEST), []
    try:
        for packet in packets:
            frames.feed(packet)
            for data in frames:
                assert isinstance(data, dict)
                found.append(repr(data))
    except FrameError as error:
        found.append(error.code)
    return found


PIECES = st.one_of(
    st.binary(max_size=12),
    st.binary(max_size=40).map(framed),
    st.binary(max_size=20).map(lambda value: framed(b"\x81\xa1a" + value)),
    st.dictionaries(st.text(), st.integers(0, 2**63)).map(msgpack.packb).map(framed),
)


@given(st.lists(PIECES).map(b"".join), st.lists(st.integers(0, 200)).map(sorted))
def test_any_bytes_in_any_packets_give_the_same_frames_or_error(stream, cuts):
    packets = [stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    assert read_all(packets) == read_all([stream])


TABLE = messages.Table(
    *("C", "g", "e", 1, None, 0, 2, True, "playing", (messages.Ruler("A", True, "person", False),)),
    *(0, None, None, 3, Turn(0, 1, 1), 1.5, None, "ab", None),
)
TABLE_BYTES = (
    b"\xa4code\xa1C\xa4game\xa1g\xa7edition\xa1e\xa5level\x01\xa5years\xc0\xa5clock\x00"
    b"\xa5seats\x02\xa8programs\xc3\xa6status\xa7playing\xa6rulers\x91\x84\xa4name\xa1A"
    b"\xa4lady\xc3\xa4kind\xa6person\xa8resigned\xc2\xa5owner\x00\xa3you\xc0\xa3key\xc0"
    b"\xa6number\x03\xa4turn\x83\xa4seat\x00\xa6number\x01\xa5round\x01"
    b"\xa7seconds\xcb?\xf8\0\0\0\0\0\0\xa7outcome\xc0\xa6sha256\xa2ab\xa4seed\xc0"
)
PINNED = [
    (messages.Hello(1, "t"), b"\x83\xa4type\xa5hello\xa7version\x01\xa5token\xa1t"),
    (messages.List(), b"\x81\xa4type\xa4list"),
    (
        messages.Create("g", computers=(Strength.EASY,)),
        b"\x8b\xa4type\xa6create\xa4game\xa1g\xa7edition\xc0\xa5seats\xc0\xa5level\x01"
        b"\xa5years\xc0\xa5clock\xc0\xa9computers\x91\xa4easy\xa7private\xc2\xa8watchers\xc3"
        b"\xa8programs\xc2",
    ),
    (messages.Join("C", "K", 2), b"\x84\xa4type\xa4join\xa4code\xa1C\xa3key\xa1K\xa5after\x02"),
    (messages.Watch("C"), b"\x84\xa4type\xa5watch\xa4code\xa1C\xa3key\xa0\xa5after\xc0"),
    (messages.Start("C"), b"\x82\xa4type\xa5start\xa4code\xa1C"),
    (messages.Play("C", 2, {}), b"\x84\xa4type\xa4play\xa4code\xa1C\xa6number\x02\xa5order\x80"),
    (messages.Resign("C"), b"\x82\xa4type\xa6resign\xa4code\xa1C"),
    (messages.Leave("C"), b"\x82\xa4type\xa5leave\xa4code\xa1C"),
    (TABLE, b"\xde\0\x14\xa4type\xa5table" + TABLE_BYTES),
    (messages.View("C", 0, None), b"\x84\xa4type\xa4view\xa4code\xa1C\xa6number\x00\xa4view\xc0"),
    (
        messages.Entry("C", 2, 0, "plan", {"do": "d"}, ({"event": "e"},), {"a.0": 1}),
        b"\x88\xa4type\xa5entry\xa4code\xa1C\xa6number\x02\xa4seat\x00\xa6author\xa4plan"
        b"\xa5order\x81\xa2do\xa1d\xa6events\x91\x81\xa5event\xa1e\xa7changes\x81\xa3a.0\x01",
    ),
    (messages.Gone("C"), b"\x82\xa4type\xa4gone\xa4code\xa1C"),
    (messages.Seated("C"), b"\x82\xa4type\xa6seated\xa4code\xa1C"),
    (messages.Ping(), b"\x81\xa4type\xa4ping"),
    (messages.Welcome(1, "A+"), b"\x83\xa4type\xa7welcome\xa7version\x01\xa4name\xa2A+"),
    (messages.Tables((TABLE,)), b"\x82\xa4type\xa6tables\xa6tables\x91\xde\0\x13" + TABLE_BYTES),
    (messages.Ok("C"), b"\x82\xa4type\xa2ok\xa4code\xa1C"),
    (messages.Refused("r", 5), b"\x83\xa4type\xa7refused\xa6reason\xa1r\xa5limit\x05"),
    (messages.Error("e", "t"), b"\x84\xa4type\xa5error\xa5error\xa1e\xa4text\xa1t\xa5fatal\xc2"),
]


def test_the_bytes_of_every_message_are_pinned():
    kinds = (*messages.REQUESTS, *messages.REPORTS)
    assert tuple(type(message) for message, _ in PINNED) == kinds
    for message, body in PINNED:
        assert messages.encode(message) == framed(body)
        assert messages.decode(msgpack.unpackb(body), kinds) == message


def codes_in(path):
    """Yield the code of each denial, error and refusal in a source file."""
    for node in ast.walk(ast.parse(path.read_text())):
        call = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
        if call in ("DeniedError", "FrameError", "Refusal", "_deny", "_send_fatal_error"):
            said = node.args[0]
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "_DENIALS_BY_STATUS":
            said = node.value
        else:
            continue
        yield from re.findall(r"'([a-z_]+)'", ast.unparse(said))


def test_the_page_has_every_error_code_and_refusal():
    server = ROOT / "server/paravia_server"
    hall = (
        *("accounts/admission", "records/game", "errors", "play/turns", "play/draft"),
        *(f"tables/{name}" for name in ("directory", "repository", "table", "seating", "archive")),
        "tables/handovers",
    )
    files = [
        ROOT / "protocol/paravia_protocol/wire/frames.py",
        *server.glob("doors/bots/*.py"),
        *(server / f"hall/{name}.py" for name in hall),
        *ROOT.glob("rules/**/*.py"),
    ]
    codes = {code for file in files for code in codes_in(file)}
    assert codes >= {"too_deep", "dismissed", "no_programs", "paused", "no_credit"}
    # A bot has no password, and asks for no rematch or line of several orders.
    not_for_bots = {"too_many_logins", "too_many_sign_ups", "not_over", "turn_over"}
    not_for_bots |= {"bad_count", "unaided"}  # nor does it add rulers, or play the daily game
    assert {code for code in codes if f"`{code}`" not in PAGE} == not_for_bots


def test_the_page_has_every_message_view_order_and_event():
    kinds, words = [*messages.REQUESTS, *messages.REPORTS], set()
    for game in GAMES:
        kinds += [*game.orders, *game.events]
        view = game.view(game.start(Setup(game.least_seats), Dice(b"page")).state)
        words |= {game.name, game.edition, *keys_in(codec_for(game).to_data(view))}
    words |= {kind.tag for kind in kinds}
    words |= {field.name for kind in kinds for field in fields(kind)}
    assert {word for word in words if f"`{word}`" not in PAGE} == set()
