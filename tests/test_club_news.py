"""The club's news, profiles and honours tell what happened, and only to those who may know."""

import pytest

from paravia_protocol.blocks import Chart, Grid
from paravia_rules.hamurabi import honours
from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_server.hall.operator import Operator
from paravia_server.hall.standings.headlines import VISIT_SECONDS
from paravia_server.shell.club_news import IN_FULL, IN_HALL
from tests.support.client import PASSWORD
from tests.support.house import play_to_the_end, take_advice
from tests.support.intrigue import TO_THE_COUNCIL, in_council
from tests.test_daily import finish

DAY = 86_400


def headlines(said):
    return [code for code in said.codes if code.startswith("news_")]


async def duel(house, ada, bruno, terms=""):
    """Play a game of one year, and return its code."""
    code = await ada.open_table(f"new years=1 {terms}")
    await bruno.do(f"join {code} {house.record(code).key or ''}")
    await ada.do("start")
    await play_to_the_end(ada, bruno)
    for player in (ada, bruno):
        await player.do("leave")
    await house.wait(5)
    return code


async def seen_by(reader):
    """Return all that the club's commands show of Ada and Bruno."""
    lines = ("news", "profile Ada", "profile Bruno", "honours Ada", "honours Bruno")
    return [(await reader.do(line)).blocks for line in lines]


@pytest.fixture
async def people(house):
    return [await house.newcomer(name) for name in ("Ada", "Bruno", "Carla")]


async def test_a_private_game_is_told_only_to_its_players(house, monkeypatch):
    monkeypatch.setattr(Intrigue, "honours", lambda *_: ["fox"])
    carla = await house.newcomer("Carla")
    table, ada, bruno = await in_council(house, "Ada", "Bruno", terms="years=3")
    await ada.do("private")
    before = await seen_by(carla)
    await ada.do("offer Bruno peace 1")
    await bruno.do("accept Ada")
    await ada.do("raid Bruno; seal")
    await bruno.do("seal")
    assert table.record.ended
    await house.wait(5)

    assert await seen_by(carla) == before
    assert not headlines((await house.returning("Carla")).greeting)
    news = await bruno.do("news")
    assert {*headlines(news)} == {"news_honour", "news_victory", "news_oath"}
    assert news.text_of("news_oath").split()[::4][:2] == ["Ada", "Bruno."]
    winner = table.record.seats[table.view.order[0]].name
    profile = await bruno.do(f"profile {winner}")
    assert {"rivals", "best_game"} <= {*profile.codes}
    assert (profile.figures_of("rivals"), profile.figures_of("honours")) == (
        ["1", "0"],
        ["1", "12"],
    )

    await ada.do("public")
    assert await seen_by(carla) != before
    assert (await carla.do(f"profile {winner}")).figures_of("rivals") == ["1", "0"]
    await Operator(house.hall, house.server.store).delete_account("Bruno")
    assert "Bruno" not in await carla.do("news; profile Ada")
    assert "news_oath" not in (await carla.do("news")).codes


async def test_a_private_record_and_a_private_rating_s_course_are_not_told(house, people):
    ada, bruno, carla = people
    before = await seen_by(carla)
    code = await ada.open_table("play bots=0 private")
    while ada.to_move:
        await take_advice(ada)
    assert {"news_record", "news_victory"} <= {*(await ada.do("news")).codes}
    assert code in (await ada.do("profile; leave")).text_of("best_game")
    for _ in range(2):
        await duel(house, ada, bruno, "private")
    assert await seen_by(carla) == before
    (chart,) = (await bruno.do("profile Ada")).of_kind(Chart)
    (line,) = chart.lines
    rating, _ = house.server.store.results.rating(house.session("Ada").me.id, "standard")
    assert (len(line.values), line.values[-1]) == (2, rating)


async def test_a_private_night_is_news_to_its_members_alone(house, people):
    ada, bruno, carla = people
    dora = await house.newcomer("Dora")
    before = await seen_by(dora)
    await ada.do("night new Club mon 12:01 UTC private years=1")
    (night,) = house.hall.nights.of(house.session("Ada").me)
    await bruno.do(f"join {night.code}")
    await carla.do(f"join {night.code}; rsvp no; leave")
    await house.wait(60)
    await ada.do("start")
    await play_to_the_end(ada, bruno)
    await house.wait(3600)
    told = {*(await carla.do("news")).codes}
    assert told == {"news_victory", "news_evening", "news_season", "news_night"}
    assert await seen_by(dora) == before


async def test_news_is_read_once_and_only_by_an_act(house, people):
    ada, bruno, carla = people
    await house.drop(carla)
    await duel(house, ada, bruno)
    await house.drop(await house.returning("Carla"))  # as a phone in a pocket does
    phone = await house.returning("Carla")
    assert headlines(phone.greeting) == ["news_victory"]
    await house.wait(5)
    await phone.do("who")
    laptop = await house.returning("Carla")
    assert not headlines(laptop.greeting)
    assert "no_news" not in (await laptop.do("news")).codes

    await house.restart(down=VISIT_SECONDS)
    carla = await house.returning("Carla")
    assert not headlines(carla.greeting)
    assert (await carla.do("news")).codes == ["no_news", "news_victory"]
    newcomer = await house.connect()
    assert not headlines(await newcomer.sign_up("Dora"))
    assert (await newcomer.do("news")).codes == ["news_victory"]
    await house.leap(31 * DAY)
    assert (await carla.do("news")).codes == ["no_news"]


async def test_a_long_absence_is_told_briefly_and_old_results_show(house, people):
    *_, carla = people
    await house.drop(carla)
    house.sql(
        f"""WITH RECURSIVE n(i) AS (SELECT 10 UNION SELECT i + 1 FROM n WHERE i < 29)
        INSERT INTO accounts (id, name, key, password, profile)
        SELECT i, 'P' || i, i, '', x'80' FROM n;
        INSERT INTO games SELECT a.id || b.id, 'finished', 1, NULL, 0, x'', NULL
        FROM accounts AS a, accounts AS b WHERE a.id > 9 AND b.id > 9;
        INSERT INTO results (code, account, game, time, place, people, won) SELECT code,
        substr(code, 1, 2), 'santa-paravia', {house.clock.now()} - substr(code, 3), 1, 1, 1
        FROM games;
        UPDATE games SET status = 'cleared'"""
    )
    carla = await house.returning("Carla")
    assert len(headlines(carla.greeting)) == IN_HALL
    assert len(headlines(await carla.do("news"))) == IN_FULL


async def test_names_follow_and_a_shared_keyboard_counts_for_nothing(house, people):
    ada, bruno, carla = people
    before = await seen_by(carla), await seen_by(ada)
    await ada.do("play years=1 players=Ann,Bo bots=0")
    await play_to_the_end(ada)
    await ada.do("leave")
    assert (await seen_by(carla), await seen_by(ada)) == before

    code = await ada.open_table("new")
    await bruno.do(f"join {code}")
    await ada.do("set questions off; start")
    assert (await bruno.do("news")).blocks == (await bruno.do("report")).blocks
    assert (await bruno.do("club news")).codes == ["no_news"]
    await ada.do("finish")
    await ada.do("y")
    assert "rivals" not in (await ada.do("leave; profile")).codes

    await bruno.do("leave")
    await duel(house, ada, bruno)
    await bruno.do("rename Berto")
    await bruno.do(PASSWORD)
    said = await carla.do("news; profile Ada")
    assert ["Berto" in said.text_of(code) for code in ("news_victory", "rivals")] == [True, True]


async def test_an_honour_needs_one_s_own_play_and_is_news_once(house, people, monkeypatch):
    monkeypatch.setattr(honours, "earned", lambda _: ["shepherd"])
    monkeypatch.setattr(Intrigue, "honours", lambda *_: ["fox"])
    ada, bruno, _ = people
    await bruno.do("hamurabi")
    await play_to_the_end(bruno)
    await bruno.do("set questions off; leave; new intrigue years=1")
    await bruno.do("bot easy; start")
    await bruno.do(TO_THE_COUNCIL)
    assert (await bruno.do("profile")).figures_of("honours") == ["0", "12"]
    assert len((await bruno.do("profile")).of_kind(Grid)[0].rows) == 2

    for _ in range(2):
        await ada.do("play intrigue years=1 bots=1")
        await ada.do(f"set questions off; {TO_THE_COUNCIL}")
        await house.wait(5)
    assert headlines(await ada.do("news")).count("news_honour") == 1


async def test_a_daily_s_winner_is_told_when_the_day_is_over_and_a_guest_is_marked(house, people):
    ada, _, carla = people
    code = await finish(house, "Ada")
    assert (await carla.do("news")).codes == ["no_news"]
    assert (await carla.do("profile Ada")).figures_of("daily_tally") == ["1", "0", "1"]
    await house.leap(3 * DAY)
    assert code in (await carla.do("news")).text_of("news_daily")
    said = await carla.do("profile Ada")
    assert said.figures_of("daily_tally") == ["1", "1"]
    assert "no_games" not in said.codes

    guest = await house.connect()
    await guest.do("play years=1 bots=0")
    await play_to_the_end(guest)
    assert (await ada.do("news")).text_of("news_victory").startswith("Guest4* ")
