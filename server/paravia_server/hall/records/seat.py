"""What is stored of a seat, and of the turn that it is taking."""

from dataclasses import dataclass
from math import ceil, inf
from typing import NamedTuple

from paravia_rules import Order, Strength


class Seat(NamedTuple):
    """A computer ruler has a strength and no account."""

    name: str
    lady: bool
    account: int | None = None
    strength: Strength | None = None
    program: bool = False  # an account that is a bot
    resigned: bool = False
    kicked: bool = False
    substitute: bool = False
    clock: int | None = None  # in place of the table's
    plan: tuple[Order, ...] = ()
    plan_runs: bool = False  # unasked, when the turn comes
    plan_ran: int = 0  # the journal's number when it last did
    plan_from: int = 0  # the first such turn: never the one in which the plan was made
    missed: int = 0  # turns in a row
    turns: int = 0
    own_turns: int = 0  # those not left to `auto` or a regent
    seen: int = 0  # the journal's number when its holder last moved or was last here

    @property
    def held(self) -> bool:
        """By an account that still plays it."""
        return self.account is not None and not (self.resigned or self.kicked)

    @property
    def absent(self) -> bool:
        """So that a regent does not wait for the clock."""
        return self.kicked or self.missed >= 2

    @property
    def standing(self) -> str:
        """A word for who plays this seat, unless it is simply its holder."""
        if self.resigned:
            return "resigned"
        return "regent" if self.absent else "bot" if self.strength or self.program else ""


@dataclass(frozen=True, slots=True)
class Uptime:
    """Which run of the server this is, and how long it was down before it, in all."""

    run: int
    downtime: float


class TurnClock(NamedTuple):
    """The clock of one turn. It runs to `deadline`, or without one holds `left` seconds."""

    turn: int
    uptime: Uptime
    allowance: float
    left: float
    deadline: float | None = None
    away_since: float | None = None
    deserted_since: float | None = None
    warned: bool = False

    def remaining(self, now: float) -> float:
        return self.left if self.deadline is None else max(0, self.deadline - now)

    def next_second(self, now: float) -> float:
        """When a whole second less will remain."""
        return inf if self.deadline is None else self.deadline - (ceil(self.remaining(now)) - 1)
