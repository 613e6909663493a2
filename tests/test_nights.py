"""A game night keeps its dates, seats its lobby at tables and scores its season."""

from collections import Counter
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from paravia_protocol.blocks import Grid
from paravia_server.hall.nights import evening
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import Rsvp
from tests.support.house import House, copy_data, mover_among, play_to_the_end

NINE = ("Ada", "Bruno", "Chiara", "Dario", "Elena", "Fabio", "Gina", "Hugo", "Irene")
DAY = 86_400


async def found(house, player, line='"Friday Club" fri 20:00 Europe/Rome'):
    said = await player.do(f"night new {line}")
    (night,) = house.hall.nights.of(house.hall.accounts.named(player.name))
    assert night.code in said
    return night.code


async def reach_the_hour(house, code, late=0):
    await house.leap(house.hall.nights.find(code).starts - house.clock.now() + late)


def seated_at(house, code, players):
    names = {seat.name for seat in house.record(code).seats}
    return [player for player in players if player.name in names]


def owner_of(house, code, players):
    owner = house.hall.accounts.by_id(house.record(code).owner)
    return next(player for player in players if player.name == owner.name)


async def test_a_night_of_nine_from_its_founding_to_its_champion(house, tmp_path):
    ada, *others = players = [await house.newcomer(name) for name in NINE]
    watcher, late = await house.newcomer("Walter"), await house.newcomer("Lena")
    night = await found(house, ada, '"Friday Club" fri 20:00 Europe/Rome until=22:30 clock=off')
    for member in (*others, late):
        await member.do(f"night join {night}; rsvp yes; leave")
    await watcher.do(f"night join {night}; rsvp watch")
    hall = await late.do("set zone America/New_York; leave")
    assert "Friday 8 January, 14:00 (America/New_York)" in hall
    members = house.hall.nights.find(night).members
    assert [member.name for member in members if member.rsvp is Rsvp.YES] == [*NINE, "Lena"]
    assert ", ".join(NINE) in hall
    await house.drop(late)

    await reach_the_hour(house, night)
    assert "lobby_open" in (await others[0].heard()).codes
    assert others[0].prompt == "night> "
    assert "Ada" in (await others[0].do("start")).text_of("not_owner")
    await ada.do("start")
    tables = house.hall.nights.find(night).tables
    assert [len(house.record(code).seats) for code in tables] == [5, 4]
    await watcher.heard()
    assert watcher.prompt == "1400 watch> "
    late = await house.returning("Lena")
    assert all(code in late.greeting for code in tables)
    await late.do("say sorry, the train")
    for player in players:
        assert "<Lena> sorry, the train" in await player.heard()

    await house.leap(2.5 * 3600)
    for code in tables:
        await play_to_the_end(*seated_at(house, code, players))
        assert (house.record(code).status, house.record(code).turns[0].round) == (
            Status.ADJOURNED,
            2,
        )

    await house.restart(down=3 * DAY)
    await reach_the_hour(house, night)
    players = [await house.returning(name) for name in NINE[:-1]]  # Irene is away
    await house.wait(600)
    assert house.hall.nights.find(night).tables == tables
    for code in tables:
        assert house.record(code).status is Status.PAUSED
        assert "recap" in (await owner_of(house, code, players).heard()).codes
        await owner_of(house, code, players).do("unpause")
    await play_to_the_end(*seated_at(house, tables[0], players))

    # Copies of the files are what a kill would leave: one just before the end, one just after.
    company = seated_at(house, tables[1], players)
    while mover := await mover_among(company):
        await house.hall.scheduler.idle()
        copy_data(house.data, tmp_path / "before")
        await mover.do("auto")
    copy_data(house.data, tmp_path / "after")

    expected = Counter()
    for code in tables:
        record = house.record(code)
        places = record.terms.rules.outcome(house.view(code)).places
        beaten = {s.name: len(places) - p for s, p in zip(record.seats, places, strict=True)}
        for left in record.departures:  # passing a regent is not beating the ruler who led
            assert (record.seats[left.seat].name, left.led) == ("Irene", True)
            beaten = {name: n - (n > beaten["Irene"]) for name, n in beaten.items()}
        scale = {4: (1, 4, 7, 10), 5: (1, 3.5, 5.5, 7.5, 10)}[len(places)]
        expected.update({name: scale[n] for name, n in beaten.items()})
    assert len(expected) == 9
    for copy in ("before", "after"):
        twin = House(tmp_path / copy)
        twin.clock.time = house.clock.time
        await twin.start()
        await play_to_the_end(*[await twin.returning(player.name) for player in company])
        season = twin.hall.scores.season(night, 1)
        ratings = twin.hall.scores.ratings()
        await twin.stop()
        assert {row.name: row.points for row in season} == expected
        assert {row.games for row in season} == {games for _, _, games in ratings} == {1}

    ada = players[0]
    chronicle = await ada.do("night chronicle")
    assert all(code in chronicle for code in tables)
    await ada.do("night close")
    ((champion, _),) = expected.most_common(1)
    assert champion in (await ada.do("y")).text_of("season_closed")
    closed = house.hall.nights.find(night)
    assert (closed.season, closed.champions) == (2, (champion,))
    (grid,) = (await ada.do("night season 1")).of_kind(Grid)
    assert {name: float(points) for name, points, *_ in grid.rows} == expected
    fresh = await ada.do("night season")
    assert champion in fresh
    assert fresh.of_kind(Grid) == []


async def test_half_past_two_in_paris_comes_once_a_week_over_both_clock_changes(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    night = await found(house, ada, "Owls sun 02:30 Europe/Paris")
    await bruno.do(f"night join {night}")
    opened = []
    while house.clock.now() < datetime(2027, 11, 6, tzinfo=UTC).timestamp():
        await reach_the_hour(house, night, late=-1)
        assert "lobby_open" not in (await bruno.heard()).codes
        assert house.hall.nights.find(night).lobby is None
        await house.wait(1)
        assert "lobby_open" in (await bruno.heard()).codes
        opened.append(datetime.fromtimestamp(house.clock.now(), ZoneInfo("Europe/Paris")))
        await ada.do("night start")
        await ada.do("finish")
        await ada.do("y")
        await bruno.do("leave")
        await house.leap(3600)  # into the hour that autumn repeats
        assert house.hall.nights.find(night).lobby is None
    assert [at.isocalendar().week for at in opened] == list(range(1, 45))
    odd = {f"{at:%F %H:%M}" for at in opened if f"{at:%a %H:%M}" != "Sun 02:30"}
    assert odd == {"2027-03-28 03:30"}  # that night has no half past two


@pytest.mark.parametrize(
    ("line", "starts", "weekly"),
    [
        ("Friday Club Fridays at 8 pm rome", "2027-01-08 19:00", True),
        ("“Friday Club” every FRI, 20.00 europe/rome level=2", "2027-01-08 19:00", True),
        ('"Friday Club" once tue 20:00 New York', "2027-01-06 01:00", False),
        ('"Friday Club" 2027-07-02 20:00 Europe/Rome', "2027-07-02 18:00", False),
    ],
)
async def test_a_date_is_read_as_people_write_it(house, line, starts, weekly):
    night = house.hall.nights.find(await found(house, await house.newcomer("Ada"), line))
    assert f"{datetime.fromtimestamp(night.starts, UTC):%F %H:%M}" == starts
    assert (night.name, night.weekly) == ("Friday Club", weekly)


@pytest.mark.parametrize(
    ("line", "code", "named"),
    [
        ("", "bad_night", "night new"),
        ("Club fri", "bad_date", "20:00"),
        ("Club fri 8", "bad_time", '"8"'),
        ("Club fri 20:00 Europe/Rom", "bad_zone", "Europe/Rome"),
        ("Club 05/02/2027 20:00", "bad_date", "05/02/2027"),
        ("Club 2020-01-01 20:00", "bad_date", "two years"),
        ("Club 9999-12-31 23:00 America/Adak", "bad_date", "two years"),
        (f'"{"x" * 31}" fri 20:00', "bad_name", "30"),
    ],
)
async def test_a_bad_night_is_told_why(house, line, code, named):
    said = await (await house.newcomer("Ada")).do(f"night new {line}")
    assert named in said.text_of(code)
    assert not house.hall.nights.of(house.hall.accounts.named("Ada"))


async def test_the_organiser_skips_or_moves_one_date_only(house):
    ada = await house.newcomer("Ada")
    night = await found(house, ada)
    for line, code, date in (
        ("set questions off; night skip", "date_skipped", "Friday 15 January, 20:00"),
        ("night move 2027-01-16 21:00", "date_moved", "Saturday 16 January, 21:00"),
        ("night skip", "date_skipped", "Friday 22 January, 20:00"),
        ("night move 2027-01-29 20:00; night skip", "date_skipped", "Friday 5 February, 20:00"),
    ):
        said = await ada.do(line)
        starts = datetime.fromtimestamp(
            house.hall.nights.find(night).starts, ZoneInfo("Europe/Rome")
        )
        assert f"{starts:%A} {starts.day} {starts:%B, %H:%M}" == date
        assert code in said.codes
        assert date in said


async def test_the_organiser_moves_people_between_tables(house):
    ada, *others = [await house.newcomer(name) for name in NINE[:4]]
    night = await found(house, ada, "Club fri 20:00 UTC seats=3")
    for member in others:
        await member.do(f"join {night}")
    await reach_the_hour(house, night)
    company = [member.name for member in evening.arrange(house.hall.nights.draft(night)).tables[0]]
    assert " and ".join(company) in await ada.do("")
    mover = company[0]
    await ada.do(f"night seat {mover} 2; start")
    first, second = (house.record(code).seats for code in house.hall.nights.find(night).tables)
    assert len(first) == 1
    assert mover in [seat.name for seat in second]


@pytest.mark.parametrize(("late", "opens"), [(3600, True), (20 * DAY, False)])
async def test_a_date_that_came_while_the_server_was_down(house, late, opens):
    night = await found(house, await house.newcomer("Ada"))
    await house.restart(down=house.hall.nights.find(night).starts - house.clock.now() + late)
    after = house.hall.nights.find(night)
    assert (after.lobby is not None, after.day) == (opens, "2027-01-08" if opens else "2027-01-29")


async def test_a_restart_in_the_lobby_gives_ten_minutes_again_and_seats_once(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    night = await found(house, ada)
    await bruno.do(f"night join {night}")
    await reach_the_hour(house, night)
    await house.wait(590)
    await house.restart(down=30)
    for name in ("Ada", "Bruno"):
        await house.returning(name)
    await house.wait(599)
    assert house.hall.nights.find(night).tables == ()
    await house.wait(1)
    await house.restart()
    await house.wait(1200)
    assert len(house.hall.tables.of(house.hall.accounts.find("Ada"))) == 1


async def test_a_crash_between_deciding_the_tables_and_making_them_loses_none(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    night = await found(house, ada, "Club fri 20:00 UTC seats=1")
    await bruno.do(f"night join {night}")
    await reach_the_hour(house, night)
    house.fail_writes("(SELECT count(*) FROM games) = 2")
    assert "not_saved" in (await ada.do("start")).codes
    house.mend()
    await house.restart()
    tables = house.hall.nights.find(night).tables
    assert sorted(house.record(code).seats[0].name for code in tables) == ["Ada", "Bruno"]
    assert house.server.store.database.row("SELECT count(*) FROM games") == (2,)


async def test_tables_seated_or_reopened_after_their_closing_time_play_one_round(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    night = await found(house, ada, "Club fri 20:00 UTC until=21:00 clock=off")
    await bruno.do(f"night join {night}")
    for week in (1, 2):
        await reach_the_hour(house, night, late=2 * 3600)
        await ada.do("start")
        if week == 2:
            await ada.do("unpause")
        await play_to_the_end(ada, bruno)
        (record,) = map(house.record, house.hall.nights.find(night).tables)
        assert (record.status, record.turns and record.turns[0].round) == (
            Status.ADJOURNED,
            week + 1,
        )

    await ada.do("reopen; unpause")  # by hand, so they mean to play on
    await play_to_the_end(ada, bruno)
    assert house.record(record.code).status is Status.FINISHED


async def test_a_closing_time_after_midnight_belongs_to_the_evening_before(house):
    ada = await house.newcomer("Ada")
    night = await found(house, ada, "Club fri 23:00 UTC until=01:00 clock=off")
    await reach_the_hour(house, night)
    await ada.do("start")
    await ada.do("auto")
    await house.leap(2 * 3600)
    (code,) = house.hall.nights.find(night).tables
    assert house.record(code).status is Status.PLAYING
    await ada.do("auto")
    assert house.record(code).status is Status.ADJOURNED
