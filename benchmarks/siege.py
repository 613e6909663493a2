"""Six kinds of bad client at once, against a server of our own with 512 MiB, while a table plays.

    python -m benchmarks.siege [--seconds 30]

Linux only, for its 127.0.0.x addresses and /proc.
"""

import argparse
import asyncio
import itertools
import multiprocessing
import os
import re
import resource
import socket
import statistics
import sys
import tempfile
import time
import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from benchmarks.crash import Connection, Ledger, faults_of, stored
from paravia_server.settings import Settings
from tests.support.client import IAC, PASSWORD, PROMPT, SB, SE, TTYPE, WILL
from tests.support.house import mover_among
from tests.support.process import PARAVIA, Process

MEMORY = 512 * 2**20
PAUSE = 0.05  # between orders, which keeps a player under the limit on commands
PURCHASES = 25  # a turn
SILENT, LOGINS = 1000, 100  # connections at once
SECONDS_AFTER = 3  # of play once the bad clients have gone, since their leaving has a cost too
MOST_TRIES = 50_000  # by one bad client
MCCP3 = 87


async def pour(opening, chunk, line):
    line.writer.write(opening)
    while True:
        line.writer.write(chunk)
        await line.writer.drain()
        await asyncio.sleep(0)


@cache
def compressed():
    """Each chunk of some 16 KiB would swell to 16 MiB."""
    packer = zlib.compressobj(9)
    first, chunk = (
        packer.compress(b"x" * 2**24) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2)
    )
    return partial(pour, bytes([IAC, WILL, MCCP3, IAC, SB, MCCP3, IAC, SE]) + first, chunk)


async def keep_silent(line):
    while await line.reader.read(4096):
        pass


async def log_in(name, password, line):
    await line.log_in(name, password)


async def never_read(line):
    await log_in("Deaf", PASSWORD, line)
    line.writer.transport.pause_reading()
    while True:
        line.writer.write(b"help\r\n")
        await line.writer.drain()
        await asyncio.sleep(0.01)


def bad_clients():
    """Each one's kind, the last byte of its address, and what it does."""
    yield "endless line", 2, partial(pour, b"", b"x" * 2**16)
    yield "endless subnegotiation", 3, partial(pour, bytes([IAC, SB, TTYPE]), b"x" * 2**16)
    yield "compressed stream", 4, compressed()
    yield "never reads", 5, never_read
    for number in range(SILENT):  # spread out, so that the limit by address lets them all in
        yield "silent", 10 + number % 10, keep_silent
    for number in range(LOGINS // 2):  # no limit on failures spares the server a right password
        yield "wrong password", 20 + number % 10, partial(log_in, "Ada", "not the one")
        yield "right password", 30 + number % 10, partial(log_in, "Busy", PASSWORD)


async def dial(port, host, narrow):
    with socket.socket() as plug:
        if narrow:  # or the kernel would hold megabytes, and the server's outbox never fill
            plug.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            plug.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        plug.setblocking(False)
        plug.bind((f"127.0.0.{host}", 0))
        await asyncio.get_running_loop().sock_connect(plug, ("127.0.0.1", port))
        return Connection(*await asyncio.open_connection(sock=plug.dup()))


async def besiege(port, seconds):
    connections = Counter()

    async def persist(kind, host, act):
        for _ in range(MOST_TRIES):
            with suppress(OSError, AssertionError):  # the second is a Client's lost patience
                line = await dial(port, host, narrow=act is never_read)
                try:
                    await line.until(PROMPT)
                    connections[kind] += 1  # only those that the server let in
                    await act(line)
                finally:
                    line.drop()

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await asyncio.gather(*itertools.starmap(persist, bad_clients()))
    return connections


def besiege_apart(port, seconds):
    """In a process of its own, so that it does not hold up the players' side of the timing."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4 * SILENT), hard))
    return asyncio.run(besiege(port, seconds))


async def play(process, players, seconds):
    """Two people buy grain at a new table. Returns the round trips, and what went wrong."""
    code = await players[0].open_table("new clock=off level=4")  # too long to end in the run
    await players[1].do(f"join {code}")
    await players[0].do("start")
    ledger, trips, end = Ledger(), [], time.monotonic() + seconds
    while time.monotonic() < end:
        mover = await mover_among(players)
        for _ in range(PURCHASES):
            ledger.sent[order := ledger.purchase()] += 1
            taken = f"You buy {order.amount:,} "
            began = time.perf_counter()
            for line in (f"buy grain {order.amount}", "y"):  # going into debt must be confirmed
                mover.send(line)
                said = await mover.until(PROMPT)
                if not mover.prompt.endswith("[y/N] "):
                    break
            trips.append(1000 * (time.perf_counter() - began))
            ledger.seen[order] += taken in said
            if time.monotonic() >= end:
                break
            await asyncio.sleep(PAUSE)
        await mover.do("auto")
    (game,) = stored(process.data, [code])
    refused = [f"{order} was not taken" for order in ledger.sent - ledger.seen]
    return trips, [*refused, *faults_of(*game, ledger)]


def slowest_sync(folder, seconds):
    """The disk's own worst delay in milliseconds, which any commit at that moment shares."""
    slowest, end = 0, time.monotonic() + seconds
    with tempfile.TemporaryFile(dir=folder) as file:
        while time.monotonic() < end:
            time.sleep(PAUSE)
            began = time.perf_counter()
            os.pwrite(file.fileno(), bytes(4096), 0)
            os.fdatasync(file)
            slowest = max(slowest, time.perf_counter() - began)
    return 1000 * slowest


async def measure(title, process, players, seconds):
    """Play, print the figures, and return what went wrong."""
    (trips, faults), disk = await asyncio.gather(
        play(process, players, seconds),
        asyncio.to_thread(slowest_sync, process.data.parent, seconds),
    )
    status = Path(f"/proc/{process.process.pid}/status").read_text()  # noqa: ASYNC240
    peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
    p99 = statistics.quantiles(trips, n=100, method="inclusive")[98]
    print(
        f"{title}: {len(trips)} orders, {len(faults)} lost; median {statistics.median(trips):.1f}"
        f" ms, p99 {p99:.1f} ms, worst {max(trips):.1f} ms; the disk's worst {disk:.1f} ms;"
        f" peak resident {peak:.0f} MiB",
        *faults,
        sep="\n",
    )
    return faults


async def come_late(process, seconds):
    """How long someone new waits for the first prompt, and to sign up."""
    await asyncio.sleep(seconds)
    began = time.perf_counter()
    line = await process.connect()
    greeted = time.perf_counter() - began
    await line.sign_up("Latecomer")
    assert line.prompt == "hall> ", line.text[-200:]
    return f"prompt after {greeted:.2f} s, in the hall after {time.perf_counter() - began:.1f} s"


async def run(process, seconds):
    cap = partial(resource.setrlimit, resource.RLIMIT_DATA, (MEMORY, MEMORY))
    usual = Settings().commands_per_second  # which the tests' servers lift
    await process.start(PARAVIA, "serve", before=cap, commands_per_second=usual)
    *players, deaf, busy = [await process.newcomer(n) for n in ("Ada", "Bruno", "Deaf", "Busy")]
    deaf.drop()
    busy.drop()
    quiet = await measure("quiet", process, players, seconds)

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        apart = partial(asyncio.get_running_loop().run_in_executor, pool)
        await apart(compressed)  # it has started and made its imports before the timing does
        connections, besieged, late = await asyncio.gather(
            apart(besiege_apart, process.port, seconds),
            measure("siege", process, players, seconds + SECONDS_AFTER),
            come_late(process, seconds / 2),
        )
    print("connections:", ", ".join(f"{kind} {count:,}" for kind, count in connections.items()))
    print("a newcomer halfway:", late)
    log = process.log.read_text().splitlines()
    errors = [line for line in log if " INFO " not in line]
    print(f"log: {len(log):,} lines, {len(errors)} above INFO", *errors[:20], sep="\n")
    return bool(quiet or besieged or errors)


async def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=int, default=30)
    seconds = parser.parse_args().seconds
    with tempfile.TemporaryDirectory() as folder:
        process = Process(Path(folder, "data"))
        try:
            return await run(process, seconds)
        finally:
            await process.kill()


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
