"""What a release stored opens, whole, in this one."""

import re

import pytest

from paravia_protocol.wire.codec import Codec, codec_for, unpack
from paravia_server.hall.records.status import Status
from paravia_server.hall.tables import archive
from paravia_server.store import schema
from tests.support.house import House, copy_data, play_to_the_end
from tests.support.process import ROOT

FOLDERS = sorted((ROOT / "tests/released").glob("format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
async def old(request, tmp_path):
    house = House(copy_data(request.param, tmp_path / "data"))
    house.clock.time += 6 * 86_400  # the Sunday after it was written
    await house.start()
    yield house
    await house.stop()


def holds(now, stored):
    """A later release may have more keys, but has lost or changed none."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_the_present_format_has_its_folder():
    assert len(FOLDERS) == len(schema.MIGRATIONS)


async def test_every_stored_value_is_read_whole(old):
    rows, plain = old.server.store.database.rows, Codec()
    for code, record, state in (games := rows("SELECT code, record, state FROM games")):
        table = old.hall.tables.find(code)
        codec = codec_for(table.game)
        assert holds(codec.to_data(archive.read_record(record)), unpack(record))
        assert holds(codec.to_data(table._state), state and unpack(state))
        entries = [codec.to_data(move.entry) for move in table.history()]
        assert holds(entries, [*map(unpack, old.server.store.games.journal(code))])
    for code, record in rows("SELECT code, record FROM nights"):
        assert holds(plain.to_data(old.hall.nights.find(code)), unpack(record))
    for name, profile in rows("SELECT name, profile FROM accounts"):
        assert holds(plain.to_data(old.hall.accounts.find(name).profile), unpack(profile))
    assert len(games) == 6


async def test_its_people_log_in_and_play_on(old):
    ada, bruno, zoe = [await old.returning(name) for name in ("Ada", "Bruno", "Zoë")]
    assert "knox-2003" in ada.greeting
    await play_to_the_end(ada, bruno)
    assert "Game over" in bruno.text

    assert zoe.prompt == "year 1 buy> "
    assert "will walk out" in await zoe.do("5000")
    assert re.search("Ratings.*Ada.*Best terms.*Zoe", await zoe.do("scores"))

    (night,) = old.hall.nights.of(old.hall.accounts.find("Ada"))
    await old.leap(night.starts - old.clock.now())
    assert "until next week" in await ada.heard()
    await ada.do("start; unpause")
    assert "feed 130%" in await bruno.do("plan")
    await play_to_the_end(ada, bruno)
    assert [standing.games for standing in old.hall.scores.season(night.code, 1)] == [2, 2]
    for record in old.hall.tables.listed(Status.FINISHED):
        assert "Game over" in await zoe.do(f"replay {record.code}; next 999")
