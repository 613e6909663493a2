"""Reminders in a slow game: a player's note to themself, and a nudge for whoever is awaited."""

from paravia_protocol.text import clean
from paravia_server.hall.accounts import holidays
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import UNDER_WAY, Status
from paravia_server.hall.records.seat import OpenTurn
from paravia_server.hall.timing.durations import duration

LONGEST_NOTE = 300
# A table must have been still for a quarter of its clock before a nudge, within these bounds.
LEAST_WAIT, MOST_WAIT = 30, 3600


def set_note(draft: TableDraft, account: Account, text: str) -> None:
    seat = draft.seat_of(account)
    draft.require(Status.OPEN, *UNDER_WAY)
    if len(text := clean(text)) > LONGEST_NOTE:
        why = f"A note has room for {LONGEST_NOTE} characters, and that has {len(text)}."
        raise DeniedError("bad_note", why)
    draft.amend_seat(seat, note=text)


def erase_notes(draft: TableDraft) -> None:
    for at in range(len(draft.record.seats)):
        draft.amend_seat(at, note="")


def nudge(draft: TableDraft, account: Account) -> list[int]:
    """Mark those who are awaited as nudged, and return their accounts.

    A seat is nudged once in a round, however many wait for it and however often its turn reopens.
    """
    draft.seat_of(account)
    draft.require(Status.PLAYING)
    record = draft.record
    if record.awaits(account.id):
        raise DeniedError("own_move", "It is your own move.")
    awaited = [turn for turn in record.turns if _is_persons(draft, turn)]
    if not awaited:
        raise DeniedError("nobody_to_nudge", "The table is waiting for no person.")
    if not (at_home := [turn for turn in awaited if not _is_on_holiday(draft, turn)]):
        raise DeniedError("nudge_on_holiday", "Nobody is nudged on holiday.")
    if not (due := [turn for turn in at_home if record.seats[turn.seat].nudged != turn.round]):
        raise DeniedError(
            "nudged_already", "There has been a nudge already, and one a turn is all."
        )
    patience = min(max((record.terms.clock or 0) / 4, LEAST_WAIT), MOST_WAIT)
    if (wait := record.updated + patience - draft.now) > 0:
        raise DeniedError("too_soon", f"It is too soon. You can nudge in {duration(wait)}.")
    for turn in due:
        draft.amend_seat(turn.seat, nudged=turn.round)
    return list(dict.fromkeys(filter(None, (record.seats[turn.seat].account for turn in due))))


def _is_persons(draft: TableDraft, turn: OpenTurn) -> bool:
    seat = draft.record.seats[turn.seat]
    return seat.held and not seat.program


def _is_on_holiday(draft: TableDraft, turn: OpenTurn) -> bool:
    account = draft.record.seats[turn.seat].account
    holiday = holidays.stored(draft.services.store.accounts, account, draft.now)
    return draft.record.terms.by_correspondence and holidays.has_begun(holiday, draft.now)
