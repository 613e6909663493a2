"""The floor's three figures: a command, a broadcast and a commit."""

import os
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.speed.client import TelnetClient
from benchmarks.speed.process import Process

ROW_BYTES = 200  # about a line of the journal


async def one_by_one(clients: Sequence[TelnetClient], line: str) -> float:
    """Have each client send the line in turn, and return the mean size of a reply."""
    for client in clients:
        await client.ask(line)
    return sum(len(client.reply) for client in clients) / len(clients)


async def command(floor: Process, size: float, passes: int) -> float:
    """Return the CPU for one command with a reply of this size."""
    clients = floor.clients * passes
    spent, _ = await floor.cost(one_by_one(clients, f"{size:.0f}"))
    return spent / len(clients)


async def broadcast(floor: Process, size: float) -> float:
    """Return the CPU for each client that receives the first client's broadcast."""
    speaker, *listeners = floor.clients
    spent, _ = await floor.cost(speaker.ask(f"{size:.0f} all"))
    return spent / len(listeners)


def commit(folder: Path, count: int) -> float:
    """Return the median time to commit one small row, as durably as the server does."""
    times = []
    with closing(sqlite3.connect(folder / "floor.db", isolation_level=None)) as sql:
        sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE IF NOT EXISTS journal (entry BLOB)"
        )
        for _ in range(count):
            began = time.perf_counter()
            sql.execute("INSERT INTO journal VALUES (?)", (os.urandom(ROW_BYTES),))
            times.append(time.perf_counter() - began)
    return median(times)
