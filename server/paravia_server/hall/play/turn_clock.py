"""The turn clock: how long a turn gets, and when it runs."""

from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.seat import Seat, TurnClock, Uptime
from paravia_server.hall.records.status import Status
from paravia_server.hall.records.table import Record

AWAY = 60  # seconds of being disconnected
NEWCOMERS_TURNS = 2
GRACE = 3  # times the usual, for a newcomer or a listener


def attended(draft: TableDraft) -> bool:
    """Whether anyone is there to be kept waiting. By correspondence, absence is normal."""
    record = draft.record
    awake = ((at, seat) for at, seat in enumerate(record.seats) if seat.held and not seat.absent)
    if record.terms.by_correspondence:
        return any(draft.game.reigns(draft.view, at) for at, _ in awake)
    return any(seat.account in draft.services.presence for _, seat in awake)


def settle(draft: TableDraft) -> None:
    """Start, hold or let run the clock of the present turn."""
    record, now = draft.record, draft.now
    turn, mover = record.turn, record.mover
    if not (turn and mover and mover.held and record.terms.clock):
        draft.amend(timer=None)
        return
    usual, timer = mover.clock or record.terms.clock, record.timer
    if timer is None or timer.turn != turn.number:
        timer = TurnClock(turn.number, draft.services.uptime, usual, left=usual)
    allowance = usual
    if timer.allowance < GRACE * usual and _is_slow(draft, mover):
        allowance *= GRACE
    if allowance > timer.allowance:
        timer = extended(timer, allowance - timer.allowance)._replace(allowance=allowance)

    runs = record.status is Status.PLAYING and attended(draft)
    if runs and timer.deadline is None:
        timer = timer._replace(deadline=now + timer.left)
    elif not runs and timer.deadline is not None:
        timer = timer._replace(left=timer.remaining(now), deadline=None)
    away = (
        runs and not record.terms.by_correspondence and mover.account not in draft.services.presence
    )
    if away != (timer.away_since is not None):
        timer = timer._replace(away_since=now if away else None)
    deserted = record.status is Status.PLAYING and not runs and len(record.players) > 1
    if deserted != (timer.deserted_since is not None):
        timer = timer._replace(deserted_since=now if deserted else None)
    draft.amend(timer=timer)


def extended(timer: TurnClock, seconds: float) -> TurnClock:
    return timer._replace(
        left=timer.left + seconds,
        deadline=timer.deadline and timer.deadline + seconds,
        away_since=timer.away_since and timer.away_since + seconds,
        warned=False,
    )


def runs_out(timer: TurnClock) -> float | None:
    if timer.deadline is None or timer.away_since is None:
        return timer.deadline
    return min(timer.deadline, timer.away_since + AWAY)


def warns(timer: TurnClock) -> float | None:
    if timer.deadline is None or timer.warned:
        return None
    return timer.deadline - max(timer.allowance / 10, min(30, timer.allowance / 3))


def after_restart(record: Record, uptime: Uptime) -> Record:
    """A short clock gets its full time again, and a long one whatever the server lost."""
    timer = record.timer
    if timer and timer.uptime != uptime:
        if record.terms.by_correspondence:
            lost = uptime.downtime - timer.uptime.downtime
            timer = timer._replace(uptime=uptime, deadline=timer.deadline and timer.deadline + lost)
        else:
            timer = TurnClock(timer.turn, uptime, timer.allowance, max(timer.allowance, timer.left))
    return record._replace(timer=timer)


def _is_slow(draft: TableDraft, seat: Seat) -> bool:
    assert seat.account is not None
    services, game = draft.services, draft.record.terms.game
    if (visitor := services.presence.players.get(seat.account)) and visitor.spoken:
        return True
    return seat.turns < NEWCOMERS_TURNS and not services.store.results.has_finished(
        seat.account, game
    )
