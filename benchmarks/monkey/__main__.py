"""Type anything anywhere, at every door, and see that nothing breaks."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks.monkey.run import run

parser = argparse.ArgumentParser("python -m benchmarks.monkey", description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--steps", type=int, default=20_000)
with tempfile.TemporaryDirectory() as folder:
    counts = asyncio.run(run(Path(folder), **vars(parser.parse_args())))
print(*(f"{name}: {count:,}" for name, count in sorted(counts.items())), sep="\n")
