"""Changing an account's name, which is also how a guest's account is kept.

The name changes in one commit. Its tables and nights follow one by one, and after a crash they do
so at the next start.
"""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from paravia_protocol.wire.codec import pack
from paravia_server.hall.accounts import names
from paravia_server.hall.audience.news import Notice
from paravia_server.hall.errors import DeniedError, saved
from paravia_server.hall.hall import Hall
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records import CODEC
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Member
from paravia_server.hall.records.seat import Offer, Seat
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.presence import let_others_run
from paravia_server.hall.standings.scores import Scores
from paravia_server.hall.timing.durations import duration
from paravia_server.store.names import NewName

log = logging.getLogger(__name__)
SECONDS_BETWEEN = 86_400  # two changes of one account's name
GAMES_AT_ONCE = 200  # that are searched between two pauses


def check_name(hall: Hall, account: Account, typed: str) -> str:
    """Return the name as the account would have it, without a guest's mark, or deny it."""
    name = names.unmarked(names.tidy(typed))
    key = names.key(name)
    if key != names.key(account.name):  # its own may have become a command word
        names.check(name, hall.sign_up.commands)
        hall.admission.check_name(name)
        is_seated = (_is_anothers(record, account, key) for record in hall.tables.of(account))
        if hall.accounts.find(name) or any(is_seated):
            raise _taken(name)
    else:
        names.check(name, ())
    return name


def _is_anothers(record: Record, account: Account, key: str) -> bool:
    """Say whether a ruler here has this name, who cannot be the account's owner."""
    own = _local_self(record, account.id, key)
    return any(names.key(seat.name) == key and seat is not own for seat in record.seats)


def _local_self(record: Record, account: int, key: str) -> Seat | None:
    """Return the local player of this name, if the account has no seat in its own name."""
    seats = [record.seats[at] for at in record.seats_of(account)]
    named = (seat for seat in seats if names.key(seat.name) == key)
    return next(named, None) if all(seat.keyboard_of for seat in seats) else None


def check_wait(hall: Hall, account: Account) -> None:
    last = hall.store.names.renamed(account.id)
    # A time that is still to come was noted by a clock that has since been set back.
    if (
        last is not None
        and 0 < (wait := last + SECONDS_BETWEEN - hall.clock.now()) <= SECONDS_BETWEEN
    ):
        text = f"A name can be changed once a day. Try again in {duration(wait)}."
        raise DeniedError("renamed_lately", text)


def require_guest(hall: Hall, account: Account) -> None:
    if hall.store.guests.seen(account.id) is None:
        raise DeniedError("not_a_guest", "You are no guest, so your games are kept already.")


async def rename(hall: Hall, account: Account, typed: str, lady: bool) -> None:
    """Rename an account and its bot. A guest's new name has the mark, like the old one."""
    name = check_name(hall, account, typed)
    check_wait(hall, account)
    changes = [_as(account, names.of_guest(name) if account.is_guest else name, lady)]
    if bot := hall.accounts.bot_of(account):
        changes.append(_as(bot, names.of_bot(name), lady))

    async def work() -> None:
        if not await saved(hall.store.names.rename([*map(_row, changes)], hall.clock.now())):
            raise _taken(name)
        for old, new in zip((account, bot), changes, strict=False):
            assert old
            await _follow(hall, old, new)

    await asyncio.shield(work())


async def keep(hall: Hall, guest: Account, typed: str, lady: bool, password: str) -> None:
    """Make a guest's account an ordinary one, with this name and password."""
    kept = _as(guest, check_name(hall, guest, typed), lady)
    hashed = await hall.accounts.passwords.hash(password)

    async def work() -> None:
        require_guest(hall, guest)  # another device may have been quicker
        if not await saved(hall.store.names.keep(_row(kept), hashed)):
            raise _taken(kept.name)
        await _follow(hall, guest, kept)

    await asyncio.shield(work())


def resume(hall: Hall) -> None:
    """Go on with whatever a stop, a crash or a restore has left under an old name."""

    async def work(account: int, old_name: str) -> None:
        await _update_present(hall, account, old_name)
        await _update_all_games(hall, account)

    for account, old_name in hall.store.names.unsettled():
        hall.scheduler.spawn(work(account, old_name))


def _taken(name: str) -> DeniedError:
    return DeniedError("name_taken", f"The name {name} is taken. Choose another.")


def _as(account: Account, name: str, lady: bool) -> Account:
    return Account(account.id, name, replace(account.profile, lady=lady))


def _row(account: Account) -> NewName:
    return NewName(account.id, account.name, names.key(account.name), CODEC.encode(account.profile))


async def _follow(hall: Hall, old: Account, new: Account) -> None:
    """Bring all that is in use up to date with a stored change, and the old games soon after."""
    old_name = old.name
    log.info("renamed: %s to %s", old_name, new.name)
    person = hall.presence.people.get(old.id)
    for held in (old, person.account if person else old):
        held.name, held.profile = new.name, new.profile
    with suppress(DeniedError):  # a failed write is logged, and the next start makes up for it
        await _update_present(hall, new.id, old_name)
        hall.scheduler.spawn(_update_all_games(hall, new.id))


async def _update_present(hall: Hall, account_id: int, old_name: str) -> None:
    if account := hall.accounts.by_id(account_id):
        for night in hall.nights.of(account):
            await hall.nights.change(night.code, _at_night, account, old_name)
        for record in (*hall.tables.of(account), *hall.tables.finished_by(account)):
            await _update_game(hall, record.code, account_id)


async def _update_all_games(hall: Hall, account_id: int) -> None:
    """Search every record, since no index lists the seats that someone has left."""
    account, holding = hall.accounts.by_id(account_id), pack("account") + pack(account_id)
    after: int | None = 0
    while account and after is not None and not hall.closing:
        codes, after = hall.store.names.games_holding(holding, after, GAMES_AT_ONCE)
        for code in codes:
            await _update_game(hall, code, account_id)
        await let_others_run()
    if account and after is None:
        await saved(hall.store.names.settle(account_id, account.name))


async def _update_game(hall: Hall, code: str, account_id: int) -> None:
    try:
        table = hall.tables.find(code)
    except DeniedError:  # it is cleared or damaged, so nobody sees it
        return

    def edit(draft: TableDraft) -> None:
        if account := hall.accounts.by_id(account_id):  # the name may have changed again
            _at_table(draft, account)

    await table.change(edit)


def _at_table(draft: TableDraft, account: Account) -> None:
    record = draft.record
    own = _local_self(record, account.id, names.key(account.name))

    def seat_now(seat: Seat) -> Seat:
        if seat.account != account.id:
            return seat
        if seat.keyboard_of and seat is not own:  # the ruler has a name of their own
            return replace(seat, keyboard_of=account.name)
        return replace(seat, name=account.name, lady=account.profile.lady, keyboard_of="")

    def offer_now(offer: Offer) -> Offer:
        offer = replace(offer, name=account.name) if offer.account == account.id else offer
        return replace(offer, sender_name=account.name) if offer.sender == account.id else offer

    seats, handovers = tuple(map(seat_now, record.seats)), []
    successors = dict(enumerate(seats))
    for handover in reversed(record.handovers):
        former, successor = seat_now(handover.former), successors[handover.seat].name
        handovers.append(replace(handover, former=former, successor=successor))
        successors[handover.seat] = former
    offers = tuple(map(offer_now, record.offers))
    draft.amend(seats=seats, handovers=tuple(handovers[::-1]), offers=offers)
    at = record.seat_of(account.id)
    if at is not None and record.seats[at].account_name != account.name and not record.ended:
        # It is not announced, which would count as activity at the table.
        draft.notices.append(Notice("new_name_told", _news(record.seats[at].account_name, account)))


def _at_night(draft: NightDraft, account: Account, old_name: str) -> None:
    night, scores = draft.night, Scores(draft.services.store.results)

    def member_now(member: Member) -> Member:
        if (asked := member.asks_for) and asked.ruler == old_name:
            member = replace(member, asks_for=replace(asked, ruler=account.name))
        return replace(member, name=account.name) if member.account == account.id else member

    def names_now(season: int, names: Sequence[str]) -> tuple[str, ...]:
        # Someone else may have had the old name then.
        if old_name in names and account.name in (
            s.name for s in scores.season(night.code, season)
        ):
            return tuple(account.name if name == old_name else name for name in names)
        return tuple(names)

    def champions_now(season: int, champions: str) -> str:
        return " and ".join(names_now(season, champions.split(" and ")))

    draft.amend(
        members=tuple(map(member_now, night.members)),
        kept=tuple(replace(k, members=tuple(map(member_now, k.members))) for k in night.kept),
        champions=tuple(champions_now(*each) for each in enumerate(night.champions, 1)),
        evenings_won=tuple(
            replace(w, names=names_now(w.season, w.names)) for w in night.evenings_won
        ),
    )
    if (member := night.member(account.id)) and member.name != account.name:
        draft.announce("new_name_told", _news(member.name, account))


def _news(old_name: str, account: Account) -> str:
    return f"{old_name} is now called {account.name}."
