"""One date, from the opening of its lobby to the seating of its tables."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from paravia_rules import Dice
from paravia_server.hall.audience.views import Arrangement, TableView
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.nights import alerts
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.night import (
    LAST_MINUTE,
    Evening,
    Lobby,
    Member,
    Night,
    Rsvp,
    Sitting,
)
from paravia_server.hall.records.table import Record
from paravia_server.hall.runtime.presence import Person
from paravia_server.hall.tables import seating

LOBBY_SECONDS = 600


def wake(night: Night, run: int, now: float) -> float | None:
    if night.sittings:
        return now
    return night.lobby.due(run, now) if night.lobby else alerts.reminder_due(night) or night.starts


def run_due(draft: NightDraft) -> None:
    if draft.follow_calendar():
        draft.announce("date_missed", "The date has passed with no game.")
    night, run, now = draft.night, draft.services.uptime.run, draft.now
    if night.starts is None or now < night.starts:
        return
    if night.lobby is None or night.lobby.run != run:
        draft.amend(lobby=Lobby(run, now + LOBBY_SECONDS))
        text = "The lobby is open. The tables are seated in ten minutes."
        draft.announce("lobby_open", text, '"night" shows them.')
    elif now >= night.lobby.seats_at:
        if len(_here(draft)) > 1:
            _seat(draft)
        else:  # wait for a second player
            draft.amend(lobby=Lobby(run, now + LOBBY_SECONDS))
    else:
        draft.amend(lobby=count_down(draft, night.lobby, len(_here(draft))))


def count_down(draft: NightDraft, lobby: Lobby, players: int) -> Lobby:
    """Tell of a lobby's last minute once it has begun, if there is anyone to seat."""
    if lobby.warned or draft.now < lobby.seats_at - LAST_MINUTE:
        return lobby
    if players > 1:
        draft.announce("last_minute", "The tables are seated in one minute.")
    return replace(lobby, warned=True)


def start(draft: NightDraft, organiser: Account) -> None:
    draft.require_organiser(organiser)
    _require_lobby(draft)
    seating.check_allowance(draft.services, organiser)
    if arrange(draft).is_empty:
        raise DeniedError("nobody_here", "Nobody who wants to play is here.")
    _seat(draft)


def move_member(draft: NightDraft, organiser: Account, member: Account, table: int) -> None:
    draft.require_organiser(organiser)
    _require_lobby(draft)
    tables = arrange(draft).tables
    if not any(m.account == member.id for members in tables for m in members):
        raise DeniedError("not_here", f"{member.name} is not waiting for a new table.")
    if not 1 <= table <= len(tables) + 1:
        raise DeniedError("bad_seat", f"The tables run from 1 to {len(tables)}, or one more.")
    # Everyone else stays put, whoever arrives later.
    for number, members in enumerate(tables, 1):
        for other in members:
            draft.amend_member(other.account, table=table if other.account == member.id else number)
    if sum(m.table == table for m in _here(draft)) > draft.night.terms.seats:
        raise DeniedError("table_full", f"Table {table} is full.")
    draft.announce("member_moved", f"{member.name} moves to table {table}.")


def games(draft: NightDraft) -> list[Record]:
    """Return the night's latest and unfinished games, with every rematch that has followed."""
    return [record for _, record in _tables(draft) if record]


def unfinished(draft: NightDraft) -> list[Record]:
    return [record for record in games(draft) if not record.ended]


def report_damaged(draft: NightDraft, code: str) -> None:
    draft.announce("table_damaged", f"Table {code} is damaged, so the night goes on without it.")


def forget_earlier_games(draft: NightDraft) -> None:
    """List only the last finished game of each run of rematches, so that no run grows long."""

    def latest(first: str) -> str:
        finished = [code for code, r in _run(draft, first) if r and r.status is Status.FINISHED]
        return finished[-1] if finished else first

    draft.amend(tables=tuple(map(latest, draft.night.tables)))


def _tables(draft: NightDraft) -> Iterator[tuple[str, Record | None]]:
    for first in draft.night.tables:
        yield from _run(draft, first)


def _run(draft: NightDraft, first: str) -> Iterator[tuple[str, Record | None]]:
    """Yield the code and record of a game and of its rematches. A damaged one has no record."""
    code: str | None = first
    while code:
        try:
            record = draft.repository.find(code).record
        except DeniedError as denied:
            if denied.code == "damaged":
                yield code, None
            return
        if record.night != draft.night.code:
            return
        yield code, record
        code = record.rematch


def is_on(draft: NightDraft) -> bool:
    """Return whether people are playing at the night's tables now."""
    playing = (r for r in unfinished(draft) if r.status in (Status.PLAYING, Status.PAUSED))
    return any(
        account in draft.services.presence
        for record in playing
        if not record.terms.by_correspondence
        for account in record.players
    )


def arrange(draft: NightDraft) -> Arrangement:
    here = {member.account: member for member in _here(draft)}
    # A game that everyone left without adjourning it is reopened too.
    reopening = [
        TableView.of(record)
        for record in unfinished(draft)
        if record.turns and not record.terms.by_correspondence and here.keys() & record.players
    ]
    seated = {account for record in reopening for account in record.players}
    dice = Dice(f"{draft.night.code}{draft.night.day}".encode())
    free = sorted((m for m in here.values() if m.account not in seated), key=lambda _: dice.draw())
    if reopening and len(free) == 1:
        return Arrangement(reopening, [], free)
    return Arrangement(reopening, divide(free, draft.night.terms.seats), [])


def divide(people: list[Member], seats: int) -> list[list[Member]]:
    """Divide people among the fewest and most even tables that the organiser's moves allow.

    At tables of two, an odd one makes a third, since a game alone would score nothing.
    """
    fewest = ceil(len(people) / seats) - (seats == 2 and len(people) > 1 and len(people) % 2)
    count = max([fewest, *(member.table or 0 for member in people)])
    tables: list[list[Member]] = [[] for _ in range(count)]
    for member in sorted(people, key=lambda member: member.table is None):
        if member.table and len(tables[member.table - 1]) < seats:
            tables[member.table - 1].append(member)
        else:
            min(tables, key=len).append(member)
    return tables


def would_seat(night: Night, person: Person) -> bool:
    """Say whether someone who is here gets a seat. A sleeper must have said yes, or have come."""
    member = night.member(person.account.id)
    if member is None or member.rsvp in (Rsvp.NO, Rsvp.WATCH):
        return False
    came = night.starts is not None and person.lost_at >= night.starts
    return bool(person.devices) or came or member.rsvp is Rsvp.YES


def _here(draft: NightDraft) -> list[Member]:
    night, people = draft.night, draft.services.presence.people
    here = (member for member in night.members if member.account in people)
    return [member for member in here if would_seat(night, people[member.account])]


def _seat(draft: NightDraft) -> None:
    """Decide the tables and end the date in the same commit, so that it happens exactly once."""
    arranged, starts = arrange(draft), draft.night.starts
    new = [
        Sitting(draft.repository.new_code(), tuple(member.account for member in members), starts)
        for members in arranged.tables
        if members
    ]
    for code, record in _tables(draft):
        if record is None:
            report_damaged(draft, code)
    kept = (record.code for record in unfinished(draft) if record.status is not Status.OPEN)
    draft.amend(
        sittings=(*(Sitting(record.code, (), starts) for record in arranged.reopening), *new),
        tables=(*kept, *(sitting.code for sitting in new)),
        began=starts,
    )
    if starts and not draft.night.terms.by_correspondence:  # such games outlast any evening
        seated = tuple(sitting.code for sitting in draft.night.sittings)
        draft.amend(evening=Evening(starts, draft.night.season, (seated,)))
    draft.pass_date()
    for member in arranged.left_over:
        draft.announce("left_over", f"{member.name} has no seat.", '"night" shows what there is.')


def _require_lobby(draft: NightDraft) -> None:
    if draft.night.lobby is None:
        raise DeniedError(
            "no_lobby", "The lobby opens at the hour.", '"night move" changes the hour.'
        )
