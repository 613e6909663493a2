"""Ratings, wins, exports and lists tell what happened, and only to those who may know."""

import json

import pytest

from paravia_protocol.blocks import Grid
from paravia_server.hall.tables import handovers
from tests.support.bots import token_of
from tests.support.house import mover_among, play_to_the_end, take_advice
from tests.test_bots import Door
from tests.test_export import export, verify

NEWCOMER = 1000


def ratings(house):
    return {name: rating for name, rating, _ in house.hall.scores.ratings()}


def wins(house, name):
    player = house.hall.accounts.named(name)
    return sum(won for *_, won in house.hall.careers.tally(player, player))


def leader(house, code):
    table = house.hall.tables.find(code)
    return table.record.seats[table.game.standings(table.view)[0]].name


async def company(house, *names, terms=""):
    code, *players = await house.table(*names, terms=terms, start=False)
    players.append(await house.newcomer("Carla", "lady"))
    for player in players:
        await player.do("set questions off")
    await players[0].do("start")
    return code, *players


async def play_rounds(count, good, bad):
    for _ in range(2 * count):
        mover = await mover_among([good, bad])
        await mover.do("auto" if mover is good else "feed 50%; done; done")


@pytest.fixture
async def race(house):
    """Return a game that Bruno leads, at Ada's table, while Carla is in the hall."""
    code, ada, bruno, carla = await company(house, "Ada", "Bruno")
    await play_rounds(3, bruno, ada)
    assert leader(house, code) == "Bruno"
    return code, ada, bruno, carla


async def finish(house, code, *players):
    owner = house.record(code).owners_seat.name
    (player,) = [player for player in players if player.name == owner]
    await player.do("finish")
    said = await player.do("y")
    assert house.record(code).ended
    return said


async def hand_over(owner, ruler, heir):
    """Have the owner give a ruler's seat to an heir, kicking the ruler if it is not their own."""
    kick = "" if ruler is owner else f"kick {ruler.name}; "
    await owner.do(f"{kick}substitute {ruler.name} {heir.name}")
    assert "substituted" in (await heir.do("accept")).codes


@pytest.mark.parametrize(
    "lines",
    [
        "Ada: substitute Ada Carla, Carla: accept",
        "Ada: owner Bruno, Bruno: kick Ada",
        "Ada: owner Bruno, Bruno: kick Ada; substitute Ada Carla, Carla: accept",
        "Ada: owner Bruno, Bruno: kick Ada; invite Ada, Ada: accept",
        "Ada: substitute Ada Carla, Carla: accept, Bruno: owner Carla, "
        "Carla: substitute Carla Ada, Ada: accept",
    ],
)
async def test_leaving_a_seat_does_not_dodge_a_loss(house, race, lines):
    code, ada, bruno, carla = race
    for name, line in (step.split(": ") for step in lines.split(", ")):
        await {"Ada": ada, "Bruno": bruno, "Carla": carla}[name].do(line)
    await house.restart()
    players = [await house.returning(player.name) for player in (ada, bruno, carla)]
    await finish(house, code, *players)
    assert [(name, games) for name, _, games in house.hall.scores.ratings()] == [
        ("Bruno", 1),
        ("Ada", 1),
    ]
    assert ratings(house)["Ada"] < NEWCOMER < ratings(house)["Bruno"]


async def overtake(house, code, good, bad):
    for _ in range(15):
        await play_rounds(1, good, bad)
        if leader(house, code) == good.name:
            return
    raise AssertionError("the lead did not change")


@pytest.mark.parametrize("chosen", [False, True])
async def test_a_leader_answers_for_a_substitute_only_by_choosing_one(house, chosen):
    code, ada, bruno, carla = await company(house, "Ada", "Bruno")
    for _ in range(2):
        mover = await mover_among([ada, bruno])
        await mover.do("auto" if mover is bruno else "feed 100%; done; done")
    assert leader(house, code) == "Bruno"
    if chosen:
        await ada.do("owner Bruno")
    await hand_over(bruno if chosen else ada, bruno, carla)
    await overtake(house, code, ada, carla)
    await finish(house, code, ada, carla)
    assert ratings(house).keys() == {"Ada", "Bruno"}
    assert (ratings(house)["Bruno"] < NEWCOMER) == chosen


async def test_giving_a_rivals_seat_to_a_bot_does_not_dodge_a_loss(house):
    await (door := Door(house)).reopen()
    code, ada, bruno, carla = await company(house, "Ada", "Bruno")
    await play_rounds(3, bruno, ada)
    bot = await door.bot(await token_of(carla))
    await ada.do("kick Bruno; substitute Bruno Carla+")
    assert await bot.error("join", code=code) is None
    await finish(house, code, ada)
    assert ratings(house)["Ada"] < NEWCOMER < ratings(house)["Bruno"]


@pytest.mark.parametrize(
    "lines",
    [["play bots=0"], ["play bots=0", "auto", "auto"], ["play"], ["play bots=1", "auto", "auto"]],
)
async def test_finishing_a_game_alone_is_no_win(house, lines):
    ada = await house.newcomer("Ada")
    for line in (*lines, "finish"):
        await ada.do(line)
    said = await ada.do("y")
    assert "no_winner" in said.codes
    assert said.of_kind(Grid)[-1].marked is None
    assert wins(house, "Ada") == 0


async def test_finishing_in_the_first_round_is_no_win(house):
    code, ada, *_ = await company(house, "Ada", "Bruno")
    assert "no_winner" in (await finish(house, code, ada)).codes
    assert wins(house, "Ada") == wins(house, "Bruno") == 0


async def test_finishing_a_contest_is_a_win(house, race):
    code, ada, *_ = race
    assert "Bruno" in (await finish(house, code, ada)).text_of("winner")
    assert (wins(house, "Ada"), wins(house, "Bruno")) == (0, 1)


async def test_the_question_of_finish_says_whether_anyone_will_win(house):
    _, ada, bruno, _ = await company(house, "Ada", "Bruno")
    assert "nobody wins" in (await ada.do("finish")).text_of("confirm_finish")
    await ada.do("n")
    await play_rounds(1, bruno, ada)
    assert "ranked" in (await ada.do("finish")).text_of("confirm_finish")


async def test_seats_change_hands_only_so_often(house, race, monkeypatch):
    monkeypatch.setattr(handovers, "MOST_HANDOVERS", 2)
    code, ada, bruno, carla = race
    await hand_over(ada, bruno, carla)
    await hand_over(ada, carla, bruno)
    await ada.do("kick Bruno")
    before = house.record(code)
    assert len(before.handovers) == 2
    assert "bad_seat" in (await ada.do("substitute Bruno Carla")).codes
    assert house.record(code).seats == before.seats


@pytest.mark.parametrize("word", ["resigned", "regent"])
async def test_a_replay_marks_a_seat_only_once_its_player_has_left(house, race, word):
    code, ada, bruno, carla = race
    number = house.record(code).number
    if word == "resigned":
        await bruno.do("resign")
        await bruno.do("y")
    else:
        await ada.do("kick Bruno")
    await ada.do("auto")
    await ada.do("auto")
    await finish(house, code, ada)
    await carla.do(f"replay {code}")
    marked = []
    for step in ("pause", f"next {number - 1}", "next 999", "previous"):
        await carla.do(step)
        rows = (await carla.do("standings")).of_kind(Grid)[-1].rows
        marked.append(any(word in row for row in rows))
    assert marked == [False, False, True, True]


async def test_a_leader_who_resigned_is_named_last_everywhere(house, race):
    code, ada, bruno, carla = race
    await bruno.do("resign")
    await bruno.do("y")
    live = await finish(house, code, ada)
    await carla.do(f"replay {code}")
    for said in (live, await carla.do("next 999")):
        assert "Ada" in said.text_of("winner")
        standings = said.of_kind(Grid)[-1]
        assert [row[0].split()[-1] for row in standings.rows] == ["Ada", "Bruno", "Peppone"]
        assert standings.marked == 0
    assert live.text_of("winner") in export(house, code, "text")
    assert (wins(house, "Ada"), wins(house, "Bruno")) == (1, 0)
    assert leader(house, code) == "Bruno"  # by the rules


@pytest.fixture
async def handed_over(house, race):
    """Return the code of a finished game, and the last entry before Carla took Bruno's seat."""
    code, ada, bruno, carla = race
    await hand_over(ada, bruno, carla)
    number = house.record(code).number
    await play_rounds(1, carla, ada)
    await finish(house, code, ada)
    return code, number


@pytest.mark.parametrize("form", ["text", "cast"])
async def test_an_export_names_the_holder_of_the_time(house, handed_over, form):
    lines = export(house, handed_over[0], form).splitlines()  # a cast has a frame on each
    at = next(at for at, line in enumerate(lines) if "Carla takes Bruno's seat" in line)
    before, after = " ".join(lines[:at]), " ".join(lines[at + 1 :])
    assert ("Bruno" in before, "Carla" in before, "Carla" in after) == (True, False, True)
    # A board keeps its chronicle in view, and the game counts for Bruno as he left it.
    assert form == "cast" or after.count("Bruno") == 1


async def test_a_replay_names_the_holder_of_the_time(house, handed_over):
    code, number = handed_over
    dora = await house.newcomer("Dora")
    before = await dora.do(f"replay {code}") + await dora.do(f"next {number - 1}")
    assert ("Bruno" in before, "Carla" in before) == (True, False)
    assert "Bruno" in (await dora.do("pin Bruno")).text_of("following")
    assert "substituted" in (await dora.do("next")).codes
    assert "Carla" in await dora.do("standings")
    assert "Carla" not in await dora.do("previous")


async def test_json_lists_former_holders_and_verify_takes_either_name(house, handed_over):
    code, number = handed_over
    game = json.loads(export(house, code))
    seats = {seat["name"]: seat.get("former") for seat in game["seats"]}
    bruno = {"name": "Bruno", "lady": False, "strength": None, "until": number}
    assert seats == {"Ada": None, "Carla": [bruno]}
    orders = {"Ada,Bruno": 0, "Ada,Carla": 0, "Bruno,Ada": 1, "Carla,Ada": 1, "Bruno,Carla": 2}
    assert {order: verify(game, "--seated", order)[0] for order in orders} == orders


async def test_scores_show_a_private_code_only_to_those_who_could_come(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    code = await ada.open_table("play bots=0 private")
    while ada.to_move:
        await take_advice(ada)
    assert code in await ada.do("scores")
    assert (await bruno.do("scores")).of_kind(Grid)[0].rows[0][::2] == ("Ada", "private")
    for command in ("profile Ada", "replay"):
        await bruno.do(command)
    assert code not in bruno.text
    await ada.do("public")
    assert code in await bruno.do("scores")


async def test_lists_hide_a_private_table_from_a_player_who_was_sent_away(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    await ada.do("night new Club mon 12:01 UTC private years=2")
    (night,) = house.hall.nights.of(house.hall.accounts.named("Ada"))
    await bruno.do(f"join {night.code}")
    await house.wait(60)
    await ada.do("start")
    (code,) = house.hall.nights.find(night.code).tables
    for _ in range(2):
        await (await mover_among([ada, bruno])).do("auto")
    await ada.do("kick Bruno")
    await play_to_the_end(ada)
    for command in ("night chronicle", "replay"):
        assert code not in await bruno.do(command)
        assert code in await ada.do(command)


@pytest.mark.parametrize("command", ["play", "new", "night new Owls fri 20:00", "night set"])
async def test_too_many_computer_rulers_are_refused_with_the_room_that_there_is(house, command):
    ada = await house.newcomer("Ada")
    await ada.do("night new Club fri 20:00")
    for settings in ("seats=3 bots=5", "bots=5 seats=3"):
        assert (await ada.do(f"{command} {settings}")).figures_of("bad_terms") == [*"3025"]
    assert "bad_terms" not in (await ada.do(f"{command} seats=3 bots=2")).codes


async def test_a_wide_name_for_a_night_is_refused_in_columns(house):
    ada = await house.newcomer("Ada")
    said = await ada.do(f"night new {'漢' * 16} fri 20:00")
    assert said.figures_of("bad_name") == ["30", "32"]
