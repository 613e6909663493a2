"""The fuzzer's targets by name. Each is made from a scratch folder, and called with an input."""

from benchmarks.fuzz.bots import Bots
from benchmarks.fuzz.lines import Amounts, Commands
from benchmarks.fuzz.page import PageRequests
from benchmarks.fuzz.terminal import Editing, Keys

TARGETS = {
    "keys": lambda _: Keys(),
    "editor": Editing,
    "commands": Commands,
    "amounts": lambda _: Amounts(),
    "bots": Bots,
    "page": PageRequests,
}
