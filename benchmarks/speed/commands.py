"""The rows that measure what a player's commands cost."""

import asyncio
import time
from collections.abc import AsyncIterator
from itertools import chain
from math import ceil
from statistics import mean, median

from benchmarks.speed import floor
from benchmarks.speed.fixture import Options, floor_with, playing
from benchmarks.speed.play import ROUND, TURN, ScriptedTable
from benchmarks.speed.report import Figure, against, shown
from benchmarks.speed.seed import SEATS

SAFE_ORDERS = 5 * ROUND  # at one table, long before any game can end
TRIP_ALLOWANCE = 0.003


async def status(options: Options) -> AsyncIterator[Figure]:
    """Measure `status`, one at a time. An order comes between passes, so no reply is a repeat."""
    rounds = []
    async with (
        playing(options, ceil(options.readers / SEATS)) as (server, tables, _),
        floor_with(options.readers) as bare,
    ):
        readers = server.clients[: options.readers]
        for _ in range(options.rounds):
            passes = []
            for _ in TURN:
                await asyncio.gather(*(table.order() for table in tables))
                spent, size = await server.cost(floor.one_by_one(readers, "status"))
                passes.append((spent / len(readers), await floor.command(bare, size, 1)))
            rounds.append(tuple(map(mean, zip(*passes, strict=True))))
    yield against("CPU for `status`, scroll view", rounds, "µs", 3, f"{size:.0f} bytes")


async def order(options: Options) -> AsyncIterator[Figure]:
    """Measure an order's CPU while every table plays two turns a round as fast as it can.

    The floor's commands come one at a time.
    """
    each, rounds, trips, rates = 2 * len(TURN), [], [], []
    orders = each * options.tables

    async def play_all(tables: list[ScriptedTable]) -> None:
        began = time.perf_counter()
        trips.extend(chain(*await asyncio.gather(*(table.play(each) for table in tables))))
        rates.append(orders / (time.perf_counter() - began))

    async with (
        playing(options, options.tables) as (server, tables, _),
        floor_with(options.readers) as bare,
    ):
        for _ in range(options.rounds):
            before = sum(client.received for client in server.clients)
            spent, _ = await server.cost(play_all(tables))
            size = (sum(client.received for client in server.clients) - before) / orders
            rounds.append((spent / orders, await floor.command(bare, size, each)))
    notes = f"{size:.0f} bytes to six; {median(rates):,.0f} a second, {shown(median(trips), 'ms')}"
    yield against(f"CPU for an order, {options.tables} tables busy", rounds, "µs", 10, notes)


async def trip(options: Options) -> AsyncIterator[Figure]:
    """Measure the time from sending an order to the next prompt, one order at a time."""
    trips, commits = [], []
    count = ceil(options.rounds * options.samples / SAFE_ORDERS)

    async def in_turn(tables: list[ScriptedTable]) -> None:
        for _ in range(options.samples):
            trips.append(await tables[len(trips) // SAFE_ORDERS].order())

    async with playing(options, count) as (server, tables, data):
        for _ in range(options.rounds):
            await server.cost(in_turn(tables))
            commits.append(floor.commit(data, options.samples))
    value, commit = median(trips), median(commits)
    target = f"at most a commit + {shown(TRIP_ALLOWANCE, 'ms')}"
    holds = value <= commit + TRIP_ALLOWANCE
    yield Figure(
        "an order's round trip", value, "ms", target, holds, commit, f"{len(trips)} orders"
    )
