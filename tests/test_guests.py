"""Guests: coming in, coming back, being kept, and being forgotten."""

import re

from playwright.async_api import expect

from benchmarks import guests as crowd
from benchmarks.speed.seed import CHEAP
from paravia_server.games.santa_paravia.intrigue.grammar import CouncilGrammar
from paravia_server.hall.forgetting import DAY
from paravia_server.hall.operator import Operator
from paravia_server.hall.records.account import Profile
from tests.support.client import PASSWORD
from tests.support.house import play_to_the_end


def word_in(said):
    return re.findall(r'the\spassword\s"(\w+)"', said)[-1]


async def joining(house, code, name):
    guest = await house.connect()
    await guest.do(f"join {code}")
    guest.greeting = await guest.do(name)
    return guest


async def typing(client, *lines):
    return [await client.do(line) for line in lines][-1]


async def test_a_guest_plays_at_once_comes_back_by_a_word_and_keeps_everything(house):
    guest, ada = await house.connect(), await house.newcomer("Ada")
    word = word_in(await guest.do("play years=1 bots=1"))
    assert guest.prompt.endswith("market> ")
    me = house.hall.accounts.named("guest2")
    assert (me.name, me.is_guest) == ("Guest2*", True)
    await house.drop(guest)
    await ada.do("tell Guest2 welcome")
    await house.restart()

    guest = await house.connect()
    assert "wrong_password" in (await guest.log_in("Guest2*", PASSWORD)).codes
    await guest.do(word)
    assert "keep_first" in (await guest.do("token")).codes
    assert "keep your name" in await guest.do("auto")
    assert "name_taken" in (await typing(guest, "keep", "ada")).codes
    assert "kept" in (await typing(guest, "Lady Bea", PASSWORD, PASSWORD)).codes
    assert "not_a_guest" in (await guest.do("keep")).codes
    await house.drop(guest)

    await house.leap(200 * DAY)
    bea = await house.returning("Bea")
    kept = house.hall.accounts.named("Bea")
    assert (kept.id, kept.is_guest, kept.profile.lady) == (me.id, False, True)
    assert "welcome" in await bea.do("inbox")
    (game,) = house.hall.tables.finished_by(kept)
    seat = game.seats[game.seat_of(me.id)]
    assert (seat.name, seat.lady) == ("Bea", True)


async def test_a_guest_joins_by_a_name_that_is_free_and_only_the_others_are_rated(house):
    code, ada, bruno = await house.table("Ada", "Bruno", terms="years=1", start=False)
    guest = await house.connect()
    assert "log_in_first" in (await guest.do("join CCCCCC")).codes
    await guest.do(code.lower())
    assert "name_taken" in (await guest.do("ADA")).codes
    for slip in ("Ann*", "Ann Lee", "play", "host"):
        assert "bad_name" in (await typing(guest, *[""] * (slip == "Ann*"), slip)).codes
    await guest.do("lady Ann")
    seat = house.record(code).seats[2]
    assert (seat.name, seat.lady) == ("Ann*", True)
    assert "word_is_password" in (await (await house.connect()).do("ann")).codes

    await ada.do("start")
    assert "no_such_choice" not in (await ada.do("status ann; status Ann*")).codes
    await typing(guest, "keep", PASSWORD, PASSWORD)  # too late for this game
    assert "Ann* is now called Ann." in await ada.heard()
    await play_to_the_end(ada, bruno, guest)
    assert {name for name, *_ in house.hall.scores.ratings()} == {"Ada", "Bruno"}
    assert len(house.record(code).placings) == 3


async def test_guests_obey_the_policy_the_bans_and_the_limits(house):
    await house.restart(sign_ups_per_address=4)
    code, _ = await house.table("Ada", start=False)
    operator, guest = Operator(house.hall, house.server.store), await house.connect()
    await operator.sign_up("closed", "")
    for lines in (["play"], ["learn"], [f"join {code}", "Ann"]):
        assert "sign_up_closed" in (await typing(guest, *lines)).codes
    await guest.do("")

    await operator.sign_up("invited", "olive")
    await operator.ban("Guest2")
    await operator.ban("Ann")
    assert "wrong_word" in (await typing(guest, "play", "fig")).codes
    assert "banned" in (await typing(guest, f"join {code}", "ann")).codes
    assert house.server.store.accounts.last_id() == 1
    await typing(guest, "", "learn", "Olive")
    assert house.hall.tables.of(house.hall.accounts.named("Guest3"))[0].terms.scenario
    assert "banned" in (await guest.do("rename Ann")).codes

    await operator.sign_up("open", "")
    for _ in range(2):
        assert "guest_word" in (await (await house.connect()).do("play bots=0")).codes
    assert "too_many_sign_ups" in (await (await house.connect()).do("play")).codes


async def test_a_board_shows_the_word_and_a_guest_is_raided_by_a_name_without_its_mark(house):
    board = await house.terminal()
    await board.do("play edition=intrigue bots=1")
    assert re.search(r'"[a-z]{8}"', "\n".join(board.screen.display))
    grammar = CouncilGrammar(["Ann*", "Anna", "Guest7*"])
    assert [grammar.read(f"raid {name}", None)[0].seat for name in ("ann", "Ann*", "Guest7*")] == [
        0,
        0,
        2,
    ]


async def test_an_account_named_as_a_command_still_logs_in(house):
    for name in ("Play", "Join", "Learn", "Keep", "Rename"):
        await house.hall.accounts.add(name, CHEAP.hash(PASSWORD), Profile())
        assert (await house.returning(name.lower())).prompt == "hall> "
    assert "guest_word" in (await (await house.connect()).do("/play bots=0")).codes


async def test_a_browser_remembers_its_guest_and_gives_a_word_on_signing_out(house, site):
    page = await site.connect()
    assert "guest_word" not in (await page.do("/play bots=0")).codes
    for _ in range(2):  # longer than a sign-in lasts if it is not renewed
        await house.drop(page)
        await house.leap(60 * DAY)
        page = await site.connect(cookie=page.cookie)
        assert page.prompt.endswith("market> ")
        assert page.set_cookie
    assert "wrong_password" in (await (await house.connect()).log_in("Guest1", "123456")).codes
    word = word_in(await page.do("quit"))
    page.send("y")
    await page.closed()
    page = await site.connect(cookie=page.cookie)
    assert page.prompt == "Name: "
    assert "welcome_back" in (await page.log_in("Guest1", word)).codes
    await typing(page, "quit", "n")  # which leaves the word as it was
    assert "welcome_back" in (await (await house.connect()).log_in("Guest1", word)).codes


async def test_a_guest_is_forgotten_and_a_friends_game_keeps_the_name(house):
    code, ada = await house.table("Ada", terms="years=1", start=False)
    ann = await joining(house, code, "Ann")
    await ada.do("start")
    await play_to_the_end(ada, ann)
    unfinished = await ada.open_table("new clock=off")
    bo, stays = await joining(house, unfinished, "Bo"), await house.connect()
    await ada.do("start")
    await typing(stays, "play bots=0", "resign", "y")
    for guest in (ann, bo):
        await house.drop(guest)

    def known():
        return [name for name in ("Ann", "Bo", "Guest4") if house.hall.accounts.find(name)]

    await house.leap(30 * DAY)
    assert known() == ["Ann", "Bo", "Guest4"]
    await house.leap(DAY)
    assert known() == ["Bo", "Guest4"]
    await house.leap(60 * DAY)
    assert known() == ["Guest4"]  # who is still connected
    assert house.record(unfinished).players == (1,)
    await house.leap(100 * DAY)
    assert "Ann*" in await ada.do(f"replay {code}; next 999")


async def test_guests_who_never_return_leave_nothing_behind(tmp_path):
    before, during, after = await crowd.run(tmp_path / "data", 10)
    assert after == before
    made = {"accounts", "credentials", "games", "journal", "seats", "results", "remarks", "inbox"}
    assert (during - before).keys() >= made | {"nights", "members", "entries", "Account"}


async def test_a_link_leads_to_a_first_order_in_three_taps_and_a_name(house, visit):
    code, ada = await house.table("Ada", terms="edition=intrigue", start=False)
    ann = await visit(f"/t/{code}")
    await ann.check()
    await ann.field("What shall we call you?").click()
    await ann.page.keyboard.type("Ann")
    async with ann.page.expect_response("**/signin"):
        await ann.tap("Sit down")
    await ada.do("start")
    await ann.tap("Feed the city")
    assert 1 + ann.taps == 3
    assert any(seat.has_played for seat in house.record(code).seats if seat.name == "Ann*")

    await ann.page.reload()
    await ann.tap("Hall")
    await ann.tab("Account")
    await ann.unfold("Keep my games")
    await ann.fill(Password=PASSWORD)
    await ann.tap("Keep my games")
    await expect(ann.page.get_by_text("Signed in as Ann", exact=True)).to_be_visible()
