"""Lost, cut and unwritable data is refused with its cause, and sound data still starts."""

import asyncio
import errno
import os
import resource
import shutil
import socket
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path, PureWindowsPath

import pytest
from click.testing import CliRunner

from paravia_server.cli import main
from paravia_server.doors.listening import listen
from paravia_server.store import Store, StoreError, backups, schema
from paravia_server.store.folder import read_only
from tests.support.house import copy_data
from tests.support.process import ROOT, paravia

RELEASED = ROOT / f"tests/released/format-{len(schema.MIGRATIONS)}"
ACCOUNTS = 8  # in that folder
PAGE = 4096
NOBODY = 65534


def run(data, *words, code=0):
    result = CliRunner().invoke(main, [*map(str, words), "--data", str(data)])
    assert isinstance(result.exception, SystemExit | None), result.exception
    assert result.exit_code == code, result.output
    return result.output.strip()


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def accounts(folder):
    with closing(Store(folder)) as store:
        return store.operator.census()["accounts"]


def cut_to(size):
    return lambda file: os.truncate(file, size)


@pytest.fixture
def used(tmp_path):
    """Return a folder whose server was stopped in good order."""
    folder = copy_data(RELEASED, tmp_path / "used")
    assert accounts(folder) == ACCOUNTS
    return folder


@pytest.fixture
def crashed(used, tmp_path):
    """Return a folder as a killed server leaves it, with a commit that is only in the -wal."""
    with closing(sqlite3.connect(used / "paravia.db", isolation_level=None)) as sql:
        sql.execute("INSERT INTO bans VALUES ('mallory')")
        return copy_data(used, tmp_path / "crashed")


LOSSES = pytest.mark.parametrize(
    "lose", [Path.unlink, cut_to(0), cut_to(1)], ids=["missing", "empty", "one byte"]
)


@LOSSES
@pytest.mark.parametrize("words", ["serve", "admin status", "backup --keep 1", "export knox-2003"])
async def test_a_lost_database_is_refused_untouched_and_the_latest_backup_named(
    crashed, lose, words
):
    *_, latest = (run(crashed, "backup") for _ in range(2))
    lose(crashed / "paravia.db")
    before = contents(crashed)
    assert before[crashed / "paravia.db-wal"]
    code, said = await paravia(*words.split(), data=crashed)
    assert (code, len(said.splitlines())) == (1, 1)
    assert f"paravia restore {latest}" in said
    assert contents(crashed) == before


@LOSSES
@pytest.mark.parametrize("sign", ["paravia.used", "paravia.db-wal", "backups"])
def test_any_one_sign_of_use_keeps_a_new_database_from_being_made(crashed, lose, sign):
    run(crashed, "backup")
    for entry in crashed.iterdir():
        if entry.name not in (sign, "paravia.db"):
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    lose(crashed / "paravia.db")
    with pytest.raises(StoreError):
        Store(crashed)


def test_a_young_database_that_has_lost_its_wal_is_refused(tmp_path):
    with closing(Store(tmp_path / "young")):
        copy = copy_data(tmp_path / "young", tmp_path / "copy")
    (copy / "paravia.db-wal").unlink()
    with pytest.raises(StoreError):
        Store(copy)


@LOSSES
def test_restore_mends_a_lost_database_and_keeps_its_wal(crashed, lose):
    backup = run(crashed, "backup")
    wal = (crashed / "paravia.db-wal").read_bytes()
    lose(crashed / "paravia.db")
    run(crashed, "restore", backup)
    assert accounts(crashed) == ACCOUNTS
    assert [file.read_bytes() for file in crashed.glob("backups/replaced-*-wal")] == [wal]


@pytest.mark.parametrize(
    "names",
    [
        [],
        ["paravia.toml", "ssh_host_ed25519_key"],
        ["paravia.lock"],
        ["paravia.lock", "paravia.db"],
        ["paravia.lock", "paravia.db", "paravia.db-journal"],
    ],
    ids=str,
)
def test_a_folder_that_never_held_data_starts(tmp_path, names):
    for name in names:
        (tmp_path / name).touch()
    (tmp_path / "backups").mkdir()
    assert accounts(tmp_path) == 0


def killed_in_a_transaction(folder, copy, journal_mode):
    """Return a copy of the folder, taken while a transaction is partly on the disk."""
    with closing(sqlite3.connect(folder / "paravia.db", isolation_level=None)) as sql:
        sql.executescript(
            f"PRAGMA journal_mode = {journal_mode}; PRAGMA cache_size = 1; BEGIN;"
            "CREATE TABLE unfinished AS SELECT zeroblob(100000)"
        )
        return copy_data(folder, copy)


@pytest.mark.parametrize("journal_mode", ["DELETE", "WAL"])
def test_a_first_start_that_was_killed_half_way_starts(tmp_path, journal_mode):
    (new := tmp_path / "new").mkdir()
    assert accounts(killed_in_a_transaction(new, tmp_path / "killed", journal_mode)) == 0


def test_a_start_that_was_killed_just_after_a_restore_starts(used, tmp_path):
    assert accounts(killed_in_a_transaction(used, tmp_path / "killed", "DELETE")) == ACCOUNTS


def test_restore_leaves_no_journal_to_be_rolled_into_the_backup(used, tmp_path):
    (new := tmp_path / "new").mkdir()
    killed = killed_in_a_transaction(new, tmp_path / "killed", "DELETE")
    run(killed, "restore", run(used, "backup"))
    assert accounts(killed) == ACCOUNTS


def test_every_cut_of_a_backup_is_refused(used, tmp_path):
    whole = Path(run(used, "backup")).read_bytes()
    before, cut = contents(used), tmp_path / "cut.db"
    ends = (*range(101), *range(len(whole) - 100, len(whole)))
    for size in (*ends, *range(0, len(whole), PAGE // 8)):
        cut.write_bytes(whole[:size])
        with pytest.raises(StoreError):
            backups.restore(cut, used, 0)
    assert contents(used) == before


@pytest.mark.parametrize("lost", [1, 100, PAGE])
def test_a_cut_database_is_neither_served_nor_backed_up(used, lost):
    file = used / "paravia.db"
    os.truncate(file, file.stat().st_size - lost)
    with pytest.raises(StoreError, match="damaged"):
        Store(used)
    run(used, "backup", code=1)
    assert not any(used.glob("backups/paravia-*"))


def test_a_cut_in_the_last_page_is_harmless_only_if_the_wal_has_that_page(crashed, tmp_path):
    (covered := tmp_path / "covered").mkdir()
    with closing(sqlite3.connect(copy_data(crashed, tmp_path / "live") / "paravia.db")) as sql:
        sql.execute("VACUUM")  # writes every page to the -wal
        copy_data(tmp_path / "live", covered)
    for file in (crashed / "paravia.db", covered / "paravia.db"):
        os.truncate(file, file.stat().st_size - 1)
    with pytest.raises(StoreError, match="damaged"):
        Store(crashed)
    assert accounts(covered) == ACCOUNTS


def test_a_checkpoint_that_ran_out_of_room_within_a_page_loses_nothing(used, tmp_path):
    file = used / "paravia.db"
    with closing(sqlite3.connect(file, isolation_level=None)) as sql:
        sql.execute("CREATE TABLE grown AS SELECT zeroblob(200000)")
        with no_room_beyond(file.stat().st_size + 1024), pytest.raises(sqlite3.OperationalError):
            sql.execute("PRAGMA wal_checkpoint")
        full = copy_data(used, tmp_path / "full")
    assert (full / "paravia.db").stat().st_size % PAGE
    assert accounts(full) == ACCOUNTS


@contextmanager
def owned_by_an_ordinary_user(folder):
    """Yield a copy of the folder, and act as its owner. Root may write to any file."""
    files = {file.name: data for file, data in contents(folder).items()}
    if root := os.getuid() == 0:
        os.setresuid(NOBODY, NOBODY, 0)
    try:
        with tempfile.TemporaryDirectory() as name:
            for file, data in files.items():
                Path(name, file).write_bytes(data)
            yield Path(name)
    finally:
        if root:
            os.setresuid(0, 0, 0)


@pytest.mark.parametrize(
    "name", ["paravia.db", "paravia.db-wal", "paravia.db-shm", "paravia.lock", "."]
)
@pytest.mark.parametrize("mode", [0o500, 0o300], ids=["read-only", "write-only"])
async def test_a_file_that_cannot_be_used_is_named_and_works_once_mended(crashed, name, mode):
    with owned_by_an_ordinary_user(crashed) as folder:
        (folder / name).chmod(mode)
        with pytest.raises(StoreError) as refusal:
            Store(folder)
        assert f"{folder / name}:" in str(refusal.value)
        (folder / name).chmod(0o700)
        with closing(Store(folder)) as store:
            assert await store.operator.unban("mallory")


async def test_a_read_only_database_leaves_no_read_only_file_beside_it(used):
    with owned_by_an_ordinary_user(used) as folder:
        (folder / "paravia.db").chmod(0o400)
        before = contents(folder)
        with pytest.raises(StoreError):
            Store(folder)
        assert contents(folder) == before


@contextmanager
def no_room_beyond(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("room", [0, PAGE, 4 * PAGE])
def test_a_lack_of_room_is_given_as_the_cause_and_passes(used, tmp_path, room):
    backup, new = Path(run(used, "backup")), tmp_path / "new"
    for attempt in (
        lambda: Store(used),
        lambda: Store(new),
        lambda: backups.copy(backup, tmp_path / "copy.db"),
        lambda: backups.restore(backup, used, 0),
    ):
        with pytest.raises(StoreError, match=os.strerror(errno.EFBIG)), no_room_beyond(room):
            attempt()
    assert (accounts(used), accounts(new)) == (ACCOUNTS, 0)


@pytest.mark.parametrize("typed", ["new/", "new/.", "new/deeper/", "file:new?/"])
def test_a_backup_to_a_path_that_ends_like_a_folder_goes_into_it(used, typed, monkeypatch):
    monkeypatch.chdir(used.parent)
    made = Path(run(used, "backup", typed))
    assert list(Path(typed).iterdir()) == [made]
    run(used, "restore", made)


@pytest.mark.parametrize("command", ["backup", "restore"])
@pytest.mark.parametrize("typed", ["paravia.lock/", "x" * 300], ids=["a file", "too long"])
def test_an_impossible_path_is_refused(used, command, typed):
    run(used, command, f"{used}/{typed}", code=1)


@pytest.mark.parametrize("act", ["announce", "motd", "kick", "end-game", "sign-up invited"])
async def test_a_very_long_argument_is_refused_like_a_long_one(house, act):
    long, very_long = [
        await asyncio.to_thread(run, house.data, "admin", *act.split(), "王" * length, code=1)
        for length in (401, 500_000)
    ]
    assert very_long == long


async def test_what_the_console_cannot_show_is_escaped(house, monkeypatch):
    await house.newcomer("王小明")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    listed = "\\u738b\\u5c0f\\u660e\t127.0.0.1\n"
    assert await paravia("admin", "who", data=house.data) == (0, listed)
    code, said = await paravia("backup", house.data / "王.db", data=house.data)
    assert (code, said) == (0, f"{house.data}/\\u738b.db\n")


def test_an_old_sqlite_is_refused(used, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for words in ("admin status", "backup", "export knox-2003"):
        assert "3.35" in run(used, *words.split(), code=1)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 0))
    assert accounts(used) == ACCOUNTS


async def test_a_commit_asks_for_the_full_sync_of_macos(used):
    with closing(Store(used)) as store:
        assert await store.database.write(lambda sql: sql.execute("PRAGMA fullfsync").fetchone()[0])


@pytest.mark.parametrize("name", [r"\\server\share\paravia.db", r"C:\50% #1?\王.db"])
def test_a_windows_path_reaches_sqlite_unchanged(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    shutil.copy(RELEASED / "paravia.db", name)  # here it is one file, with backslashes in its name
    with closing(read_only(PureWindowsPath(name))) as sql:
        assert schema.version(sql) == len(schema.MIGRATIONS)


@contextmanager
def tcp_options():
    """Yield a function that reads a TCP option of an accepted connection."""
    with listen("127.0.0.1", 0, "--port") as door, socket.create_connection(door.getsockname()):
        connection, _ = door.accept()
        with connection:
            yield lambda option: connection.getsockopt(socket.IPPROTO_TCP, option)


def test_a_dead_connection_gets_four_minutes_with_or_without_unsent_output():
    with tcp_options() as option:
        probing = option(socket.TCP_KEEPINTVL) * option(socket.TCP_KEEPCNT)
        assert option(socket.TCP_KEEPIDLE) + probing == 240
        assert option(socket.TCP_USER_TIMEOUT) == 240_000


def test_small_writes_are_sent_at_once_whatever_the_event_loop():
    with tcp_options() as option:
        assert option(socket.TCP_NODELAY)


def test_the_idle_time_is_also_set_under_its_macos_name(monkeypatch):
    idle = socket.TCP_KEEPIDLE
    monkeypatch.delattr(socket, "TCP_KEEPIDLE")
    monkeypatch.setattr(socket, "TCP_KEEPALIVE", idle, raising=False)
    with tcp_options() as option:
        assert option(idle) == 120
