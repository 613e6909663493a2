"""Less typing: `again`, and `build WHAT max`."""

import pytest

from paravia_rules import GAMES, Dice, Setup
from paravia_rules.santa_paravia.italy import Realm
from paravia_rules.santa_paravia.works import FIELDS
from paravia_server.games.santa_paravia.manual import EDITIONS
from tests.support import intrigue
from tests.test_report import endow


async def ruling(house, edition="standard"):
    ada = await house.newcomer("Ada")
    await ada.do("set questions off")
    await ada.do(f"play {edition} bots=1")
    (record,) = house.hall.tables.of(house.hall.accounts.find("Ada"))
    return ada, record.code


def latest(house, code, tag):
    """Return the person's latest event of a kind, and how many there have been."""
    entries = house.hall.tables.find(code).journal.entries(0)
    events = [e for x in entries if x.author != "computer" for e in x.events if e.tag == tag]
    return events[-1] if events else None, len(events)


def fed(house, code):
    released, _ = latest(house, code, "released")
    return round(100 * released.release / released.demand)


@pytest.mark.parametrize("edition", EDITIONS)
async def test_again_repeats_the_year_after_a_restart_and_stops_at_the_works(house, edition):
    ada, code = await ruling(house, edition)
    assert "nothing_to_repeat" in (await ada.do("again")).codes
    await ada.do("feed 112%; customs 31; done; done")
    await house.restart()
    ada = await house.returning("Ada")
    assert "preview" in (await ada.do("preview again")).codes
    await ada.do("again")
    assert (ada.prompt, fed(house, code)) == ("1401 works> ", 112)
    assert latest(house, code, "rate_set")[1] == 1
    await ada.do("undo")
    assert ada.prompt == "1401 taxes> "
    await ada.do("same; done")
    assert max(seat.own_turns for seat in house.record(code).seats) == 2


async def test_a_year_with_nothing_to_spare_does_not_end_the_selling(house):
    ada, code = await ruling(house)
    await ada.do("sell 100 grain; feed 100%; done; done")
    endow(house, code, grain=1000, treasury=9000)
    await ada.do("again; done")
    assert latest(house, code, "traded")[0].amount > 0
    endow(house, code, grain=90_000)
    await ada.do("again")
    assert latest(house, code, "traded")[0].amount < -50_000
    assert fed(house, code) == 100


async def test_again_sells_nothing_for_one_who_took_their_sale_back(house):
    ada, code = await ruling(house)
    await ada.do("sell 100 grain")
    await ada.do("undo; feed 100%; done; done")
    endow(house, code, grain=90_000)
    trades = latest(house, code, "traded")[1]
    await ada.do("again")
    assert latest(house, code, "traded")[1] == trades
    endow(house, code, grain=20_000)
    await ada.do("done; again")  # the full store forced more out, which nobody meant
    await ada.do("again")
    assert fed(house, code) == 100


@pytest.mark.parametrize(("first", "figures"), [("80%", {"grain": 20_000}), ("130%", {"grain": 0})])
async def test_again_asks_before_a_famine_or_a_debt(house, first, figures):
    ada, code = await ruling(house)
    await ada.do(f"feed {first}; done; done; set questions on")
    endow(house, code, treasury=0, **figures)
    assert "caution" in (await ada.do("again; done")).codes
    await ada.do("n")
    assert ada.prompt == "1401 market> "
    await ada.do("again")
    await ada.do("y")
    assert ada.prompt == "1401 works> "


async def test_a_plan_holds_again_from_any_phase(house):
    ada, code = await ruling(house)
    await ada.do("feed 105%; done; done")
    assert "again then done" in (await ada.do("plan again then done")).text_of("plan")
    await ada.do("go")
    assert (ada.prompt, fed(house, code)) == ("1402 market> ", 105)
    await ada.do("feed 101%; go")
    assert ada.prompt == "1403 market> "
    await ada.do("plan auto")
    await ada.do("feed 103%; done; done")
    assert (ada.prompt, fed(house, code)) == ("1405 market> ", 103)


async def test_max_stops_where_the_points_do_unless_one_insists(house):
    ada, code = await ruling(house)
    await ada.do("feed 100%; done")
    endow(house, code, treasury=5500, markets=8)
    await ada.do("build market max")
    assert latest(house, code, "built")[0].amount == 2
    assert "anyway" in (await ada.do("build market max")).text_of("comes_to_nothing")
    await ada.do("build market max anyway")
    assert latest(house, code, "built")[0].amount == 3


@pytest.mark.parametrize("game", [game for game in GAMES if game.name == "santa-paravia"])
def test_an_editions_limits_are_where_its_points_stop(game):
    ledger = game.ledger(game.view(game.start(Setup(2), Dice(b"limits")).state), 0)
    for what, field in FIELDS.items():
        last = ledger.last_to_score(what)
        less, enough, more = (
            ledger.rules.points(Realm(**{field: owned}), ledger.rules.whole)
            for owned in (max(0, last - 1), last, 4000)
        )
        assert (less < enough, enough) == (last > 0, more)


async def test_undo_names_the_council_only_when_there_is_one(house):
    _table, ada, bruno = await intrigue.seated(house, "Ada", "Bruno")
    for year in (1400, 1401, 1402):
        await ada.do(intrigue.TO_THE_COUNCIL + "; done" * (year == 1402))
        assert ("council" in (await ada.do("undo")).text_of("turn_closed")) == (year == 1402)
        await bruno.do(intrigue.TO_THE_COUNCIL)
