"""A short version of the crash run in docs/endurance.md."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks import crash


async def test_no_order_that_was_seen_is_lost_to_a_kill(process):
    figures = await crash.run(process, kills=3, tables=4, seed=1)
    assert figures["orders seen, all kept once"] >= 3 * 4


async def test_the_audit_notices_what_is_missing(process):
    await crash.start(process)
    (player,) = players = await crash.sign_up(process, 1)
    await crash.one_life(process, players, 0)
    crash.audit(process.data, players)

    player.saw(player.ledgers[player.code].purchase())
    with pytest.raises(crash.LossError, match="was seen, and is lost"):
        crash.audit(process.data, players)

    with closing(sqlite3.connect(process.data / "paravia.db")) as database:
        database.executescript("DELETE FROM journal WHERE number = 1")
    with pytest.raises(crash.LossError, match="has a gap"):
        crash.audit(process.data, players)
