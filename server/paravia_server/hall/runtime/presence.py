"""Who is here and on which devices, and the ways to notify several visitors.

A crowd is told in slices, so that it holds nobody up.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from time import perf_counter
from typing import NamedTuple, TypeVar

from paravia_server.hall.audience.news import Visitor
from paravia_server.hall.records.account import Account
from paravia_server.hall.runtime.rate_limits import RateLimit

log = logging.getLogger(__name__)

T = TypeVar("T")

IDLE_SECONDS = 300  # without a line, after which someone who is connected counts as away
PAUSE_SECONDS = 0.001
TOLD_AT_ONCE = 64  # visitors, who take about as long to tell as an order takes to play
BACKLOG_SECONDS = 0.001  # of work between two pauses; a count would not do, as boards differ
MOST_LAG = 10  # seconds; then the players wait instead, or busy ones could starve the watchers
Call = Callable[[Visitor], None]


@dataclass(slots=True)
class Person:
    """An account that is here. With no device it is asleep, as a phone in a pocket is."""

    account: Account  # one object for all its devices, so that each sees what another changes
    pace: RateLimit  # of the commands from all of them
    devices: tuple[Visitor, ...] = ()  # the earliest first
    lost_at: float = 0  # when it last fell asleep
    expected_until: float = inf  # finite while it is asleep, or has only hidden pages


class Presence:
    """An account is `in` this while it is connected or asleep. Otherwise it has gone."""

    def __init__(self) -> None:
        self.everyone: set[Visitor] = set()  # including those who have not logged in
        self.people: dict[int, Person] = {}  # by account
        self.active_at: dict[int, float] = {}  # by account: its owner's latest act in this run

    def __contains__(self, account: int | None) -> bool:
        return account in self.people

    def devices(self, account: int | None) -> tuple[Visitor, ...]:
        return self.people[account].devices if account in self.people else ()

    def of(self, accounts: Iterable[int]) -> set[Visitor]:
        """Return every device of these accounts."""
        people = self.people
        return {device for one in accounts if one in people for device in people[one].devices}

    def is_connected(self, account: int | None) -> bool:
        return bool(self.devices(account))

    def is_expected(self, account: int | None, now: float) -> bool:
        """Say whether they are here by more than a page that was hidden long ago."""
        return account in self.people and now < self.people[account].expected_until

    def is_active(self, account: int, since: float) -> bool:
        """Say whether they have logged in or typed since that time, on a device still in view.

        For alerts, anyone else is away.
        """
        return any(v.active_at > since and not v.hidden for v in self.devices(account))

    def connected(self) -> list[Account]:
        return [person.account for person in self.people.values() if person.devices]

    def asleep(self) -> list[Account]:
        return [person.account for person in self.people.values() if not person.devices]

    def note_act(self, visitor: Visitor, now: float) -> None:
        visitor.active_at = now
        if visitor.account:
            self.active_at[visitor.account.id] = now

    def allow_for(self, step: float) -> None:
        """Move the times of the latest acts with a step of the clock."""
        for account in self.active_at:
            self.active_at[account] += step
        for person in self.people.values():
            person.expected_until += step
        for visitor in self.everyone:
            visitor.active_at = visitor.active_at and visitor.active_at + step


def notify_each(visitors: Iterable[T], call: Callable[[T], None]) -> None:
    """Make a call for each visitor. A fault in one is logged, and does not stop the rest."""
    for visitor in tuple(visitors):
        try:
            call(visitor)
        except Exception:
            log.exception("a visitor could not be told")


async def let_others_run() -> None:
    """Leave the loop idle for a moment.

    A bare yield is not enough. Each send releases the interpreter's lock and takes it straight
    back, which keeps the thread that commits waiting for as long as the sends go on.
    """
    await asyncio.sleep(PAUSE_SECONDS)


async def notify_in_slices(visitors: Sequence[Visitor], call: Call) -> None:
    for number, some in enumerate(_sliced(visitors)):
        if number:
            await let_others_run()
        notify_each(some, call)


def _sliced(visitors: Sequence[Visitor]) -> list[Sequence[Visitor]]:
    return [visitors[at : at + TOLD_AT_ONCE] for at in range(0, len(visitors), TOLD_AT_ONCE)]


class _Slice(NamedTuple):
    visitors: Sequence[Visitor]
    call: Call
    overdue: float  # the time from which it waits for nothing


class Backlog:
    """What watchers have yet to be shown. It keeps its order, but gives way to the players."""

    def __init__(self) -> None:
        self._slices: deque[_Slice] = deque()

    def __len__(self) -> int:
        return len(self._slices)

    def add(self, visitors: Sequence[Visitor], call: Call) -> None:
        if visitors and not self._slices:
            self._work_after_pause()
        overdue = perf_counter() + MOST_LAG
        self._slices += [_Slice(some, call, overdue) for some in _sliced(visitors)]

    def _work_after_pause(self) -> None:
        asyncio.get_running_loop().call_later(PAUSE_SECONDS, self._work)

    def _work(self) -> None:
        slices, end = self._slices, perf_counter() + BACKLOG_SECONDS
        while slices:
            notify_each(slices[0].visitors, slices[0].call)
            slices.popleft()
            if slices and end < perf_counter() < slices[0].overdue:
                # The pause begins once a door has sent what this has drawn.
                asyncio.get_running_loop().call_soon(self._work_after_pause)
                break
