"""The benchmark still runs. At these sizes its counts mean something, and its times do not."""

import asyncio
import re
import socket
import subprocess
import sys
import time
from random import Random

import pytest
import uvloop

from benchmarks.speed.slow_line import PACKET, Direction
from tests.support.process import ROOT, program

TINY = (
    "--rounds=1 --samples=6 --readers=6 --tables=2 --watchers=3 --games=120 --connections=20 "
    "--idle-seconds=0.05 --soak-seconds=0.2 --step-seconds=0.02 --rate=60 "
    "--years=1 --repeats=2 --focal-years=2"
)
EXPECTED = {
    "status order preview trip": [
        "`status`, from many",
        "`status`, from one",
        *(
            row.format(view)
            for view in ("scroll", "browser")
            for row in ("2 tables busy, {}", "one at a time, {}", r"{} \| [1-9][\d,]* bytes")
        ),
        "browser against terminal .* 1.5 ×",
        "a preview",
        r"round trip .* 6 orders",
    ],
    "watchers bytes idle --views board browser": [
        r"3 watchers, board .* 6 events",
        r"3 watchers, browser .* 6 events",
        r"board \| [1-9][\d.]* bytes",
        "idle CPU, 20 connections",
    ],
    "memory --views=browser": ["at start", "a watcher, browser"],
    "phone": [r"first load \| [1-9][\d,]+ bytes .* yes", "first screen", "a tap .* 3 taps"],
    "scale": ["first prompt, 120 games", "login", "`tables`", "`scores`"],
    "neighbour": [
        *(
            f"{what}, {years} years"
            for years in (10, 20)
            for what in ("`chart`", "`resume`", "the end", "`replay`", "`next 99999`", "`after`")
        ),
        "`night`, 20 rematches",
        "`report`, 200 of `done; undo`",
        "`who`, 60 in the hall",
        "`say`, 60 in the hall",
        "an order, 60 watching",
    ],
    "soak": [
        "taken",
        r"\| 0 orders .* of 12,",
        r"\| 0 connections .* of 20 ",
        "an order's p99",
        "until a watcher sees it",
        "growth",
        "highest .* 100 ms",
    ],
}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's clocks and /proc")
@pytest.mark.parametrize("rows", EXPECTED)
def test_every_row_is_measured_and_nothing_is_left_behind(rows, tmp_path):
    if rows == "phone":
        program("chromium")
    flags = [*rows.split(), *TINY.split(), f"--folder={tmp_path}"]
    command = [sys.executable, "-m", "benchmarks.speed", *flags]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr
    for line, pattern in zip(run.stdout.splitlines()[4:], EXPECTED[rows], strict=True):
        assert re.search(pattern, line)
    assert not list(tmp_path.iterdir())


def test_the_slow_line_keeps_its_order_on_a_busy_machine():
    sent = Random(0).randbytes(8 * PACKET)

    async def carry(near):
        reader = asyncio.StreamReader()
        reader.feed_data(sent)
        reader.feed_eof()
        _, writer = await asyncio.open_connection(sock=near)
        time.sleep(0.05)  # noqa: ASYNC251  # so the loop's own time is stale
        await Direction().carry(reader, writer)
        await writer.wait_closed()

    near, far = socket.socketpair()
    uvloop.run(carry(near))
    with far, far.makefile("rb") as received:
        assert received.read() == sent
