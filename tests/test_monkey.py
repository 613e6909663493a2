"""A short version of the monkey's run in docs/endurance.md, and faults that it must notice."""

import pytest

from benchmarks.monkey.run import run
from paravia_server.hall.tables import table
from paravia_server.shell.interpreter import Interpreter


async def test_nothing_breaks(tmp_path):
    counts = await run(tmp_path, seed=1, steps=1000)
    doors = (f"lines by {door}" for door in ("telnet", "netcat", "tls", "ssh", "browser"))
    for kind in (*doors, "bots' steps", "controls used", "tables seen to move", "games verified"):
        assert counts[kind], kind


async def test_a_logged_error_is_noticed(tmp_path, monkeypatch):
    monkeypatch.delattr(Interpreter, "obey")
    with pytest.raises(AssertionError, match="AttributeError"):
        await run(tmp_path, seed=1, steps=1000)


async def test_a_leak_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(table, "_is_secret", lambda *_: False)
    with pytest.raises(AssertionError, match="was told to"):
        await run(tmp_path, seed=1, steps=2000)
