"""Figures, as rows of a Markdown table."""

import os
import platform
import re
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

HEADING = "| measure | median | floor | ratio | target | holds | notes |\n" + "| --- " * 7 + "|"
UNITS = {"µs": 1e-6, "ms": 1e-3, "KiB": 2**10, "MiB": 2**20, "%": 0.01}


class Figure(NamedTuple):
    measure: str
    value: float  # in seconds, bytes or as a fraction, whatever the unit that it is shown in
    unit: str
    target: str = ""
    holds: bool | None = None
    floor: float | None = None
    notes: str = ""

    def __str__(self) -> str:
        cells = (
            self.measure,
            shown(self.value, self.unit),
            shown(self.floor, self.unit) if self.floor else "",
            f"{self.value / self.floor:.2f}" if self.floor else "",
            self.target,
            {True: "yes", False: "**no**", None: ""}[self.holds],
            self.notes,
        )
        return f"| {' | '.join(cells)} |"


def shown(value: float, unit: str) -> str:
    value /= UNITS.get(unit, 1)
    return f"{value:,.0f} {unit}" if abs(value) >= 100 else f"{value:.3g} {unit}"


def against(
    measure: str, rounds: Sequence[tuple[float, float]], unit: str, times: float, notes: str
) -> Figure:
    """Return the median of the rounds beside their floor. The range of ratios shows the noise."""
    value, floor = map(median, zip(*rounds, strict=True))
    ratios = [ours / theirs for ours, theirs in rounds]
    notes = f"{notes}; rounds {min(ratios):.2f} to {max(ratios):.2f}"
    return Figure(measure, value, unit, f"at most {times} ×", value <= times * floor, floor, notes)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(share * len(values))]


def hardware(folder: Path) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    mounts = dict(line.split()[1:3] for line in Path("/proc/mounts").read_text().splitlines())
    mount = max(filter(folder.resolve().is_relative_to, mounts), key=len)
    return (
        f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, "
        f"{memory:.0f} GiB, {mounts[mount]}, Linux {platform.release()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}."
    )
