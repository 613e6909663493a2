"""The turns that the server plays: a computer ruler's, an automatic plan's, and a regent's."""

from collections.abc import Callable

from paravia_server.hall.play import plans, turn_clock
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.game import Author
from paravia_server.hall.records.seat import OpenTurn

TurnDuty = Callable[[TableDraft, OpenTurn], None]


def automatic(draft: TableDraft, turn: OpenTurn) -> TurnDuty | None:
    """Return what plays this turn at once, or None if the table waits for its player."""
    record = draft.record
    seat = record.seats[turn.seat]
    if seat.computer:
        return _play_as_computer
    if seat.absent:
        return play_as_regent if turn_clock.attended(draft) else None
    return plans.run if plans.is_due(record, turn) and turn_clock.attended(draft) else None


def _play_as_computer(draft: TableDraft, turn: OpenTurn) -> None:
    while draft.is_open(turn):
        draft.play_all(turn.seat, draft.advice(turn.seat), Author.COMPUTER)


def play_as_regent(draft: TableDraft, turn: OpenTurn) -> None:
    """Finish the turn by the player's plan where it applies, and with safe orders elsewhere."""
    tried = turn.plan_tried
    while draft.is_open(turn):
        if not tried and plans.remaining(draft, turn.seat):
            tried = True
            plans.run(draft, turn, Author.REGENT)
        else:
            draft.play_all(turn.seat, draft.game.regent(draft.view_for(turn.seat)), Author.REGENT)


def time_out(draft: TableDraft, turn: OpenTurn) -> None:
    """Have a regent finish a turn whose time has run out."""
    assert turn.clock
    seat = draft.record.seats[turn.seat]
    if turn.clock.remaining(draft.now) or not draft.record.terms.clock:
        code, why = "regent_for_absence", "is not here"
    else:
        code, why = "out_of_time", "has run out of time"
    later = f" From now on it will not wait, until {seat.name} is back." if seat.missed else ""
    draft.announce(code, f"{seat.name} {why}, so a regent finishes the turn.{later}")
    if draft.record.terms.clock:  # with none, only the owner can have the game go on at full speed
        draft.amend_seat(turn.seat, missed=seat.missed + 1)
    play_as_regent(draft, turn)
