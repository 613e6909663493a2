import gc
import logging
import os
import sqlite3
import sys
from contextlib import closing
from logging.handlers import BufferingHandler

import pytest
from hypothesis import settings

from benchmarks.speed.seed import CHEAP
from paravia_server import games
from paravia_server.hall.accounts import passwords
from paravia_server.shell import conversation
from paravia_server.store import schema
from tests.support.house import House
from tests.support.page import chromium
from tests.support.process import Process, command
from tests.support.said import BACKLOGS, UNREAD, RecordedSession
from tests.support.services import mail_server, ntfy_server
from tests.support.site import Site

games.install()
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
# Without bytecode, each process that a test starts would spend seconds on compiling.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(50_000)  # at Python's default, collecting takes a tenth of the suite's time


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every client, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped under CI: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def recorded_sessions(monkeypatch):
    monkeypatch.setattr(conversation, "LiveSession", RecordedSession)
    yield
    UNREAD.clear()
    BACKLOGS.clear()


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    """Hash at argon2's least cost. A server in a process of its own pays the real one."""
    monkeypatch.setattr(passwords, "HASHER", CHEAP)


@pytest.fixture(scope="session")
def empty_database():
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as database:
        schema.migrate(database)
        yield database


@pytest.fixture(autouse=True)
def migrated_once(monkeypatch, empty_database):
    """Give a new database a copy of what the migrations make. An older one still runs them."""
    migrate = schema.migrate

    def copy_or_migrate(database):
        (migrate if schema.version(database) else empty_database.backup)(database)

    monkeypatch.setattr(schema, "migrate", copy_or_migrate)


@pytest.fixture
async def house(tmp_path, caplog):
    """A running server. A test that expects it to log an error sets `house.faulty`."""
    house = House(tmp_path / "data")
    house.faulty = False
    await house.start()
    yield house
    await house.stop()
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert house.faulty or not errors


@pytest.fixture
def log(caplog):
    """The messages that reach the server's log. `caplog` also takes those that are kept from it."""
    handler = BufferingHandler(sys.maxsize)
    caplog.set_level(logging.DEBUG)
    logging.root.addHandler(handler)
    services = ("mail.log", "aiohttp.access")  # the test's own
    yield lambda: [r.getMessage() for r in handler.buffer if r.name not in services]
    logging.root.removeHandler(handler)


@pytest.fixture
def admin(house):
    return lambda *words, **options: command(house.data, "admin", *words, **options)


@pytest.fixture
async def process(tmp_path):
    """A server process, yet to be started."""
    process = Process(tmp_path / "data")
    yield process
    await process.kill()


@pytest.fixture(scope="module")
def ntfy(tmp_path_factory):
    with ntfy_server(tmp_path_factory.mktemp("ntfy")) as server:
        yield server


@pytest.fixture
async def mail():
    async with mail_server() as server:
        yield server


@pytest.fixture
async def site(house):
    """The same server, with its browser door open."""
    site = Site(house)
    await site.restart()
    return site


@pytest.fixture
async def visit(site, monkeypatch, tmp_path_factory):
    """A function that opens a path in a real browser, in a new profile."""
    monkeypatch.setenv("NODE_COMPILE_CACHE", str(tmp_path_factory.getbasetemp() / "node"))
    async with chromium(site) as visit:
        yield visit
