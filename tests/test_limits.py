import asyncio
import logging

import pytest

from paravia_server.hall import DeniedError
from paravia_server.hall.accounts.admission import SLOWED_SECONDS, address_group
from paravia_server.hall.runtime import presence
from paravia_server.hall.talk import chat
from paravia_server.shell.live_session import LiveSession
from tests.support import client as t
from tests.support.client import PASSWORD, PATIENCE, Client
from tests.support.house import eventually


async def test_a_party_of_thirty_behind_one_router_meets_no_limit(house):
    await house.restart(commands_per_second=30)

    async def guest(name):
        await house.newcomer(name)
        again = await house.connect()
        await again.log_in(name, "a slip")
        await again.do(PASSWORD)
        return await again.do("say hello")

    said = await asyncio.gather(*(guest(f"Guest{n}") for n in range(30)))
    assert all("hall> " in text for text in said)
    assert len(house.hall.presence.connected()) == 30
    assert set(house.hall.admission.turned_away) == {"wrong_password"}


def test_an_ipv6_home_is_one_address():
    assert (
        address_group("2001:db8::1")
        == address_group("2001:db8::ffff:2")
        != address_group("2001:db8:0:1::1")
    )
    assert address_group("::ffff:192.0.2.1") == "192.0.2.1"


async def test_a_full_server_says_so(house):
    await house.restart(max_connections=1)
    await house.connect()
    assert (await (await Client.connect(house.port, source="127.0.0.2")).closed()).strip()
    assert house.hall.admission.turned_away == {"too_many_connections": 1}


async def test_only_the_entrance_has_a_time_limit(house):
    idle, watcher, ada = await house.connect(), await house.connect(), await house.newcomer("Ada")
    await watcher.do("watch")
    await house.wait(300)
    assert "too_slow" in (await idle.closed()).codes
    for client in (watcher, ada):
        assert "Ada" in (await client.do("who")).text_of("logged_in")


async def test_guessing_stops_an_address_but_only_slows_a_name(house):
    await house.restart(failed_logins_per_address=2, failed_logins_per_name=2)
    await house.newcomer("Ada")
    stranger = await house.connect(source="127.0.0.2")
    await stranger.log_in("Ada", "guess one")
    await stranger.do("guess two")
    assert "too_many_logins" in (await stranger.do(PASSWORD)).codes
    ada = await house.connect()
    await ada.do("Ada")
    alarms = len(house.clock.alarms)
    ada.send(PASSWORD)
    await eventually(lambda: len(house.clock.alarms) > alarms)
    await house.wait(SLOWED_SECONDS)
    assert "welcome_back" in (await ada.until("hall> ")).codes


async def test_sign_ups_are_limited_by_address_for_a_while(house):
    await house.restart(sign_ups_per_address=1)
    await house.newcomer("Ada")
    assert "too_many_sign_ups" in (await (await house.connect()).do("Bruno")).codes
    await house.leap(3600)
    assert (await house.newcomer("Bruno")).prompt == "hall> "


async def test_hashes_beyond_the_limit_are_refused_at_once(house):
    await house.restart(password_hashes=2)
    await house.newcomer("Ada")
    tries = (house.hall.log_in("Ada", PASSWORD, "127.0.0.1") for _ in range(5))
    results = await asyncio.gather(*tries, return_exceptions=True)
    assert [r.code for r in results if isinstance(r, DeniedError)] == ["busy"] * 3


async def test_a_scanner_leaves_no_trace(house, caplog):
    ada = await house.newcomer("Ada")
    caplog.clear()
    caplog.set_level(logging.INFO)
    scanner = await house.connect()
    for line in [
        "root",
        "xc3511",
        "admin",
        "admin",
        "guest",
        "12345",
        "enable",
        "sh",
        "/bin/busybox X",
    ] * 3:
        await scanner.do(line)
    assert "Ada" in (await ada.do("who")).text_of("logged_in")
    assert [account.name for account in house.hall.presence.connected()] == ["Ada"]
    assert house.server.store.operator.census()["accounts"] == 1
    assert caplog.text == ""


async def test_commands_are_slowed_and_never_lost_while_others_feel_nothing(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await house.restart(commands_per_second=1)
    ada, bruno = await house.returning("Ada"), await house.returning("Bruno")
    await house.wait(10)
    ada.writer.write(b"who\n" * 8)
    codes = []
    async with asyncio.timeout(PATIENCE):
        while codes.count("logged_in") < 4:
            codes += (await ada.heard()).codes
        assert (await bruno.do("who")).codes == ["here", "logged_in"]
        while codes.count("logged_in") < 8:
            await house.wait(1)
            codes += (await ada.heard()).codes
    assert codes.count("slowed") == 1


async def test_a_crowd_is_told_in_slices_and_everyone_hears_in_one_order(house, monkeypatch):
    monkeypatch.setattr(presence, "TOLD_AT_ONCE", 2)
    names = "Ada", "Bruno", "Chiara", "Dario", "Elena"
    crowd = [await house.newcomer(name) for name in names]
    for each in crowd:
        await each.heard()
    told, show = [], LiveSession.on_remark
    monkeypatch.setattr(LiveSession, "on_remark", lambda *it: (told.append(it[1].text), show(*it)))
    ada, elena = map(house.session, ("Ada", "Elena"))
    say = house.hall.talk.say
    await asyncio.gather(say(elena, chat.HALL, "primo"), say(ada, chat.HALL, "secondo"))
    assert told[:4] == ["primo", "primo", "secondo", "secondo"]
    for each in crowd:
        heard = await each.heard()
        assert 0 <= heard.find("primo") < heard.find("secondo")


async def test_chat_beyond_its_rate_is_not_sent(house):
    await house.restart(commands_per_second=30, chat_per_second=1)
    ada = await house.newcomer("Ada")
    said = [await ada.do("say la") for _ in range(6)]
    assert ["too_fast" in text.codes for text in said] == [False] * 5 + [True]


async def test_no_limit_refuses_the_order_that_ends_a_phase(house):
    await house.restart(orders_per_turn=20)
    code, ada = await house.table("Ada")
    assert (await ada.do("buy land 1;" * 30)).figures_of("too_many_orders") == ["20"]
    await ada.do("set questions off; feed 140%; done; done")
    land = house.view(code).realm.land
    await ada.do("buy land 1")
    assert house.view(code).realm.land == land + 1
    assert (await ada.do("who;" * 41)).figures_of("too_many_commands") == ["40"]


async def test_tables_and_nights_are_limited_for_each_player(house):
    await house.restart(tables_per_player=1, nights_per_player=1)
    ada = await house.newcomer("Ada")
    assert (await ada.do("new; new")).figures_of("too_many_tables") == ["1"]
    bo = await house.newcomer("Bo")
    assert (await bo.do("play; leave")).figures_of("no_new_game") == ["1"]
    offered = {choice.command for choice in house.session("Bo").room.choices().choices}
    assert "join" in offered
    assert not offered & {"play", "new", "hamurabi"}
    said = await ada.do("night new A fri 20:00; night new B fri 20:00")
    assert said.figures_of("too_many_nights") == ["1"]


async def test_an_endless_line_and_a_flood_of_commands_are_cut_off(house):
    talker, haggler = await house.connect(), await house.connect()
    talker.writer.write(b"x" * 70_000)
    haggler.writer.write(bytes([t.IAC, t.DO, 99]) * 20_000)
    await eventually(lambda: house.hall.admission.connections == 0)
    assert house.server.store.operator.census()["accounts"] == 0


@pytest.mark.parametrize("line", ["say {}", "tell Bruno {}", 'night new "{}" fri 20:00'])
async def test_nothing_that_a_terminal_obeys_reaches_another_user(house, line):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await bruno.do("set charset utf8")
    await ada.do(line.format("a\x1b]0;x\x07\x9b2J\u202e\u2066\u2028b"))
    for night in house.hall.nights.of(house.hall.accounts.named("Ada")):
        await bruno.do(f"join {night.code}")
    await bruno.heard()
    assert "a2Jb" in bruno.text
    assert not set(bruno.text) & set("\x1b\x07\x9b\u202e\u2066\u2028")


async def test_replaced_times_do_not_pile_up_in_the_scheduler(house):
    scheduler = house.hall.scheduler
    for later in range(1000, 3000):
        scheduler.set("test", house.clock.now() + later, scheduler.idle)
    assert len(scheduler._queue) < 100
