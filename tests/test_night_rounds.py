"""An evening has further rounds and a winner, and the size of its tables favours nobody."""

from statistics import mean

from hypothesis import given, settings
from hypothesis import strategies as st

from paravia_server.hall.nights import rounds
from paravia_server.hall.records.game import Terms
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.table import Record
from paravia_server.hall.standings.results import Ranking
from tests.support.client import PASSWORD
from tests.support.club import Club, offered
from tests.support.house import play_to_the_end
from tests.test_nights import NINE, found, reach_the_hour, seated_at


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(2, 6), st.integers(0, 3), st.data())
def test_a_table_of_any_size_has_the_same_best_worst_and_mean(people, computers, data):
    accounts = [*range(1, people + 1), *[None] * computers]
    seats = tuple(Seat("Ruler", False, account, has_played=True) for account in accounts)
    record = Record("CODE", Terms("santa-paravia", "standard", 6), 1, b"", 0, seats=seats)
    order = data.draw(st.permutations(range(len(seats))))
    points = [Ranking(record, order).points(accounts[at], True) for at in order if accounts[at]]
    assert (points[0], points[-1], mean(points)) == (10, 1, 5.5)
    assert points == sorted({*points}, reverse=True)
    assert all((2 * each).is_integer() for each in points)


async def test_seven_play_three_rounds_and_the_evening_has_a_winner(house):
    ada, *others = players = [await house.newcomer(name) for name in NINE[:7]]
    code = await found(house, ada, "Club fri 20:00 UTC years=1 seats=4 edition=standard")
    for member in others:
        await member.do(f"night join {code}")
    assert "no_evening" in (await ada.do("night round")).codes

    def night():
        return house.hall.nights.find(code)

    def standings():
        return {row.name: row.points for row in rounds.scores(house.hall.nights.draft(code))}

    def company():
        tables = night().evening.rounds[-1]
        return [{seat.name for seat in house.record(table).seats} for table in tables]

    async def play():
        for table in night().evening.rounds[-1]:
            await play_to_the_end(*seated_at(house, table, players))
        await house.hall.scheduler.idle()

    await reach_the_hour(house, code)
    await ada.do("start")
    first = company()
    assert "still_playing" in (await ada.do("night round")).codes
    assert "still_playing" in (await ada.do("night end")).codes
    await play()
    assert sorted(standings().values()) == [1, 1, 4, 5.5, 7, 10, 10]
    assert "not_owner" in (await others[0].do("night round")).codes

    await ada.do("night round")
    assert "nobody_here" in (await ada.do("start")).codes  # nobody else has said yes
    for member in others:
        await member.do("yes")
    await house.leap(rounds.LOBBY_SECONDS - 60)
    assert "last_minute" in (await others[0].heard()).codes
    await house.leap(60)
    assert [len(new & old) <= 2 for new in company() for old in first] == [True] * 4
    await play()

    await ada.do("night round leaders")
    silent, out, *rest = others
    await out.do("rsvp yes; sit out")
    for member in rest:
        await member.do("rsvp yes")
    before = standings()
    await ada.do("start")
    top, bottom = company()
    assert top | bottom == {player.name for player in players} - {silent.name, out.name}
    assert min(before[name] for name in top) >= max(before[name] for name in bottom)
    assert {member.rsvp for member in night().members} == {None}  # the next date is untouched
    await play()

    winner, points = next(iter(standings().items()))
    assert "night end" in offered(await ada.do("night"))
    await ada.do("night end")
    await ada.do("y")
    (won,) = night().evenings_won
    assert (won.names, won.points) == ((winner,), points)
    assert winner in (await silent.heard()).text_of("evening_won")
    assert winner in (await silent.do("night")).text_of("last_evening")
    victor = next(player for player in players if player.name == winner)
    await victor.do("rename Victor")
    await victor.do(PASSWORD)
    assert "Victor" in (await out.do("night chronicle")).text_of("evening_won")


async def test_an_odd_member_at_tables_of_two_is_not_left_to_play_alone(house):
    ada, *others = [await house.newcomer(name) for name in NINE[:5]]
    code = await found(house, ada, "Club fri 20:00 UTC seats=2 bots=1")
    for member in others:
        await member.do(f"night join {code}")
    await reach_the_hour(house, code)
    await ada.do("start")
    tables = [house.record(table) for table in house.hall.nights.find(code).tables]
    sizes = [(len(table.players), len(table.seats), table.terms.seats) for table in tables]
    assert sorted(sizes) == [(2, 2, 2), (3, 3, 3)]


async def test_a_round_that_nobody_wants_lapses_and_the_evening_ends_by_itself(house):
    club = await Club().gather(house, "years=1")
    await reach_the_hour(house, club.code)
    await club.ada.do("start")
    await play_to_the_end(*club.players)
    await club.ada.do("night round")
    await house.restart()
    await house.leap(rounds.LOBBY_SECONDS - 1)
    assert club.night.next_round
    await house.leap(1)
    assert (club.night.next_round, club.night.evenings_won) == (None, ())
    await house.leap(rounds.BREAK_SECONDS)
    assert (club.night.evening, [won.points for won in club.night.evenings_won]) == (None, [10])
