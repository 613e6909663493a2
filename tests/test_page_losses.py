"""The page loses no news, no order that was filled in, and no request."""

import json

import pytest
from playwright.async_api import expect

from paravia_protocol.blocks import Role
from paravia_protocol.controls import Button
from paravia_rules.santa_paravia.italy import Phase
from tests.support.browser import words
from tests.support.club import Club
from tests.support.intrigue import in_council, own
from tests.test_nights import reach_the_hour
from tests.test_panels import form_of, on_the_page, session_of


def pending(client):
    return [button["command"] for row in client.shown["pending"] for button in row["buttons"]]


async def at_the_page(site, player):
    """Sign a player in at the browser door, in place of their terminal."""
    client = await site.connect()
    await client.log_in(player.name)
    return client


@pytest.mark.parametrize(
    ("fold", "order"), [("Bid for a fief", "bid 25"), ("Bribe Peppone", "bribe 25 Bruno")]
)
async def test_an_open_form_whose_order_stands_is_not_asked_about(house, visit, fold, order):
    table, terminal, _ = await in_council(house, "Ada", "Bruno", terms="clock=off")
    ada = await visit("/")
    await ada.sign_in("Ada")
    await ada.tap(fold)
    await terminal.do(order)
    await expect(ada.button("Withdraw")).to_be_visible()
    await ada.tap("Seal the year")
    assert len(table.record.turns) == 1


async def test_a_council_of_six_drops_no_bribe_and_tells_the_reckoning_on_any_tab(house, visit):
    table, terminal, bruno = await in_council(house, "Ada", "Bruno", terms="bots=4 clock=off")
    await bruno.do("offer Ada 2 years of peace")
    await bruno.do("say Well?")
    ada = await visit("/")
    await ada.sign_in("Ada")
    await expect(ada.button("Accept").first).to_be_visible()
    await expect(ada.button("Seal the year")).to_be_in_viewport(ratio=1)
    await expect(ada.page.get_by_role("link", name="Talk unread")).to_be_visible()

    await ada.tap("Bribe Peppone")
    await ada.fill(Purse="77")
    await ada.tap("Your army")
    await ada.tap("Seal the year")
    await ada.answer("Do it now")
    await ada.tap("Seal the year")
    assert own(table, terminal).council.purse == 77

    await ada.tab("Talk")
    await bruno.do("done")
    await expect(ada.region("Sheet")).to_be_visible()
    heading = await ada.region("Sheet").get_by_role("heading").first.inner_text()
    await ada.tap("Close")
    chronicle = ada.page.get_by_role("log", name="Chronicle")
    await ada.tab("Chronicle")
    await expect(chronicle.get_by_role("heading", name=heading)).to_be_visible()

    await ada.page.reload()
    await expect(chronicle.get_by_role("heading", name=heading)).to_be_visible()
    await expect(ada.page.get_by_role("link", name="unread")).to_have_count(0)
    while await chronicle.get_by_text("Earlier years").count():
        await chronicle.evaluate("log => log.scrollTo(0, 0)")
        await ada.settle()
    await expect(chronicle).to_contain_text("1400")


async def test_rates_are_kept_when_one_is_refused_and_each_quick_tap_builds(house, visit):
    code, terminal = await house.table("Ada")
    await terminal.do("set questions off; sell 3000 land; release max")
    ada = await visit("/")
    await ada.sign_in("Ada")
    form = ada.page.get_by_role("form", name="Collect the taxes")
    await ada.fill(Customs="20", Sales="99", Income="7")
    await ada.tap("Collect the taxes")
    assert await ada.field("Sales").evaluate("field => field.validity.customError")
    await expect(form).to_contain_text("0 to 50%")
    await ada.fill(Sales="1k")
    await ada.tap("Collect the taxes")
    await ada.page.keyboard.press("Escape")
    await expect(ada.field("Income")).to_have_value("7")
    await ada.fill(Sales="9")
    await ada.tap("Collect the taxes")
    realm = house.view(code).realm
    assert (house.view(code).phase, realm.customs, realm.income_tax) == (Phase.WORKS, 20, 7)

    one = ada.button("+1", within="Markets")
    await expect(one).to_be_enabled()
    box = await one.bounding_box()
    for _ in range(4):
        await ada.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await expect(ada.page.get_by_role("group", name="Markets: 4")).to_be_visible()
    assert await one.bounding_box() == pytest.approx(box, abs=1)


async def test_the_past_has_the_readers_secrets_alone_and_ends_where_the_news_begins(site, house):
    _, ada, bruno = await in_council(house, "Ada", "Bruno", terms="clock=off")
    await bruno.do("bribe 66 Ada; done")
    page = await at_the_page(site, ada)
    assert "reckoning of 1402" in await page.do("done")
    past = "\n".join(map(words, await page.past()))
    assert all(told in past for told in ("1400", "Ada feeds", "Bruno has sealed"))
    assert not any(told in past for told in ("Bruno feeds", "66 florins", "reckoning of 1402"))


async def test_a_regent_is_shown_in_any_room_until_the_player_is_back(site, house):
    code, *players = await house.table("Ada", "Bruno", terms="clock=60s")
    ada, bruno = sorted(players, key=lambda player: player.name)
    page = await at_the_page(site, ada)
    await page.do("leave")
    while not house.record(code).seats[players.index(ada)].absent:
        await bruno.heard()
        await (bruno.do("auto") if bruno.to_move else house.wait(60))
    await page.heard()
    assert pending(page) == [f"resume {code}"]
    await page.do(f"resume {code}")
    assert (pending(page), house.record(code).seats[players.index(ada)].absent) == ([], False)


async def test_a_latecomers_request_outlasts_orders_and_a_reconnection(site, house):
    club = await Club().gather(house, "bots=1")
    await reach_the_hour(house, club.code)
    await club.ada.do("start")
    (table,) = house.hall.tables.of(house.hall.accounts.named("Ada"))
    computer = next(seat.name for seat in table.seats if seat.strength)
    await (await house.newcomer("Dino")).do(f"night join {club.code}; night take {computer}")
    owner = await at_the_page(site, table.owners_seat)
    await owner.do("pause; unpause")
    assert pending(owner) == ["night admit Dino", "night refuse Dino"]
    await owner.do("night refuse Dino")
    assert pending(owner) == []


async def test_going_back_joins_no_night_but_following_its_link_does(site, house):
    club, dino = await Club().gather(house), await site.newcomer("Dino")
    for fields, members in (({"back": ""}, 3), ({}, 4)):
        address = {"text": "address", "fields": {"link": club.code} | fields}
        await dino.do(json.dumps(address).encode())
        assert len(club.night.members) == members


@pytest.mark.parametrize("exists", [True, False])
async def test_a_guest_is_asked_to_log_in_alike_for_a_private_table_and_none(site, house, exists):
    code, _ = await house.table("Ada", terms="private")
    guest = await site.connect(link=(link := code if exists else "ZZZZZZ"))
    assert (guest.all_codes, guest.panel["address"]) == (["log_in_first"], f"t/{link}")
    await guest.log_in("Ada")
    assert ("no_such_table" in guest.all_codes) is not exists


async def test_what_cannot_be_undone_is_asked_about_by_the_page_or_by_its_command(house):
    _, *players = await house.table("Ada", "Bruno", terms="bots=1")
    ada = next(player for player in players if player.name == "Ada")
    assert form_of(house, "Ada", "Offer the seat")["Whose seat"].options[-1].value == "Ada"
    for way_there in ("", "leave; hamurabi; leave", "new"):
        await ada.do(way_there)
        controls = [*on_the_page(session_of(house, "Ada"))]
        warned = {control.command for control in controls if control.warning}
        assert warned >= {"private", "kick", "substitute", "owner"} & {c.command for c in controls}
        final = [c for c in controls if isinstance(c, Button) and c.role is Role.BAD]
        assert final
        for button in (each for each in final if not each.warning):
            await ada.do(button.command)
            assert ada.prompt.endswith("[y/N] ")
            await ada.do("n")


async def test_a_game_for_one_can_be_dropped_from_the_hall(house):
    code, ada = await house.table("Ada", terms="bots=2")
    await ada.do("leave")
    (drop,) = [c for c in on_the_page(session_of(house, "Ada")) if c.label == "Drop"]
    for line in (drop.command, "y"):
        await ada.do(line)
    assert (house.record(code).ended, house.hall.tables.of(session_of(house, "Ada").me)) == (
        True,
        [],
    )
