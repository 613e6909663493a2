"""What an alert says of a table or a night. One that has gone stale is worded as None."""

import re

from msgspec.structs import replace

from paravia_server.hall.alerts.delivery import Post
from paravia_server.hall.records.account import Account, AlertKind
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import TOO_LATE, Night, Rsvp
from paravia_server.hall.records.table import Record
from paravia_server.hall.standings import results
from paravia_server.hall.tables.alerts import mark_of
from paravia_server.hall.tables.table import Table
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import roughly
from paravia_server.store.alerts import AlertRow

_FULL_WIDTH = 0xFEE0  # from an ASCII sign to its full-width twin, which no service obeys
_SIGNS = re.compile(r"[@<>*~`|#\[\]\\]|(?<![^\W_])[_/]|_(?![^\W_])")
_JOINTS = re.compile(r"[.。．｡](?=[^\W\d]|\d+\.\d|\d+[^\W\d_]{3})|:(?=[^\s\d])|(?<!\d):(?=\d)")


def turn(record: Record, alert: AlertRow, now: float) -> Post | None:
    own = record.turn_of(record.seat_of(alert.account))
    if record.status is not Status.PLAYING or own is None or not record.seats[own.seat].held:
        return None
    is_short = alert.kind == AlertKind.CLOCK
    if mark_of(record, own, alert.way) != alert.mark:
        return None
    if is_short and not (own.clock and own.clock.warned):
        return None
    others = ", ".join(seat.name for at, seat in enumerate(record.seats) if at != own.seat)
    text = f"It is your move at table {record.code}{f', with {inert(others)}' if others else ''}."
    title = "Time is running out" if is_short else "Your move"
    post = Post(f"{title} at table {record.code}", text, f"resume {record.code}", record.code)
    if not (own.clock and own.clock.runs_out):
        return post
    left = own.clock.runs_out - now
    warning = f"In {roughly(left)} a regent will play it for you."
    return post._replace(body=f"{text} {warning}", lasts=min(left, post.lasts))


def awaited(record: Record, alert: AlertRow) -> Post | None:
    """Tell a table's channel whose move it is."""
    turns = (turn for turn in record.turns if mark_of(record, turn, alert.way) == alert.mark)
    names = [seat.name for turn in turns if (seat := record.seats[turn.seat]).held]
    if record.status is not Status.PLAYING or not names:
        return None
    text = f"Table {record.code} is waiting for {inert(', '.join(names))}."
    return Post(f"A move is due at table {record.code}", text, f"resume {record.code}", record.code)


def result(table: Table, place: str) -> Post:
    """Give the final order. `place` is the table or night that the reader may know of."""
    record, outcome = table.record, table.game.outcome(table.view)
    assert outcome
    seats = record.seats
    winner = results.winner(outcome, seats, record.void)
    text = f"The game at {place} is over. "
    text += "Nobody wins." if winner is None else f"{inert(seats[winner].name)} wins."
    if len(seats) > 1 and not record.void:
        order = ", ".join(seats[at].name for at in results.final_order(outcome, seats))
        text += f" The order: {inert(order)}."
    return Post(f"Game over at {place}", text, f"replay {record.code}", record.code)


def invitation(record: Record, invitee: Account) -> Post | None:
    owner, seat = record.owners_seat, record.seat_of(invitee.id)
    if record.ended or invitee.id not in record.invited or invitee.id in record.barred:
        return None
    if owner is None or record.owner in invitee.profile.ignored:
        return None
    verb = "accept" if record.offer_to(invitee.id) else "watch" if seat is None else "resume"
    text = f"{inert(owner.name)} invites you to table {record.code}."
    return Post(f"An invitation to table {record.code}", text, f"{verb} {record.code}", record.code)


def for_member(night: Night, alert: AlertRow, reader: Account, now: float) -> Post | None:
    """Return the post in the member's own time zone, or None if it is stale or not for them."""
    member = night.member(reader.id)
    if member is None or (
        member.rsvp is Rsvp.NO and alert.kind in (AlertKind.REMINDER, AlertKind.OPENING)
    ):
        return None
    post = _of_date(night, alert, reader.profile.zone or night.terms.zone, now)
    return post and post._replace(command=f"night {night.code}", code=night.code)


def for_channel(night: Night, alert: AlertRow, now: float) -> Post | None:
    if alert.kind == AlertKind.EVENING:
        won = next((won for won in night.evenings_won if won.began == alert.mark), None)
        if won is None:
            return None
        verdict = replace(won, names=tuple(map(inert, won.names))).verdict
        return Post(f"An evening is over at night {night.code}", f"{inert(night.name)}: {verdict}")
    if alert.kind != AlertKind.SEASON:
        return _of_date(night, alert, night.terms.zone, now)
    season = int(alert.mark)
    text = f"Season {season} of {inert(night.name)} goes to {inert(night.champion(season))}."
    return Post(f"A season is closed at night {night.code}", text)


def _of_date(night: Night, alert: AlertRow, zone: str, now: float) -> Post | None:
    name, date = inert(night.name), zones.in_words(alert.mark, zone)
    is_next, is_to_come = alert.mark == night.starts, now < alert.mark
    day = zones.local(alert.mark, night.terms.zone).date()
    is_off = alert.mark in map(night.start_of, night.skipped)
    match alert.kind:
        case AlertKind.REMINDER if is_next and is_to_come:
            title, text = "is coming up", f"{name} meets on {date}.\n{_answers(night)}"
        case AlertKind.OPENING if is_next and night.lobby:
            title, text = "is open", f"The lobby of {name} is open.\n{_answers(night)}"
        case AlertKind.MOVED if is_next and is_to_come:
            title, text = "is moved", f"{name} now meets on {date}. Are you coming?"
        case AlertKind.CALLED_OFF if is_off and now < alert.mark + TOO_LATE:
            title, text = "is called off", f"{name} does not meet on {date}."
            text += f" Next: {zones.in_words(night.starts, zone)}." if night.starts else ""
        case AlertKind.RESTORED if is_to_come and night.meets_on(day):
            title, text = "is on again", f"{name} meets after all on {date}."
        case _:
            return None
    return Post(f"Night {night.code} {title}", text)


def _answers(night: Night) -> str:
    return " ".join(f"{word}: {inert(', '.join(who))}." for word, who in night.answers.items())


def inert(text: str) -> str:
    """Return a player's text with twins for its active signs, and a space in each address.

    Apprise escapes what each service needs as its format. But Discord, for one, reads Markdown and
    @everyone in any message, and most readers make a link of whatever looks like one.
    """
    spaced = _JOINTS.sub(r"\g<0> ", text)
    return _SIGNS.sub(lambda sign: chr(ord(sign[0]) + _FULL_WIDTH), spaced)
