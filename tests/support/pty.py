"""A real client program on a pseudo-terminal, read through a terminal emulator."""

import asyncio
import fcntl
import os
import re
import struct
import subprocess
import termios

import pyte

from tests.support.client import PASSWORD, PATIENCE
from tests.support.terminal import lines_of, row_of


class Program:
    def __init__(self, *command, size=(80, 24), term="xterm-256color", home=None):
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(
            [str(part) for part in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"TERM": term, "LANG": "C.UTF-8"} | ({"HOME": home} if home else {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self._changed = asyncio.Event()
        asyncio.get_running_loop().add_reader(self._master, self._read)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        asyncio.get_running_loop().remove_reader(self._master)
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def text(self):
        return "\n".join(lines_of(self.screen))

    @property
    def prompt(self):
        return row_of(self.screen, self.screen.cursor.y).rstrip()

    def type(self, keys):
        os.write(self._master, keys.encode())

    async def sees(self, pattern, where=lambda self: self.text):
        try:
            async with asyncio.timeout(PATIENCE):
                while not re.search(pattern, where(self)):
                    await self._changed.wait()
                    self._changed.clear()
        except TimeoutError:
            raise AssertionError(f"no {pattern!r} on the screen:\n{self.text}") from None

    async def asked(self, pattern):
        await self.sees(f"(?:{pattern})$", lambda self: self.prompt)

    async def sign_up(self, name, wait=None):
        answers = {"Name:": name, r"\[y/N\]": "y", "Password:": PASSWORD, "Again:": PASSWORD}
        for prompt, answer in (answers | {r"Lady\?": "lady"}).items():
            await (wait or self.asked)(prompt)
            self.type(answer + "\r")
        await (wait or self.asked)("hall>")

    def _read(self):
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:
            asyncio.get_running_loop().remove_reader(self._master)
            return
        self.raw += data
        self._stream.feed(data)
        self._changed.set()
