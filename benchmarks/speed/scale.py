"""Whether a long history slows anything down. The floor here is the server with a short one."""

import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable
from pathlib import Path
from statistics import median

from benchmarks.speed import play, process, seed
from benchmarks.speed.client import BenchmarkError
from benchmarks.speed.report import Figure, against
from benchmarks.speed.stage import Options, folder
from paravia_server.hall.tables.directory import MOST_LISTED

FEW = 100
GAMES_A_COMPANY = 100
START = "start to first prompt"


async def scale(options: Options) -> AsyncIterator[Figure]:
    """Times as a player sees them. With so cheap a hash, a login is all look-ups and commits."""
    with folder(options) as root:
        await _play_originals(root / "originals")
        for name, games in (("many", options.games), ("few", FEW)):
            # Enough games under way to fill the list of tables, so that both show as much.
            companies = max(MOST_LISTED, games // GAMES_A_COMPANY)
            seed.accounts(root / name, companies)
            seed.games(root / name, root / "originals", companies, games)
        visits = [
            (await _visit(root / "many", options.profile), await _visit(root / "few", None))
            for _ in range(options.rounds)
        ]
    for what in visits[0][0]:
        rounds = [(many[what], few[what]) for many, few in visits]
        measure = f"{what}, {options.games:,} games stored"
        figure = against(measure, rounds, "ms", 1.5, f"the floor has {FEW}")
        if what == START:
            holds = figure.holds and figure.value < 1
            figure = figure._replace(target=f"{figure.target}, and under 1 s", holds=holds)
        yield figure


async def _play_originals(data: Path) -> None:
    """One company finishes a game of a year, and begins another."""
    seed.accounts(data, 1)
    async with process.paravia(data) as server:
        table = await play.table(server, 0, f"{play.TERMS} years=1")
        while table.steps < play.ROUND:
            await table.order()
    async with process.paravia(data) as server:
        await play.table(server, 0)


async def _visit(data: Path, profile: Path | None) -> dict[str, float]:
    """Start the server, and let in one player from each of some games. Returns median times."""
    times = defaultdict(list)

    async def timed(what: str, work: Awaitable[object]) -> None:
        began = time.perf_counter()
        await work
        times[what].append(time.perf_counter() - began)

    async def look_around(server: process.Process) -> None:
        for company in range(MOST_LISTED):
            client = await play.terminal(server)
            await timed("login", play.log_in(client, seed.company(company)[0]))
            for command in ("tables", "scores"):
                await timed(f"`{command}`", client.ask(command))
                if b"Ruler" not in client.reply:
                    raise BenchmarkError(f"{command} listed nobody: {client.reply[-300:]!r}")

    began = time.perf_counter()
    async with process.paravia(data, profile) as server:
        await server.connect()
        times[START].append(time.perf_counter() - began)
        await server.cost(look_around(server))
    return {what: median(values) for what, values in times.items()}
