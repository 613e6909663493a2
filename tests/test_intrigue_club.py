"""`intrigue` has its own ratings, and a place at nights, on the television and in exports."""

import json
import sqlite3
from contextlib import closing

import pyte
import pytest

from paravia_protocol.blocks import Grid
from paravia_rules.santa_paravia.intrigue.events import Reckoned
from paravia_rules.santa_paravia.intrigue.orders import Unseal
from paravia_rules.santa_paravia.italy import Phase
from paravia_server.hall.operator import Operator
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables.television import ENDING_SECONDS, PACE, READING_SECONDS
from paravia_server.store import Store, backups, schema
from paravia_server.store.inspection import inspect
from tests.support.house import copy_data, facts, play_to_the_end
from tests.support.process import ROOT
from tests.test_export import export, run, verify
from tests.test_nights import found, reach_the_hour

FORMAT_1 = ROOT / "tests/released/format-1"
TO_THE_COUNCIL = "feed 100%; done; done"


async def play_years(years, *players):
    for _ in range(years):
        for player in players:
            await player.do("auto")


async def play_intrigue(house, owner, guest):
    """Play a game of one year, and return the names in their final order."""
    code = await owner.open_table("new edition=intrigue years=1")
    await guest.do(f"join {code}")
    await owner.do("start")
    await play_years(1, owner, guest)
    return [house.record(code).seats[at].name for at in house.view(code).order]


def rated(house, edition):
    return [(name, games) for name, _, games in house.hall.scores.ratings(edition)]


async def test_each_edition_has_ratings_of_its_own(house):
    _, *players = await house.table("Ada", "Bruno", terms="years=1")
    await play_to_the_end(*players)
    standard = house.hall.scores.ratings("standard")
    assert (len(standard), rated(house, "intrigue")) == (2, [])

    order = await play_intrigue(house, *players)
    intrigue = house.hall.scores.ratings("intrigue")
    assert [name for name, *_ in intrigue] == order
    assert [row[1:] for row in intrigue] == [row[1:] for row in standard]  # both began as newcomers
    await play_intrigue(house, *players)
    assert house.hall.scores.ratings("standard") == standard

    grids = (await players[0].do("scores")).of_kind(Grid)
    assert [[row[2] for row in grid.rows] for grid in grids] == [["1", "1"], ["2", "2"]]
    (shown,) = (await players[0].do(f"profile {grids[1].rows[0][0]}")).of_kind(Grid)
    assert shown.rows[0][3] == grids[1].rows[0][1] != shown.rows[1][3]


async def test_a_deleted_account_leaves_no_rating_in_any_edition(house):
    _, *players = await house.table("Ada", "Bruno", terms="years=1")
    await play_to_the_end(*players)
    await play_intrigue(house, *players)
    await Operator(house.hall, house.server.store).delete_account("Ada")
    assert house.server.store.database.row("SELECT count(*) FROM ratings") == (2,)
    assert rated(house, "standard") == rated(house, "intrigue") == [("Bruno", 1)]


@pytest.mark.parametrize("restored", [False, True])
def test_the_ratings_of_format_1_become_those_of_standard(tmp_path, restored):
    folder = copy_data(FORMAT_1, tmp_path / "old")
    query = "SELECT account, mu, sigma, rating, games FROM ratings"
    with closing(sqlite3.connect(folder / "paravia.db")) as sql:
        before = sql.execute(query).fetchall()
    if restored:
        Store(tmp_path / "new").close()
        backups.restore(folder / "paravia.db", folder := tmp_path / "new", 0)
    with closing(Store(folder)) as store:
        assert sorted(store.database.rows(query)) == before
        assert len(store.results.best_ratings("standard", 10)) == len(before) == 2
        assert store.results.best_ratings("intrigue", 10) == []
    assert inspect(folder / "paravia.db", thoroughly=True) == len(schema.MIGRATIONS)
    assert [inspect(file) for file in folder.glob("backups/format-*")] == [1]


async def night_of(house, names, terms):
    """Return a night's code and its members, once its first tables are seated."""
    organiser, *others = members = [await house.newcomer(name) for name in names]
    night = await found(house, organiser, f"Club fri 20:00 UTC edition=intrigue clock=off {terms}")
    for member in others:
        await member.do(f"night join {night}")
    await reach_the_hour(house, night)
    await organiser.do("start")
    return night, *members


async def test_a_nights_game_is_adjourned_and_reopened_and_counts_in_the_season(house):
    night, ada, bruno = await night_of(house, ("Ada", "Bruno"), "years=3 until=22:00")
    (code,) = house.hall.nights.find(night).tables
    assert len(house.record(code).seats) == 2
    await house.leap(2 * 3600)
    await ada.do("auto")
    assert house.record(code).status is Status.PLAYING
    await bruno.do("auto")
    assert (house.record(code).status, house.view(code).year) == (Status.ADJOURNED, 1401)

    await house.restart()
    await reach_the_hour(house, night)
    ada, bruno = await house.returning("Ada"), await house.returning("Bruno")
    await house.wait(600)
    assert house.hall.nights.find(night).tables == (code,)
    assert house.record(code).status is Status.PAUSED
    assert "recap" in (await ada.heard()).codes
    await ada.do("unpause")
    await play_years(2, ada, bruno)
    order = [house.record(code).seats[at].name for at in house.view(code).order]
    season = [(row.name, row.points) for row in house.hall.scores.season(night, 1)]
    assert season == [*zip(order, (10, 1), strict=True)]


@pytest.mark.parametrize("terms", ["", "bots=1"])
async def test_a_member_who_would_be_alone_gets_one_computer_rival(house, terms):
    night, *_ = await night_of(house, ["Ada"], terms)
    records = [house.record(code) for code in house.hall.nights.find(night).tables]
    assert [len(record.players) for record in records] == [1]
    assert {(record.status, len(record.seats)) for record in records} == {(Status.PLAYING, 2)}
    assert house.hall.nights.find(night).sittings == ()


async def next_exhibition(house, viewer):
    table = await house.hall.television.current_table()
    for _ in range(200):
        if table.record.ended:
            break
        await house.wait(10 * PACE)
        await viewer.heard()
    await house.wait(ENDING_SECONDS + PACE)
    return await house.hall.television.current_table()


async def test_the_television_exhibits_the_two_editions_by_turns(house):
    viewer = await house.terminal()
    await viewer.do("tv")
    shown = [await house.hall.television.current_table()]
    shown += [await next_exhibition(house, viewer) for _ in range(2)]
    assert [table.game.edition for table in shown] == ["standard", "intrigue", "standard"]
    assert house.server.store.database.row("SELECT count(*) FROM games") == (0,)


async def test_exhibited_rulers_advance_together_and_the_reckoning_stays(house):
    viewer = await house.connect()
    await viewer.do("tv")
    await viewer.do("leave")
    await house.wait(PACE)  # the first exhibition is dropped, since nobody watches it
    await viewer.do("tv")
    table = await house.hall.television.current_table()
    for phase in (Phase.TAXES, Phase.WORKS, Phase.MARKET):
        await house.wait(PACE)
        assert set(table.view.phases) == {phase}
    assert table.view.reckoning.year == 1400
    assert len((await viewer.heard()).of_kind(Grid)[-1].rows) == len(table.record.seats)
    await house.wait(READING_SECONDS - 1)
    assert (set(table.view.phases), await viewer.heard()) == ({Phase.MARKET}, "")
    await house.wait(1)
    assert set(table.view.phases) == {Phase.TAXES}


@pytest.fixture
async def council(house):
    """Return a game in its last year, in which Ada has sealed twice and both have used `undo`."""
    code, *players = await house.table("Ada", "Bruno", terms="edition=intrigue years=3 bots=1")
    ada, bruno = sorted(players, key=lambda player: player.name)
    await play_years(2, ada, bruno)
    for player, line in (
        (ada, "buy land 7"),
        (bruno, "buy land 9"),
        (ada, "buy land 11"),
        (bruno, "undo"),
        (ada, "undo"),
        (bruno, "feed 100%"),
        (ada, "undo"),
        (bruno, "done"),
        (ada, TO_THE_COUNCIL),
        (ada, "aid Bruno"),
        (bruno, "done"),
        (ada, "done"),
        (bruno, "raid Ada"),
        (ada, "council"),
        (ada, "guard"),
        (bruno, "undo"),
        (ada, "undo"),
        (ada, "raid Bruno; bribe 37 Bruno; done"),
    ):
        await player.do(line)
        if player.prompt.endswith("[y/N] "):
            await player.do("y")
    assert [seat.name for seat in house.hall.tables.find(code).public.awaited] == ["Bruno"]
    return code, ada, bruno


def frames_of(cast):
    screen, frames = pyte.Screen(80, 24), []
    for _, _, output in map(json.loads, cast.splitlines()[1:]):
        pyte.Stream(screen).feed(output)
        frames.append([line.rstrip() for line in screen.display])
    return frames


async def test_a_finished_game_exports_verifies_and_replays(house, council):
    code, _, bruno = council
    await bruno.do("done")
    entries = [move.entry for move in house.hall.tables.find(code).history()]
    assert sum(entry.restores is not None for entry in entries) == 5
    assert [entry.order for entry in entries].count(Unseal()) == 1

    game = json.loads(export(house, code))
    assert verify(game)[0] == 0
    undo, *_, other = (entry for entry in game["entries"] if entry.get("restores"))
    other["restores"] = undo["restores"]
    assert verify(game)[0] == 1

    text, frames = export(house, code, "text"), frames_of(export(house, code, "cast"))
    for event in house.events(code, Reckoned):
        assert text.count(f"The reckoning of {event.year}") == 1
    assert "Points by year" in "\n".join(frames[-1])

    watcher = await house.terminal()
    await watcher.do(f"replay {code}; pause")
    for step in range(2, len(entries)):
        await watcher.do(f"goto {step}")
        assert watcher.lines[:11] == frames[step][:11]
    reader = await house.connect()
    await reader.do(f"replay {code}; pause")
    assert "peppones_books" in (await reader.do("next 999")).codes


async def test_an_unfinished_game_is_neither_exported_nor_replayed(house, council):
    code, ada, _ = council
    for line in ("pause", "adjourn"):
        await ada.do(line)
        for form in ("text", "json", "cast"):
            status, said = run("export", code, "--format", form, "--data", house.data)
            assert (status, said.count("\n")) == (1, 1)
        assert (await (await house.connect()).do(f"replay {code}")).codes == ["not_over"]


async def test_a_cast_marks_a_seat_as_resigned_only_once_its_player_has(house):
    code, first, second = await house.table("Ada", "Bruno", terms="years=3")
    await play_years(1, first, second)
    number = house.record(code).number
    await second.do("resign")
    await second.do("y")
    await play_to_the_end(first)
    _, *frames, _, _ = frames_of(export(house, code, "cast"))
    marked = ["resigned" in "\n".join(frame[:15]) for frame in frames]
    assert (any(marked[:number]), marked[-1]) == (False, True)


@pytest.mark.parametrize("edition", ["standard", "knox-2003", "blank-1978"])
async def test_other_editions_show_peppones_land_and_whom_he_threatens(house, edition):
    code, ada = await house.table("Ada", terms=f"edition={edition}")

    async def shown():
        (standings,) = (await ada.do("standings")).of_kind(Grid)
        fact = facts(await ada.do("forecast"))["Peppone"]
        _, note, _, land, *_ = standings.rows[-1]
        assert land == fact.value == f"{house.view(code).peppone_land:,}"
        return land, "Ada" in note, "Ada" in fact.note

    assert await shown() == ("10,000", False, False)
    table = house.hall.tables.find(code)

    def enlarge(draft):
        italy = draft.state.italy
        draft.state = draft.state._replace(
            italy=italy.with_realm(italy.realm._replace(land=30_000))
        )
        draft.announce("enlarged", "The realm has outgrown its army.")

    await table.change(enlarge)
    assert await shown() == ("10,000", True, True)
    await ada.do("feed 100%")
    if ada.prompt.endswith("[y/N] "):
        await ada.do("y")
    assert (await shown())[0] != "10,000"


async def test_intrigue_does_not_show_the_peppone_of_other_editions(house):
    _, ada = await house.table("Ada", terms="edition=intrigue bots=1")
    assert facts(await ada.do("forecast")).keys() & {"Glory", "Peppone"} == {"Glory"}
