"""Taking seats, and the start."""

from paravia_rules import Dice, Strength
from paravia_server.hall.accounts import Account
from paravia_server.hall.draft import Draft
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.record import Seat, Status
from paravia_server.hall.rivals import RIVALS


def sit(draft: Draft, account: Account) -> None:
    if draft.record.seat_of(account.id) is None:
        _add(draft, Seat(account.name, account.profile.lady, account.id))
        draft.announce(f"{account.name} sits down.")


def seat_computer(draft: Draft, account: Account, strength: Strength) -> None:
    draft.require_owner(account)
    _require_room(draft)
    seated = {seat.name for seat in draft.record.seats}
    rival = next(rival for rival in RIVALS[strength] if rival.name not in seated)
    _add(draft, Seat(rival.name, rival.lady, strength=strength))
    draft.announce(f"{rival.name} (computer, {strength}), {rival.character}, sits down.")


def stand(draft: Draft, at: int) -> None:
    """Give up a seat before the start."""
    seats = draft.record.seats
    draft.amend(seats=seats[:at] + seats[at + 1 :])
    draft.announce(f"{seats[at].name} gives up the seat.")
    if not draft.record.players:
        draft.amend(status=Status.CLEARED)
    elif draft.record.owner not in draft.record.players:
        heir = next(seat for seat in draft.record.seats if seat.held)
        draft.amend(owner=heir.account)
        draft.announce(f"{heir.name} now owns the table.")


def start(draft: Draft, account: Account) -> None:
    draft.require(Status.OPEN)
    draft.require_owner(account)
    lots = Dice(draft.record.seed, stream=b"seats")
    draft.amend(seats=tuple(sorted(draft.record.seats, key=lambda _: lots.draw())))
    draft.begin()


def _add(draft: Draft, seat: Seat) -> None:
    _require_room(draft)
    draft.amend(seats=(*draft.record.seats, seat))


def _require_room(draft: Draft) -> None:
    draft.require(Status.OPEN)
    if len(draft.record.seats) >= draft.record.terms.seats:
        raise DeniedError("table_full", "Every seat at this table is taken.")
