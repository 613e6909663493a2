"""Local players: people who sit at another's keyboard, under a name that is no account's."""

from collections.abc import Sequence
from itertools import chain, count

from msgspec.structs import replace
from wcwidth import clip

from paravia_protocol.text import quoted
from paravia_server.hall.accounts import names
from paravia_server.hall.accounts.sign_up import SignUp
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.seat import Player, Seat
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables import seating


def check_names(players: Sequence[Player], account: Account | None, sign_up: SignUp) -> None:
    """Deny a name that no account could take, or one that is given twice."""
    keys = [names.key(player.name) for player in players]
    for player, key in zip(players, keys, strict=True):
        if not (account and key == names.key(account.name)):
            names.check(player.name, sign_up.commands)
            sign_up.admission.check_name(player.name)
        if keys.count(key) > 1:
            raise DeniedError("name_taken", f"Two players cannot both be called {player.name}.")


def add(draft: TableDraft, account: Account, player: Player) -> None:
    """Seat one more person at the keyboard of an account that has a seat."""
    draft.seat_of(account)
    seating.require_room(draft)
    if _seat_called(draft.record, account, player.name) is not None:
        raise DeniedError("name_taken", f"{player.name} is at your keyboard already.")
    seat = _seat_for(draft, account, player)
    draft.amend(seats=(*draft.record.seats, replace(seat, aside=True)))
    where = f" at {account.name}'s keyboard, so this game is not rated" if seat.keyboard_of else ""
    draft.announce("sat_down", f"{seat.name} sits down{where}.")


def replace_own_seat(draft: TableDraft, account: Account, players: Sequence[Player]) -> None:
    """Seat these people, as many as there is room for, in place of an account that has just sat."""
    if not players:
        return
    at, (first, *others) = draft.seat_of(account), players
    seats = draft.record.seats
    draft.amend(seats=seats[:at] + seats[at + 1 :])
    seat = replace(_seat_for(draft, account, first), clock=seats[at].clock)
    draft.amend(seats=(*draft.record.seats, seat))
    for player in others:
        if draft.record.has_room:
            add(draft, account, player)


def players_of(record: Record, account: int) -> tuple[Player, ...]:
    """Return everyone at the account's keyboard, or nobody if it sits alone in its own name."""
    seats = [record.seats[at] for at in record.seats_of(account)]
    shares = any(seat.keyboard_of for seat in seats)
    return tuple([Player(seat.name, seat.lady) for seat in seats if shares])


def remove(draft: TableDraft, account: Account, name: str) -> None:
    """Give up the seat of one person at the account's keyboard."""
    seating.give_up(draft, named(draft.record, account, name))


def named(record: Record, account: Account, name: str) -> int:
    at = _seat_called(record, account, name)
    if at is None:
        raise DeniedError("bad_seat", f"Nobody at your keyboard is called {quoted(name)}.")
    return at


def make_way(draft: TableDraft) -> None:
    """Rename a local player when an account of the same name has come to the table."""
    record = draft.record
    if record.seats is draft.before.seats:
        return
    accounts = {names.key(seat.name) for seat in record.seats if not seat.keyboard_of}
    for at, seat in enumerate(record.seats):
        if seat.keyboard_of and names.key(seat.name) in accounts:
            draft.amend_seat(at, name=_free_name(draft, seat.name))


def _seat_called(record: Record, account: Account, name: str) -> int | None:
    own = record.at_keyboard(account.id)
    return next((at for at in own if names.key(record.seats[at].name) == names.key(name)), None)


def _seat_for(draft: TableDraft, account: Account, player: Player) -> Seat:
    seat = seating.seat_for(draft, account)
    if names.key(player.name) == names.key(account.name):
        return seat
    name = _free_name(draft, player.name)
    return replace(seat, name=name, lady=player.lady, keyboard_of=account.name)


def _free_name(draft: TableDraft, wanted: str) -> str:
    """Return the name, with a number after it if an account or another ruler here has it."""
    seated = {names.key(seat.name) for seat in draft.record.seats}
    has_account = draft.services.store.accounts.by_key
    numbered = (f"{clip(wanted, 0, names.WIDEST - len(str(n))).strip()}{n}" for n in count(2))
    name = next(
        name
        for name in chain([wanted], numbered)
        if names.key(name) not in seated and not has_account(names.key(name))
    )
    if name != wanted:
        draft.announce("name_in_use", renamed(wanted, name))
    return name


def renamed(wanted: str, name: str) -> str:
    return f"The name {wanted} is taken, so that player is {name}."
