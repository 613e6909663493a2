"""These tests cover commits, failed writes, and what stays in memory."""

import asyncio
import gc
import weakref

from paravia_server.store import WriteFailedError


async def test_an_order_that_cannot_be_committed_never_happened(house):
    code, first, second = await house.table("Ada", "Bruno")
    before = house.record(code), house.view(code)
    house.fail_writes()
    assert "disk on fire" in (await first.do("feed 100%")).text_of("not_saved")
    assert (house.record(code), house.view(code)) == before
    assert await second.heard() == ""
    house.mend()
    await first.do("feed 100%")
    assert first.prompt == "1400 taxes> "


async def test_a_restart_resumes_a_computers_turn_with_nobody_there(house):
    code, ada = await house.table("Ada", terms="bots=2")
    await ada.do("feed 100%; done")
    house.fail_writes(f"NEW.number > {house.record(code).number + 1}")
    assert "stuck" in (await ada.do("done")).codes
    assert house.mover(code).strength
    house.mend()
    await house.restart()
    assert house.mover(code).name == "Ada"


async def test_a_stuck_computer_carries_on_when_the_cause_is_gone(house):
    code, ada = await house.table("Ada", terms="bots=1")
    await ada.do("feed 100%; done")
    house.fail_writes(f"NEW.number > {house.record(code).number + 1}")
    await ada.do("done")
    house.mend()
    await house.wait(5)
    await ada.heard()
    assert ada.prompt == "1401 market> "


async def test_one_bad_write_does_not_fail_its_batch(house):
    database = house.server.store.database
    adding = "INSERT INTO seats VALUES (?, 'X')"
    writes = [database.execute(adding, account) for account in (1, 2, 2, 3) * 5]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [r for r in results if not isinstance(r, WriteFailedError)] == [1, 1, 1]
    assert database.rows("SELECT account FROM seats") == [(1,), (2,), (3,)]


async def test_commits_are_synchronous_and_in_wal_mode(house):
    def modes(sql):
        return [sql.execute(f"PRAGMA {p}").fetchone()[0] for p in ("journal_mode", "synchronous")]

    assert await house.server.store.database.write(modes) == ["wal", 2]


async def test_an_idle_game_leaves_memory(house):
    code, ada = await house.table("Ada")
    table = weakref.ref(house.hall.tables.find(code))
    await ada.do("leave")
    gc.collect()
    assert table() is None
    await ada.do("back")
    assert ada.prompt == "1400 market> "
