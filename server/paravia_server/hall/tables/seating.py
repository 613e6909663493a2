"""Taking and giving up seats, starting the game, and agreeing on a rematch."""

from msgspec.structs import replace

from paravia_rules import Dice, Strength
from paravia_server.hall.accounts.computer_rulers import COMPUTER_RULERS
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import GUEST_MARK, Account
from paravia_server.hall.records.game import UNDER_WAY, USUAL_CLOCK, Status
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.services import Services
from paravia_server.hall.tables import succession
from paravia_server.hall.timing.durations import duration


def sit(draft: TableDraft, account: Account, clock: int | None = None) -> None:
    """Give the account a seat, unless it has one already."""
    require_not_barred(draft.record, account)
    if draft.record.seat_of(account.id) is None:
        record = draft.record
        require_room(draft)
        check_table_limit(draft.services, account)
        asked = record.terms.programs or account.id in (record.owner, *record.invited)
        if account.is_bot and not asked:
            raise DeniedError("no_programs", "That table's owner has not allowed bots.")
        draft.amend(seats=(*record.seats, replace(seat_for(draft, account), clock=clock)))
        draft.announce("sat_down", f"{account.name} sits down.")


def require_not_barred(record: Record, account: Account) -> None:
    if account.id in record.barred:
        raise DeniedError("barred", "That table's owner has sent you away.")


def check_table_limit(services: Services, account: Account) -> None:
    most = services.settings.tables_per_player
    if services.store.games.seats_held(account.id) >= most:
        raise DeniedError(
            "too_many_tables", f"{account.name} is in {most} unfinished games already."
        )


def check_allowance(services: Services, account: Account) -> None:
    """Deny another table to an account that has opened too many, since every game is kept."""
    if wait := services.tables_opened[account.id].wait:
        rule = f"You may open {services.settings.tables_per_day} tables a day"
        raise DeniedError("too_many_tables", f"{rule}. Try again in {duration(wait)}.")


def seat_for(draft: TableDraft, account: Account) -> Seat:
    night = draft.record.night
    guest = night is not None and night not in draft.services.store.nights.of(account.id)
    return Seat(account.name, account.profile.lady, account.id, program=account.is_bot, guest=guest)


def add_computer(draft: TableDraft, owner: Account, strength: Strength, count: int = 1) -> None:
    succession.claim(draft, owner)
    require_room(draft)
    free = draft.record.terms.seats - len(draft.record.seats)
    if not 1 <= count <= free:
        raise DeniedError("bad_count", f"The table has room for {free} more, so give 1 to {free}.")
    for _ in range(count):
        seat_computer(draft, strength)


def seat_computer(draft: TableDraft, strength: Strength) -> None:
    require_room(draft)
    seated = {seat.name for seat in draft.record.seats}
    ruler = next(ruler for ruler in COMPUTER_RULERS[strength] if ruler.name not in seated)
    draft.amend(seats=(*draft.record.seats, Seat(ruler.name, ruler.lady, strength=strength)))
    draft.announce("sat_down", f"{ruler.name} (computer, {strength}), {ruler.epithet}, sits down.")


def stand(draft: TableDraft, *leaving: int) -> None:
    """Give up seats before the start."""
    seats = draft.record.seats
    draft.amend(seats=tuple(seat for at, seat in enumerate(seats) if at not in leaving))
    for at in leaving:
        draft.announce("stood_up", f"{seats[at].name} leaves the table.")
    if not draft.record.players:
        draft.amend(status=Status.CLEARED)
    elif draft.record.owner not in draft.record.players:
        succession.transfer(draft, [seat for seat in draft.record.seats if seat.held])


def start(draft: TableDraft, owner: Account) -> None:
    succession.claim(draft, owner)
    draft.require(Status.OPEN)
    if len(draft.record.seats) < (least := draft.game.least_seats):
        text = f"This edition needs {least} rulers. Wait for a friend, or add a bot."
        raise DeniedError("too_few_rulers", text)
    draw_lots(draft)


def lots(seed: bytes, count: int) -> list[int]:
    """Return, in order of play, each ruler's place in the order of sitting down."""
    dice = Dice(seed, stream=b"seats")
    return sorted(range(count), key=lambda _: dice.draw())


def draw_lots(draft: TableDraft) -> None:
    record = draft.record
    draft.amend(seats=tuple(record.seats[at] for at in lots(record.seed, len(record.seats))))
    if record.terms.clock is None:
        clock = USUAL_CLOCK if len(record.players) > 1 else 0
        draft.amend(terms=replace(record.terms, clock=clock))
    if record.has_local_players:
        draft.amend(terms=replace(draft.record.terms, counts=False))
    # It is settled now, or a guest could choose to be rated once they were winning.
    guests = (s.account for s in record.seats if s.account and GUEST_MARK in s.account_name)
    draft.amend(unrated=tuple(guests))
    draft.call(record.players)
    draft.begin()


def agree_rematch(draft: TableDraft, account: Account, code: str) -> str:
    """Return the code of the rematch, which is `code` unless one is already agreed."""
    record, services = draft.record, draft.services
    require_not_barred(record, account)
    if record.seat_of(account.id) is None:
        raise DeniedError("not_seated", "You have no seat at this table.")
    if record.status is not Status.FINISHED:
        raise DeniedError("not_over", "This game is not over yet.")
    if record.terms.scenario:
        raise DeniedError("fixed_terms", "This game is for one, so it has no rematch.")
    row = services.store.games.load(record.rematch) if record.rematch else None
    if row and row.status != Status.CLEARED:
        return row.code
    if services.presence.is_connected(record.owner) and record.owner in record.players:
        succession.claim(draft, account)
    check_table_limit(services, account)
    check_allowance(services, account)
    draft.amend(rematch=code)
    return code


def require_room(draft: TableDraft) -> None:
    draft.require(Status.OPEN)
    if not draft.record.has_room:
        raise DeniedError("table_full", "Every seat at this table is taken.")


def resign(draft: TableDraft, account: Account) -> None:
    """Give up every seat that the account plays."""
    draft.seat_of(account)
    give_up(draft, *draft.record.at_keyboard(account.id))


def give_up(draft: TableDraft, *seats: int) -> None:
    if draft.record.status is Status.OPEN:
        stand(draft, *seats)
        return
    draft.require(*UNDER_WAY)
    for at in seats:
        draft.amend_seat(at, resigned=True, note="")
    for at in seats if draft.record.players else ():
        name = draft.record.seats[at].name
        draft.announce("ruler_resigned", f"{name} resigns. The adviser will govern the realm.")
