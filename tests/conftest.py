import logging
import os

import pytest
from hypothesis import settings

from paravia_server import games
from paravia_server.shell import conversation
from tests.support.house import House
from tests.support.process import Process
from tests.support.said import UNREAD, RecordedSession

games.install()
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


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
async def process(tmp_path):
    """A server process, yet to be started."""
    process = Process(tmp_path / "data")
    yield process
    await process.kill()
