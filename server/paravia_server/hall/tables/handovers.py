"""A game that goes on without one of its players, and a seat that changes hands."""

from msgspec.structs import replace

from paravia_server.hall.audience.secrets import has_secret_orders
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.automatic_turns import play_as_regent
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import UNDER_WAY
from paravia_server.hall.records.seat import Handover, Seat
from paravia_server.hall.standings import results
from paravia_server.hall.tables import seating

MOST_HANDOVERS = 200  # each stays in the record, which every order writes again


def is_free(draft: TableDraft, at: int) -> bool:
    """Say whether a computer rules this realm, or a regent for someone who is not here."""
    record, seat = draft.record, draft.record.seats[at]
    gone = seat.account not in draft.services.presence and not record.terms.by_correspondence
    return _reigns(draft, at) and bool(seat.strength or seat.absent or gone)


def check(draft: TableDraft, heir: Account, at: int, giver: int) -> None:
    """Deny that the heir may have this seat from the giver's account, unless they may."""
    record, seat = draft.record, draft.record.seats[at]
    draft.require(*UNDER_WAY)
    if record.seat_of(heir.id) is not None:
        raise DeniedError("bad_seat", f"{heir.name} has a seat here already.")
    if record.has_held_another(heir.id, at):
        raise DeniedError("bad_seat", f"{heir.name} has ruled another realm in this game.")
    if not _reigns(draft, at):
        raise DeniedError("bad_seat", f"{seat.name}'s reign is over.")
    if seat.account != giver and not is_free(draft, at):
        raise DeniedError("seat_in_use", f"{seat.name} is still playing that seat.")
    if len(record.handovers) >= MOST_HANDOVERS:
        raise DeniedError("bad_seat", f"Seats here have changed hands {MOST_HANDOVERS} times.")
    seating.check_table_limit(draft.services, heir)


def take_over(draft: TableDraft, heir: Account, at: int, giver: int) -> None:
    """Seat an heir who has agreed to it. No secret of the former holder's goes with the seat."""
    check(draft, heir, at, giver)
    seat, turn = draft.record.seats[at], draft.record.turn_of(at)
    if seat.held:
        whose = f"{seat.name}'s" if seat.keyboard_of else "your"
        _remove(draft, at, f"{heir.name} has taken {whose} seat", chosen=seat.account == giver)
    text = f"{heir.name} takes {seat.name}'s seat."
    if has_secret_orders(draft.game, at) and (turn is None or turn.entries):
        text += f" This year's orders stand, unseen, and {heir.name} rules from the next."
        if turn:
            play_as_regent(draft, turn)
    draft.announce("substituted", text)
    record, turns = draft.record, draft.record.seats[at].turns
    former = Seat(seat.name, seat.lady, seat.account, seat.strength, seat.program, seat.keyboard_of)
    former = replace(former, has_played=seat.has_played, guest=seat.guest)
    handover = Handover(at, record.number, former, heir.name)
    taken = replace(seating.seat_for(draft, heir), substitute=True, turns=turns, turns_before=turns)
    draft.amend(
        seats=(*record.seats[:at], taken, *record.seats[at + 1 :]),
        handovers=(*record.handovers, handover),
        barred=tuple(other for other in record.barred if other != heir.id),
    )
    draft.amend_turn(at, clock=None, undo=())
    draft.call([heir.id])


def kick(draft: TableDraft, owner: Account, at: int) -> None:
    seat = draft.record.seats[at]
    _remove(draft, at, f"{owner.name} has sent you away from your seat")
    for own in draft.record.at_keyboard(seat.account):
        draft.amend_seat(own, kicked=True, plan=(), note="")
    text = f"{owner.name} sends {seat.account_name} away, and a regent takes over."
    draft.announce(
        "kicked", text + " This year's orders stand, unseen." * has_secret_orders(draft.game, at)
    )


def take_back(draft: TableDraft, account: Account) -> None:
    """Give a kicked player their seat again. If nobody held it since, they can catch up."""
    seating.check_table_limit(draft.services, account)
    record = draft.record
    for at in record.seats_of(account.id):
        draft.amend_seat(at, kicked=False, missed=0, away=False)
    if all(h.former.account != account.id for h in record.handovers):
        mended = (
            replace(d, final=False) if d.account == account.id else d for d in record.departures
        )
        draft.amend(departures=tuple(mended))
    draft.announce("back", f"{account.name} is back.")


def keep_places(draft: TableDraft, owner: Account | None) -> None:
    """Record the others' places when the owner, or else their night, resumes or retimes a game.

    A place counts only for someone whom a regent then stands in for.
    """
    for at, seat in enumerate(draft.record.seats):
        if seat.held and not seat.absent and not (owner and seat.account == owner.id):
            _note_departure(draft, at, final=False, excused=owner is None)


def _note_departure(
    draft: TableDraft, at: int, chosen: bool = False, final: bool = True, excused: bool = False
) -> None:
    """Record how the game stands for a seat's holder, unless an earlier departure stands."""
    record, account = draft.record, draft.record.seats[at].account
    earlier = next((d for d in record.departures if d.account == account and d.stands), None)
    if earlier is None:
        new = replace(results.departure(record, at), chosen=chosen, final=final, excused=excused)
        draft.amend(departures=(*(d for d in record.departures if d.account != account), new))
    elif final:
        settled = (replace(d, final=True) if d is earlier else d for d in record.departures)
        draft.amend(departures=tuple(settled))


def _remove(draft: TableDraft, at: int, what: str, chosen: bool = False) -> None:
    """Settle the result of a player who loses their seat, and tell them wherever they are."""
    _note_departure(draft, at, chosen=chosen)
    account, text = draft.record.seats[at].account, f"{what} at table {draft.record.code}."
    assert account
    text += " What happens there from now on does not count for you." * (not chosen)
    text += " Your orders for this year stand, unseen." * has_secret_orders(draft.game, at)
    draft.write_to(account, text)


def _reigns(draft: TableDraft, at: int) -> bool:
    record = draft.record
    under_way = record.status in UNDER_WAY and not record.seats[at].resigned
    return under_way and draft.game.reigns(draft.view, at)
