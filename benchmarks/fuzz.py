"""Our parsers under a coverage-guided fuzzer. Needs `pip install atheris`.

    python -m benchmarks.fuzz TARGET [--seconds 600] [--replay FILE]

It goes on after a finding, and keeps the first input that reaches each one.
"""

import argparse
import asyncio
import itertools
import logging
import os
import re
import shutil
import sys
import tempfile
import traceback
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

import argon2
import atheris

with atheris.instrument_imports(include=["paravia_protocol", "paravia_server"]):
    from paravia_protocol.blocks import Page, prose
    from paravia_protocol.prompts import AnswerKind, Prompt
    from paravia_protocol.terminal.capabilities import Capabilities, Charset, Presentation
    from paravia_protocol.terminal.console import Console
    from paravia_protocol.terminal.keys import Key, KeyDecoder
    from paravia_protocol.text import is_plain
    from paravia_protocol.wire import messages
    from paravia_protocol.wire.codec import CodecError, codec_for
    from paravia_protocol.wire.frames import LARGEST_REQUEST, FrameError, Frames, frame
    from paravia_rules import Order, find
    from paravia_server import games
    from paravia_server.doors.bots.connection import BotConnection
    from paravia_server.doors.bots.session import BotSession
    from paravia_server.doors.terminal import TerminalConnection
    from paravia_server.hall import Hall
    from paravia_server.hall.accounts import passwords
    from paravia_server.hall.runtime.services import Services
    from paravia_server.settings import Settings
    from paravia_server.shell import Arrival, command_words, welcome
    from paravia_server.shell.game_commands import GAME_COMMANDS
    from paravia_server.shell.parsing import dates, table_settings, words
    from paravia_server.shell.parsing.grammar import NeedsPositionError
    from paravia_server.store import Store
    from tests.support.client import PASSWORD
    from tests.support.clock import MONDAY_NOON, StoppedClock
    from tests.support.house import fixed_seeds

games.install()
STUCK_SECONDS = 60
MOST_LINES = 12
PROFILES = (
    Capabilities(),
    Capabilities(Presentation.BOARD, Charset.UTF8, 256),
    Capabilities(Presentation.SPOKEN, Charset.UTF8),
    Capabilities(Presentation.BOARD, Charset.CP437, 16, 40, 16),
    Capabilities(Presentation.SCROLL, Charset.UTF8, 16, 40, 10),
)
OUR_ESCAPES = re.compile(r"\x1b(\[[0-?]*[@-~]|[78M])|[\a\b\r\n]")
KEYSTROKES = [
    b"buy grain 500\r\n\x1b[A\x1b[D\x1b[3~\x17land\r\0",
    b"b\t\t\x01\x0b\x1bOH\x1b[1;5C\x1b[5~\x1b[6~\x0c\x1b]0;title\x07\x15\x03\x04",
    "say 漢字 e\u0301 👩\u200d🌾 🇮🇹\x02\x02\x7f\r".encode(),
]


def safe(output, profile):
    """Nothing but our own sequences may reach a terminal."""
    text = OUR_ESCAPES.sub("", output.decode(profile.charset))
    assert all(map(is_plain, text)), f"a control character was sent: {text!r}"


def one_by_one(keys):
    """Return the keys with each run of ordinary characters taken apart."""
    return [each for key in keys for each in (key if isinstance(key, str) else [key])]


class Keys:
    seeds = tuple(b"\0\3" + keys for keys in KEYSTROKES)

    def __call__(self, data):
        whole, split = KeyDecoder(), KeyDecoder()
        for decoder in (whole, split):
            decoder.use(list(Charset)[data[0] % len(Charset)])
        typed, step = data[2:], data[1] % 8 + 1
        keys = one_by_one(whole.feed(typed))
        parts = (typed[at : at + step] for at in range(0, len(typed), step))
        assert keys == one_by_one(key for part in parts for key in split.feed(part))
        assert all(isinstance(key, Key) or is_plain(key) for key in keys)


class Editing:
    """The first byte picks the terminal. A byte 255 resizes it, as a player might."""

    seeds = tuple(bytes([kind, 0]) + keys for keys in KEYSTROKES for kind in range(5))
    LONGEST = 200
    PROMPTS = (Prompt("hall> "), Prompt("Password: ", AnswerKind.OLD_SECRET), Prompt("Sure? " * 9))

    def __init__(self, scratch):
        async def board_on_show():
            async with hall_in(scratch / "board") as hall:
                ada = await sign_up(hall, "Ada", PROFILES[1])
                await ada.do("play")
                return ada.board

        self.board = asyncio.run(board_on_show())
        assert self.board

    def __call__(self, data):
        console, prompts = Console(self.LONGEST), itertools.cycle(self.PROMPTS)
        console.echoes = data[1] % 4 < 3
        console.completer = lambda _: ("buy", "build", "board", "漢字")
        for kind, typed in enumerate(data[2:].split(b"\xff", MOST_LINES), data[0]):
            console.adopt(profile := PROFILES[kind % len(PROFILES)])
            board = self.board if profile.view is Presentation.BOARD else None
            console.ask(next(prompts), board, "1:30")
            for at in range(0, len(typed), 16):
                console.receive(typed[at : at + 16])
                while (line := console.answer()) is not None:
                    if isinstance(line, str):
                        assert len(line) <= self.LONGEST
                        console.show(Page(prose(line), sheet=len(line) % 2 == 0))
                    console.ask(next(prompts), board, "1:30")
            safe(console.output(), profile)


class Amounts:
    """Every reader gets every input, and may only answer or say that it cannot."""

    seeds = tuple(
        b"  " + text.encode()
        for text in (
            *("1,500", "1.5k", "12.000", "-3 %", "500 steres of grain", "2 mills", "max", "１２"),
            *("sell half my grain", "raise customs by five", "hire 20 men", "July 16th 8 p.m. EST"),
            *("1h30m", "1:30", "8:30pm", "fri 20:00 Europe/Rome", "2027-03-05 20.00 new york"),
            *("once tomorrow 8 pm", "level=2 seats=4 bots 2 hard private clock=90 s until=22:30"),
        )
    )

    def __call__(self, data):
        text = data[2:].decode(errors="ignore")
        orders = [partial(game.grammar.read, position=None) for game in GAME_COMMANDS.values()]
        readers = (self.number, self.length, self.hour, self.when, self.terms, dates.begins_a_date)
        questions = words.MissingError, words.DoubtError, words.TwoReadingsError, NeedsPositionError
        for read in (*readers, *orders):
            with suppress(words.UnreadableError, *questions):
                read(text)

    def number(self, text):
        number = words.whole_number(text)
        assert abs(number) < 10**words.MOST_DIGITS
        assert words.whole_number(str(abs(number))) == abs(number)

    def length(self, text):
        assert dates.clock(text) >= 0

    def hour(self, text):
        assert dates.hour(hour := dates.hour(text)) == hour

    def when(self, text):
        ZoneInfo(dates.when(text, "UTC", MONDAY_NOON).zone)

    def terms(self, text):
        table_settings.read(text, table_settings.usual("UTC"))


class Typist(TerminalConnection):
    """A line with no socket."""

    def __init__(self, hall, profile, name=None):
        super().__init__(hall.settings, "127.0.0.1", encrypted=False)
        self.detected(profile)
        self.hall, self.text, self.board = hall, "", None
        self._typed, self._waiting = asyncio.Queue(), asyncio.Event()
        arrival = Arrival(hall.accounts.find(name) if name else None)
        self._visit = asyncio.create_task(welcome(hall, self, arrival), name="visit")
        self._visit.add_done_callback(lambda _: self._waiting.set())

    async def do(self, line):
        await self._waiting.wait()
        self.text = ""
        if not self.closed:
            self._waiting.clear()
            self._typed.put_nowait((line.encode() if isinstance(line, str) else line) + b"\r")
            await self._waiting.wait()
        await self.hall.scheduler.idle()
        return self.text

    async def prompt(self):
        await self._waiting.wait()
        return self._asked.text

    def ask(self, prompt, board, clock):
        self._asked, self.board = prompt, board
        super().ask(prompt, board, clock)

    def flush(self):
        self.text += self.console.output().decode(self.capabilities.charset, "replace")

    async def _read(self):
        if self._typed.empty():
            self._waiting.set()
        return await self._typed.get()

    def _write(self, data):
        return 0

    def _hang_up(self, at_once):
        self._typed.put_nowait(b"")


@asynccontextmanager
async def hall_in(folder):
    settings = Settings(data=folder, commands_per_second=0, failed_logins_per_name=0)
    with closing(Store(folder)) as store:
        hall = Hall(Services(store, settings, StoppedClock(), fixed_seeds()), command_words())
        async with asyncio.timeout(STUCK_SECONDS):
            await hall.open()
            try:
                yield hall
            finally:
                await hall.close()
                await asyncio.gather(*(t for t in asyncio.all_tasks() if t.get_name() == "visit"))


async def sign_up(hall, name, profile=PROFILES[0]):
    typist = Typist(hall, profile)
    for line in (name, "y", PASSWORD, PASSWORD, "sir"):
        await typist.do(line)
    assert hall.accounts.find(name)
    return typist


class InHall(logging.Handler):
    """Each input meets a fresh copy of one hall, so that a finding can be replayed."""

    def __init__(self, scratch):
        super().__init__(logging.ERROR)
        self.scratch, self.errors = scratch, []
        logging.getLogger().addHandler(self)
        asyncio.run(self.prepare())

    async def prepare(self):
        async with hall_in(self.scratch / "first") as hall:
            ada = await sign_up(hall, "Ada")
            await sign_up(hall, "Bruno")
            self.token = re.search(r"Token: (\w+)", await ada.do("token"))[1]

    def emit(self, record):
        self.errors.append(record.exc_info[1] if record.exc_info else AssertionError(record.msg))

    def __call__(self, data):
        async def in_a_copy():
            async with hall_in(folder) as hall:
                await self.visit(hall, data)

        folder = self.scratch / "copy"
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(self.scratch / "first", folder)
        self.errors.clear()
        asyncio.run(in_a_copy())
        if self.errors:
            raise self.errors[0]


class Commands(InHall):
    """Two bytes pick the place and the terminal, and then Ada types.

    Bruno types a line that starts with @, a line of ~ lets time pass, and $ is the latest code.
    """

    PLACES = (  # how to get there, and the prompt that proves it
        ((), "hall> "),
        (("play",), "market> "),
        (("hamurabi",), "buy> "),
        (("new clock=90s", "@join $"), "> "),
        (("night new Owls mon 12:20 UTC", "@night join $"), "night> "),
    )
    TYPED = (
        "help buy\rwho\rtables\rset width 60\rtell Bruno hi\rscores\reditions\rnew level=2 bots=1",
        "buy grain 1.5k; sell land 10\rfeed 100%\rcustoms 30; justice 2; done\rbuild mill\rdone",
        "10;\u00a0;\r2000\rmax\radvice\rauto\rstatus\rresign\ry\rreplay $",
        "say hi\rstart\rauto\r@auto\rplan feed 100%; done\rpause\r~\radjourn\r@leave\r@watch $",
        "@rsvp yes\rnight move 2027-01-16 21:00\rnight skip\rnight start\r~\rnight season",
    )
    seeds = (
        *(bytes([at, kind]) + text.encode() for at, text in enumerate(TYPED) for kind in (0, 1)),
        *(bytes([at, at]) + f"{w}\r{w} 1".encode() for w in command_words() for at in (0, 1, 3, 4)),
    )

    async def visit(self, hall, data):
        way, prompt = self.PLACES[data[0] % len(self.PLACES)]
        ada = Typist(hall, PROFILES[data[1] % len(PROFILES)], "Ada")
        bruno, code = Typist(hall, PROFILES[0], "Bruno"), b""
        for count, line in enumerate([*map(str.encode, way), *data[2:].split(b"\r")[:MOST_LINES]]):
            if count == len(way):
                assert (await ada.prompt()).endswith(prompt)
            if line == b"~":
                until = hall.clock.now() + 600
                while hall.clock.ring_next(until):
                    await hall.scheduler.idle()
                continue
            typist = bruno if line.startswith(b"@") else ada
            said = await typist.do(line.removeprefix(b"@").replace(b"$", code).replace(b"\n", b""))
            safe((ada.text + bruno.text).encode(), PROFILES[1])
            if found := re.search(r"code: (\w+)", OUR_ESCAPES.sub("", said)):
                code = found[1].encode()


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


TARGETS = {
    "keys": lambda _: Keys(),
    "editor": Editing,
    "commands": Commands,
    "amounts": lambda _: Amounts(),
    "bots": Bots,
}


def fuzz(target, folder, seconds):
    """libFuzzer ends the process itself."""
    corpus, words = folder / "corpus", folder / "words"
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(target.seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    known = {word.decode() for seed in target.seeds for word in re.findall(rb"[a-z_]{2,}", seed)}
    words.write_text("".join(f'"{word}"\n' for word in sorted(known)))

    def attempt(data):
        try:
            target(data.ljust(2))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1:]
            where = "".join(f"-{Path(at.filename).stem}-{at.lineno}" for at in place)
            if not (kept := folder / f"finding-{type(error).__name__}{where}").exists():
                kept.write_bytes(data)
                traceback.print_exc()

    options = [f"-max_total_time={seconds}", f"-dict={words}", "-max_len=600", "-len_control=0"]
    options += [f"-artifact_prefix={folder}/finding-", f"-timeout={2 * STUCK_SECONDS}"]
    atheris.Setup([sys.argv[0], str(corpus), *options, "-print_final_stats=1"], attempt)
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir(), "paravia-fuzz"))
    parser.add_argument("--replay", type=Path, help="run this one input")
    options = parser.parse_args()
    (folder := options.out / options.target).mkdir(parents=True, exist_ok=True)
    passwords.HASHER = argon2.PasswordHasher(1, 8, 1)  # or hashing would take all the time
    memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=memory) as scratch:
        if options.replay:
            TARGETS[options.target](Path(scratch))(options.replay.read_bytes().ljust(2))
            return
        if not (child := os.fork()):  # so that someone is left to tidy up and report
            fuzz(TARGETS[options.target](Path(scratch)), folder, options.seconds)
        status = os.waitpid(child, 0)[1]
    findings = sorted(folder.glob("finding-*"))
    print(f"{len(findings)} findings", *findings, sep="\n")
    sys.exit(bool(findings or status))


if __name__ == "__main__":
    main()
