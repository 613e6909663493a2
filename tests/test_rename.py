"""`rename`, and all that follows a name."""

import asyncio
import sqlite3
from contextlib import closing

from paravia_server.hall import renaming
from paravia_server.hall.nights import club
from paravia_server.store.carry_over import carry_over
from tests.support.client import PASSWORD
from tests.support.house import play_to_the_end
from tests.test_guests import typing


def stored(house):
    """Return all that is stored of games and nights."""
    query = "SELECT record FROM games UNION ALL SELECT record FROM nights"
    return b"".join(house.server.store.database.column(query))


async def test_everything_follows_a_new_name(house):
    finished, *players = await house.table("Adalgisa", "Bruno", terms="years=1")
    await play_to_the_end(*players)
    ada, bruno = sorted(players, key=lambda player: player.name)
    chiara, me = await house.newcomer("Chiara"), house.hall.accounts.named("Adalgisa")
    await house.hall.accounts.make_bot(me)
    left = await bruno.open_table("new clock=off")
    await ada.do(f"join {left}")
    await bruno.do("start")
    await typing(bruno, "kick Adalgisa", "y", "substitute Adalgisa Chiara")
    await typing(chiara, "accept", "night new Club fri 8pm UTC")
    (night,) = house.hall.nights.of(house.hall.accounts.named("Chiara"))
    await house.hall.nights.change(night.code, club.join, me)
    await typing(bruno, "new", "invite Adalgisa")
    await typing(ada, "new", "invite Chiara", "new", "add Uno", "add Due", "tell Bruno hello")
    assert house.record(left).handovers

    for name, code in (("bruno", "name_taken"), ("due", "name_taken"), ("keep", "bad_name")):
        assert code in (await ada.do(f"rename {name}")).codes
    assert "wrong_password" in (await typing(ada, "rename Zelda", "a guess")).codes
    assert "name_changed" in (await ada.do(PASSWORD)).codes
    await house.wait(0)
    assert b"Adalgisa" not in stored(house)
    assert b"Uno" in stored(house)
    assert "Zelda" in [seat.name for seat in house.record(finished).seats]
    assert house.hall.accounts.bot_of(house.hall.accounts.named("Zelda")).name == "Zelda+"
    assert "Zelda" in await bruno.do("inbox all")
    assert "Zelda" in await bruno.do("scores")
    assert not house.hall.accounts.find("Adalgisa")
    assert (await house.returning("Zelda")).greeting.codes.count("welcome_back")

    await house.leap(renaming.SECONDS_BETWEEN - 1)
    assert "renamed_lately" in (await ada.do("rename Ada")).codes
    await house.leap(1)
    assert "name_changed" in (await typing(ada, "rename Ada", PASSWORD)).codes


async def test_two_who_want_one_name_do_not_both_get_it(house):
    for name in ("Ada", "Bruno"):
        await house.newcomer(name)
    wishes = (
        renaming.rename(house.hall, house.hall.accounts.named(name), "Zed", False)
        for name in ("Ada", "Bruno")
    )
    first, second = await asyncio.gather(*wishes, return_exceptions=True)
    assert (first, second.code) == (None, "name_taken")


async def test_a_restore_keeps_a_kept_guest_and_the_next_start_renames_their_games(house, tmp_path):
    guest = await house.connect()
    await guest.do("play bots=0")
    await house.stop()
    live, backup = house.data / "paravia.db", tmp_path / "backup.db"
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(backup)) as copy:
        source.backup(copy)
    await house.start()
    await renaming.keep(house.hall, house.hall.accounts.named("Guest1"), "Ann", False, PASSWORD)
    await house.stop()

    assert carry_over(live, backup).passwords == [1]
    backup.replace(live)
    await house.start()
    assert b"Guest1" not in stored(house)
    assert house.server.store.names.unsettled() == []
    await house.leap(200 * 86_400)
    assert (await house.returning("Ann")).prompt.endswith("market> ")
