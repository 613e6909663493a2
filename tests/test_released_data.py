"""Data that an earlier release stored opens in this one with nothing lost."""

import pytest
from msgspec.structs import asdict

from paravia_protocol.blocks import Grid
from paravia_protocol.values import Value
from paravia_protocol.wire.codec import Codec, codec_for, unpack
from paravia_rules import Order
from paravia_rules.hamurabi.events import Rebuked
from paravia_server.hall.records.account import AlertKind
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables import archive
from paravia_server.store import schema
from tests.support.house import House, copy_data, play_to_the_end
from tests.support.process import ROOT

FOLDERS = sorted((ROOT / "tests/released").glob("format-*"))
GAMES_STORED = {"format-1": 6, "format-2": 8, "format-3": 10, "format-4": 10, "format-5": 14}
POINTS_OF_TWO = {1: [10, 7], 2: [10, 7], 3: [4, 1], 4: [4, 1], 5: [10, 1]}  # by format
since_format_3 = pytest.mark.parametrize("old", FOLDERS[2:], ids=lambda f: f.name, indirect=True)


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
async def old(request, tmp_path, mail):
    house = House(copy_data(request.param, tmp_path / "data"))
    house.games = GAMES_STORED[request.param.name]
    house.data_format = FOLDERS.index(request.param) + 1
    house.clock.time += 6 * 86_400  # the Sunday after it was written
    if house.data_format > 2:
        house.sql(f"UPDATE channels SET url = '{mail.url}&to=club@example.org'")
    await house.start(alerts_email=mail.url)
    yield house
    await house.stop()


def holds(now, stored):
    """Say whether `now` has every stored key and value. A later release may add keys."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def with_defaults(codec, value):
    """Return a value's data, with the fields that storing it leaves out."""
    if isinstance(value, Value):
        return {name: with_defaults(codec, field) for name, field in asdict(value).items()}
    if type(value) is tuple:
        return [with_defaults(codec, item) for item in value]
    return codec.to_data(value, Order if isinstance(value, Order) else None)


def test_the_present_format_has_its_folder():
    assert len(FOLDERS) == len(schema.MIGRATIONS)


async def test_every_stored_value_is_read_whole(old):
    rows, plain = old.server.store.database.rows, Codec()
    for code, record, state in (games := rows("SELECT code, record, state FROM games")):
        table = old.hall.tables.find(code)
        codec = codec_for(table.game)
        assert holds(with_defaults(codec, archive.read_record(record)), unpack(record))
        assert holds(codec.to_data(table._state), state and unpack(state))
        entries = [codec.to_data(move.entry) for move in table.journal.moves(0)]
        assert holds(entries, [*map(unpack, old.server.store.games.journal(code, 0, len(entries)))])
    for code, record in rows("SELECT code, record FROM nights"):
        assert holds(plain.to_data(old.hall.nights.find(code)), unpack(record))
    for name, profile in rows("SELECT name, profile FROM accounts"):
        assert holds(plain.to_data(old.hall.accounts.find(name).profile), unpack(profile))
    for account, record in rows("SELECT account, record FROM subscriptions"):
        chosen = old.hall.alerts.of(old.hall.accounts.by_id(account))
        assert holds(plain.to_data(chosen), unpack(record))
    assert len(games) == old.games


async def test_old_results_have_their_editions_in_a_profile(old):
    stored = old.server.store.database.rows("SELECT code, edition FROM results")
    assert {(code, old.record(code).terms.edition) for code, _ in stored} == {*stored} != set()
    said = await (await old.returning("Ada")).do("profile")
    assert said.of_kind(Grid)[0].rows
    assert "rivals" in said.codes


async def test_a_season_keeps_its_points(old):
    (night,) = old.hall.nights.of(old.hall.accounts.find("Ada"))
    points = POINTS_OF_TWO[old.data_format]
    assert [standing.points for standing in old.hall.scores.season(night.code, 1)] == points


@since_format_3
async def test_a_closed_season_keeps_its_champion(old):
    (night,) = old.hall.nights.of(old.hall.accounts.find("Dario"))
    first, second = old.hall.scores.season(night.code, 1)
    assert (night.season, [first.points, second.points]) == (2, POINTS_OF_TWO[old.data_format])
    assert night.champion(1) == first.name


@since_format_3
async def test_waiting_alerts_are_sent_and_a_mailed_code_still_confirms(old, mail):
    (night,) = old.hall.nights.of(old.hall.accounts.find("Dario"))
    (table,) = old.hall.tables.of(old.hall.accounts.find("Dario"))
    turn, message = mail.new()
    assert turn.recipients == message.recipients == ["dario@example.org"]
    assert f"resume {table.code}" in turn.text
    assert "bring wine" in message.text

    chiara = await old.returning("Chiara")
    code = old.hall.alerts.mailed(old.hall.accounts.find("Chiara").id, AlertKind.CONFIRMATION).code
    assert "address_confirmed" in (await chiara.do(f"alerts confirm {code}")).codes
    await old.drop(chiara)
    await old.leap(night.starts - old.clock.now())
    told = {sent["To"] for sent in mail.new() if night.code in sent["Subject"]}
    assert told == {f"{name}@example.org" for name in ("chiara", "dario", "club")}


@since_format_3
async def test_an_inbox_and_a_holiday_are_kept(old):
    await old.leap(9 * 86_400)  # longer than the turn would last without the holiday
    (table,) = old.hall.tables.of(old.hall.accounts.find("Dario"))
    (turn,) = table.turns
    assert (table.seats[turn.seat].name, table.seats[turn.seat].turns) == ("Dario", 0)
    dario = await old.returning("Dario")
    inbox = await dario.do("inbox")
    assert dario.greeting.figures_of("unread_messages") == [str(inbox.codes.count("message"))]
    assert "bring wine" in inbox


@pytest.mark.parametrize("old", FOLDERS[3:], ids=lambda folder: folder.name, indirect=True)
async def test_a_game_of_intrigue_tells_its_years_and_its_story(old):
    rows = old.server.store.database.rows("SELECT code FROM games")
    records = (old.record(code) for (code,) in rows)
    (ended,) = [each for each in records if each.terms.edition == "intrigue" and each.ended]
    reader = await old.connect()
    await reader.do(f"watch {ended.code}")
    assert "battle" in (await reader.do("reckoning 1402")).codes
    assert "story_ending" in (await reader.do("story")).codes


@pytest.mark.parametrize("old", FOLDERS[4:], ids=lambda folder: folder.name, indirect=True)
async def test_a_guest_a_shared_keyboard_a_lesson_and_a_daily_game_are_kept(old):
    gina = old.hall.accounts.named("Gina")
    (alone,) = old.hall.tables.of(gina)
    assert gina.is_guest
    assert old.view(alone.code).realms[alone.seat_of(gina.id)].land == 10_007

    elena = await old.returning("Elena")
    me = old.hall.accounts.named("Elena")
    shared, lesson = sorted(old.hall.tables.of(me), key=lambda game: bool(game.terms.scenario))
    assert {shared.seats[at].name for at in shared.seats_of(me.id)} == {"Elena", "Bo"}
    assert "sell the vineyard" in await elena.do(f"resume {shared.code}; ready")
    await elena.do("learn")
    assert (old.session("Elena").room.code, elena.prompt) == (lesson.code, "1400 taxes> ")
    assert old.server.store.database.column("SELECT account FROM tries WHERE merit NOT NULL") == [
        me.id
    ]
    (night,) = old.hall.nights.of(me)
    assert "if the train runs" in await elena.do(f"night {night.code}")


async def test_its_people_log_in_and_play_on(old):
    ada, bruno, zoe = [await old.returning(name) for name in ("Ada", "Bruno", "Zoë")]
    assert "knox-2003" in ada.greeting
    await play_to_the_end(ada, bruno)
    assert "Game over" in bruno.text

    assert zoe.prompt == "year 1 buy> "
    table = old.session("Zoë").room.table
    await zoe.do("5000")
    *_, last = table.history()
    assert last.entry.events == (Rebuked(patience=-1),)
    ratings, *_, best_terms = (await zoe.do("scores")).of_kind(Grid)
    assert "Ada" in [row[0] for row in ratings.rows]
    assert "Zoë" in [row[0] for row in best_terms.rows]

    (night,) = old.hall.nights.of(old.hall.accounts.find("Ada"))
    await old.leap(night.starts - old.clock.now())
    assert "until next week" in await ada.heard()
    await ada.do("start; unpause")
    assert "feed 130%" in await bruno.do("plan")
    await play_to_the_end(ada, bruno)
    assert [standing.games for standing in old.hall.scores.season(night.code, 1)] == [2, 2]
    for record in old.hall.tables.listed(Status.FINISHED):
        assert "Game over" in await zoe.do(f"replay {record.code}; next 999")
