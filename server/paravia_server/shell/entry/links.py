"""This module follows a link to a seat, a night, a game to watch or a replay."""

from collections.abc import Mapping
from contextlib import suppress

from paravia_protocol.blocks import Choice, Page, prose
from paravia_server.hall import DeniedError
from paravia_server.hall.nights import club
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables import codes, offers
from paravia_server.hall.tables.table import Table
from paravia_server.screens.words import denial
from paravia_server.shell.menus import daily, passes
from paravia_server.shell.rooms.entrance import Gallery
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.rooms.replay import FASTEST, SLOWEST, ReplayRoom
from paravia_server.shell.rooms.table import TableRoom, return_to
from paravia_server.shell.sessions.session import Session

# A stranger is told the same of a private table as of none, so the words must be true of both.
_MAY_NEED_LOGIN = ("no_such_table", "no_watchers")
LOG_IN_FIRST = prose(
    "That link opens no table to a stranger. If you have a seat or an invitation there, log in.",
    code="log_in_first",
)


async def follow_arrival(session: Session) -> bool:
    """Go where the person's link or address leads. Return whether it says where they belong."""
    link, at = session.arrival.link, session.arrival.query.get("at")
    if link:
        return await follow(session, link)
    if game := daily.linked_game(session):
        if session.account:  # a link must not begin the one try
            await daily.show_board(session, game, session.hall.daily.today())
        return True
    if at == "watch" and not session.account:
        session.move_to(Gallery(session.hall))
    return at is not None


async def follow(session: Session, link: str) -> bool:
    """Follow a link, and return whether it moved the person. Logging in tries it again."""
    try:
        if session.hall.nights.exists(link):
            return await _to_night(session, link)
        return await _to_table(session, link)
    except DeniedError as denied:
        if session.account or denied.code not in _MAY_NEED_LOGIN:
            session.put(Page(denial(denied)))
        else:
            session.put(Page(LOG_IN_FIRST, briefing=True))
        return False


def is_code(session: Session, typed: str) -> bool:
    """Say whether a line at the entrance is the code of a night, or of a table that it opens."""
    hall, code = session.hall, codes.tidy(typed)
    if not codes.could_be(code):
        return False
    return hall.nights.exists(code) or passes(hall.tables.find_for, code, None)


def invites(session: Session, link: str) -> bool:
    """Say whether a link offers a stranger a place: at a night, or at a table that has room."""
    hall = session.hall
    if hall.nights.exists(link):
        return True
    return (
        passes(hall.tables.find_for, link, None)
        and hall.tables.find_for(link, None).record.has_room
    )


async def _to_night(session: Session, link: str) -> bool:
    nights, me = session.hall.nights, session.account
    night = nights.find(link)
    if me is None:
        _brief(session, "log_in_to_join", f"Give a name to join {night.name}.")
        return False
    if not session.means_to_join and not night.member(me.id):
        join = Choice(f"night join {night.code}", "Join")
        session.say("not_a_member", f"You are not a member of {night.name}.", offer=join)
        return False
    await nights.change(night.code, club.join, me)
    playing = (Status.PLAYING, Status.PAUSED)
    seats = [r for r in session.hall.tables.of(me) if r.night == night.code and r.status in playing]
    if seats and not night.lobby and session.arrival.query.get("at") != "night":
        await return_to(session, session.hall.tables.find(seats[0].code))
    else:
        session.move_to(NightRoom(session, night.code))
    return True


async def _to_table(session: Session, link: str) -> bool:
    tables, me = session.hall.tables, session.account
    table = tables.find_for(link, me)
    record, query = table.record, session.arrival.query
    at = query.get("at")
    if record.has_room and at != "watch" and session.means_to_join:
        if me is None:
            _brief(session, "log_in_to_sit", f"Give a name to sit down at table {record.code}.")
            return False
        await table.change(offers.join, me)
    seated = me is not None and table.record.seat_of(me.id) is not None
    if seated and at != "watch" and (at == "result" or not record.ended):
        await return_to(session, table)
        return True
    tables.find_for(link, me, watching=True)
    if record.ended and at is None:
        _replay(session, table, query)
    else:
        session.move_to(TableRoom(session, table, watching=True, key=codes.split(link)[1]))
    if me is None and not record.ended and at is None:
        text = 'You are watching. If you have a seat here, "leave" lets you log in.'
        _brief(session, "watching_without_login", text)
    return True


def _replay(session: Session, table: Table, query: Mapping[str, str]) -> None:
    """Open a replay as the address left it. A part that makes no sense is passed over."""
    session.move_to(room := ReplayRoom(session, table))
    with suppress(KeyError, ValueError):
        if SLOWEST <= float(query["speed"]) <= FASTEST:
            room.speed = float(query["speed"])
    with suppress(KeyError, ValueError):
        room.pinned = range(len(table.record.seats)).index(int(query["pin"]) - 1)
    with suppress(KeyError, ValueError):
        room.go_to(max(1, min(room.steps, int(query["step"]))))
        room.play(False)


def _brief(session: Session, code: str, text: str) -> None:
    session.put(Page(prose(text, code=code), briefing=True))
