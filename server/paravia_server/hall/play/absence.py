"""The changes to a seat when its player leaves a game for a while, and comes back."""

from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account


def come_back(draft: TableDraft, account: Account) -> None:
    """Take the account's seat back from its regent."""
    at = draft.record.seat_of(account.id)
    if at is not None and (seat := draft.record.seats[at]).missed and not draft.record.ended:
        draft.amend_seat(at, missed=0)
        if seat.held:
            draft.announce("back", f"{seat.name} is back.")


def go_away(draft: TableDraft, account: Account) -> None:
    """Note how much of the game they have seen, for the recap that they get on returning."""
    at = draft.record.seat_of(account.id)
    if at is not None and not draft.record.seats[at].missed:
        draft.amend_seat(at, seen=draft.record.number)
