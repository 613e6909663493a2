"""What a table's owner can do."""

from msgspec.structs import replace

from paravia_protocol.text import quoted
from paravia_server.hall.accounts import names
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play import turn_clock
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import UNDER_WAY, USUAL_CLOCK, Status, check_clock
from paravia_server.hall.records.seat import MISSED_UNTIL_ABSENT, Offer
from paravia_server.hall.tables import codes, handovers, offers, seating, succession
from paravia_server.hall.timing.durations import duration


def pause(draft: TableDraft, owner: Account) -> None:
    _claim_while(draft, owner, Status.PLAYING)
    draft.amend(status=Status.PAUSED, paused=draft.now)
    draft.announce("game_paused", f"{owner.name} pauses the game.")


def unpause(draft: TableDraft, account: Account) -> None:
    """End a pause. By correspondence nobody can tell that an owner has gone, so time decides."""
    record = draft.record
    if record.anyone_unpauses is None or account.id not in record.players:
        _claim_while(draft, account, Status.PAUSED)
    elif account.id != record.owner and (wait := record.anyone_unpauses - draft.now) > 0:
        text = f"This is for the table's owner to decide, but in {duration(wait)} any player may."
        raise DeniedError("not_owner", text)
    handovers.keep_places(draft, account)
    draft.amend(status=Status.PLAYING)
    draft.announce("game_unpaused", f"{account.name} lets the game go on.")


def adjourn(draft: TableDraft, owner: Account) -> None:
    _claim_while(draft, owner, Status.PLAYING, Status.PAUSED)
    draft.amend(status=Status.ADJOURNED, closing=None)
    draft.announce("game_adjourned", f"{owner.name} adjourns the game.")


def reopen(draft: TableDraft, account: Account) -> None:
    """Reopen an adjourned table.

    Without the owner, half the players and at least two must be here, so nobody plays on alone.
    """
    record, presence = draft.record, draft.services.presence
    draft.seat_of(account)
    here = [player for player in record.players if presence.is_connected(player)]
    if record.owner in presence or len(here) < max(2, len(record.players) / 2):
        succession.claim(draft, account)
    draft.require(Status.ADJOURNED)
    draft.amend(owner=account.id)
    resume_paused(draft, account)


def resume_paused(draft: TableDraft, owner: Account | None = None) -> None:
    """Reopen a table as paused, with a regent for each player who is not here."""
    if draft.record.status not in UNDER_WAY:
        return
    handovers.keep_places(draft, owner)
    draft.amend(status=Status.PAUSED, paused=draft.now, closing=None)
    draft.reset_clocks()
    draft.announce("reopened", "The table is open again.")
    draft.call(draft.record.players)
    if draft.record.terms.by_correspondence:
        return
    for at, seat in enumerate(draft.record.seats):
        if seat.account in draft.services.presence:
            draft.amend_seat(at, missed=0)
        elif seat.held and draft.game.reigns(draft.view, at):
            draft.amend_seat(at, missed=MISSED_UNTIL_ABSENT)
            draft.announce(
                "regent_will_play",
                f"{seat.name} is not here, so a regent will play.",
                f'The owner can "substitute {seat.name} NAME".',
            )
    # A bot could not unpause it.
    people = (seat.account for seat in draft.record.seats if seat.held and not seat.program)
    here = [person for person in people if draft.services.presence.is_connected(person)]
    if here and draft.record.owner not in here:
        draft.amend(owner=here[0])


def finish(draft: TableDraft, owner: Account) -> None:
    _claim_while(draft, owner, *UNDER_WAY)
    draft.announce("ended_early", f"{owner.name} ends the game as it stands.")
    draft.finish()


def extend(draft: TableDraft, owner: Account, seconds: int | None) -> None:
    """Give more time to every turn that has a clock: by default as much as a turn gets."""
    _claim_while(draft, owner, Status.PLAYING, Status.PAUSED)
    record = draft.record
    clocks = {turn.seat: turn.clock for turn in record.turns if turn.clock}
    if not (clocks and record.terms.clock):
        raise DeniedError("no_clock", "No clock is running on this turn.")
    seconds = seconds or record.terms.clock
    check_clock(seconds)
    for at, clock in clocks.items():
        seat = record.seats[at]
        draft.amend_turn(at, clock=turn_clock.extended(clock, seconds))
        verb = "takes" if seat.name == owner.name else f"gives {seat.name}"
        draft.announce("extended", f"{owner.name} {verb} another {duration(seconds)}.")


def set_clock(draft: TableDraft, owner: Account, seconds: int) -> None:
    _claim_while(draft, owner, Status.OPEN, *UNDER_WAY)
    if seconds:
        check_clock(seconds)
    if draft.record.turns:
        handovers.keep_places(draft, owner)
    seats = tuple(replace(seat, clock=None, missed=0) for seat in draft.record.seats)
    draft.amend(terms=replace(draft.record.terms, clock=seconds), seats=seats)
    draft.reset_clocks()
    limit = f"at most {duration(seconds)}" if seconds else "as long as it takes"
    draft.announce("clock_set", f"A turn now takes {limit}.")


def give_clock(draft: TableDraft, owner: Account, name: str, seconds: int) -> None:
    _claim_while(draft, owner, Status.OPEN, *UNDER_WAY)
    at, usual = _seat_named(draft, name), draft.record.terms.clock
    if usual == 0:
        raise DeniedError("no_clock", "This table has no clock.")
    if seconds < (usual or USUAL_CLOCK):
        raise DeniedError("bad_terms", "A player's own clock cannot be shorter than the table's.")
    check_clock(seconds)
    draft.amend_seat(at, clock=seconds)
    draft.announce(
        "own_clock_set", f"{draft.record.seats[at].name} now has {duration(seconds)} a turn."
    )


def set_private(draft: TableDraft, owner: Account, private: bool) -> None:
    """Make the table private or public. Making it private always replaces the key."""
    succession.claim(draft, owner)
    key = codes.draw(draft.services.seeds()) if private else None
    draft.amend(key=key, terms=replace(draft.record.terms, private=private))
    draft.announce(
        "privacy_set", f"The table is now {'private, with a new key' if private else 'public'}."
    )


def set_gallery(draft: TableDraft, owner: Account, is_open: bool) -> None:
    succession.claim(draft, owner)
    draft.amend(terms=replace(draft.record.terms, watchers=is_open))
    draft.announce(
        "gallery_set", f"The table is now {'open' if is_open else 'closed'} to watchers."
    )


def allow_bots(draft: TableDraft, owner: Account, allowed: bool) -> None:
    _claim_while(draft, owner, Status.OPEN)
    draft.amend(terms=replace(draft.record.terms, programs=allowed))
    draft.announce(
        "bots_allowed_set", f"Players' bots {'may' if allowed else 'may not'} sit down here."
    )


def invite(draft: TableDraft, owner: Account, invitee: Account) -> None:
    """Admit an account, and offer it a free seat or the one that it was sent away from."""
    succession.claim(draft, owner)
    record, at = draft.record, draft.record.seat_of(invitee.id)
    offers.admit(draft, invitee.id)
    if record.has_room if at is None else record.seats[at].kicked:
        offers.make(draft, Offer(invitee.id, invitee.name, owner.id, owner.name, at))
    draft.announce("invited", f"{owner.name} invites {invitee.name}.")


def kick(draft: TableDraft, owner: Account, name: str, watcher: Account | None) -> None:
    """Remove and bar the named player. `watcher` is that name's account, used if it has no seat."""
    _claim_while(draft, owner, Status.OPEN, *UNDER_WAY)
    record = draft.record
    is_local = any(s.keyboard_of and names.key(s.name) == names.key(name) for s in record.seats)
    if watcher and record.seat_of(watcher.id) is None and not is_local:
        account: int | None = watcher.id
        draft.announce("kicked", f"{owner.name} sends {watcher.name} away.")
    else:
        at = _seat_named(draft, name)
        seat = record.seats[at]
        account = seat.account
        if is_local and record.status is Status.OPEN and len(record.seats_of(account)) > 1:
            return seating.stand(draft, at)  # the others at that keyboard stay
        if account == owner.id:
            raise DeniedError("bad_seat", 'To give up your own seat, type "resign".')
        if record.status is Status.OPEN:
            seating.stand(draft, *record.seats_of(account) or [at])
            if account is not None:
                draft.write_to(account, f"{owner.name} has sent you away from table {record.code}.")
        elif seat.held:
            handovers.kick(draft, owner, at)
        elif account is None:
            raise DeniedError(
                "bad_seat",
                "A computer stays, but its seat can be given away.",
                '"substitute" does that.',
            )
        else:
            draft.announce("kicked", f"{owner.name} sends {seat.name} away.")
    if account is not None:
        draft.amend(barred=(*record.barred, account)[-offers.MOST_INVITED :])
    return None


def substitute(draft: TableDraft, owner: Account, name: str, heir: Account) -> None:
    """Offer a ruler's seat to someone else."""
    _claim_while(draft, owner, *UNDER_WAY)
    at = _seat_named(draft, name)
    handovers.check(draft, heir, at, owner.id)
    if heir.id not in draft.services.presence:
        raise DeniedError("not_here", f"{heir.name} is not logged in.")
    offers.make(draft, Offer(heir.id, heir.name, owner.id, owner.name, at))
    whose = draft.record.seats[at].name
    draft.announce("seat_offered", f"{owner.name} offers {whose}'s seat to {heir.name}.")


def hand_over(draft: TableDraft, owner: Account, name: str) -> None:
    succession.claim(draft, owner)
    seat = draft.record.seats[_seat_named(draft, name)]
    if not seat.held:
        raise DeniedError("bad_seat", "Only someone who is playing can own the table.")
    if not succession.can_own(draft.record, seat):
        raise DeniedError("bad_seat", "A bot cannot own a table that is paused or adjourned.")
    draft.amend(owner=seat.account)
    draft.announce("new_owner", f"{seat.account_name} now owns the table.")


def _claim_while(draft: TableDraft, owner: Account, *allowed: Status) -> None:
    succession.claim(draft, owner)
    draft.require(*allowed)


def _seat_named(draft: TableDraft, name: str) -> int:
    seats = [*enumerate(draft.record.seats)]
    by_name = {names.key(seat.keyboard_of): at for at, seat in seats if not seat.aside}
    by_name |= {names.key(seat.name): at for at, seat in seats}
    if name and names.key(name) in by_name:
        return by_name[names.key(name)]
    raise DeniedError("bad_seat", f"Nobody at this table is called {quoted(name)}.")
