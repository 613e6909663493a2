"""The daily game: the same for everyone, tried once, unaided, and secret until the day is over."""

import asyncio
import json
from datetime import date, timedelta
from functools import partial
from unittest import mock

import pytest
from playwright.async_api import expect

from paravia_protocol.blocks import Choices, Grid
from paravia_protocol.wire.client import ServerError, connect
from paravia_rules import Strength
from paravia_rules.hamurabi.orders import Plant
from paravia_server.hall.audience.views import WaysIn
from paravia_server.hall.records.game import Author
from paravia_server.hall.standings.daily import Standing, deadline
from paravia_server.hall.timing import zones
from paravia_server.screens.daily import to_paste
from paravia_server.screens.places import Place
from tests.support.bots import token_of
from tests.support.client import PASSWORD
from tests.support.house import fixed_seeds, play_to_the_end
from tests.support.process import command
from tests.test_export import run, verify
from tests.test_restore import restore

MONDAY, DAY, HOUR = date(2027, 1, 4), timedelta(days=1), 3600
SUMER, ITALY = "hamurabi", "santa-paravia"


@pytest.fixture(autouse=True)
def in_rome(monkeypatch):
    """The tests' clock stands at noon in UTC, so the day has eleven hours to run."""
    monkeypatch.setattr(zones, "hosts_zone", lambda: "Europe/Rome")


def play_out(draft, seat, orders_for):
    """Play a game on a draft, with one seat's orders from a function. Return each year's view."""
    years = {}
    while open_turns := draft.record.turns:
        years.setdefault(open_turns[0].round, draft.view)
        at = min((turn.seat for turn in open_turns), key=seat.__eq__)
        orders = orders_for(draft.view_for(at)) if at == seat else draft.advice(at)
        draft.play_all(at, orders, Author.PERSON if at == seat else Author.COMPUTER)
    return [*years.values()]


async def finish(house, name, strength=Strength.NORMAL, game=SUMER):
    """Play someone's try to its end, and return its code."""
    me = house.hall.accounts.named(name)
    table = await house.hall.daily_tables.take_up(game, me)
    advise = partial(table.game.advise, strength=strength)
    await table.change(play_out, table.record.seat_of(me.id), advise)
    return table.record.code


async def as_guest(house, client):
    """Begin a try in Sumer from the entrance, and return the name that this gives."""
    assert (await client.do("daily hamurabi")).codes[-2:] == ["one_try", "guest_word"]
    (client.name,) = house.server.store.database.column(
        "SELECT name FROM accounts WHERE guest_seen"
    )
    return client.name


def rows(said):
    return [row[:2] for row in said.of_kind(Grid)[-1].rows]


def offered(said):
    return [choice.command for choice in said.of_kind(Choices)[0].choices]


async def test_intrigue_deals_the_same_day_whatever_the_orders(house):
    names = [(await house.newcomer(name)).name for name in ("Ada", "Bruno")]
    players = [*map(house.hall.accounts.named, names)]
    lost_to_peppone = set()
    for day in (MONDAY - n * DAY for n in (1, 2, 3)):
        dealt, ends = [], set()
        for player, strength in zip(players, (Strength.HARD, None), strict=True):
            table = await house.hall.daily_tables.practise(ITALY, day, player)
            game, draft, seat = table.game, table.draft(), table.record.seat_of(player.id)
            orders = partial(game.advise, strength=strength) if strength else game.regent
            years = play_out(draft, seat, orders)
            cards = [
                (v.herald, v.for_sale, v.next_for_sale, v.cities[0].season.weather) for v in years
            ]
            rivals = [(each.name, each.strength) for each in draft.record.seats if each.strength]
            dealt.append((cards, seat, rivals, [city.home for city in draft.view.cities]))
            ends.add(draft.view.cities)
            battles = (b for view in years[1:-1] for b in view.reckoning.battles)
            lost_to_peppone.add(tuple(b.fief for b in battles if b.fief and b.taker is None))
        assert dealt[0] == dealt[1]
        assert len(ends) == 2
    assert len(lost_to_peppone) > 1  # which in any other game changes what is for sale


async def test_sumer_has_the_same_years_whatever_the_answers(house):
    await house.newcomer("Ada")
    ada, dealt = house.hall.accounts.named("Ada"), {}
    for day in (MONDAY - n * DAY for n in (1, 2, 3)):
        table, reigns = await house.hall.daily_tables.practise(SUMER, day, ada), []

        def sparing(city, game=table.game):
            (order,) = game.advise(city)
            return (Plant(order.amount * 9 // 10) if isinstance(order, Plant) else order,)

        for orders in (*(partial(table.game.advise, strength=s) for s in Strength), sparing):
            reigns.append(play_out(table.draft(), 0, orders))
        for year in zip(*reigns, strict=False):
            luck = {(c.price, c.report.crop, c.report.plague, bool(c.report.rats)) for c in year}
            assert len(luck) == 1
        assert len({reign[-1] for reign in reigns}) > 1
        dealt[day] = tuple(city.price for city in reigns[0])
    assert len({*dealt.values()}) == 3


async def test_there_is_one_try_and_no_help_in_it(house):
    ada = await house.newcomer("Ada")
    phone = await house.returning("Ada")
    await asyncio.gather(ada.do("daily hamurabi"), phone.do("daily sumer"))
    session = house.session("Ada")
    (record,) = house.hall.tables.of(session.me)
    for line in "advice", "hint", "auto", "plan 0 then 0", "plan auto":
        assert "unaided" in (await ada.do(line)).codes, line
    assert "advice" not in [choice.command for choice in session.room.choices().choices]
    for line in "clock 5s", "public", "gallery open", "finish", "pause":
        assert "fixed_terms" in (await ada.do(line)).codes, line
    await ada.do("0; 0; 2000; 900")
    assert "undone" not in (await ada.do("undo")).codes
    await ada.do("hamurabi")
    assert len(house.hall.tables.of(session.me)) == 2

    await house.restart()
    await house.leap(5 * HOUR)  # in which no regent plays
    assert house.view(record.code).year == 2
    ada = await house.returning("Ada")
    assert (await ada.do("daily hamurabi")).figures_of("one_try") == ["10", "9"]
    await ada.do("resign")
    assert "to_paste" not in (await ada.do("y")).codes
    assert "fixed_terms" in (await ada.do("rematch")).codes
    assert "day_not_over" in (await ada.do("daily hamurabi practice today")).codes
    assert "no_such_day" in (await ada.do("daily hamurabi tomorrow")).codes
    await ada.do("rename Zoe")
    await ada.do(PASSWORD)
    assert rows(await ada.do("daily hamurabi")) == [("-", "(hard)"), ("-", "Zoe")]
    assert house.session("Zoe").room.record.code == record.code


async def test_a_try_is_closed_at_every_door_until_the_day_is_over(site, house):
    await site.restart(bot_port=0)
    ada, bruno, chiara = [await house.newcomer(name) for name in ("Ada", "Bruno", "Chiara")]
    stranger, guest, token = await house.connect(), await house.connect(), await token_of(bruno)
    code = await finish(house, "Ada")
    seed = house.record(code).seed.hex()
    await finish(house, await as_guest(house, guest))
    await chiara.do("daily hamurabi")
    heard = await ada.do(f"resume {code}; dice; replay {code}; goto 40; dice")
    for outsider in bruno, chiara, guest, stranger:
        for line in f"watch {code}", f"replay {code}":
            assert "no_watchers" in (await outsider.do(line)).codes
        for line in "daily hamurabi board", "profile Ada", "scores", "watch", "watch Ada":
            assert code not in await outsider.do(line), line
    assert house.hall.tables.to_watch() == house.hall.tables.to_replay(None) == []
    assert "log_in_first" in (await site.connect(link=code)).all_codes
    async with connect("127.0.0.1", house.server.ports["bot"], token) as bot:
        for attempt in bot.watch, bot.join:
            with pytest.raises(ServerError):
                await attempt(code)
    with mock.patch("time.time", house.clock.now):
        assert run("export", code, "--data", house.data)[0] == 1

    await finish(house, "Bruno", Strength.EASY)
    heard += await bruno.do(f"replay {code}; goto 40; dice")
    assert house.session("Bruno").room.place is Place.REPLAY
    await house.leap(12 * HOUR)  # past midnight, but Chiara is still playing
    assert "day_not_over" in (await ada.do("daily hamurabi practice")).codes
    assert "no_watchers" in (await chiara.do(f"replay {code}")).codes
    assert seed not in "".join((heard + await bruno.do("dice")).split())

    await chiara.do("daily hamurabi")
    await finish(house, "Chiara", Strength.HARD)
    assert house.hall.daily.try_of(SUMER, MONDAY, house.session("Chiara").me).scores
    assert "seed" in (await bruno.do("dice")).codes
    anyone = await house.connect()
    await anyone.do(f"replay {code}")
    assert anyone.prompt.endswith("replay> ")


async def test_the_board_the_week_streaks_and_practice(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    guest, daily = await house.connect(), house.hall.daily
    await finish(house, await as_guest(house, guest), Strength.HARD)
    await finish(house, "Bruno", Strength.EASY)
    await house.leap(60)
    code = await finish(house, "Ada", Strength.HARD)
    said = await ada.do("daily hamurabi")
    assert rows(said) == [("-", guest.name), ("1", "Ada"), ("-", "(hard)"), ("2", "Bruno")]
    results = [standing.result for standing in daily.board(SUMER, MONDAY)]
    assert results[0] == results[1] == results[2] != results[3]
    assert "to_paste" in said.codes
    assert daily.winner(SUMER, MONDAY) is None

    await house.leap(11 * HOUR - 61)
    assert daily.today() == MONDAY
    await house.leap(1)
    assert daily.winner(SUMER, MONDAY).code == code
    assert daily.latest_win(SUMER, house.clock.now() - 1).winner.code == code
    assert daily.latest_win(SUMER, house.clock.now()) is None  # so it is news only once
    tallies = [[*daily.tallies(house.session(name).me)] for name in ("Ada", "Bruno")]
    assert tallies == [[(SUMER, 1, 1, 1)], [(SUMER, 1, 0, 1)]]
    await finish(house, "Ada")
    await bruno.do("daily hamurabi")
    await house.leap(27 * HOUR)  # so Bruno's try is ended for him
    assert house.hall.tables.of(house.session("Bruno").me) == []
    streaks = [daily.streak(SUMER, house.session(n).me, daily.today()) for n in ("Ada", "Bruno")]
    assert streaks == [2, 0]
    week = (await ada.do("daily week hamurabi")).of_kind(Grid)[0].rows
    assert week == (("1", "Ada", "5", "2", "2"), ("2", "Bruno", "1", "0", "1"))

    for named in "monday", "mon", "4 jan", "January 4", "2027-01-04":
        replay, practice, *_ = offered(await bruno.do(f"daily hamurabi {named}"))
        assert (replay, practice) == (f"replay {code}", "daily hamurabi practice 2027-01-04")
    assert "bad_day" in (await bruno.do("daily 31 feb")).codes
    before = daily.board(SUMER, MONDAY)
    assert "advice" in (await bruno.do(f"{practice}; advice")).codes
    assert house.session("Bruno").room.record.seed == house.record(code).seed
    await play_to_the_end(bruno)
    assert daily.board(SUMER, MONDAY) == before


def test_a_try_s_last_call_keeps_to_the_clocks_when_they_change():
    for day, hours in (date(2027, 3, 27), 26), (date(2027, 10, 30), 28), (MONDAY, 27):
        assert deadline(day) - zones.moment(day, "00:00", "Europe/Rome") == hours * HOUR


def test_any_place_on_the_board_can_be_pasted():
    places = {6: "Sixth", 7: "7th", 12: "12th", 21: "21st", 102: "102nd", 113: "113th"}
    for place, words in places.items():
        own = Standing(1, "Ada", "fair, 900 acres", place)
        assert f"{words} so far" in str(to_paste(SUMER, MONDAY, own, None, 1, False, WaysIn()))


async def test_the_seed_survives_a_restore_and_a_try_verifies(house):
    await house.newcomer("Ada")
    backup = (await command(house.data, "backup")).strip()  # from before there was a secret
    code = await finish(house, "Ada", game=ITALY)
    seed = house.record(code).seed
    with mock.patch("time.time", return_value=house.clock.now() + 14 * HOUR):
        status, exported = run("export", code, "--format", "json", "--data", house.data)
    assert status == verify(json.loads(exported))[0] == 0
    house.seeds = fixed_seeds("other")
    await restore(house, backup)
    ada, tables = house.hall.accounts.named("Ada"), house.hall.daily_tables
    assert (await tables.take_up(ITALY, ada)).record.seed == seed
    assert (await tables.take_up(SUMER, ada)).record.seed != seed


async def test_a_phone_follows_a_pasted_link_plays_by_taps_and_copies_its_result(house, visit):
    ada = await visit("/daily/hamurabi")
    await ada.check()
    await ada.tap("Play as a guest")
    (session,) = house.hall.presence.everyone
    await expect(ada.button("Advice")).to_have_count(0)
    await finish(house, session.me.name)
    shared = ada.page.get_by_role("group", name="To paste into a chat").filter(visible=True).last
    await shared.get_by_role("button", name="Copy").click()
    copied = await ada.page.evaluate("getSelection().toString()")
    own = next(each for each in house.hall.daily.board(SUMER, MONDAY) if each.account)
    assert f"{own.name}: {own.result}\n" in copied
    assert copied.strip().endswith("/daily/hamurabi")
    await ada.check()
    await ada.page.goto(ada.page.url.split("/t/")[0] + "/daily")
    await expect(
        ada.page.get_by_role("heading", name="Daily Santa Paravia, Mon 4 Jan")
    ).to_be_visible()
    await expect(ada.region("Sheet").get_by_role("button", name="Begin")).to_be_in_viewport(ratio=1)
    assert house.hall.tables.of(session.me) == []
