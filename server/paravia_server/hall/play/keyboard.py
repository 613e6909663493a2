"""Which of an account's seats has its keyboard. The account's orders are for that seat alone."""

from paravia_server.hall.audience.secrets import has_secret_orders
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.table import Record


def awaited(record: Record, account: int) -> list[int]:
    """Return the account's seats that have an open turn, in the order in which they play."""
    return [at for at in record.at_keyboard(account) if record.turn_of(at)]


def update(draft: TableDraft) -> None:
    """After a change, pass each shared keyboard on to whoever must use it next."""
    seats = draft.record.seats
    for account in {seat.account for seat in seats if seat.aside and seat.account}:
        _give(draft, account, _next_holder(draft.before, draft.record, account))


def _next_holder(before: Record, record: Record, account: int) -> int:
    holder, due = record.seat_of(account), awaited(record, account)
    playing = record.at_keyboard(account) or record.seats_of(account)
    if holder is None or holder not in playing:
        return (due or playing)[0]
    same_round = [t.round for t in before.turns[:1]] == [t.round for t in record.turns[:1]]
    stays = same_round and (holder in due or due == awaited(before, account))
    return holder if stays or not due else due[0]


def hand_to(draft: TableDraft, account: Account, at: int) -> None:
    """Give the keyboard to one of the account's players, whether or not it is their turn."""
    if at not in draft.record.at_keyboard(account.id):
        raise DeniedError("bad_seat", "That player is not at your keyboard.")
    _give(draft, account.id, at)


def _give(draft: TableDraft, account: int, holder: int) -> None:
    for at in draft.record.seats_of(account):
        draft.amend_seat(at, aside=at != holder)


def turns_to_wait(draft: TableDraft, at: int) -> int:
    """Return how many use this seat's keyboard before it, in a year that all play at once."""
    record, account = draft.record, draft.record.seats[at].account
    if record.terms.counts or not has_secret_orders(draft.game, at):  # a shared game never counts
        return 0
    earlier = (other for other in record.at_keyboard(account) if other < at)
    return sum(draft.game.reigns(draft.view, other) for other in earlier)
