"""The soak: many connections at a steady rate of orders, then the highest rate that holds."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from functools import partial
from statistics import median
from typing import NamedTuple

from benchmarks.speed.client import TIMEOUT
from benchmarks.speed.fixture import Options, fill, losses, playing
from benchmarks.speed.play import BROWSER, ScriptedTable
from benchmarks.speed.process import Process
from benchmarks.speed.report import Figure, percentile, shown

MOST_P99 = 0.1  # seconds, from which a person notices a delay
MOST_GROWTH = 0.05
# Of memory. The first six minutes of fifteen give each table the hundred orders that fill what it
# keeps of its past, so only the later samples can show a leak.
SAMPLES, WARM = 50, 20
GRACE = 1  # seconds after the end, in which late orders are still sent
STEP, MOST_STEPS = 1.25, 9


class Delays(NamedTuple):
    """The seconds from when each order was due until it was answered, and until it was seen."""

    answered: list[float]
    seen: list[float]  # by one of its table's watchers


async def soak(options: Options) -> AsyncIterator[Figure]:
    """Run the soak. Each table has six players in the scroll view and four watchers.

    The watchers are divided among the chosen views of a terminal.
    """
    rate, seconds = options.rate, options.soak_seconds
    async with playing(options, options.connections // 10, strict=False) as fixture:
        server, tables, _ = fixture
        await fill(fixture, options.connections, options.views_but(BROWSER))
        gc.freeze()  # or the driver's own collections would count as the server's delay
        spent, (measured, resident) = await server.cost(_steady(server, tables, rate, seconds))
        delays, seen = measured
        p99 = percentile(delays, 0.99)

        lost, dropped = losses(fixture)
        taken = len(delays) / seconds
        yield Figure("soak: orders taken", taken, "a second", f"{rate:,}", taken >= 0.99 * rate)
        notes = f"of {len(delays):,}, at {len(tables):,} tables"
        yield Figure("soak: lost", lost, "orders", "none", not lost, notes=notes)
        notes = f"of {len(server.clients):,}"
        yield Figure("soak: dropped", dropped, "connections", "none", not dropped, notes=notes)

        notes = (
            f"median {shown(median(delays), 'ms')}, worst {shown(max(delays), 'ms')}; "
            f"{shown(spent / len(delays), 'µs')} of CPU an order"
        )
        target = f"at most {shown(MOST_P99, 'ms')}"
        yield Figure("soak: an order's p99", p99, "ms", target, p99 <= MOST_P99, notes=notes)

        notes = f"median {shown(median(seen), 'ms')}, worst {shown(max(seen), 'ms')}"
        yield Figure("soak: p99 until a watcher sees it", percentile(seen, 0.99), "ms", notes=notes)

        growth = max(resident[WARM:]) / resident[WARM] - 1
        measure = f"soak: memory's growth in the last {seconds * (1 - WARM / SAMPLES):g} s"
        notes = f"{shown(resident[WARM], 'MiB')} to {shown(resident[-1], 'MiB')}"
        holds = growth < MOST_GROWTH
        yield Figure(measure, growth, "%", f"under {MOST_GROWTH:.0%}", holds, notes=notes)

        tried = await _steps(tables, rate, p99, options.step_seconds)
        notes = "p99 " + ", ".join(f"{shown(p99, 'ms')} at {r:,.0f}" for r, p99 in tried.items())
        highest = max((rate for rate, p99 in tried.items() if p99 <= MOST_P99), default=0)
        yield Figure(f"soak: highest rate with p99 {target}", highest, "a second", notes=notes)


async def _steady(
    server: Process, tables: list[ScriptedTable], rate: float, seconds: float
) -> tuple[Delays, list[int]]:
    """Give orders at a steady rate, and return their delays and samples of resident memory."""

    async def sample() -> list[int]:
        resident = [server.resident]
        for _ in range(SAMPLES):
            await asyncio.sleep(seconds / SAMPLES)
            resident.append(server.resident)
        return resident

    return await asyncio.gather(_paced(tables, rate, seconds), sample())


async def _steps(
    tables: list[ScriptedTable], rate: float, p99: float, seconds: float
) -> dict[float, float]:
    """Return the p99 at each rate tried: upwards until one fails, or downwards until one holds."""
    tried, rising = {rate: p99}, p99 <= MOST_P99
    for _ in range(MOST_STEPS):
        rate = rate * STEP if rising else rate / STEP
        tried[rate] = percentile((await _paced(tables, rate, seconds)).answered, 0.99)
        if (tried[rate] <= MOST_P99) != rising:
            break
    return tried


async def _paced(tables: list[ScriptedTable], rate: float, seconds: float) -> Delays:
    """Give orders at this rate, and return their delays.

    Each delay counts from when the order was due, so a stall cannot hide the orders behind it.
    """
    delays, began = Delays([], []), time.perf_counter()

    def note_seen(due: float) -> None:
        delays.seen.append(time.perf_counter() - due)

    async def play_on_schedule(first: int, table: ScriptedTable) -> None:
        for number in range(first, max(1, round(rate * seconds)), len(tables)):
            due = began + number / rate
            await asyncio.sleep(due - time.perf_counter())
            if time.perf_counter() > began + seconds + GRACE:  # hopelessly behind
                return
            late = max(0, time.perf_counter() - due)
            table.watchers[0].on_text.append(partial(note_seen, due))
            delays.answered.append(late + await table.order())

    async with asyncio.timeout(2 * seconds + TIMEOUT):
        await asyncio.gather(*(play_on_schedule(at, table) for at, table in enumerate(tables)))
    return delays
