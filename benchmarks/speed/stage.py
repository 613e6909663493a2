"""The sizes of a run, and a fresh server for each measure."""

import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.speed import play, process, seed
from benchmarks.speed.client import BenchmarkError
from benchmarks.speed.process import Process, in_batches

VIEWS = ("scroll", "board")


def _option(default: object, about: str, **parsing: object) -> Any:
    return field(default=default, metadata={"help": about, "type": type(default), **parsing})


@dataclass(frozen=True)
class Options:
    rounds: int = _option(7, "of the server and the floor in turn")
    samples: int = _option(60, "round trips, commits or board updates in a round")
    readers: int = _option(100, "connections that ask for status, and the floor's")
    tables: int = _option(200, "busy tables")
    watchers: int = _option(2000, "of one table")
    views: tuple[str, ...] = _option(VIEWS, "of those", type=str, nargs="+", choices=VIEWS)
    games: int = _option(100_000, "stored games")
    connections: int = _option(10_000, "idle or in the soak, with a table for every ten")
    idle_seconds: float = _option(60.0, "enough for every line's keep-alive")
    soak_seconds: float = _option(300.0, "at the steady rate")
    step_seconds: float = _option(8.0, "at each other rate")
    rate: int = _option(500, "orders a second in the soak")
    folder: Path = _option(Path("/var/tmp"), "for the data; it should be on a real disk")
    profile: Path | None = _option(None, "cProfile's file for the last server measured", type=Path)


class Stage(NamedTuple):
    server: Process
    tables: list[play.Table]
    data: Path


@contextmanager
def folder(options: Options) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="paravia-speed-", dir=options.folder) as made:
        yield Path(made)


@asynccontextmanager
async def playing(options: Options, tables: int, strict: bool = True) -> AsyncIterator[Stage]:
    """Games under way. If strict, a refused order or a dropped line voids the measure."""
    with folder(options) as data:
        seed.accounts(data, tables)
        async with process.paravia(data, options.profile) as server:
            stage = Stage(server, await play.tables(server, tables), data)
            yield stage
            if strict and any(counts := losses(stage)):
                raise BenchmarkError("{} orders not committed, {} lines dropped".format(*counts))


@asynccontextmanager
async def floor_with(connections: int) -> AsyncIterator[Process]:
    async with process.bare() as floor:
        await in_batches(floor.connect() for _ in range(connections))
        yield floor


def losses(stage: Stage) -> tuple[int, int]:
    """Orders and connections."""
    return play.lost(stage.data, stage.tables), sum(c.closed for c in stage.server.clients)


async def fill(stage: Stage, connections: int, views: tuple[str, ...]) -> None:
    """Add watchers, evenly over the tables and the views, up to so many connections."""
    server, tables, _ = stage
    places = (divmod(n, len(tables)) for n in range(connections - len(server.clients)))
    await in_batches(play.watcher(server, tables[at], views[n % len(views)]) for n, at in places)
