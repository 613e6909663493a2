"""Watchers, the television and replays."""

import re

from paravia_server.hall.television import ENDING_SECONDS, PACE
from tests.support.house import eventually, play_to_the_end


async def test_watch_lists_year_leader_watchers_and_idle_time(house):
    code, first, _ = await house.table("Ada", "Bruno", terms="clock=off")
    await first.do("auto")
    await (await house.connect()).do(f"watch {code}")
    await house.wait(75)
    assert f"{code} 1400 {first.name} 1 1:15" in await (await house.connect()).do("watch")


async def test_a_watcher_follows_the_mover_or_pins_one(house):
    code, first, second = await house.table("Ada", "Bruno")
    watcher = await house.terminal()
    await watcher.do(f"watch {code}")
    await first.do("auto")
    await watcher.heard()
    assert second.name in watcher.lines[0]
    await watcher.do(f"pin {second.name}")
    await second.do("auto")
    await watcher.heard()
    assert second.name in watcher.lines[0]
    await watcher.do(f"unpin {second.name}")
    assert first.name in watcher.lines[0]


async def test_a_watcher_who_joins_in_year_nine_sees_what_an_early_one_does(house):
    code, ada = await house.table("Ada", terms="bots=2 level=4")
    early, late = await house.terminal(), await house.terminal()
    await early.do(f"watch {code}")
    for _ in range(8):
        await ada.do("auto")
    await late.do(f"watch {code}")
    await ada.do("feed 100%")
    for line in ("pin", "chart", "status"):
        await early.do(line)
        await late.do(line)
        assert "1408" in late.lines[0]
        assert early.cells[:16] == late.cells[:16]


async def test_a_watcher_who_stops_reading_is_dropped_and_delays_nobody(house):
    await house.restart(outbox_bytes=16_384)
    code, ada = await house.table("Ada")
    sleeper = await house.connect()
    await sleeper.do(f"watch {code}")
    sleeper.writer.transport.pause_reading()
    (visit,) = house.hall.tables.find(code).watchers
    for _ in range(5000):
        assert "<Ada>" in await ada.do("say " + "blah " * 70)
        if visit.connection.closed:
            break
    await eventually(lambda: not house.hall.tables.find(code).watchers)


async def test_watchers_talk_among_themselves_and_players_hear_by_choice(house):
    code, first, second = await house.table("Ada", "Bruno")
    chiara, guest = await house.newcomer("Chiara"), await house.connect()
    for watcher in (chiara, guest):
        await watcher.do(f"watch {code}")
    await second.do("set gallery on")
    await chiara.do("say sell the land")
    assert "<Chiara, watching> sell the land" in await guest.heard()
    assert "sell the land" in await second.heard()
    assert "sell the land" not in await first.heard()
    assert "2 watching" in await first.do("auto")


async def test_a_nights_own_members_are_heard_from_the_gallery(house):
    ada, bruno, stranger = [await house.newcomer(name) for name in ("Ada", "Bruno", "Zed")]
    night = re.search(r"Night code: (\w+)", await ada.do("night new Club today 12:01 UTC"))[1]
    await bruno.do(f"join {night}; rsvp watch")
    await house.wait(60)
    await stranger.do(f"watch {await ada.open_table('start')}; say boo")
    await bruno.do("say bravo")
    heard = await ada.heard()
    assert "bravo" in heard
    assert "boo" not in heard


async def test_an_owner_closes_the_table_to_watchers(house):
    code, ada = await house.table("Ada")
    guest, viewer = await house.connect(), await house.connect()
    await guest.do(f"watch {code}")
    await viewer.do("tv")
    await ada.do("gallery closed")
    assert "closed it to you" in await guest.heard()
    assert "closed to watchers" in await guest.do(f"watch {code}")
    assert code not in await guest.do("watch")
    await ada.do("buy land 77")
    await house.wait(PACE)
    assert "exhibition" in (heard := await viewer.heard())
    assert "77" not in heard


async def test_tv_is_no_way_round_a_kick_or_a_key(house):
    _, ada = await house.table("Ada")
    await (await house.connect()).do("tv")
    chiara = await house.newcomer("Chiara")
    await ada.do("kick Chiara")
    assert "Table code" not in await chiara.do("tv")
    await ada.do("private")
    assert "Table code" not in await (await house.connect()).do("tv")


async def test_tv_shows_an_exhibition_at_a_human_pace_and_stores_nothing(house):
    guest = await house.connect()
    assert "exhibition" in await guest.do("tv")
    await house.wait(3 * PACE)
    assert (await guest.heard()).count("ends 1400") == 1
    while "Game over" not in guest.text:
        await house.wait(10 * PACE)
        await guest.heard()
    await house.wait(ENDING_SECONDS + PACE)
    await guest.heard()
    assert guest.text.count("here is an exhibition") == 2
    assert house.server.store.database.row("SELECT count(*) FROM games") == (0,)
    await guest.do("leave")
    await house.wait(PACE)
    assert "television" not in house.hall.scheduler._jobs


async def test_tv_follows_the_liveliest_public_game_and_moves_on(house):
    guest = await house.connect()
    await guest.do("tv")
    await house.table("Secret", terms="private")
    solo, _ = await house.table("Chiara")
    duel, *players = await house.table("Ada", "Bruno")
    await house.wait(PACE)
    assert f"Table code: {duel}" in await guest.heard()
    await play_to_the_end(*players)
    await house.wait(ENDING_SECONDS + PACE)
    assert re.search(f"Game over.*Table code: {solo}", await guest.heard())


async def test_a_replay_plays_pauses_steps_jumps_and_changes_speed(house):
    code, ada = await house.table("Ada", terms="bots=1")
    assert "not over" in await ada.do(f"replay {code}")
    await ada.do(f"resume {code}; auto")
    status = (await ada.do("status Ada")).rpartition("1401")[0]
    await play_to_the_end(ada)

    guest = await house.connect()
    assert code in await guest.do("replay")
    await guest.do(code)
    await house.wait(3)
    assert "feeds the city" in await guest.heard()
    await guest.do("pause")
    await house.wait(60)
    assert await guest.heard() == ""
    assert "Step 2 of" in await guest.do("previous")
    assert "1400 to" in await guest.do("year 1399")
    await guest.do("year 1401")
    while (await guest.do("status Ada")).rpartition("1401")[0] != status:
        assert guest.prompt == "1401 replay> "
        await guest.do("next")
    assert "let the replay run" in await guest.do("help play")
    assert "0.25 to 32" in await guest.do("speed nan")
    await guest.do("speed 32; play")
    await house.wait(30)
    assert "Game over" in await guest.heard()


async def test_a_private_game_is_replayed_only_with_its_key(house):
    code, ada = await house.table("Ada", terms="private years=1")
    await ada.do("auto")
    guest = await house.connect()
    assert "No game has been finished" in await guest.do("replay")
    assert "No table has the code" in await guest.do(f"replay {code}")
    await guest.do(f"replay {code} {house.record(code).key}")
    assert guest.prompt == "1400 replay> "
