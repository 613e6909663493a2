"""A night finds a place for a latecomer or a watcher, and goes on without a damaged table."""

import pytest

from paravia_protocol.wire.codec import pack, unpack
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import Rsvp
from tests.support.club import Club, offered
from tests.test_nights import reach_the_hour


async def begun_without_chiara(house, terms):
    club = await Club().gather(house, terms)
    await house.drop(club.chiara)
    await reach_the_hour(house, club.code)
    await club.ada.do("start")
    await house.wait(20)
    (club.table,) = club.night.tables
    club.chiara = await house.returning("Chiara")
    return club


def rulers(house, code):
    return sorted(seat.name for seat in house.record(code).seats)


@pytest.mark.parametrize("edition", ["standard", "intrigue"])
async def test_a_latecomer_takes_a_computers_realm_if_the_owner_agrees(house, edition):
    club = await begun_without_chiara(house, f"bots=1 private edition={edition}")
    ada, bruno, chiara, table = club.ada, club.bruno, club.chiara, club.table
    take = f"night take Fiammetta {table}"
    assert offered(chiara.greeting)[:3] == [take, "night table", f"watch {table}"]
    for line in ("leave; rsvp yes", f"leave; join {table}"):
        assert take in offered(await chiara.do(line))
    assert club.answers == [None] * 3
    assert "no_free_realm" in (await chiara.do("night take Bruno")).codes
    assert "not_asked" in (await ada.do("night admit Chiara")).codes

    await bruno.heard()
    await chiara.do(take)
    assert offered(await ada.heard()) == ["night admit Chiara", "night refuse Chiara"]
    assert offered(await bruno.heard()) == []
    for word in ("admit", "refuse"):
        assert "not_owner" in (await bruno.do(f"night {word} Chiara")).codes
    await ada.do("night refuse Chiara")
    assert "realm_refused" in (await chiara.heard()).codes
    await chiara.do("night take fiammetta")
    await ada.do("night admit chiara")
    assert rulers(house, table) == ["Ada", "Bruno", "Chiara"]
    await chiara.do("rsvp yes")  # she has a seat now, so this is for next week
    assert (chiara.prompt != "night> ", club.answers[2]) == (True, Rsvp.YES)


async def test_an_absent_rulers_realm_is_free_only_until_they_return(house):
    club = await begun_without_chiara(house, "")
    await house.drop(club.bruno)
    assert f"night take Bruno {club.table}" in offered(await club.chiara.do(""))
    await club.chiara.do("night take Bruno")
    bruno = await house.returning("Bruno")
    assert "no_free_realm" in (await club.ada.do("night admit Chiara")).codes
    await house.drop(bruno)
    await club.ada.do("night admit Chiara")
    assert rulers(house, club.table) == ["Ada", "Chiara"]


async def test_latecomers_share_a_second_table_which_is_the_nights_own(house):
    club = await begun_without_chiara(house, "until=22:00 level=2")
    assert "not_late" in (await club.bruno.do("night table")).codes
    second = await club.chiara.open_table("night table")
    dario = await house.newcomer("Dario")
    await dario.do(offered(await dario.do(f"join {club.code}"))[0])
    await club.chiara.do("start")
    first, record = house.record(club.table), house.record(second)
    assert rulers(house, second) == ["Chiara", "Dario"]
    assert (record.night, record.terms, record.closing) == (club.code, first.terms, first.closing)
    await club.chiara.do("adjourn")
    await reach_the_hour(house, club.code)
    await club.ada.do("night start")
    assert house.record(second).status is Status.PAUSED


async def test_an_answer_is_for_next_week_if_it_says_so_or_the_evening_is_over(house):
    club = await begun_without_chiara(house, "clock=off")
    assert "answered_late" in (await club.chiara.do("rsvp no")).codes
    await club.chiara.do("rsvp watch")
    assert (club.chiara.prompt, club.answers[2]) == ("1400 watch> ", None)
    await club.chiara.do("rsvp no next")
    assert club.answers[2] is Rsvp.NO
    await club.ada.do("adjourn")
    await club.chiara.do("rsvp yes")
    assert club.answers[2] is Rsvp.YES


async def test_no_way_in_to_a_night_passes_a_closed_gallery(house):
    club = await Club().gather(house)
    await club.chiara.do("rsvp watch")
    assert "rsvp watch" not in offered(await club.ada.do("night set watchers=off"))
    assert "no_watchers" in (await club.bruno.do("rsvp watch")).codes
    await reach_the_hour(house, club.code)
    await club.ada.do("start")
    (table,) = club.night.tables
    said = await club.chiara.heard()
    assert ("no_watchers" in said.codes, f"watch {table}" in offered(said)) == (True, False)
    for line in ("rsvp watch", f"watch {table}"):
        assert "no_watchers" in (await club.chiara.do(line)).codes
    assert house.hall.tables.find(table).viewers.watching == 0
    await club.ada.do("gallery open")
    await club.chiara.do("rsvp watch")
    assert club.chiara.prompt == "1400 watch> "


async def test_when_the_tables_are_seated_only_the_first_ruler_is_told_to_move(house):
    club = await Club().gather(house)
    for member in club.players:
        await member.do("hamurabi")
    await reach_the_hour(house, club.code, late=0)
    await house.wait(600)
    told = [p.name for p in club.players if "turn_elsewhere" in (await p.heard()).codes]
    assert told == [house.mover(*club.night.tables).name]


async def test_nobody_is_told_to_move_at_a_reopened_table_until_it_is_unpaused(house):
    club = await Club().gather(house)
    await reach_the_hour(house, club.code)
    await club.ada.do("start; adjourn")
    (table,) = club.night.tables
    for member in club.players:
        await member.do("leave; hamurabi")
    await reach_the_hour(house, club.code)
    await house.wait(600)
    for member in club.players:
        codes = (await member.heard()).codes
        assert ("ready_elsewhere" in codes, "turn_elsewhere" in codes) == (True, False)
    assert house.record(table).status is Status.PAUSED


def without_rulers(packed):
    state = unpack(packed)
    state["italy"]["realms"] = []
    return pack(state)


@pytest.mark.parametrize("damage", [lambda _: b"\xc1", without_rulers], ids=["bytes", "contents"])
async def test_a_night_goes_on_without_a_damaged_table_and_says_so(house, damage):
    house.faulty = True
    club = await Club().gather(house)
    await reach_the_hour(house, club.code)
    await club.ada.do("start; adjourn")
    (damaged,) = club.night.tables
    state = house.server.store.games.load(damaged).state
    await house.stop()
    house.sql(f"UPDATE games SET state = x'{damage(state).hex()}'")
    await house.start()
    ada, _ = await house.returning("Ada"), await house.returning("Bruno")
    await reach_the_hour(house, club.code)
    await house.wait(600)
    said = await ada.heard()
    assert damaged in said.text_of("table_damaged")
    assert (club.night.sittings, damaged in club.night.tables) == ((), False)
    assert club.night.tables or "night table" in offered(said)
