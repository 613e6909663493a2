"""Who owns a table, and who takes it over when its owner has gone."""

from collections.abc import Sequence

from paravia_server.hall.accounts import holidays
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import STOPPED, Status
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.table import Record

ABANDONED = 8 * 86_400  # seconds of idleness, after which any player may claim a table


def claim(draft: TableDraft, account: Account) -> None:
    """Let an account act as the owner, or deny it. A player takes over an abandoned table."""
    record = draft.record
    if record.terms.scenario:
        raise DeniedError("fixed_terms", "This game is for one, and its terms are fixed.")
    idle = draft.now > record.updated + ABANDONED
    if idle and account.id in record.players and not _expects_owner(draft):
        draft.amend(owner=account.id)
    elif account.id != record.owner:
        owner = record.owners_seat.account_name if record.owners_seat else "its owner"
        raise DeniedError("not_owner", f"This is for the table's owner, {owner}, to decide.")


def _expects_owner(draft: TableDraft) -> bool:
    services, record = draft.services, draft.record
    holiday = holidays.stored(services.store.accounts, record.owner, draft.now)
    is_on_holiday = record.terms.by_correspondence and holidays.has_begun(holiday, draft.now)
    return record.owner in services.presence or is_on_holiday


def update(draft: TableDraft) -> None:
    """Replace at once an owner who cannot run the table, and start to wait for one who is away.

    Tell the table of a new owner, however the draft came by one.
    """
    record = draft.record
    if record.owner != draft.before.owner and all(n.code != "new_owner" for n in draft.notices):
        _announce(draft)
    if not (candidates := _candidates(draft)):
        draft.amend(owner_away_since=None)
    elif not can_own(record, record.owners_seat):
        transfer(draft, candidates)
    elif record.owner_away_since is None:
        draft.amend(owner_away_since=draft.now)


def can_own(record: Record, seat: Seat | None) -> bool:
    """Say whether a seat's holder could run the table as it stands."""
    return seat is not None and seat.held and not (seat.program and record.status in STOPPED)


def replace_absent_owner(draft: TableDraft) -> None:
    transfer(draft, _candidates(draft))


def transfer(draft: TableDraft, candidates: Sequence[Seat]) -> None:
    new_owner = min(candidates, key=lambda seat: seat.program)  # a person, if there is one
    draft.amend(owner=new_owner.account, owner_away_since=None)
    _announce(draft)


def _announce(draft: TableDraft) -> None:
    if seat := draft.record.owners_seat:
        draft.announce("new_owner", f"{seat.account_name} now owns the table.")


def _candidates(draft: TableDraft) -> list[Seat]:
    """Return who could take over: nobody while the owner is here, or the table adjourned."""
    record = draft.record
    owner = record.owners_seat
    expected = can_own(record, owner)
    if record.ended or (expected and record.status is Status.ADJOURNED):
        return []
    if owner and expected and _is_here(draft, owner):
        return []
    here = [seat for seat in record.seats if can_own(record, seat) and _is_here(draft, seat)]
    if owner and expected and not owner.program:  # a bot could not unpause it on their return
        return [seat for seat in here if not seat.program]
    return here


def _is_here(draft: TableDraft, seat: Seat) -> bool:
    reachable = draft.record.terms.by_correspondence or seat.account in draft.services.presence
    return seat.held and not seat.absent and reachable
