"""This module shows a night's news to one person, and takes them where it calls them."""

from paravia_protocol.blocks import Block, Choice, Choices
from paravia_protocol.controls import Button, Buttons
from paravia_server.hall.audience.news import NightNews
from paravia_server.hall.records.night import Night, Rsvp
from paravia_server.screens import nights
from paravia_server.screens.places import Place
from paravia_server.shell.menus.night import answers, between_rounds
from paravia_server.shell.rooms.hall import HallRoom
from paravia_server.shell.rooms.night import NightRoom, watchable
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.sessions.session import Session


def show(session: Session, news: NightNews, idle: bool) -> None:
    """Show the news. Only someone who is idle is taken to the lobby or the gallery."""
    night, me, tables = news.night, session.me.id, session.hall.tables
    inside = session.room.place is Place.NIGHT and session.room.chat == night.code
    session.show(
        *nights.news(news, session.zone), *([] if inside else _asking_again(session, news))
    )
    if any(notice.code == "answered_rsvp" for notice in news.notices):
        changed = (m for m in night.members if m not in news.before.members and m.account != me)
        if remarks := nights.remarks(night, changed, session.me):
            session.show(*remarks)
    if not inside and any(notice.code == "round_over" for notice in news.notices):
        session.show(*_ways_on(session, night))
    for latecomer, realm in news.requests:
        if tables.find(realm.table).record.owner == me:
            session.ask_to_answer(nights.request(latecomer))
    member, was = night.member(me), news.before.member(me)
    if member is None:
        if inside:
            session.move_to(HallRoom(session))
        elif isinstance(session.room, TableRoom) and not session.room.is_admitted:
            session.room.eject()
    elif night.lobby and not news.before.lobby and member.rsvp is not Rsvp.NO:
        session.ring()
        if idle and not inside and not _waits_in_a_lobby(session):
            session.move_to(NightRoom(session, night.code))
    elif night.next_round and not news.before.next_round and session.room.chat == night.code:
        session.ring()
        if idle and not inside:
            session.move_to(NightRoom(session, night.code))
    elif news.before.lobby and news.opened and was and was.rsvp is Rsvp.WATCH and idle:
        watch_one(session, watchable(session, (tables.find(code).record for code in news.opened)))


def _asking_again(session: Session, news: NightNews) -> list[Block]:
    night = news.night
    if night.starts == news.before.starts or not (ask := nights.asking_again(night, session.me.id)):
        return []
    return [*ask, _as_choices(answers(session, night, f"next {night.code}"))]


def _ways_on(session: Session, night: Night) -> list[Block]:
    """Offer the organiser what may follow a round, wherever they are."""
    rows = (row for row in between_rounds(session, night, night.code) if isinstance(row, Buttons))
    offered = [button for row in rows for button in row.buttons]
    return [_as_choices(offered)] if offered else []


def _as_choices(offered: list[Button]) -> Choices:
    commands = tuple(Choice(button.command) for button in offered)
    return Choices(commands, numbered=False, captions=tuple(button.label for button in offered))


def watch_one(session: Session, galleries: list[str]) -> None:
    """Enter the first of these galleries, or say that there is none."""
    if galleries:
        session.move_to(TableRoom(session, session.hall.tables.find(galleries[0]), watching=True))
    else:
        session.complain("no_watchers", "None of tonight's tables is open to watchers.")


def _waits_in_a_lobby(session: Session) -> bool:
    room = session.room
    return isinstance(room, NightRoom) and session.hall.nights.find(room.code).lobby is not None
