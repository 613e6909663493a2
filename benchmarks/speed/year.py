"""The row that measures the resolution of a year of intrigue."""

from collections.abc import AsyncIterator

from benchmarks.speed import play
from benchmarks.speed.fixture import Options, playing
from benchmarks.speed.play import ROUND, TURN, ScriptedTable
from benchmarks.speed.report import Figure, against
from benchmarks.speed.seed import SEATS
from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL
from paravia_rules.santa_paravia.italy import FIRST_YEAR
from paravia_server.games.santa_paravia.names import CITIES

TERMS = f"edition=intrigue {play.TERMS}"
WATCHERS = 4
MOST_ORDERS = 10


async def year(options: Options) -> AsyncIterator[Figure]:
    """Measure the CPU for the last seal of a year in which every city is raided.

    Its floor is the mean of that year's other orders. Each round has a table of its own.
    """
    for view in options.views_but(play.BROWSER):
        rounds = []
        async with playing(options, options.rounds, terms=TERMS) as fixture:
            server = fixture.server
            for table in fixture.tables:
                for _ in range(WATCHERS):
                    await play.watcher(server, table, view)
                while table.steps < (FIRST_COUNCIL - FIRST_YEAR) * ROUND:
                    await table.order()
                before = table.given
                ordinary, _ = await server.cost(_all_but_the_last_seal(table))
                ordinary /= table.given - before
                spent, _ = await server.cost(table.give(table.players[-1], "done", "market> "))
                rounds.append((spent, ordinary))
        measure = f"CPU to resolve a year of intrigue, {WATCHERS} watchers, {view}"
        yield against(measure, rounds, "µs", MOST_ORDERS, "the floor is an order at that table")


async def _all_but_the_last_seal(table: ScriptedTable) -> None:
    for seat, player in enumerate(table.players):
        for line, prompt in TURN[:-1]:
            await table.give(player, line.format(rate=26), prompt)
        await table.give(player, "done", "council> ")
        await table.give(player, f"raid {CITIES[(seat + 1) % SEATS]}", "council> ")
        if seat < SEATS - 1:
            await table.give(player, "done", "table> ")
