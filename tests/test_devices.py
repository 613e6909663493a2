"""One account on several devices, and on none while a phone sleeps."""

import json

import pytest
from playwright.async_api import expect

from paravia_server.hall.operator import Operator
from paravia_server.hall.play.turn_clock import ABSENCE_SECONDS
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.seat import AWAY
from paravia_server.settings import Settings
from tests.support.client import PASSWORD
from tests.support.house import eventually, facts

SLEEP = Settings().sleep_seconds
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
async def sleepy(site):
    await site.restart(sleep_seconds=SLEEP)
    return site


async def hide(page, session, hidden):
    await page.socket.send_bytes(json.dumps({"hidden": hidden}).encode())
    await eventually(lambda: session.hidden is hidden)


async def test_each_device_has_its_own_place_and_all_see_one_game(house):
    code, desk, rival = await house.table("Ada", "Bruno")
    name = desk.name
    assert "question" in (await desk.do("buy land")).codes
    phone = await house.returning(name)
    await phone.do("buy grain 10")
    assert "question_withdrawn" in (await desk.heard()).codes
    number = house.record(code).number
    assert "stale_answer" in (await desk.do("50")).codes
    assert house.record(code).number == number

    await rival.do(f"tell {name} a secret; say to the table")
    for device in (desk, phone):
        said = await device.heard()
        assert (said.count("a secret"), said.count("to the table")) == (1, 1)
    said = await rival.do("who")
    assert [said.text_of(part).count(name) for part in ("here", "logged_in")] == [1, 1]
    await phone.do(f"ignore {rival.name}; set bell off")
    await desk.do("set gallery on")
    await rival.do("say unheard")
    assert "unheard" not in await desk.heard()
    assert facts(await desk.do("set bell"))["bell"].value == "off"
    stored = house.hall.accounts.named(name).profile
    assert (stored.preferences, len(stored.ignored)) == ({"bell": "off", "gallery": "on"}, 1)

    await house.newcomer("Chiara")
    for _ in range(2):
        await (await house.returning("Chiara")).do(f"watch {code}")
    assert house.hall.tables.find(code).viewers.watching == 1

    await phone.do("leave")
    assert (phone.prompt, desk.to_move) == ("hall> ", True)
    phone.send("quit")
    await phone.closed()
    await house.wait(AWAY + 1)
    assert "dropped" not in (await rival.heard()).codes
    assert house.mover(code).name == name


async def test_a_seat_given_up_on_one_device_is_left_on_the_other(house):
    _, _, bruno = await house.table("Ada", "Bruno", start=False)
    phone = await house.returning("Bruno")
    await bruno.do("resign")
    assert "stood_up_elsewhere" in (await phone.heard()).codes
    assert phone.prompt == "hall> "


async def test_devices_are_limited_listed_and_closed(site, house):
    await site.restart(devices_per_player=3)
    phone = await site.newcomer("Ada")
    await house.wait(1)
    dead, desk = await house.returning("Ada"), await house.returning("Ada")
    await house.wait(1)
    await phone.do("who")
    laptop = await house.returning("Ada")
    assert "logged_in_elsewhere" in (await dead.closed()).codes
    assert (await laptop.do("devices")).codes.count("device") == 3
    await laptop.do("devices close")
    for device in (desk, phone):
        assert "closed_elsewhere" in (await device.closed()).codes
    assert (await site.connect(cookie=phone.cookie, again="")).prompt == "Name: "

    desk = await house.returning("Ada")
    for line in ("password", PASSWORD, "another secret", "another secret"):
        await desk.do(line)
    assert "password_changed" in (await laptop.closed()).codes
    tab = await site.connect()
    await tab.log_in("Ada", "another secret")
    other_tab = await site.connect(cookie=tab.cookie)
    tab.send("quit")
    await tab.closed()
    assert "signed_out" in (await other_tab.closed()).codes
    assert (await desk.do("devices")).codes.count("device") == 1


async def test_devices_share_one_allowance_of_commands(house):
    await house.restart(commands_per_second=2)
    desk = await house.newcomer("Ada")
    phone = await house.returning("Ada")
    for _ in range(8):
        await desk.do("who")
    phone.send("who")
    await eventually(lambda: not house.session("Ada").reader.listening)
    await house.wait(1)
    assert "slowed" in (await phone.until("Logged in")).codes


async def test_a_sleeper_keeps_lobby_and_clock_and_one_who_quits_does_not(sleepy, house):
    code, host, friend = await house.table("Ada", "Bruno", terms="clock=10m", start=False)
    await house.drop(host)
    await house.wait(SLEEP - 1)
    assert house.record(code).owners_seat.name == "Ada"
    assert not (await friend.heard()).codes
    assert "Ada" in (await friend.do("who")).text_of("asleep")
    host = await house.returning("Ada")
    assert not (await friend.heard()).codes
    await host.do("start")

    mover, other = (host, friend) if house.mover(code).name == "Ada" else (friend, host)
    (turn,) = house.record(code).turns
    await house.drop(mover)
    await house.wait(turn.clock.allowance - 1)
    assert turn.clock.allowance > SLEEP + AWAY
    assert house.mover(code).name == mover.name
    assert "dropped" in (await other.heard()).codes
    await house.wait(1)
    assert "out_of_time" in (await other.heard()).codes

    mover = await house.returning(mover.name)
    await other.do("auto")
    mover.send("quit")
    await mover.closed()
    await house.wait(AWAY)
    assert {"dropped", "regent_for_absence"} <= {*(await other.heard()).codes}


async def test_a_restart_is_a_lost_line_to_all_who_were_here(house):
    await house.restart(sleep_seconds=SLEEP)
    code, host, _, gone = await house.table("Ada", "Bruno", "Chiara", start=False)
    await house.drop(host)
    gone.send("quit")
    await gone.closed()
    await house.wait(100)
    await house.restart(down=100, sleep_seconds=SLEEP)
    assert [account.name for account in house.hall.presence.asleep()] == ["Ada", "Bruno"]
    await house.returning("Bruno")
    await house.wait(SLEEP - 201)
    assert house.record(code).owners_seat.name == "Ada"
    await house.wait(1 + AWAY)
    assert house.record(code).owners_seat.name == "Bruno"
    await house.restart(down=SLEEP, sleep_seconds=SLEEP)
    assert not house.hall.presence.people


async def test_a_table_with_no_clock_goes_on_without_someone_who_has_gone(sleepy, house):
    code, mover, other = await house.table("Ada", "Bruno", terms="clock=off")
    for player in (mover, other):
        await house.drop(player)
    await house.wait(SLEEP)
    await house.leap(86_400)
    other = await house.returning(other.name)
    for _ in range(3):  # however often, the regent waits
        await house.wait(ABSENCE_SECONDS - 1)
        assert house.mover(code).name == mover.name
        await house.wait(1)
        assert "regent_for_absence" in (await other.heard()).codes
        await other.do("auto")
    tab = await sleepy.connect()
    await tab.log_in(mover.name)
    for hidden, seconds, is_timed in ((True, SLEEP - 1, False), (True, 1, True), (False, 0, False)):
        await hide(tab, house.session(mover.name), hidden)
        await house.wait(seconds)
        assert [bool(turn.clock) for turn in house.record(code).turns] == [is_timed]


async def test_a_member_who_came_to_the_lobby_is_seated_and_wakes_at_the_table(sleepy, house):
    phone = await sleepy.newcomer("Ada")
    gone, unasked = await house.newcomer("Chiara"), await house.newcomer("Dario")
    await gone.do("night new Club today 12:05pm UTC")
    (night,) = house.hall.nights.listed(1)
    for member in (phone, unasked):
        await member.do(f"night join {night.code}")
    await house.drop(unasked)  # before the lobby opens, and with no answer given
    await house.wait(301)
    await house.drop(phone)
    gone.send("quit")
    await gone.closed()
    await house.wait(SLEEP + 60)  # the lobby waits for a second player
    await sleepy.restart(sleep_seconds=SLEEP)
    await (await house.newcomer("Bruno")).do(f"night join {night.code}")
    await house.wait(600)
    (code,) = house.hall.nights.find(night.code).tables
    assert {seat.name for seat in house.record(code).seats} == {"Ada", "Bruno"}
    assert house.record(code).status is Status.PLAYING
    woken = await sleepy.connect(cookie=phone.cookie, again="1560", link=night.code, at="night")
    assert woken.asked["location"]["table"] == code


async def test_a_waking_page_replaces_its_own_line_and_is_told_what_it_missed(sleepy, house):
    code, first, second = await house.table("Ada", "Bruno", terms="clock=1m")
    phone = await sleepy.connect(page="one")
    await phone.log_in(first.name)
    await house.drop(first)
    presence, account = house.hall.presence, house.session(first.name).account.id
    for hidden in (False, True):
        await hide(phone, house.session(first.name), hidden)
        assert presence.is_active(account, since=0) is not hidden
    await house.wait(180)
    await second.do("auto")
    await house.wait(30)

    async def wake(**query):
        return await sleepy.connect(cookie=phone.cookie, page="one", link=code, **query)

    def missed():
        return [seat.missed for seat in house.record(code).seats]

    assert "recap" not in (await wake(again="20", hidden="")).all_codes
    assert missed() == [1, 0]
    assert "recap" in (await wake(again="40")).all_codes
    assert missed() == [0, 0]
    assert len(presence.devices(account)) == 1


async def test_a_ban_closes_every_device_and_ends_a_sleep(sleepy, house):
    operator = Operator(house.hall, house.server.store)
    devices = await house.newcomer("Ada"), await house.returning("Ada")
    await house.drop(await house.newcomer("Bruno"))
    assert len(house.hall.presence.asleep()) == 1
    for name in ("Ada", "Bruno"):
        await operator.ban(name)
    for device in devices:
        assert "banned" in (await device.closed()).codes
    await eventually(lambda: not house.hall.presence.people)


async def test_a_page_wakes_from_a_dead_line_and_shows_what_it_missed(sleepy, house, visit):
    _, first, second = await house.table("Ada", "Bruno")
    await house.drop(second)
    phone = await visit("/")
    await phone.sign_in(second.name)
    await expect(phone.heading).to_contain_text("1400")

    async def set_hidden(hidden):
        await phone.page.evaluate(SET_HIDDEN, hidden)
        await eventually(lambda: house.session(second.name).hidden is hidden)

    await set_hidden(True)
    dead = house.session(second.name)
    dead.connection._send = lambda _: None
    await first.do("auto")
    await set_hidden(False)
    told = phone.page.locator("#sheet, #notice").filter(has_text="Meanwhile:")
    await expect(told).to_be_visible()
    assert house.hall.presence.devices(dead.account.id) == (house.session(second.name),) != (dead,)
    assert "back" not in (await first.heard()).codes
