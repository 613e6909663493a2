"""What there is for a member who comes once the tables are seated."""

from paravia_protocol.blocks import Choice
from paravia_protocol.text import quoted
from paravia_server.hall.accounts import names
from paravia_server.hall.audience.views import FreeRealm, Openings
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights import evening
from paravia_server.hall.nights.club import MOST_MEMBERS
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import AskedSeat, Sitting
from paravia_server.hall.tables import handovers, seating, succession

MOST_TABLES = 2 * MOST_MEMBERS
_IN_USE = (Status.OPEN, Status.PLAYING, Status.PAUSED)


def openings(draft: NightDraft, account: Account) -> Openings | None:
    """Return what is open to a member who has had no seat tonight, or None if they are not late."""
    night = draft.night
    if night.began is None or not night.is_evening(draft.now):
        return None
    if night.lobby or night.next_round or not night.member(account.id):
        return None
    tonight = [r for r in evening.games(draft) if r.status in _IN_USE or r.updated >= night.began]
    in_use = [record for record in tonight if record.status in _IN_USE]
    if any(account.id in record.players for record in tonight) or (tonight and not in_use):
        return None
    allowed = [record for record in in_use if account.id not in record.barred]
    return Openings(
        seats=[record.code for record in allowed if record.has_room],
        realms=[
            realm
            for record in allowed
            if record.seat_of(account.id) is None
            for realm in _free_realms(draft.repository.find(record.code).draft(), account)
        ],
    )


def ask(draft: NightDraft, account: Account, ruler: str, table: str | None) -> None:
    """Ask a table's owner for a ruler's realm. `table` tells apart rulers of the same name."""
    member, free = draft.require_member(account), _require_late(draft, account).realms
    fitting = [
        f for f in free if names.key(f.ruler) == names.key(ruler) and table in (None, f.table)
    ]
    if not fitting:
        text = f'No free realm has a ruler called {quoted(ruler)}. "night" shows what there is.'
        raise DeniedError("no_free_realm", text)
    realm = AskedSeat(fitting[0].table, fitting[0].ruler)
    if member.asks_for == realm:
        raise DeniedError("asked_already", f"You have asked, and {fitting[0].owner} decides.")
    draft.amend_member(account.id, asks_for=realm)
    wish = f"{account.name} asks for {realm.ruler}'s realm at table {realm.table}"
    draft.announce("realm_asked_for", f"{wish}. {fitting[0].owner} decides.")


def asked_for(draft: NightDraft, latecomer: Account) -> AskedSeat | None:
    """Return the realm that a member has asked for, as long as they are still without a seat."""
    member = draft.night.member(latecomer.id)
    return member.asks_for if member and openings(draft, latecomer) else None


def admit(draft: TableDraft, owner: Account, latecomer: Account, ruler: str) -> None:
    """Give a latecomer the realm that they asked for, unless its ruler has come back."""
    succession.claim(draft, owner)
    for at, seat in enumerate(draft.record.seats):
        if seat.name == ruler and handovers.is_free(draft, at):
            return handovers.take_over(draft, latecomer, at, owner.id)
    raise DeniedError("no_free_realm", f"{ruler}'s realm is no longer free.")


def refuse(draft: NightDraft, owner: Account, latecomer: Account, realm: AskedSeat) -> None:
    succession.claim(draft.repository.find(realm.table).draft(), owner)
    draft.amend_member(latecomer.id, asks_for=None)
    draft.announce("realm_refused", f"{owner.name} does not give {latecomer.name} the realm.")


def open_table(draft: NightDraft, account: Account) -> None:
    """Open another of the night's tables, at which other latecomers can sit down."""
    _require_late(draft, account)
    night, code = draft.night, draft.repository.new_code()
    if len(night.tables) >= MOST_TABLES:
        raise DeniedError("too_many_tables", f"A night has room for {MOST_TABLES} tables.")
    seating.check_table_limit(draft.services, account)
    seating.check_allowance(draft.services, account)
    sitting = Sitting(code, (account.id,), night.began, for_latecomers=True)
    draft.amend(sittings=(*night.sittings, sitting), tables=(*night.tables, code))
    text, join = f"{account.name} opens a table for latecomers.", Choice(f"join {code}", "Join")
    draft.announce("table_opened", text, f'Type "{join.command}".', join)


def _require_late(draft: NightDraft, account: Account) -> Openings:
    if found := openings(draft, account):
        return found
    text = "That is for a member who has no seat while the night's tables are playing."
    raise DeniedError("not_late", text)


def _free_realms(draft: TableDraft, latecomer: Account) -> list[FreeRealm]:
    record = draft.record
    owner = record.owners_seat.name if record.owners_seat else "The owner"
    return [
        FreeRealm(record.code, seat.name, owner, computer=seat.strength is not None)
        for at, seat in enumerate(record.seats)
        if handovers.is_free(draft, at) and not record.has_held_another(latecomer.id, at)
    ]
