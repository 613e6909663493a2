"""The server as a process of its own. Run as a module, this is that process, with fixed seeds."""

import asyncio
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from paravia_server import settings
from paravia_server.app.process import run
from paravia_server.cli import main
from tests.support.client import PATIENCE
from tests.support.house import Guests, fixed_seeds

ROOT = Path(__file__).parents[2]
PARAVIA = str(Path(sys.executable).with_name("paravia"))


def environment(**values):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PARAVIA_")}
    values = {"host": "127.0.0.1", "port": 0, "commands_per_second": 0} | values
    return kept | {f"PARAVIA_{name.upper()}": str(value) for name, value in values.items()}


def program(name):
    """An outside program's path. Without it the test skips; CI turns that into a failure."""
    found = shutil.which(name, path=os.environ["PATH"] + ":/usr/games:/usr/sbin")
    return found or pytest.skip(f"{name} is not installed")


async def paravia(*arguments, **values):
    """Run the command to its end: the exit code, and all that it printed."""
    process = await asyncio.create_subprocess_exec(
        PARAVIA,
        *map(str, arguments),
        env=environment(**values),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        output, _ = await asyncio.wait_for(process.communicate(), PATIENCE)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, output.decode()


async def command(data, *words, fails=False):
    """Run the command on a data folder in this process, which is quicker, and return its output."""
    result = await asyncio.to_thread(
        CliRunner().invoke, main, [*map(str, words), "--data", str(data)]
    )
    assert isinstance(result.exception, SystemExit) if fails else not result.exception, (
        result.output
    )
    return result.output


class Process(Guests):
    def __init__(self, data):
        self.data = data
        self.log = data.with_suffix(".log")
        self.clients = []
        self.process = None

    async def start(self, *command, before=None, **values):
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command or (sys.executable, "-m", __name__),
                env=environment(**{"data": self.data} | values),
                cwd=self.data.parent if command else ROOT,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                preexec_fn=before,
            )
        said = await asyncio.wait_for(self.process.stdout.readuntil(b"Ctrl-C"), PATIENCE)
        self.invitation = said.decode()
        self.port = int(re.search(r"telnet \S+ (\d+)", self.invitation)[1])

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()
        self.drop_all()


if __name__ == "__main__":
    run(settings.load({}, os.environ, None), fixed_seeds("process"))
