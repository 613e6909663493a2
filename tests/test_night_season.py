"""A season's points go by the people beaten, in games that were really played."""

import pytest

from tests.support.club import Club
from tests.support.house import mover_among, play_to_the_end
from tests.test_nights import reach_the_hour


async def begun(house, terms):
    club = await Club().gather(house, terms)
    await reach_the_hour(house, club.code)
    await club.ada.do("start")
    (club.table,) = club.night.tables
    return club


def points(club):
    return {row.name: row.points for row in club.house.hall.scores.season(club.code, 1)}


@pytest.mark.parametrize("edition", ["standard", "intrigue"])
@pytest.mark.parametrize(("turns", "scored"), [(3, []), (14, []), (15, [10, 5.5, 1])])
async def test_a_game_that_is_ended_early_counts_after_five_years(house, edition, turns, scored):
    club = await begun(house, f"edition={edition}")
    for n in range(turns):
        mover = club.players[n % 3] if edition == "intrigue" else await mover_among(club.players)
        await mover.do("auto")
    assert ("not_for_season" in (await club.ada.do("finish")).codes) == (not scored)
    await club.ada.do("y")
    assert house.record(club.table).ended
    assert list(points(club).values()) == scored


async def test_neither_resigning_nor_beating_a_computer_scores(house):
    club = await begun(house, "years=2 bots=2 easy")
    for _ in club.players:
        await (await mover_among(club.players)).do("auto")
    await club.chiara.do("resign")
    await club.chiara.do("y")
    await play_to_the_end(club.ada, club.bruno)
    assert (list(points(club).values()), points(club)["Chiara"]) == ([10, 5.5, 0], 0)


@pytest.mark.parametrize(
    ("places", "champions"),
    [("place", "Ada"), ("1", "Ada, Bruno and Chiara")],
    ids=["by wins", "shared"],
)
async def test_a_tied_season_goes_by_wins_or_is_shared(house, places, champions):
    club = await begun(house, "years=1")
    await play_to_the_end(*club.players)
    house.sql(
        f"UPDATE results SET place = account; UPDATE results SET points = 4, place = {places}"
    )
    await club.ada.do("night close")
    assert champions in (await club.ada.do("y")).text_of("season_closed")
    assert club.night.champion(1) == champions
