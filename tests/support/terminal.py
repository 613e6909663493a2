"""A client that negotiates, and whose screen is kept by a terminal emulator."""

import codecs
import re
import struct

import pyte

from tests.support import client as t
from tests.support.client import Client
from tests.support.said import Said

ESCAPES = re.compile(r"\x1b(\[[0-?]*[@-~]|[78M])")


def row_of(screen, y):
    """Return one row of `screen.display`, which is slow to work out whole."""
    row = screen.buffer[y]
    return "".join([row[x].data for x in range(screen.columns)])


def lines_of(screen):
    return [row_of(screen, y).rstrip() for y in range(screen.lines)]


class Terminal(Client):
    def __init__(self, reader, writer, names=("xterm-256color",), size=(80, 24), **options):
        super().__init__(reader, writer)
        self.names = list(names)
        self.size = size
        self.accepts = options.get("accepts", {t.ECHO, t.SGA, t.BINARY, t.EOR})
        self.encoding = options.get("encoding", "utf-8")
        self.screen = pyte.Screen(size[0] or 80, size[1] or 24)
        self.listen()
        self._decoder = codecs.getincrementaldecoder(self.encoding)()

    def listen(self):
        self._stream = pyte.Stream(self.screen)

    async def settle(self):
        """Negotiation takes a few round trips."""
        for _ in range(8):
            await self.heard()

    async def press(self, keys):
        self.writer.write(keys.encode(self.encoding))
        await self.settle()

    async def do(self, line):
        """In character mode, returns the whole screen."""
        if t.ECHO not in self.enabled or t.SGA not in self.enabled:
            return await super().do(line)
        await self.heard()
        self.writer.write(line.encode(self.encoding))
        await self.heard()
        await self.heard()
        start = len(self.raw)
        self.send("")
        ended = re.compile(rb"\n|\r +\r|\x1b\[2J")
        while not (ended.search(self.raw, start) and t.PROMPT.search(self.prompt)):
            assert await self._receive(), f"closed: {self.text[-600:]}"
        blocks = (await self.heard()).blocks
        return Said(" ".join(self.lines).strip(), blocks)

    async def resize(self, columns, rows):
        self.size = columns, rows
        self.screen.resize(rows, columns)
        self._tell_size()
        await self.settle()

    @property
    def cells(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return [[row[x] for x in range(self.screen.columns)] for row in rows]

    @property
    def lines(self):
        return lines_of(self.screen)

    @property
    def row(self):
        return row_of(self.screen, self.screen.cursor.y).rstrip()

    @property
    def prompt(self):
        return row_of(self.screen, self.screen.cursor.y)[: self.screen.cursor.x]

    def display(self, data):
        text = self._decoder.decode(data)
        self._stream.feed(text)
        self.text += ESCAPES.sub("", text).replace("\r", "")

    def negotiate(self, command):
        match list(command[1:3]):
            case [t.DO, option]:
                known = option in (t.TTYPE, t.NAWS, t.BINARY) and self.names
                self._say(t.WILL if known else t.WONT, option)
                if option == t.NAWS and known:
                    self._tell_size()
            case [t.WILL, option] if option not in self.enabled:
                self._say(t.DO if option in self.accepts else t.DONT, option)
                self.enabled |= {option} & self.accepts
            case [t.WONT, option] if option in self.enabled:
                self.enabled.remove(option)
                self._say(t.DONT, option)
            case [t.SB, t.TTYPE]:
                name = self.names.pop(0) if len(self.names) > 1 else self.names[0]
                self._say(t.SB, t.TTYPE, 0, *name.encode(), t.IAC, t.SE)

    def _tell_size(self):
        size = struct.pack("!HH", *self.size).replace(b"\xff", b"\xff\xff")
        self._say(t.SB, t.NAWS, *size, t.IAC, t.SE)

    def _say(self, *codes):
        self.writer.write(bytes([t.IAC, *codes]))
