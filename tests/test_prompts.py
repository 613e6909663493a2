"""Questions and places reach the browser as data, and an answer names its question."""

import re

import pytest

from tests.support.browser import WebClient
from tests.support.client import PASSWORD
from tests.support.process import ROOT


@pytest.fixture
async def page(house):
    await house.restart(web_port=0)
    house.clients.append(page := await WebClient.connect(house.server.ports["web"]))
    return page


async def test_each_question_of_signing_up_has_its_kind_and_identity(page):
    asked = [page.asked]
    for line in ("Ada", "y", PASSWORD, PASSWORD, "lady", "password"):
        await page.do(line)
        asked.append(page.asked)
    assert [(p["kind"], p["choices"], p["question"], p["location"]["place"]) for p in asked] == [
        ("name", ["watch"], 0, "entrance"),
        ("yes_or_no", ["yes", "no"], 1, "entrance"),
        ("new_secret", [], 2, "entrance"),
        ("new_secret", [], 3, "entrance"),
        ("choice", ["Sir", "Lady"], 4, "entrance"),
        ("command", [], 0, "hall"),
        ("old_secret", [], 5, "hall"),
    ]


async def test_a_turn_gives_its_place_and_an_amount_its_limits(house, page):
    await page.sign_up("Ada")
    code = await page.open_table("play bots=0 clock=60")
    turn = {"place": "turn", "table": code, "year": "1400", "turn": 1}
    assert page.asked["location"] == {**turn, "left": 180, "deadline": house.clock.now() + 180}
    await page.do("sell land")
    assert (page.asked["kind"], page.asked["location"]["turn"]) == ("amount", 1)
    assert page.asked["limits"] == ["hectares", 0, 5000, None]


async def test_an_answer_to_an_earlier_question_does_nothing(house, page):
    await page.sign_up("Ada")
    code = await page.open_table("play bots=0")
    await page.do("sell land")
    question = page.asked
    await page.answer("3", question)
    assert "stale_answer" in (await page.answer("3", question)).codes
    assert (house.view(code).realm.land, page.asked["question"]) == (9997, 0)


async def test_an_order_for_an_earlier_turn_is_late_but_talk_is_not(house, page):
    await page.sign_up("Ada")
    code = await page.open_table("play bots=0")
    last_year = page.asked
    await page.do("auto")
    number = house.record(code).number
    assert "stale" in (await page.answer("sell land 3", last_year)).codes
    assert house.record(code).number == number
    assert "nobody_listens" in (await page.answer("say well", last_year)).codes


async def test_watching_and_television_are_told_apart(house, page):
    code, _ = await house.table("Ada")
    for line, place in ((f"watch {code}", "watching"), ("tv", "television")):
        await page.do(line)
        assert (page.asked["location"]["place"], page.asked["location"]["table"]) == (place, code)


def test_the_script_holds_none_of_the_servers_prose():
    scripts = [file.read_text() for file in ROOT.glob("server/**/static/*.js")]
    assert scripts
    assert not re.findall(r'y\\?/N|Sir or|Table code|Name:|\w> "|"> "', "".join(scripts))
