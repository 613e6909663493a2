"""This module hands a turn to a regent when its clock runs out."""

from paravia_server.hall.play.automatic_turns import play_as_regent
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.seat import OpenTurn


def time_out(draft: TableDraft, turn: OpenTurn) -> None:
    """Have a regent finish a turn whose time has run out."""
    assert turn.clock
    seat = draft.record.seats[turn.seat]
    if turn.clock.remaining(draft.now):
        code, why = "regent_for_absence", "is not here"
    else:
        code, why = "out_of_time", "has run out of time"
    later = f" From now on it will not wait, until {seat.name} is back." if seat.missed else ""
    draft.announce(code, f"{seat.name} {why}, so a regent finishes the turn.{later}")
    draft.amend_seat(turn.seat, missed=seat.missed + 1)
    play_as_regent(draft, turn)
