"""Taking seats, coming back to them, and the start."""

from collections.abc import Iterable
from dataclasses import replace

from paravia_rules import Dice, Strength
from paravia_server.hall import ownership, timer
from paravia_server.hall.accounts import Account
from paravia_server.hall.draft import Draft
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.record import Seat, Status
from paravia_server.hall.rivals import RIVALS


def sit(draft: Draft, account: Account) -> None:
    if draft.record.seat_of(account.id) is None:
        record = draft.record
        _require_room(draft)
        require_spare_seat(draft, account)
        asked = record.terms.programs or account.id in (record.owner, *record.invited)
        if account.is_bot and not asked:
            raise DeniedError("no_programs", "That table's owner has not allowed bots.")
        draft.amend(seats=(*record.seats, seat_for(account)))
        draft.announce(f"{account.name} sits down.")


def require_spare_seat(draft: Draft, account: Account) -> None:
    most = draft.house.settings.tables_per_player
    if draft.house.store.games.seats_held(account.id) >= most:
        raise DeniedError(
            "too_many_tables", f"{account.name} is in {most} unfinished games already."
        )


def seat_for(account: Account) -> Seat:
    return Seat(account.name, account.profile.lady, account.id, program=account.is_bot)


def add_computer(draft: Draft, owner: Account, strength: Strength) -> None:
    draft.require_owner(owner)
    seat_computer(draft, strength)


def seat_computer(draft: Draft, strength: Strength) -> None:
    _require_room(draft)
    seated = {seat.name for seat in draft.record.seats}
    rival = next(rival for rival in RIVALS[strength] if rival.name not in seated)
    draft.amend(seats=(*draft.record.seats, Seat(rival.name, rival.lady, strength=strength)))
    draft.announce(f"{rival.name} (computer, {strength}), {rival.character}, sits down.")


def stand(draft: Draft, at: int) -> None:
    """Give up a seat before the start."""
    seats = draft.record.seats
    draft.amend(seats=seats[:at] + seats[at + 1 :])
    draft.announce(f"{seats[at].name} leaves the table.")
    if not draft.record.players:
        draft.amend(status=Status.CLEARED)
    elif draft.record.owner not in draft.record.players:
        ownership.pass_on(draft, [seat for seat in draft.record.seats if seat.held])


def start(draft: Draft, owner: Account) -> None:
    draft.require_owner(owner)
    draft.require(Status.OPEN)
    draw_lots(draft)


def lots(seed: bytes, count: int) -> list[int]:
    """In order of play, each ruler's place in the order of sitting down."""
    dice = Dice(seed, stream=b"seats")
    return sorted(range(count), key=lambda _: dice.draw())


def draw_lots(draft: Draft) -> None:
    record = draft.record
    draft.amend(seats=tuple(record.seats[at] for at in lots(record.seed, len(record.seats))))
    if record.terms.clock is None:
        clock = timer.USUAL if len(record.players) > 1 else 0
        draft.amend(terms=replace(record.terms, clock=clock))
    draft.call(record.players)
    draft.begin()


def come_back(draft: Draft, account: Account) -> None:
    at = draft.record.seat_of(account.id)
    if at is not None and (seat := draft.record.seats[at]).missed and not draft.record.ended:
        draft.amend_seat(at, missed=0)
        if seat.held:
            draft.announce(f"{seat.name} is back.")


def step_out(draft: Draft, account: Account) -> None:
    """Note how much they have seen, for the account that they get on returning."""
    at = draft.record.seat_of(account.id)
    if at is not None and not draft.record.seats[at].missed:
        draft.amend_seat(at, seen=draft.record.number)


def agree_rematch(draft: Draft, account: Account, code: str) -> str:
    """The code of the rematch: this one, unless there is one already."""
    record, house = draft.record, draft.house
    if record.seat_of(account.id) is None:
        raise DeniedError("not_seated", "You have no seat at this table.")
    if record.status is not Status.FINISHED:
        raise DeniedError("not_over", "This game is not over yet.")
    row = house.store.games.load(record.rematch) if record.rematch else None
    if row and row.status != Status.CLEARED:
        return row.code
    if record.owner in house.presence and record.owner in record.players:
        draft.require_owner(account)
    require_spare_seat(draft, account)
    draft.amend(rematch=code)
    return code


def seat_again(draft: Draft, seats: Iterable[Seat]) -> None:
    """All but those who were sent away, and accounts that have been deleted since."""
    accounts = draft.house.store.accounts
    fresh = (
        Seat(s.name, s.lady, s.account, s.strength, s.program, clock=s.clock)
        for s in seats
        if not s.kicked and (s.account is None or accounts.by_id(s.account))
    )
    draft.amend(seats=tuple(fresh))
    draft.call(draft.record.players)


def _require_room(draft: Draft) -> None:
    draft.require(Status.OPEN)
    if not draft.record.has_room:
        raise DeniedError("table_full", "Every seat at this table is taken.")
