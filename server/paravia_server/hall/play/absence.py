"""The changes to a seat when its player leaves a game for a while, and comes back."""

from paravia_server.hall.accounts import holidays
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account


def come_back(draft: TableDraft, account: Account) -> None:
    """Take the account's seats back from their regents, and tell the table that missed them."""
    for at, seat in enumerate(draft.record.seats):
        is_missed = seat.missed or seat.away
        if (is_missed or seat.left) and seat.account == account.id and not draft.record.ended:
            draft.amend_seat(at, missed=0, away=False, left=False)
            if seat.held and is_missed:
                _tell(draft, "back", f"{seat.name} is back.")


def reconnect(draft: TableDraft, account: Account) -> None:
    """Note that they are connected, though a regent who has their seat keeps it."""
    for at in () if draft.record.ended else draft.record.seats_of(account.id):
        draft.amend_seat(at, away=False, left=False)


def leave(draft: TableDraft, account: Account) -> None:
    """Note that they have left, and how much they have seen, for the recap on their return.

    That is not noted of a lost line, which is dead for a while before anyone knows.
    """
    record = draft.record
    for at in () if account.id in draft.services.presence else record.seats_of(account.id):
        seat = record.seats[at]
        draft.amend_seat(at, left=True, seen=seat.seen if seat.missed else record.number)


def announce_drop(draft: TableDraft, account: Account) -> None:
    """Tell the other players that this one has gone, if that is still so."""
    record = draft.record
    at = record.seat_of(account.id)
    if at is None or record.ended or len(record.players) < 2:
        return
    if account.id not in draft.services.presence and not record.seats[at].away:
        for own in record.seats_of(account.id):
            draft.amend_seat(own, away=True)
        _tell(draft, "dropped", f"{account.name} is no longer connected.")


def announce_holiday(draft: TableDraft, account: Account) -> None:
    """Tell a table that plays by correspondence that a holiday is booked, begun or ended."""
    terms, holiday = draft.record.terms, holidays.present(account.profile, draft.now)
    if terms.by_correspondence and holiday:
        starts = holiday.starts * (holiday.starts > draft.now)
        when = holidays.in_words(starts, holiday.until, terms.zone)
        _tell(
            draft,
            "on_holiday",
            f"{account.name} {'will be' if starts else 'is'} on holiday {when}.",
        )
    elif terms.by_correspondence:
        _tell(draft, "holiday_over", f"{account.name} has no holiday now.")


def note_who_missed_the_end(draft: TableDraft) -> None:
    is_connected = draft.services.presence.is_connected
    for at, seat in enumerate(draft.record.seats):
        draft.amend_seat(at, away=seat.held and not is_connected(seat.account))


def note_result_seen(draft: TableDraft, account: Account) -> None:
    for at in draft.record.seats_of(account.id):
        draft.amend_seat(at, away=False)


def _tell(draft: TableDraft, code: str, text: str) -> None:
    """Give a notice that does not count as activity, so that an idle table stays idle."""
    draft.notices.append(Notice(code, text))
