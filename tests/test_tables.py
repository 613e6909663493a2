import hashlib
import re

import pytest

from paravia_protocol.wire.codec import codec_for
from paravia_server.hall import DeniedError
from paravia_server.hall.play import turns
from paravia_server.hall.records.journal import Author
from paravia_server.hall.records.status import Status
from paravia_server.hall.tables import archive
from tests.support.house import play_to_the_end


async def test_the_hall_lists_open_tables_games_to_watch_and_ones_own(house):
    playing, *_ = await house.table("Ada", "Bruno")
    waiting, _ = await house.table("Chiara", start=False)
    dario = await house.newcomer("Dario")
    own = await dario.open_table("hamurabi")
    hall = await dario.do("leave")
    assert re.search(f"Your games.*{own}.*Open tables.*{waiting}.*under way.*{playing}", hall)


async def test_the_hall_hears_of_a_new_table_and_a_name_leads_to_it(house):
    bruno = await house.newcomer("Bruno")
    code, _ = await house.table("Ada", start=False)
    await house.table("Chiara", terms="private", start=False)
    assert (await bruno.heard()).count("opens a table") == 1
    assert "No table has the code" in await bruno.do("join Chiara")
    assert await bruno.open_table("join ada") == code


async def test_play_starts_a_game_against_computers_in_one_step(house):
    ada = await house.newcomer("Ada")
    code = await ada.open_table("play level=2")
    assert ada.prompt == "1400 market> "
    assert sum(seat.strength is not None for seat in house.record(code).seats) == 3
    assert house.view(code).level == 2


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ("level=5", "levels 1 to 4"),
        ("seats=7", "1 to 6 seats"),
        ("seats=0", "1 to 6 seats"),
        ("bots=6", "0 to 5"),
        ("seats=2 bots=3", "seat at this table is taken"),
        ("edition=focal", "not an edition"),
        ("colour=red", "not a setting"),
        ("level=x", "not a level"),
    ],
)
async def test_bad_terms_open_no_table(house, terms, why):
    ada = await house.newcomer("Ada")
    assert why in await ada.do(f"new {terms}")
    assert "No table is open" in await ada.do("tables")


async def test_only_the_owner_seats_bots_and_starts(house):
    code, ada, bruno = await house.table("Ada", "Bruno", terms="seats=3", start=False)
    assert "owner, Ada" in await bruno.do("start")
    assert "owner, Ada" in await bruno.do("bot")
    assert "whole word" in await ada.do("bo")
    assert "(computer, hard)" in await ada.do("bot hard")
    late = await house.newcomer("Chiara")
    assert "is taken" in await late.do(f"join {code[:3].lower()}-{code[3:]}")
    await ada.do("start")
    assert "already started" in await late.do(f"join {code}")


async def test_the_owner_leaving_a_lobby_passes_it_on_or_clears_it(house):
    code, ada, bruno = await house.table("Ada", "Bruno", start=False)
    await ada.do("resign")
    assert "Bruno now owns" in await bruno.heard()
    await bruno.do("resign")
    assert "No table has the code" in await ada.do(f"join {code}")


async def test_seats_are_drawn_by_lot(house):
    ada = await house.newcomer("Ada")
    codes = [await ada.open_table("play") for _ in range(8)]
    assert len({house.record(code).seat_of(1) for code in codes}) > 2


async def test_an_order_out_of_turn_is_refused(house):
    code, first, second = await house.table("Ada", "Bruno")
    before = house.record(code)
    for order in ("buy grain 10", "auto", "advice", "feed"):
        assert f"not your turn: {first.name} is playing" in await second.do(order)
    assert house.record(code) == before


async def test_an_order_for_an_earlier_turn_cannot_land_in_this_one(house):
    code, ada = await house.table("Ada")
    await ada.do("auto")
    with pytest.raises(DeniedError, match="too late"):
        await house.hall.tables.find(code).change(turns.auto, house.hall.accounts.find("Ada"), 1)
    assert "rest of that line" in await ada.do("feed 100%; done; done; buy land 5")
    assert ada.prompt == "1402 market> "


async def test_the_bell_rings_wherever_the_next_ruler_is(house):
    _, first, second = await house.table("Ada", "Bruno")
    await first.do("auto")
    assert "\a" in await second.heard()
    await first.do("hamurabi")
    await second.do("auto")
    assert re.search('\a.*your turn.*"back"', await first.heard())
    await first.do("back")
    assert first.prompt == "1401 market> "


async def test_chat_reaches_its_own_room_as_plain_text(house):
    _, first, second = await house.table("Ada", "Bruno")
    outsider, other = await house.newcomer("Chiara"), await house.newcomer("Dario")
    await first.do("say Ciao; \x1b[2Jhow \u202eare\x07 you?")
    assert f"<{first.name}> Ciao; how are you?" in await second.heard()
    assert "Ciao" not in await outsider.heard()
    await outsider.do("say anyone?")
    assert "<Chiara> anyone?" in await other.heard()
    assert b"\x1b" not in second.raw


async def test_raids_and_ruin_are_told_to_the_whole_table(house):
    _, first, second = await house.table("Ada", "Bruno", terms="edition=knox")
    await first.do("set questions off")
    await first.do("buy land 40000; feed 100%; done")
    told = await second.heard()
    assert "Baron Peppone rides on Santa Paravia" in told
    assert "is bankrupt" in told


async def test_a_rival_invades_and_the_dead_are_mourned_and_stay(house):
    code, first, second = await house.table("Ada", "Bruno", terms="level=4")
    for player in (first, second):
        await player.do("set questions off")
    await first.do("sell land 2000; feed 100%; done; build soldiers 3; done")
    await second.do("buy land 2600; feed 100%; done; done")
    while len([realm for realm in house.view(code).realms if realm.alive]) == 2:
        await [first, second][house.view(code).seat].do("release max; done; done")
    dead, living = (second, first) if house.view(code).realms[0].alive else (first, second)
    await living.heard()
    told = " ".join(living.text.split())
    assert f"{first.name} rides on Fiumaccio" in told
    assert re.search(rf"{dead.name} of [\w ]+ dies in 14\d\d", told)
    assert "Your reign is over" in await dead.do("feed 100%")
    await dead.do("say boo")
    assert "boo" in await living.heard()


async def test_the_adviser_plays_out_a_resigned_realm(house):
    code, first, second = await house.table("Ada", "Bruno")
    await first.do("resign")
    await first.do("")
    assert first.to_move
    await first.do("resign")
    await first.do("yes")
    await play_to_the_end(second)
    assert "Game over" in await first.heard()
    assert house.view(code).realms[0].rank > 1


async def test_a_watcher_sees_the_present_then_each_event_and_changes_nothing(house):
    code, first, second = await house.table("Ada", "Bruno")
    await first.do("auto")
    guest = await house.connect()
    assert code in await guest.do("watch")
    assert re.search("Ruler.*Fiumaccio.*Treasury", await guest.do("1"))
    await second.do("buy land 10")
    assert f"{second.name} buys 10 hectares" in await guest.heard()
    member = await house.newcomer("Chiara")
    await member.do(f"watch {code}")
    before = house.record(code)
    for watcher in (guest, member):
        for line in ("buy land 10", "auto", "resign", "start", "bot"):
            assert "only watching" in await watcher.do(line)
    assert "needs an account" in await guest.do("say hello")
    assert house.record(code) == before
    await guest.do("leave")
    assert guest.prompt == "Name: "


async def test_the_seed_is_secret_until_the_end_and_then_matches_its_hash(house):
    code, ada = await house.table("Ada")
    fingerprint = re.search(r"[0-9a-f]{64}", await ada.do("dice"))[0]
    await play_to_the_end(ada)
    seed = house.record(code).seed
    assert hashlib.sha256(seed).hexdigest() == fingerprint
    during, _, after = ada.text.partition("Game over")
    assert seed.hex() not in during
    assert seed.hex() in after


async def test_the_journal_alone_gives_every_view(house):
    code, ada = await house.table("Ada", terms="bots=1")
    await ada.do("feed 100%")
    await play_to_the_end(ada)
    record = house.record(code)
    moves = list(house.hall.tables.find(code).history())
    assert [move.entry.number for move in moves] == list(range(1, record.number + 1))
    assert moves[-1].view == house.view(code)
    assert {m.entry.author for m in moves} >= {Author.PERSON, Author.AUTO, Author.COMPUTER}
    assert record.status is Status.FINISHED


async def test_a_stored_record_may_hold_keys_from_a_later_release(house):
    code, _ = await house.table("Ada")
    record = house.record(code)
    codec = codec_for(record.terms.rules)
    assert archive.read_record(codec.encode(codec.to_data(record) | {"later": 1})) == record


async def test_login_prefers_the_game_with_other_people(house):
    _, first, _ = await house.table("Ada", "Bruno")
    await house.wait(1)
    await first.do("hamurabi")
    await house.restart()
    assert (await house.returning(first.name)).prompt == "1400 market> "
