"""The targets for the keys that a terminal sends."""

import asyncio
import itertools

from benchmarks.fuzz.halls import MOST_LINES, PROFILES, hall_in, safe, sign_up
from paravia_protocol.blocks import Page, prose
from paravia_protocol.prompts import AnswerKind, Prompt
from paravia_protocol.terminal.capabilities import Charset, Presentation
from paravia_protocol.terminal.console import Console
from paravia_protocol.terminal.keys import Key, KeyDecoder
from paravia_protocol.text import is_plain

KEYSTROKES = [
    b"buy grain 500\r\n\x1b[A\x1b[D\x1b[3~\x17land\r\0",
    b"b\t\t\x01\x0b\x1bOH\x1b[1;5C\x1b[5~\x1b[6~\x0c\x1b]0;title\x07\x15\x03\x04",
    "say 漢字 e\u0301 👩\u200d🌾 🇮🇹\x02\x02\x7f\r".encode(),
]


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
