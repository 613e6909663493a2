"""The row that compares a server with many stored games against one with few, as its floor."""

import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable
from pathlib import Path
from statistics import median

from benchmarks.speed import play, process, seed
from benchmarks.speed.client import BenchmarkError
from benchmarks.speed.fixture import Options, folder
from benchmarks.speed.report import Figure, against
from paravia_server.hall.tables.directory import MOST_LISTED

FEW = 100
GAMES_A_GROUP = 100
START = "start to first prompt"


async def scale(options: Options) -> AsyncIterator[Figure]:
    """Measure times as a player sees them. With a cheap hash, a login is look-ups and commits."""
    with folder(options) as root:
        await _play_originals(root / "originals")
        for name, games in (("many", options.games), ("few", FEW)):
            # Enough games under way to fill the list of tables, so that both show as much.
            groups = max(MOST_LISTED, games // GAMES_A_GROUP)
            seed.accounts(root / name, groups)
            seed.games(root / name, root / "originals", groups, games)
        runs = [
            (
                await _time_commands(root / "many", options.profile),
                await _time_commands(root / "few", None),
            )
            for _ in range(options.rounds)
        ]
    for what in runs[0][0]:
        rounds = [(many[what], few[what]) for many, few in runs]
        measure = f"{what}, {options.games:,} games stored"
        figure = against(measure, rounds, "ms", 1.5, f"the floor has {FEW}")
        if what == START:
            holds = figure.holds and figure.value < 1
            figure = figure._replace(target=f"{figure.target}, and under 1 s", holds=holds)
        yield figure


async def _play_originals(data: Path) -> None:
    """Have one group finish a game of one year and begin another."""
    seed.accounts(data, 1)
    async with process.paravia(data) as server:
        table = await play.table(server, 0, f"{play.TERMS} years=1")
        while table.steps < play.ROUND:
            await table.order()
    async with process.paravia(data) as server:
        await play.table(server, 0)


async def _time_commands(data: Path, profile: Path | None) -> dict[str, float]:
    """Start the server, log in one player from each of some games, and return the median times."""
    times = defaultdict(list)

    async def timed(what: str, work: Awaitable[object]) -> None:
        began = time.perf_counter()
        await work
        times[what].append(time.perf_counter() - began)

    async def log_in_and_list(server: process.Process) -> None:
        for group in range(MOST_LISTED):
            client = await play.terminal(server)
            await timed("login", play.log_in(client, seed.group(group)[0]))
            for command in ("tables", "scores"):
                await timed(f"`{command}`", client.ask(command))
                if b"Ruler" not in client.reply:
                    raise BenchmarkError(f"{command} listed nobody: {client.reply[-300:]!r}")

    began = time.perf_counter()
    async with process.paravia(data, profile) as server:
        await server.connect()
        times[START].append(time.perf_counter() - began)
        await server.cost(log_in_and_list(server))
    return {what: median(values) for what, values in times.items()}
