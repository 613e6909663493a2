"""Guests come, do all sorts of things, and never return. See what is left when they are forgotten.

python -m benchmarks.guests 10000
"""

import asyncio
import gc
import sqlite3
import sys
import tempfile
from collections import Counter, deque
from functools import lru_cache
from pathlib import Path
from types import FunctionType, ModuleType
from unittest.mock import patch

from benchmarks.speed.seed import CHEAP
from paravia_server.hall import forgetting
from paravia_server.hall.accounts import passwords
from paravia_server.hall.records.account import Account
from paravia_server.hall.tables.table import Table
from paravia_server.shell.sessions.session import Session
from tests.support.house import House, eventually
from tests.support.site import Site

# Each is what one guest types. A "+" marks a second guest's line, which the page sends.
VISITS = (
    ("play",),
    ("play", "feed 100%", "rename Kim{n}"),
    ("play edition=intrigue", "buy land"),
    ("play years=1 bots=1", "auto"),
    ("learn", "hamurabi"),
    ("play", "resign", "y", "new"),
    ("play", "new", "+join {code}", "+Lee{n}", "start", "say hello", "+tell {name} hello", "auto"),
    ("play", "night new Club fri 8pm UTC", "+join {code}", "+Max{n}", "say hello"),
)
BRIEF_VISIT = ("play bots=0",)  # which also leaves a game unfinished
PERIOD = 80  # visits, of which the first are the VISITS and the rest are brief
# These lead to the whole interpreter, to a cache of fixed size, or to SQLite's own short list of
# spent cursors.
FUNCTION = FunctionType | type(lru_cache(len))
NOT_FOLLOWED = type | ModuleType | FUNCTION | asyncio.AbstractEventLoop | sqlite3.Connection


async def visit(site, number):
    house, kind = site.house, number % PERIOD
    lines = VISITS[kind] if kind < len(VISITS) else BRIEF_VISIT
    first = await house.connect()
    second = await site.connect() if any(line[0] == "+" for line in lines) else None
    name = code = ""
    for line in lines:
        client = second if line[0] == "+" else first
        await client.do(line.lstrip("+").format(n=number, name=name, code=code))
        name = name or first.text.rpartition("log in as ")[2].split()[0]
        code = house.session(name).room.chat if client is first and second else code
    for client in filter(None, (first, second)):
        house.clients.remove(client)
        client.drop()


async def come_and_go(site, count):
    """Make visits, several at once, until there have been at least so many guests."""
    house, number = site.house, 0
    last = house.server.store.accounts.last_id() + count
    while house.server.store.accounts.last_id() < last:
        await asyncio.gather(*(visit(site, number + n) for n in range(len(VISITS))))
        number += len(VISITS)
        await eventually(lambda: not house.server.sessions)
    await house.wait(0)


async def forget(house):
    for days in (1, forgetting.GUEST_DAYS, forgetting.GAME_DAYS - forgetting.GUEST_DAYS, 2, 2):
        await house.leap(days * forgetting.DAY)


def rows(house):
    """Return the number of rows in every table of the database."""
    database = house.server.store.database
    tables = database.column("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return Counter({table: database.row(f"SELECT count(*) FROM {table}")[0] for table in tables})


def memory(house):
    """Count the entries of every container that the server can reach, and some kinds of object."""
    gc.collect()
    held = Counter(
        type(o).__name__ for o in gc.get_objects() if isinstance(o, Account | Session | Table)
    )
    seen, waiting = {id(house.clock)}, [house.server]  # the stopped clock keeps spent alarms
    while waiting:
        each = waiting.pop()
        if not isinstance(each, NOT_FOLLOWED) and id(each) not in seen:
            seen.add(id(each))
            held["entries"] += len(each) if isinstance(each, dict | set | list | deque) else 0
            waiting += gc.get_referents(each)
    return held


async def run(folder, count):
    """Return the rows and memory before the guests, with them, and when they are forgotten."""
    site = Site(house := House(folder))
    with patch.object(passwords, "HASHER", CHEAP):
        await house.start()
        await site.restart(sign_ups_per_address=0, daily_backups=0, sleep_seconds=600)
        try:
            await come_and_go(site, 1)  # so that all that is made on first use has been made
            await forget(house)
            counts = [rows(house) + memory(house)]
            await come_and_go(site, count)
            counts.append(rows(house) + memory(house))
            await forget(house)
            return *counts, rows(house) + memory(house)
        finally:
            await house.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        before, during, after = asyncio.run(run(Path(folder), int(sys.argv[1])))
    print(f"{'':16}{'before':>10}{'with them':>10}{'after':>10}")
    for what in before | during | after:
        print(f"{what:16}{before[what]:10,}{during[what]:10,}{after[what]:10,}")
    sys.exit(after != before)
