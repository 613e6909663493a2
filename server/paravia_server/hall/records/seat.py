"""What is stored of a seat: who holds it, left it or is offered it, and the turn that it takes."""

from math import ceil, inf
from typing import Any

from msgspec.structs import replace

from paravia_protocol.values import Value
from paravia_rules import Order, Refusal, Strength

MISSED_UNTIL_ABSENT = 2  # turns in a row
AWAY = 60  # seconds for which a turn waits for a player who has left, and a table for its owner


class Seat(Value, frozen=True, omit_defaults=True):
    """A seat is held by an account, or by a computer ruler, who has a strength instead.

    An account holds several seats when people share its keyboard, and acts for one at a time.
    """

    name: str
    lady: bool
    account: int | None = None
    strength: Strength | None = None
    program: bool = False  # the account is a bot's
    keyboard_of: str = ""  # the account's name, if the seat is a local player's and has theirs
    aside: bool = False  # another seat of the same account has the keyboard
    resigned: bool = False
    kicked: bool = False
    substitute: bool = False
    guest: bool = False  # its holder was no member of the table's night on taking it
    has_played: bool = False  # its holder has given an order
    turns_before: int = 0  # that were ended before its holder played, by regents or other holders
    clock: int | None = None  # seconds a turn, in place of the table's
    plan: tuple[Order, ...] = ()
    plan_runs: bool = False  # the plan runs by itself when the turn comes
    plan_ran: int = 0  # the journal's number when the plan last ran
    plan_from: int = 0  # the first turn it may run in: never the one in which it was made
    note: str = ""  # its holder's own, which nobody else may see
    nudged: int = 0  # the latest round in which its holder was nudged
    missed: int = 0  # turns in a row
    turns: int = 0
    own_turns: int = 0  # those not left to `auto` or a regent
    entries: int = 0  # that its last turn added to the journal
    secrets: int = 0  # the entries of which its holder may know, and a watcher may not
    knows_after: int = 0  # the last entry of a round that was played before its holder came
    step: int = 0  # its `Record.number_for`, when it last moved or began a turn
    answered: int | None = None  # the number that its bot's latest order named
    seen: int = 0  # the journal's number when its holder last moved or was last here
    away: bool = False  # the table knows that its holder has gone, or the game ended without them
    left: bool = False  # its holder went on purpose, and so is not given a whole clock

    @property
    def held(self) -> bool:
        """Say whether an account has this seat and still plays it."""
        return self.account is not None and not (self.resigned or self.kicked)

    @property
    def account_name(self) -> str:
        return self.keyboard_of or self.name

    @property
    def computer(self) -> Strength | None:
        """Return the strength at which the server rules this realm, or None if a player does."""
        return self.strength or (Strength.NORMAL if self.resigned else None)

    @property
    def absent(self) -> bool:
        """Say whether a regent plays this seat at once, without waiting for the clock."""
        return self.kicked or self.missed >= MISSED_UNTIL_ABSENT

    @property
    def is_earned(self) -> bool:
        """Say whether the seat's result is its holder's own doing."""
        is_person = self.account is not None and not self.program
        mostly_theirs = not self.turns_before or 2 * self.turns_before < self.turns
        return is_person and self.has_played and mostly_theirs

    @property
    def standing(self) -> str:
        """Return a word for who plays this seat, or nothing if it is simply its holder."""
        if self.resigned:
            return "resigned"
        if self.absent:
            return "regent"
        return "bot" if self.strength or self.program else "local" if self.keyboard_of else ""


class Player(Value, frozen=True, omit_defaults=True):
    """One of the people at an account's keyboard."""

    name: str
    lady: bool = False


class Uptime(Value, frozen=True):
    """The count of the server's runs, and the seconds for which it was down before this one."""

    run: int
    downtime: float


class TurnClock(Value, frozen=True, omit_defaults=True):
    """A turn's clock runs to `deadline`. Without one it is stopped, and holds `left` seconds."""

    turn: int
    uptime: Uptime
    allowance: float
    left: float
    deadline: float | None = None
    away_since: float | None = None  # since when the turn has waited for a player who left
    deserted_since: float | None = None  # when the last of several players left
    warned: bool = False
    holiday: float | None = None  # the end of the player's holiday, which `deadline` allows for
    holiday_starts: float = 0  # only until it has begun

    @property
    def runs_out(self) -> float | None:
        """Return when a regent will take the turn over, or None while the clock is stopped."""
        if self.deadline is None or self.away_since is None:
            return self.deadline
        return min(self.deadline, self.away_since + AWAY)

    def remaining(self, now: float) -> float:
        """Return the seconds that remain. A clock may be set to start a little later than now."""
        return self.left if self.deadline is None else min(self.left, max(0, self.deadline - now))

    def next_second(self, now: float) -> float:
        """Return the time at which a whole second less will remain."""
        return inf if self.deadline is None else self.deadline - (ceil(self.remaining(now)) - 1)


class UndoStep(Value, frozen=True, omit_defaults=True):
    """One line of orders that its player may take back, unless it drew dice or struck a deal."""

    orders: tuple[Order, ...]
    number: int  # of the journal's entry before them
    changes: dict[str, Any] | None  # that turn the game's state back; None if it is final


class Halt(Value, frozen=True, omit_defaults=True):
    """The order at which a seat's plan stopped, and the reason."""

    order: Order
    refusal: Refusal
    entries: int  # that the turn had by then


class OpenTurn(Value, frozen=True, omit_defaults=True):
    """A turn that a seat has begun and not yet ended. A table may have several at once."""

    seat: int
    number: int
    round: int
    began: int  # the journal's number when the turn began
    plan_tried: bool = False
    clock: TurnClock | None = None
    entries: int = 0  # that the seat has added to the journal in it
    undo: tuple[UndoStep, ...] = ()  # the latest last
    halt: Halt | None = None


class Offer(Value, frozen=True, omit_defaults=True):
    """A seat that an account has been offered, and has yet to accept or decline."""

    account: int
    name: str
    sender: int
    sender_name: str
    seat: int | None = None  # None for any free seat of a table that has not started
    clock: int | None = None  # their own, which a rematch keeps
    players: tuple[Player, ...] = ()  # at their keyboard, whom a rematch seats again


class Handover(Value, frozen=True, omit_defaults=True):
    """A seat changed hands."""

    seat: int
    after: int  # the number of the journal's last entry under the former holder
    former: Seat
    successor: str


class Placing(Value, frozen=True, omit_defaults=True):
    """A person's place among the people at a table. The best is 1."""

    seat: int
    account: int
    place: int


class Departure(Value, frozen=True, omit_defaults=True):
    """The owner let a game go on without a player, whose result is how it stood then."""

    seat: int
    account: int
    places: tuple[Placing, ...]  # empty if the game would not yet have counted
    chosen: bool  # the player gave the seat away
    led: bool = False  # no ruler was ahead, not even a computer
    early: bool = False  # the game was still too short for a season
    missed: int = 0  # the turns that a regent has ended since, less those that the player has
    final: bool = True  # or else the player has the seat, and can make up what they missed
    excused: bool = False  # it was their night that went on, and not the owner

    @property
    def stands(self) -> bool:
        return self.final or self.missed > 0

    def after_turn(self, in_person: bool) -> "Departure | None":
        """Count a turn that a regent or the player has ended. Return None once it is undone."""
        if not in_person:
            return replace(self, missed=self.missed + 1)
        if self.final:
            return self
        return replace(self, missed=self.missed - 1) if self.missed > 1 else None
