"""The clock of each open turn: how long it gets, when it runs, and when it warns."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from paravia_server.hall.accounts import holidays
from paravia_server.hall.audience import secrets
from paravia_server.hall.play import keyboard
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Holiday
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.seat import OpenTurn, Seat, TurnClock, Uptime
from paravia_server.hall.records.table import Record
from paravia_server.hall.timing.durations import duration

NEWCOMERS_TURNS = 2
GRACE = 3  # times the usual, for a newcomer or someone with a screen reader
ABSENCE_SECONDS = 900  # for which a table with no clock waits for someone who has gone


def attended(draft: TableDraft) -> bool:
    """Say whether anyone is there to be kept waiting. By correspondence, absence is normal."""
    record, connected = draft.record, draft.services.presence.is_connected
    by_correspondence = record.terms.by_correspondence
    for at, seat in enumerate(record.seats):
        there = draft.game.reigns(draft.view, at) if by_correspondence else connected(seat.account)
        if there and seat.held and not seat.absent:
            return True
    return False


def update(draft: TableDraft) -> None:
    """Start, stop or let run the clock of every open turn."""
    for turn in draft.record.turns:
        if (clock := _updated_clock(draft, turn)) != turn.clock:
            draft.amend_turn(turn.seat, clock=clock)


def _updated_clock(draft: TableDraft, turn: OpenTurn) -> TurnClock | None:
    record, now = draft.record, draft.now
    seat = record.seats[turn.seat]
    if not seat.held:
        return None
    if not record.terms.clock:
        return _clock_for_absence(draft, turn)
    usual = allowance = _usual(draft, turn.seat, record.terms.clock)
    uptime = draft.services.uptime
    clock = _moved_to(turn.clock or TurnClock(turn.number, uptime, usual, left=usual), uptime)
    if clock.allowance < GRACE * usual and _needs_grace(draft, seat):
        allowance *= GRACE
    if allowance > clock.allowance:
        clock = replace(extended(clock, allowance - clock.allowance), allowance=allowance)

    runs = record.status is Status.PLAYING and attended(draft)
    if record.terms.by_correspondence:
        holiday = holidays.stored(draft.services.store.accounts, seat.account, now)
        clock = _allowing_for(clock, holiday if runs else None, now)
    starts = now + _seconds_to_reveal(draft, turn)
    if runs and clock.deadline is None:
        clock = replace(clock, deadline=starts + clock.left)
    elif not runs and clock.deadline is not None:
        clock = replace(clock, left=clock.remaining(now), deadline=None)
    has_left = (seat.left or seat.program) and seat.account not in draft.services.presence
    away = runs and has_left and not record.terms.by_correspondence
    if away != (clock.away_since is not None):
        clock = replace(clock, away_since=starts if away else None)
    unattended = not runs and record.status is Status.PLAYING
    deserted = unattended and len(record.players) > 1 and record.has_people
    if deserted != (clock.deserted_since is not None):
        clock = replace(clock, deserted_since=now if deserted else None)
    return clock


def _usual(draft: TableDraft, at: int, seconds: int) -> int:
    """Return a seat's time for a turn, with as much again for each who has its keyboard first."""
    return (draft.record.seats[at].clock or seconds) * (1 + keyboard.turns_to_wait(draft, at))


def _clock_for_absence(draft: TableDraft, turn: OpenTurn) -> TurnClock | None:
    """At a table with no clock, time only a player who has gone, while a person waits for them."""
    record, uptime = draft.record, draft.services.uptime
    expected = partial(draft.services.presence.is_expected, now=draft.now)
    if expected(record.seats[turn.seat].account) or record.status is not Status.PLAYING:
        return None
    if not any(s.held and not s.program and expected(s.account) for s in record.seats):
        return None
    clock = turn.clock or TurnClock(turn.number, uptime, ABSENCE_SECONDS, ABSENCE_SECONDS)
    clock = _moved_to(clock, uptime)
    return replace(clock, deadline=clock.deadline or draft.now + clock.left)


def _seconds_to_reveal(draft: TableDraft, turn: OpenTurn) -> int:
    """Return how long a new turn's clock waits while the table is told of the last round."""
    before = draft.before.turns
    revealed = before and secrets.reveals(draft.game, before[0].round, turn.round)
    return draft.services.settings.reveal_seconds if revealed else 0


def _allowing_for(clock: TurnClock, holiday: Holiday | None, now: float) -> TurnClock:
    """Add what remains of a holiday to the clock, in place of what remains of an earlier one.

    A booked holiday counts as soon as it is sure to begin before the turn's own time runs out.
    """
    given = holidays.to_come(clock.holiday_starts, clock.holiday or 0, now)
    starts, ends = 0.0, None
    if holiday and holiday.starts <= now + max(0, clock.remaining(now) - given):
        starts, ends = holiday.starts * (holiday.starts > now), holiday.until
    if (starts, ends) == (clock.holiday_starts, clock.holiday):
        return clock
    added = holidays.to_come(starts, ends or 0, now) - given
    return replace(extended(clock, added), holiday=ends, holiday_starts=starts)


def rejoined(draft: TableDraft, seat: int, others: Iterable[OpenTurn]) -> TurnClock | None:
    """Return the clock of a reopened turn, which has run for as long as the others' have."""
    record, clocks = draft.record, [turn.clock for turn in others if turn.clock]
    if not (clocks and record.terms.clock):
        return None
    grace = GRACE if _needs_grace(draft, record.seats[seat]) else 1
    allowance = _usual(draft, seat, record.terms.clock) * grace
    oldest = max(clocks, key=lambda clock: clock.allowance - clock.remaining(draft.now))
    clock = extended(oldest, allowance - oldest.allowance)
    return replace(clock, allowance=allowance, away_since=None)


def extended(clock: TurnClock, seconds: float) -> TurnClock:
    return replace(
        clock,
        left=clock.left + seconds,
        deadline=clock.deadline and clock.deadline + seconds,
        away_since=clock.away_since and clock.away_since + seconds,
        warned=False,
    )


def warns(clock: TurnClock) -> float | None:
    """Return when the table will be warned, or None if no warning is to come."""
    if clock.deadline is None or clock.warned:
        return None
    return clock.deadline - max(clock.allowance / 10, min(30, clock.allowance / 3))


def warn(draft: TableDraft, turn: OpenTurn) -> None:
    assert turn.clock
    assert turn.clock.runs_out
    name, left = draft.record.seats[turn.seat].name, duration(turn.clock.runs_out - draft.now)
    draft.amend_turn(turn.seat, clock=replace(turn.clock, warned=True))
    draft.announce("time_short", f"{name} has {left} left.")


def after_downtime(record: Record, uptime: Uptime) -> Record:
    """Give each clock whatever the server lost, and a short one its full time after a restart."""

    def resumed(turn: OpenTurn) -> OpenTurn:
        clock = turn.clock
        if clock is None or clock.uptime == uptime:
            return turn
        if record.terms.by_correspondence or clock.uptime.run == uptime.run:
            clock = _moved_to(clock, uptime)
        else:
            clock = TurnClock(clock.turn, uptime, clock.allowance, max(clock.allowance, clock.left))
        return replace(turn, clock=clock)

    turns = tuple(map(resumed, record.turns))
    return record if turns == record.turns else replace(record, turns=turns)


def _moved_to(clock: TurnClock, uptime: Uptime) -> TurnClock:
    """Move the clock's times by the downtime that there has been since they were set."""
    if clock.uptime == uptime:
        return clock
    lost = uptime.downtime - clock.uptime.downtime
    return replace(
        clock,
        uptime=uptime,
        deadline=clock.deadline and clock.deadline + lost,
        away_since=clock.away_since and clock.away_since + lost,
        deserted_since=clock.deserted_since and clock.deserted_since + lost,
    )


def _needs_grace(draft: TableDraft, seat: Seat) -> bool:
    assert seat.account is not None
    services, game = draft.services, draft.record.terms.game
    if any(device.spoken for device in services.presence.devices(seat.account)):
        return True
    is_early = seat.turns < NEWCOMERS_TURNS
    return is_early and not services.store.results.has_finished(seat.account, game)
