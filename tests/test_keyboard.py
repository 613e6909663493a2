"""Several people at one keyboard: their seats, their turns, and their secrets from each other."""

import asyncio

import pyte
import pytest

from benchmarks.monkey.checks import check_game_verifies
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.operator import Operator
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.seat import Player
from paravia_server.shell.parsing import players
from tests.support.client import PASSWORD
from tests.support.intrigue import TO_THE_COUNCIL
from tests.support.page import expect

SECRET = "137"  # hectares that a ruler sells


def names(table):
    return [seat.name for seat in table.record.seats]


def holder(table, client, house):
    return names(table)[table.record.seat_of(house.hall.accounts.find(client.name).id)]


async def sharing(house, command, client=None):
    client = client or await house.newcomer("Ann")
    await client.do("set questions off")
    await client.do(command)
    (record,) = house.hall.tables.of(house.hall.accounts.find(client.name))
    return house.hall.tables.find(record.code), client


async def to_a_council(table, client):
    while not table.view.has_council:
        await client.do(f"ready; {TO_THE_COUNCIL}")


@pytest.mark.parametrize(
    ("text", "listed", "rest"),
    [
        ("players=Ann,bo,McCy", "Ann bo McCy", ""),
        (
            "level=2 Players = Ann, Bo and Cy, years = 3 hard",
            "Ann Bo Cy",
            "level=2 , years = 3 hard",
        ),
        ("players=Ann,王小明 intrigue", "Ann 王小明", "intrigue"),
        ("3 players", "", "3 players"),
    ],
)
def test_names_are_read_as_typed(text, listed, rest):
    named, others = players.split_off(text)
    assert ([player.name for player in named], others.split()) == (listed.split(), rest.split())
    assert players.one("lady Di") == players.one("Di Lady") == Player("Di", lady=True)


async def test_a_game_in_turn_order_counts_for_nobody(house):
    await house.newcomer("Cy")
    ann = await house.newcomer("Ann")
    for wrong in ("Bo,bo", "Bo,help", "Bo,Fiammetta", "A,B,C,D,E,F,G", "A,B bots=5", "3", ""):
        said = await ann.do(f"play players={wrong}")
        assert {"bad_name", "name_taken", "bad_terms"} & {*said.codes}, wrong
    table, _ = await sharing(house, "play players=Ann,Lady bO,Cy years=2", ann)
    seats = {seat.name: (seat.keyboard_of, seat.lady) for seat in table.record.seats}
    assert seats == {"Ann": ("", False), "bO": ("Ann", True), "Cy2": ("Ann", False)}
    assert table.record.terms.clock == 0

    first, second, _ = order = names(table)
    assert ann.prompt == f"{first} 1400 market> "
    assert "stale" in (await ann.do("auto; auto")).codes
    assert ann.prompt == f"{second} 1400 market> "
    assert "nothing_to_undo" in (await ann.do("undo")).codes
    code = table.record.code
    await house.restart()
    ann = await house.returning("Ann")
    for name in (order * 2)[1:]:
        assert ann.prompt.startswith(f"{name} ")
        await ann.do("auto")

    assert house.record(code).status is Status.FINISHED
    rows = house.server.store.database.rows
    assert rows("SELECT place, won, points FROM results") == [(0, 0, 0)]
    assert not rows("SELECT * FROM ratings")
    check_game_verifies(house, code)
    again = house.record(await ann.open_table("rematch"))
    assert {seat.name: (seat.keyboard_of, seat.lady) for seat in again.seats} == seats
    for line in ("remove bo", "remove cy2", "start"):
        await ann.do(line)
    assert house.record(again.code).terms.counts


async def test_players_come_and_go_beside_others(house):
    code, ann, dan = await house.table("Ann", "Dan", start=False)
    table = house.hall.tables.find(code)
    for client, line in (ann, "add Bo"), (dan, "add Eve"), (dan, "add Flo"), (dan, "add Gus"):
        await client.do(line)
    assert "table_full" in (await ann.do("add Hal")).codes
    await ann.do("remove Eve")  # who is at another keyboard
    await ann.do("kick Flo")
    await dan.do("remove Gus")
    await (await house.newcomer("Bo")).do(f"join {code}")
    assert names(table) == ["Ann", "Dan", "Bo2", "Eve", "Bo"]

    await ann.do("start")
    await ann.do("kick Eve")
    assert {seat.name for seat in table.record.seats if seat.kicked} == {"Dan", "Eve"}
    await ann.do("invite Dan")
    await dan.do("accept")
    await dan.do("remove Dan")
    await dan.do("y")
    assert {seat.name for seat in table.record.seats if not seat.held} == {"Dan"}
    assert holder(table, dan, house) == "Eve"
    hal = await house.newcomer("Hal")
    await ann.do(f"substitute {holder(table, ann, house)} Hal")
    await hal.do("accept")
    assert holder(table, ann, house) in ("Ann", "Bo2")
    await ann.do(f"resign {code}")
    await ann.do("y")
    assert {seat.name for seat in table.record.seats if seat.held} == {"Eve", "Bo", "Hal"}


async def test_a_terminal_keeps_nothing_of_the_last_ruler(house):
    terminal = await house.terminal()
    terminal.screen = screen = pyte.HistoryScreen(80, 24, history=1000)
    terminal.listen()
    await terminal.sign_up("Ann")

    async def recalled():
        """Return the screen and its scrollback, after every key that brings something back."""
        await terminal.press("\x1b[A" * 3 + "\x1b[5~")
        scrolled = ("".join(row[x].data for x in range(80)) for row in screen.history.top)
        seen = " ".join((*scrolled, *terminal.lines))
        await terminal.press("\x15\x1b[6~\x1b[6~")
        return seen

    table, _ = await sharing(house, "play intrigue players=Ann,Bo,Cy", terminal)
    for view, way_out in (
        ("board", TO_THE_COUNCIL),
        ("scroll", "keyboard"),
        ("scroll", "leave; back"),
    ):
        await terminal.do(f"set view {view}")
        await terminal.do("ready")
        await terminal.do(f"sell land {SECRET}")
        assert SECRET in await recalled()
        await terminal.do(way_out.replace("keyboard", f"keyboard {names(table)[2]}"))
        assert terminal.prompt.startswith(f"(pass to {holder(table, terminal, house)})")
        assert SECRET not in await recalled()


async def test_a_guest_is_told_the_word_once_on_each_cleared_screen(house):
    guest = await house.connect()
    for line in ("play intrigue players=Ann,Bo", "ready; auto"):
        said = await guest.do(line)
        assert said.codes.count("guest_word") == 1
    for line in ("keep", "Ann", PASSWORD, PASSWORD, "ready"):  # she is one of her own players
        await guest.do(line)
    (record,) = house.hall.tables.of(house.hall.accounts.named("Ann"))
    assert {seat.name: seat.keyboard_of for seat in record.seats} == {"Ann": "", "Bo": "Ann"}
    assert (await guest.do("auto")).codes[-2:] == ["cannot_clear", "hand_over"]
    assert "guest_word" not in (await guest.do("")).codes
    await Operator(house.hall, house.server.store).ban("Cy")
    assert "banned" in (await guest.do("new players=Ann,Cy")).codes


async def test_a_nights_lobby_says_where_a_keyboard_can_be_shared(house):
    ann = await house.newcomer("Ann")
    await ann.do("night new Club today 12:05pm UTC")
    await house.wait(301)
    assert "not_at_a_night" in (await ann.do("add Bo")).codes


async def test_a_second_device_is_covered_whenever_the_keyboard_moves(house):
    table, desk = await sharing(house, "play intrigue players=Ann,Bo,Cy")
    phone = await house.returning("Ann")
    first, second, third = names(table)
    for line, holds in ((f"keyboard {third}", third), ("auto", first), ("auto", second)):
        await phone.do("ready")
        await desk.do("ready")
        await desk.do(line)
        await desk.do(f"ready; sell land {SECRET}")
        assert SECRET not in await phone.heard()
        assert phone.prompt.startswith(f"(pass to {holds})")
        await desk.do("undo")


async def test_a_plan_that_stops_behind_a_covered_screen_tells_its_own_ruler(house):
    _, ann = await sharing(house, "play intrigue players=Ann,Bo")
    for line in ("ready; plan sell land 99,999,999", "plan auto", "auto", "ready"):
        await ann.do(line)
    assert "plan_stopped" not in (await ann.do("auto")).codes
    assert "plan_stopped" in (await ann.do("ready")).codes


async def test_a_covered_screen_tells_and_does_nothing(house):
    table, ann = await sharing(house, "play intrigue players=Ann,Bo,Cy")
    await to_a_council(table, ann)
    first, second, third = names(table)
    await ann.do(f"ready; plan sell land {SECRET}")
    await ann.do(f"go; offer {second} 11 for peace 1")
    said = await ann.do(f"{TO_THE_COUNCIL}; done")
    assert "\n" * 100 in ann.text[-1000:]
    assert said.codes[-2:] == ["cannot_clear", "hand_over"]
    record = table.record
    for line in ("", "1", "repeat", "status", "deals", "report", "plan", "undo", "again",
                 "council", "advice", "auto", "accept", "forecast", "reckoning"):  # fmt: skip
        said = await ann.do(line)
        assert not {"plan", "offer_received", "advice", "report_result"} & {*said.codes}, line
        assert "11 florins" not in said
    assert table.record == record

    assert "offer_received" in (await ann.do(second)).codes
    assert "no_plan" in (await ann.do("plan")).codes
    assert "nothing_to_undo" in (await ann.do("undo")).codes
    await ann.do(f"accept {first}")
    await ann.do("auto")
    assert "offer_awaits" in (await ann.do(f"ready; offer {first} 12 for peace 1")).codes
    await ann.do(f"keyboard {first}")
    assert {"deal_told", "offer_received"} <= {*(await ann.do("ready")).codes}
    await ann.do(f"decline {third}; keyboard")
    await ann.do("ready")
    year, told = table.view.year, await ann.do("auto")
    assert table.view.year == year + 1
    assert not [code for code in told.codes if code.endswith("result")]
    assert ann.prompt.startswith(f"(pass to {first})")
    assert "report_result" in (await ann.do("ready")).codes


async def test_each_has_a_whole_clock_and_a_late_line_is_nobodys(house):
    table, ann = await sharing(house, "play intrigue players=Ann,Bo,Cy clock=100s")
    assert [turn.clock.allowance for turn in table.record.turns] == [300, 600, 900]
    await ann.do("ready")
    await house.wait(299)
    (session,) = house.hall.presence.everyone
    house.clock.time += 1
    regent = asyncio.ensure_future(table.run_due())
    await asyncio.sleep(0)
    with pytest.raises(DeniedError, match="passed on"):  # it waits behind the regent's commit
        await session.room.change(lambda draft, _: draft.finish())
    await regent
    await ann.heard()
    assert ann.prompt.startswith(f"(pass to {names(table)[1]})")

    await house.drop(ann)
    await house.wait(2000)
    ann = await house.returning("Ann")
    assert ann.prompt.startswith(f"(pass to {names(table)[1]})")
    assert table.record.turns[0].clock.remaining(house.clock.now()) > 200


async def test_the_page_keeps_nothing_of_the_last_ruler(house, visit):
    ann = await visit("/")
    await ann.sign_up("Ann")
    await ann.unfold("Several players at this device")
    await ann.field("Everyone's names").fill("Ann, Bo")
    await ann.fill(Edition="intrigue")
    await ann.tap("Open the table")
    await ann.tap("Add a player at this device")
    await ann.page.get_by_role("dialog").get_by_role("textbox").fill("Lady Cy")
    await ann.answer("Go on")
    await ann.tap("Remove", within="Bo")
    await ann.tap("Start the game")
    (record,) = house.hall.tables.of(house.hall.accounts.find("Ann"))
    first, second = (seat.name for seat in record.seats)
    await ann.check()
    await ann.tap(f"I am {first}")
    await expect(ann.heading).to_contain_text(first)

    everything = """() => [...document.querySelectorAll("body *:not(svg *)")]
        .map((e) => e.value ?? (e.childElementCount ? "" : e.textContent)).join(" ")
        + document.body.textContent"""
    await ann.page.locator("#typing").click()
    await ann.type("market>", f"plan sell land {SECRET}")
    await ann.type("market>", "go")
    await ann.tab("More")
    await expect(ann.page.locator("summary", has_text="Standing orders")).to_be_attached()
    await ann.tab("Chronicle")
    assert f"land {SECRET}" in await ann.page.evaluate(everything)
    await ann.type("market>", "auto")
    await expect(ann.button(f"I am {second}")).to_be_visible()
    await ann.typed_line.press("ArrowUp")
    assert f"land {SECRET}" not in await ann.page.evaluate(everything)
    await ann.settle()
    await ann.tap(f"I am {second}")
    await ann.tab("Chronicle")
    await expect(ann.page.get_by_text("Earlier years")).to_have_count(0)
    left = await ann.page.evaluate(everything)
    assert f"land {SECRET}" not in left
    assert f"{SECRET} hectares" not in left
