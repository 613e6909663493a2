"""What the server does at a table unasked, and when. Each duty says when it is next due."""

from collections.abc import Callable, Iterator

from paravia_rules import Strength
from paravia_server.hall.play import plans, turn_clock
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.play.turns import play_out
from paravia_server.hall.records.journal import Author
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.status import Status
from paravia_server.hall.tables import ownership
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration

LOBBY_LIFE = 86_400  # with nobody there; seven times as long by correspondence
DESERTION = 3 * 3600  # after which one player's return must not set regents on all the rest
Duty = Callable[[TableDraft], None]


def attend(draft: TableDraft) -> None:
    """Do the first thing that is due."""
    settle(draft)
    if duty := next((duty for when, duty in _duties(draft) if when <= draft.now), None):
        duty(draft)


def settle(draft: TableDraft) -> None:
    """After every change: ask who moves, and so when the table next needs the server."""
    _close_for_the_night(draft)
    if draft.record.status in (Status.PAUSED, Status.ADJOURNED) and not draft.record.players:
        draft.amend(status=Status.PLAYING)  # nobody is left who could reopen it
    turn_clock.settle(draft)
    ownership.settle(draft)
    draft.amend(wake=min((when for when, _ in _duties(draft)), default=None))


def _duties(draft: TableDraft) -> Iterator[tuple[float, Duty]]:
    record = draft.record
    if record.owner_away_since is not None:
        yield record.owner_away_since + turn_clock.AWAY, ownership.give_up_waiting
    if record.status is Status.OPEN:
        yield record.updated + LOBBY_LIFE * (7 if record.terms.by_correspondence else 1), _clear
    if record.timer and record.timer.deserted_since and not record.terms.by_correspondence:
        yield record.timer.deserted_since + DESERTION, _adjourn
    if record.status is Status.PLAYING and record.mover:
        yield from _for_the_mover(draft, record.mover)


def _for_the_mover(draft: TableDraft, mover: Seat) -> Iterator[tuple[float, Duty]]:
    record = draft.record
    at_once = min(record.updated, draft.now)
    if mover.strength or mover.resigned:
        yield at_once, _computer
    elif mover.absent:
        if not record.players or turn_clock.attended(draft):
            yield at_once, plans.regent
    elif plans.is_due(record) and turn_clock.attended(draft):
        yield at_once, plans.run
    elif record.timer:
        if when := turn_clock.runs_out(record.timer):
            yield when, _time_out
        if when := turn_clock.warns(record.timer):
            yield when, _warn


def _computer(draft: TableDraft) -> None:
    assert draft.record.mover
    strength = draft.record.mover.strength or Strength.NORMAL
    play_out(draft, lambda view: draft.game.advise(view, strength), Author.COMPUTER)


def _warn(draft: TableDraft) -> None:
    record = draft.record
    assert record.timer
    assert record.mover
    draft.amend(timer=record.timer._replace(warned=True))
    left = duration(record.timer.remaining(draft.now))
    draft.announce(f"{record.mover.name} has {left} left.")


def _time_out(draft: TableDraft) -> None:
    turn, clock = draft.record.turn, draft.record.timer
    assert turn
    assert clock
    seat = draft.record.seats[turn.seat]
    why = "is not here" if clock.remaining(draft.now) else "has run out of time"
    later = f" From now on it will not wait, until {seat.name} is back." if seat.missed else ""
    draft.announce(f"{seat.name} {why}, so a regent finishes the turn.{later}")
    draft.amend_seat(turn.seat, missed=seat.missed + 1)
    plans.regent(draft)


def _adjourn(draft: TableDraft) -> None:
    draft.amend(status=Status.ADJOURNED, closing=None)
    draft.announce("Everyone has gone, so the game is adjourned.")


def _clear(draft: TableDraft) -> None:
    if any(account in draft.services.presence for account in draft.record.players):
        draft.amend(updated=draft.now)
    else:
        draft.amend(status=Status.CLEARED)


def _close_for_the_night(draft: TableDraft) -> None:
    record, before = draft.record, draft.before
    if record.status is not Status.PLAYING or not record.terms.until or not record.turn:
        return
    if record.closing is None:
        draft.amend(closing=zones.next_at(record.terms.until, record.terms.zone, draft.now))
    elif draft.now >= record.closing and before.turn and before.turn.round < record.turn.round:
        draft.amend(status=Status.ADJOURNED, closing=None)
        draft.announce(f"It is past {record.terms.until}, and the round is over.")
