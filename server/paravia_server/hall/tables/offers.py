"""Offers of a seat. Nobody is seated by another: a seat is offered, and taken with a yes."""

from msgspec.structs import replace

from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import UNDER_WAY, Status
from paravia_server.hall.records.seat import Offer
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables import handovers, local_players, seating

MOST_INVITED = 100  # invited, or barred; beyond that the oldest are forgotten
MOST_OFFERS = 20  # that one table has open; likewise


def admit(draft: TableDraft, invitee: int) -> None:
    """Let an account come to the table without its key, even if it was sent away."""
    record = draft.record
    draft.amend(
        invited=(*(other for other in record.invited if other != invitee), invitee)[-MOST_INVITED:],
        barred=tuple(other for other in record.barred if other != invitee),
    )


def make(draft: TableDraft, offer: Offer) -> None:
    admit(draft, offer.account)
    _withdraw(draft, offer.account)
    draft.amend(offers=(*draft.record.offers, offer)[-MOST_OFFERS:])


def for_rematch(draft: TableDraft, opener: Account, old: Record) -> None:
    """Seat the opener and the same computers, and offer the other players their seats."""
    exists = draft.services.store.accounts.by_id
    if old.has_local_players:  # which the start decides afresh
        draft.amend(terms=replace(old.terms, counts=True))
    for seat in old.seats:
        if seat.account and seat.account not in old.barred and exists(seat.account):
            offer = Offer(seat.account, seat.account_name, opener.id, opener.name, clock=seat.clock)
            make(draft, replace(offer, players=local_players.players_of(old, seat.account)))
    join(draft, opener)
    for strength in filter(None, (seat.strength for seat in old.seats)):
        seating.seat_computer(draft, strength)
    draft.notices.clear()


def join(draft: TableDraft, account: Account) -> None:
    """Take the seat that is on offer, or else a free one, unless the account has a seat."""
    offer = draft.record.offer_to(account.id)
    if offer is None or offer.seat is None:
        seating.sit(draft, account, offer.clock if offer else None)
        local_players.replace_own_seat(draft, account, offer.players if offer else ())
    elif draft.record.seats[offer.seat].account == account.id:
        handovers.take_back(draft, account)
    else:
        handovers.take_over(draft, account, offer.seat, offer.sender)


def accept(draft: TableDraft, account: Account) -> None:
    _require_offer(draft, account)
    join(draft, account)


def decline(draft: TableDraft, account: Account) -> None:
    _require_offer(draft, account)
    _withdraw(draft, account.id)
    draft.announce("offer_declined", f"{account.name} declines the seat.")


def drop_lapsed(draft: TableDraft) -> None:
    """Drop the offers that have been taken up, or whose seat is no longer to be had."""
    if offers := draft.record.offers:
        draft.amend(offers=tuple(offer for offer in offers if _stands(draft, offer)))


def _stands(draft: TableDraft, offer: Offer) -> bool:
    record = draft.record
    if offer.account in record.players or offer.account in record.barred:
        return False
    if offer.seat is None:
        return record.status is Status.OPEN
    # An offer is of the seat as it was, so it goes when someone else has taken that.
    changed_hands = record.handovers[len(draft.before.handovers) :]
    return record.status in UNDER_WAY and all(h.seat != offer.seat for h in changed_hands)


def _require_offer(draft: TableDraft, account: Account) -> None:
    if not draft.record.offer_to(account.id):
        raise DeniedError("no_offer", f"Table {draft.record.code} has no seat on offer to you.")


def _withdraw(draft: TableDraft, account: int) -> None:
    draft.amend(offers=tuple(offer for offer in draft.record.offers if offer.account != account))
