import asyncio
import json
import logging
import re
import resource
import signal
import sqlite3
from contextlib import closing

import pytest

from paravia_protocol.blocks import Facts
from paravia_server.app.process import OneLineFormatter
from paravia_server.games.santa_paravia.presenter import SantaParaviaPresenter
from paravia_server.store import Store, StoreError, schema
from tests.support.client import PASSWORD, Client
from tests.support.process import command


async def test_a_file_size_limit_refuses_orders_loses_nothing_and_passes(process):
    await process.start()
    _, ada = await process.table("Ada")
    pid, room = process.process.pid, (process.data / "paravia.db-wal").stat().st_size + 100_000
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    bought = 0
    for _ in range(40):
        if f"{10_001 + bought:,}" in (said := await ada.do("buy land 1")):
            bought += 1
        else:
            assert "nothing happened" in said
    assert 0 < bought < 40
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert f"Land {10_001 + bought:,}" in await ada.do("buy land 1")
    await process.kill()
    await process.start()
    assert f"Land {10_001 + bought:,}" in (await process.returning("Ada")).greeting


async def test_an_exception_at_one_table_touches_no_other(house, monkeypatch):
    _, ada = await house.table("Ada")
    bruno = await house.newcomer("Bruno")
    sumer = await bruno.open_table("hamurabi")
    house.faulty = True
    monkeypatch.setattr(SantaParaviaPresenter, "status", lambda *_: 1 / 0)
    assert "server_fault" in (await ada.do("status")).codes
    assert ada.prompt == "hall> "
    (status,) = (await bruno.do("status")).of_kind(Facts)
    assert ("People", str(house.view(sumer).people)) in [
        (fact.label, fact.value) for fact in status.facts
    ]


@pytest.mark.parametrize("column", ["record", "state"])
async def test_a_damaged_game_is_set_aside_and_reported(house, caplog, column):
    code, ada = await house.table("Ada")
    sound, _ = await house.table("Bruno")
    await house.stop()
    house.sql(f"UPDATE games SET {column} = substr({column}, 1, 40) WHERE code = '{code}'")
    house.faulty = True
    await house.start()
    ada = await house.returning("Ada")
    assert ada.prompt == "hall> "
    assert "damaged" in (await ada.do(f"resume {code}")).codes
    assert sound in await ada.do("watch")
    await house.wait(0)
    assert f"table {code} is damaged" in caplog.text
    assert house.server.store.operator.census()["damaged"] == 1


async def test_a_game_with_a_damaged_journal_plays_on(house):
    code, first, second = await house.table("Ada", "Bruno")
    await first.do("auto")
    house.faulty = True
    house.sql("UPDATE journal SET entry = x'c1' WHERE number = 1")
    second = await house.returning(second.name)
    assert "damaged" in (await second.do("chart")).codes
    await second.do("auto")
    assert [(turn.round, turn.seat) for turn in house.record(code).turns] == [(2, 0)]


def spoil_a_page(file):
    data = bytearray(file.read_bytes())
    data[8192:12288] = b"\x07" * 4096
    file.write_bytes(data)


def from_the_future(file):
    with closing(sqlite3.connect(file)) as sql:
        sql.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("harm", "advice"),
    [
        (lambda file: file.write_text("a letter, " * 500), "paravia restore"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "paravia restore"),
        (spoil_a_page, "paravia restore"),
        (from_the_future, "later version.*upgrade"),
    ],
)
def test_a_damaged_or_later_database_is_refused_untouched(tmp_path, harm, advice):
    Store(tmp_path).close()
    harm(file := tmp_path / "paravia.db")
    before = file.read_bytes()
    with pytest.raises(StoreError, match=advice):
        Store(tmp_path)
    assert file.read_bytes() == before


def test_a_migration_takes_a_backup_first_and_is_all_or_nothing(tmp_path, monkeypatch):
    def look(file):
        with closing(sqlite3.connect(file)) as sql:
            added = sql.execute(
                "SELECT count(*) FROM sqlite_schema WHERE name = 'later'"
            ).fetchone()
            return schema.version(sql), added[0]

    Store(tmp_path).close()
    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, "CREATE TABLE later (x); nonsense;"))
    with pytest.raises(StoreError):
        Store(tmp_path)
    assert look(tmp_path / "paravia.db") == (len(released), 0)
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, "CREATE TABLE later (x);"))
    Store(tmp_path).close()
    assert look(tmp_path / "paravia.db") == (len(released) + 1, 1)
    assert {look(file) for file in tmp_path.glob("backups/format-*.db")} == {(len(released), 0)}


async def test_sigterm_tells_everyone_and_keeps_what_they_saw(process):
    await process.start()
    _, ada = await process.table("Ada")
    guest = await process.connect()
    start = len(ada.text)
    ada.writer.write(b"buy land 1\n" * 100)
    await ada.until("10,001")
    process.process.send_signal(signal.SIGTERM)
    for client in (ada, guest):
        await client.closed()
        assert "server is stopping" in client.text
    assert await process.process.wait() == 0
    await process.start()
    land = int(
        (await process.returning("Ada")).greeting.split("Land ")[2].split()[0].replace(",", "")
    )
    seen = int(re.findall(r"\b10,\d{3}\b", ada.text[start:])[-1].replace(",", ""))
    assert land - seen in (0, 1)  # one may have been in flight
    assert "ERROR" not in process.log.read_text()


async def test_running_out_of_descriptors_does_not_stop_the_server(process):
    await process.start(before=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
    _, ada = await process.table("Ada")
    crowd = await asyncio.gather(*(Client.connect(process.port) for _ in range(150)))
    assert "10,001" in await ada.do("buy land 1")
    for client in crowd:
        client.drop()
    await ada.do("auto")
    assert (await process.newcomer("Bruno")).prompt == "hall> "


async def test_the_files_are_private_and_the_json_log_holds_no_secret(process):
    await process.start(log_format="json", ssh_port=0)
    code, ada = await process.table("Ada", terms="private")
    key = ada.text.partition("Key: ")[2][:6]
    await ada.do("token")
    token = (await ada.do(PASSWORD)).partition("Token: ")[2].split()[0]
    await command(process.data, "backup")
    events = [json.loads(line)["message"] for line in process.log.read_text().splitlines()]
    assert f"table {code} opened: standard" in events
    assert not any(secret in event for event in events for secret in (PASSWORD, key, token))
    files = [process.data, *process.data.rglob("*")]
    assert [file.name for file in files if file.stat().st_mode & 0o077] == []


def test_an_event_is_one_line_whatever_it_holds():
    error = ValueError("two\nlines\x1b[2J")
    record = logging.LogRecord(
        "x", logging.ERROR, "", 0, "%s", ("a\r\u202eb",), (ValueError, error, None)
    )
    assert (
        OneLineFormatter(as_json=False)
        .format(record)
        .endswith(r"a\r\u202eb\nValueError: two\nlines\x1b[2J")
    )
