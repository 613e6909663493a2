"""Deals as players meet them: typed, told, kept in sight, answered, broken and replayed."""

import pytest
from playwright.async_api import expect

from paravia_protocol.blocks import Prose
from paravia_rules.santa_paravia.intrigue import deals, oaths
from paravia_rules.santa_paravia.intrigue.state import Stance, Status, Terms
from paravia_server.games.santa_paravia.intrigue import manual
from paravia_server.games.santa_paravia.intrigue.dealing.news import ANSWERS
from tests.support.intrigue import (
    TO_THE_COUNCIL,
    in_council,
    own,
    seat,
    seated,
    to_the_first_council,
)

THREE = "Ada", "Bruno", "Chiara"
OFFER = "offer Bruno 40 for 2 years of peace"
SELL_LAND = "sell land 2000"  # so that there is cash, whatever the year has brought


async def in_1402(house, *names, terms=""):
    table, *players = await seated(house, *names, terms=terms)
    await to_the_first_council(table, *players)
    for player in players:
        await player.do(SELL_LAND)
    return table, *players


def statuses(table):
    return [deal.status for deal in table.draft().state.deals]


async def test_an_offer_rings_only_its_ruler_and_sealed_rulers_deal(house):
    table, ada, bruno, chiara = await in_1402(house, *THREE)
    for player in (ada, bruno):
        await player.do(f"{TO_THE_COUNCIL}; done")
    await chiara.heard()
    bells, overheard = bruno.raw.count(b"\a"), chiara.text
    assert "offer_made" in (await ada.do(OFFER)).codes
    assert (await bruno.heard()).figures_of("offer_received") == ["40", "2"]
    assert bruno.raw.count(b"\a") == bells + 1
    assert "offer_open" in (await bruno.do("")).codes
    assert "advice_on_offers" in (await bruno.do("advice")).codes
    assert "deal_struck" in (await bruno.do("accept")).codes
    assert "deal_struck" in (await ada.heard()).codes
    await chiara.heard()
    assert (statuses(table), chiara.text) == ([Status.STRUCK], overheard)
    assert "offer_open" not in (await bruno.do("")).codes
    assert "not_your_turn" in (await bruno.do("raid Ada")).codes


async def test_a_waiting_ruler_is_asked_for_what_is_missing(house):
    table, ada, bruno, _ = await in_1402(house, *THREE)
    await ada.do(f"{TO_THE_COUNCIL}; done")
    for line in ("offer", "Bruno", "florins", "40", "peace"):
        assert "question" in (await ada.do(line)).codes
    await ada.do("3")
    (deal,) = table.draft().state.deals
    assert (deal.to, deal.gives, deal.asks) == (seat(table, bruno), Terms(40), Terms(peace=3))
    assert "offer_withdrawn" in (await ada.do("withdraw")).codes


async def test_swapped_terms_are_not_accepted_unseen(house):
    table, ada, bruno = await in_1402(house, "Ada", "Bruno")
    await ada.do(f"{OFFER}; ask Bruno for 40")
    assert "two_readings" in (await bruno.do("accept Ada")).codes
    assert "offer_changed" in (await bruno.do("accept Ada 1")).codes
    assert statuses(table) == [Status.WITHDRAWN, Status.OPEN]
    await bruno.do("set questions on; accept")
    await ada.do("ask Bruno for 90")
    assert "offer_changed" in (await bruno.do("accept")).codes
    await bruno.do("accept Ada 3")
    assert statuses(table)[-1] is Status.STRUCK


async def test_an_offer_behind_a_reckoning_is_not_accepted_unseen(house):
    await house.restart(reveal_seconds=8)
    table, ada, bruno = await in_council(house, "Ada", "Bruno")
    await bruno.do("set questions on; done")
    await ada.do("done")
    await ada.do("ask Bruno for aid")
    assert "offer_received" not in (await bruno.heard()).codes
    bruno.send("accept")
    await bruno.until("or decline")
    assert statuses(table) == [Status.OPEN]


async def test_an_offer_outlasts_a_restart_and_stays_on_the_board(house):
    _, ada, bruno = await in_1402(house, "Ada", "Bruno")
    await bruno.do("leave")
    await ada.do(OFFER)
    assert "offer_elsewhere" in (await bruno.heard()).codes
    await house.restart()
    assert "offer_received" in (await house.returning("Bruno")).greeting.codes
    board = await house.terminal()
    await board.log_in("Bruno")
    for line in ("release max", "done", "done", "done"):
        await board.do(line)
        above_the_chronicle = "".join(board.lines).partition(" table ")[0]
        assert "offer" in above_the_chronicle
    await board.do("decline")
    assert "offer" not in "".join(board.lines).partition(" table ")[0]


async def test_accept_answers_a_seat_or_a_deal_and_asks_if_it_could_be_either(house):
    table, ada, bruno = await in_1402(house, "Ada", "Bruno")
    dino = await house.newcomer("Dino")
    other = await dino.open_table()
    await dino.do("invite Bruno")
    await ada.do(OFFER)
    await bruno.do("set questions on; decline")
    assert "offer_declined" in (await bruno.do("deal")).codes
    await ada.do(OFFER)
    assert "deal_struck" in (await bruno.do("accept Ada")).codes
    await ada.do("ask Bruno for aid")
    await bruno.do("accept")
    await bruno.do("seat")
    assert [each.name for each in house.record(other).seats] == ["Dino", "Bruno"]
    assert statuses(table) == [Status.DECLINED, Status.STRUCK, Status.OPEN]


async def test_undo_points_to_withdraw_and_stops_at_a_deal(house):
    table, ada, bruno = await in_1402(house, "Ada", "Bruno")
    land = own(table, ada).realm.land
    await ada.do("set questions on")
    await ada.do(f"sell land 5; {OFFER}")
    assert "offer_stands" in (await ada.do("undo")).codes
    await ada.do("yes")
    assert (own(table, ada).realm.land, statuses(table)) == (land, [Status.OPEN])
    await bruno.do("accept")
    for player in (ada, bruno):
        assert "deal_binds" in (await player.do("undo")).codes


async def test_undo_does_not_say_that_a_gift_can_be_withdrawn(house):
    _, ada, _ = await in_1402(house, "Ada", "Bruno")
    await ada.do(f"{OFFER}; give Bruno 5")
    assert (await ada.do("undo")).codes == ["deal_binds"]


async def test_a_bare_no_cancels_the_question_of_what_is_meant(house):
    table, ada, _ = await in_1402(house, "Ada", "Bruno")
    await ada.do("set questions on")
    await ada.do("ally with Bruno")
    assert "not_an_answer" not in (await ada.do("n")).codes
    await ada.do(OFFER)
    assert statuses(table) == [Status.OPEN]


async def test_deals_are_refused_with_their_limits_and_kept_out_of_plans(house):
    table, ada, bruno = await seated(house, "Ada", "Bruno")
    assert (await ada.do("truce")).figures_of("no_deals_yet") == ["1402"]
    await to_the_first_council(table, ada, bruno)
    await ada.do("buy land max")  # to be under the cap
    cash = int(own(table, ada).realm.treasury)
    for line, code, limit in (
        ("peace 9", "peace_too_long", deals.MOST_PEACE),
        (f"give Bruno {cash + 1}", "no_cash", cash),
        ("ask Bruno for 1m", "too_many_florins_passed", deals.MOST_FLORINS),
        ("ask Bruno for 1;" * (deals.MOST_OFFERS + 1), "too_many_offers", deals.MOST_OFFERS),
    ):
        assert f"{limit:,}" in (await ada.do(line)).figures_of(code)
    assert "bad_plan" in (await ada.do(f"plan feed 100% then {OFFER}")).codes
    assert "two_readings" in (await ada.do("pay Bruno 5")).codes
    assert "no_help" not in (await ada.do("help deals")).codes


async def test_a_broken_oath_is_warned_of_listed_and_replayed(house):
    table, ada, bruno = await in_1402(house, "Ada", "Bruno", terms="years=3")
    await ada.do(f"{OFFER}; {TO_THE_COUNCIL}; done")
    await bruno.do(f"accept; {TO_THE_COUNCIL}")
    assert "deal_in_force" in (await bruno.do("deals")).codes
    warned = await bruno.do("set questions on; raid Ada")
    assert warned.figures_of("caution") == [str(oaths.OATH_GLORY), "40"]
    assert own(table, bruno).council.stance is Stance.GUARD
    await bruno.do("yes")
    await bruno.do("set questions off; done")
    await table.catch_up()
    assert "broken_oath" in (await ada.do("deals")).codes
    stranger = await house.newcomer("Dino")
    await stranger.do(f"replay {table.record.code}; pause")
    told = [await stranger.do("next") for _ in range(table.record.number - 1)]
    assert sum(said.codes.count("deal_told") for said in told) == 2


async def test_a_computer_answers_at_once_with_its_reason(house):
    table, ada = await in_council(house, "Ada", terms="bots=1")
    said = await ada.do("offer peace 2 years")
    (answer,) = list(table.journal.entries(0))[-1].events
    assert ANSWERS[answer.reason] in said


async def test_the_page_makes_withdraws_and_accepts_offers_while_waiting(house, visit):
    table, ada, bruno = await in_1402(house, "Ada", "Bruno")
    await bruno.do(f"{TO_THE_COUNCIL}; done")
    page = await visit("/")
    await page.sign_in("Bruno")
    await page.tab("Deals")
    await page.fill(Peace="2 years", You_ask="100 florins")
    await page.check()
    await page.tap("Make the offer")
    assert (await ada.heard()).figures_of("offer_received") == ["2", "100"]
    await page.tap("Withdraw")
    await ada.do(OFFER)
    await page.tab("Realm")
    await page.page.reload()
    await expect(page.button("Decline", within="Ada offers")).to_be_visible()
    await page.check()
    await page.tap("Accept", within="Ada offers")
    assert statuses(table) == [Status.WITHDRAWN, Status.STRUCK]


@pytest.mark.parametrize("topic", ["deals", "council", "fiefs"])
async def test_the_hall_has_the_same_help_as_a_table(house, topic):
    _, ada, _ = await in_1402(house, "Ada", "Bruno")
    visitor = await house.newcomer("Carla")
    at_table, in_hall = [await each.do(f"help {topic}") for each in (ada, visitor)]
    assert len(in_hall.of_kind(Prose)) > 1
    assert in_hall.of_kind(Prose) == at_table.of_kind(Prose)


@pytest.mark.parametrize(
    ("asked", "topic"),
    [("justice", "taxes"), ("buy", "market"), ("build", "works"), ("raids", "council")],
)
async def test_help_at_a_table_gives_no_other_editions_rules(house, asked, topic):
    _, ada, _ = await in_1402(house, "Ada", "Bruno")
    said = await ada.do(f"help {asked}")
    assert said.of_kind(Prose) == [b for b in manual.TOPICS[topic] if isinstance(b, Prose)]
