"""These commands take a player to a table, and away from it."""

from collections.abc import Iterable
from contextlib import suppress

from paravia_protocol.blocks import Choice, Page, hint
from paravia_protocol.prompts import text_question
from paravia_rules import Strength, find
from paravia_server.hall import DeniedError
from paravia_server.hall.nights import latecomers
from paravia_server.hall.records.game import Status, Terms
from paravia_server.hall.tables import local_players, offers, seating
from paravia_server.hall.tables.table import Table
from paravia_server.hall.timing import zones
from paravia_server.screens import manual
from paravia_server.screens.places import Place
from paravia_server.screens.words import denial
from paravia_server.shell.command import Command
from paravia_server.shell.commands.nights import choosing, club
from paravia_server.shell.entry import guests
from paravia_server.shell.parsing import players, table_settings
from paravia_server.shell.parsing.words import MissingError, fold
from paravia_server.shell.rooms.hall import home_room, offered_seats, table_lists
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.rooms.table import TableRoom, return_to, sit_at
from paravia_server.shell.sessions.session import Session

FIRST_RIVALS = (Strength.NORMAL, Strength.EASY, Strength.NORMAL, Strength.EASY, Strength.NORMAL)
USUAL_RIVALS = 3


def _wanted(session: Session, text: str) -> table_settings.TableRequest:
    named, others = players.split_off(text)
    local_players.check_names(named, session.account, session.hall.sign_up)
    usual = table_settings.usual(session.zone or zones.hosts_zone())
    return table_settings.with_players(table_settings.read(others, usual), named)


async def _open(
    session: Session, wanted: table_settings.TableRequest, rivals: Iterable[Strength]
) -> Table:
    table = await session.hall.tables.open(session.me, wanted.terms, rivals, wanted.players)
    sit_at(session, table)
    for player, seat in zip(wanted.players, table.record.seats, strict=False):
        if seat.keyboard_of and seat.name != player.name:
            session.say("name_in_use", local_players.renamed(player.name, seat.name))
    return table


async def play(session: Session, text: str) -> None:
    wanted = _wanted(session, text)
    people, least = len(wanted.players) or 1, wanted.terms.rules.least_seats
    usual_count = (
        min(USUAL_RIVALS, wanted.terms.seats - 1) if people == 1 else max(0, least - people)
    )
    count = usual_count if wanted.computers is None else wanted.computers
    if count + people < least:
        text = f'This edition needs {least} rulers. Ask for bots, or open a table with "new".'
        raise DeniedError("too_few_rulers", text)
    rivals = [wanted.strength or usual for usual in FIRST_RIVALS[:count]]
    await guests.admit_unnamed(session)
    table = await _open(session, wanted, rivals)
    await table.change(seating.start, session.me)


async def new(session: Session, text: str) -> None:
    wanted = _wanted(session, text)
    table = await _open(session, wanted, wanted.rivals)
    if table.record.listed and table.record.has_room:
        join = Choice(f"join {table.record.code}", "Join")
        await session.hall.talk.announce_in_hall(session.me, "opens a table.", join)


async def play_alone(game: str, session: Session, text: str) -> None:
    """Resume the player's table of a game for one, or open and start a new one."""
    tables = session.hall.tables
    wanted = fold(text).removeprefix("edition=")
    edition = table_settings.edition_named(game, wanted) if text else None
    for record in tables.of(session.me):
        terms = record.terms
        if terms.game == game and edition in (None, terms.edition) and not terms.scenario:
            table = tables.find(record.code)
            break
    else:
        table = await tables.open(session.me, Terms(game, find(game, edition).edition, seats=1))
    sit_at(session, table)
    if table.record.status is Status.OPEN:
        await table.change(seating.start, session.me)


async def join(session: Session, code: str) -> None:
    if session.account is None:
        await guests.join(session, code)
        return
    if not code:
        session.show(*table_lists(session))
        raise MissingError(text_question("What is the table's code?"))
    if session.hall.nights.exists(code) or choosing.called(session, code):
        await club.join(session, code)
        return
    code = session.hall.tables.whose(code, Status.OPEN, Status.PLAYING, Status.PAUSED)
    table = session.hall.tables.find_for(code, session.me)
    try:
        await table.change(offers.join, session.me)
    except DeniedError as denied:
        no_seat = denied.code in ("started", "paused", "adjourned", "table_full")
        night = table.record.night
        if no_seat and night and latecomers.openings(session.hall.nights.draft(night), session.me):
            session.put(Page(denial(denied)))
            session.move_to(NightRoom(session, night))
            return
        if no_seat and table.record.terms.watchers:
            watch = Choice(f"watch {code.upper()}", "Watch")
            how = f'{denied.how} "{watch.command}" looks on.'.lstrip()
            raise DeniedError(denied.code, denied.message, how, watch) from None
        raise
    await return_to(session, table)


async def tables(session: Session, _: str) -> None:
    session.show(*table_lists(session, most=20), *offered_seats(session))


async def resume(session: Session, code: str) -> None:
    if not code:
        await back(session, "")
        return
    table = session.hall.tables.find_for(code, session.me)
    if table.record.seat_of(session.me.id) is None:
        raise DeniedError("not_seated", "You have no seat there.", 'Try "join" or "watch".')
    await return_to(session, table)


async def back(session: Session, _: str) -> None:
    room, me = session.room, session.me
    here = room.table.record.code if isinstance(room, TableRoom) and room.is_player else None
    games = [record for record in session.hall.tables.of(me) if record.code != here]
    if not games:
        advice = ' To take an order back, type "undo".' if here else ""
        raise DeniedError(
            "no_game", f"No {'other ' if here else ''}game is waiting for you.{advice}"
        )
    await return_to(session, session.hall.tables.find(games[0].code))


async def leave(session: Session, _: str) -> None:
    if session.room.place & (Place.LOBBY | Place.WAITING | Place.TURN):
        session.say("seat_kept", "Your seat is kept.", hint('"back" returns to it.'))
    session.move_to(home_room(session))


async def editions(session: Session, _: str) -> None:
    session.show(*manual.editions())


async def quit_(session: Session, _: str) -> None:
    if session.account and session.account.is_guest:
        await guests.tell_way_back(session)
    session.say("farewell", "Farewell. Your games are saved." if session.account else "Farewell.")
    if session.account:
        with suppress(DeniedError):
            await session.arrival.has_quit(session.account)
    session.quit()


COMMANDS = (
    Command(
        "play",
        "[KEY=VALUE ...]",
        "start a game against computer rulers",
        Place.HALL | Place.ENTRANCE,
        play,
        details=(*table_settings.HELP, table_settings.PLAYERS_HELP),
    ),
    Command(
        "new",
        "[KEY=VALUE ...]",
        "open a table for friends",
        Place.HALL,
        new,
        details=(*table_settings.HELP, table_settings.PLAYERS_HELP),
    ),
    Command(
        "join",
        "CODE [KEY]",
        "sit down at an open table",
        Place.HALL | Place.ENTRANCE,
        join,
        completions=lambda session: session.hall.tables.codes(Status.OPEN),
    ),
    Command("tables", "", "your games, open tables and games to watch", Place.HALL, tables),
    Command("resume", "[CODE]", "return to a game of yours", Place.HALL, resume),
    Command("editions", "", "the versions of each game", Place.HALL, editions),
    Command("back", "", "go to the game that waits for you", Place.INSIDE, back),
    Command("leave", "", "go to the hall, keeping your seat", Place.INSIDE, leave),
    Command("quit", "", "hang up; every game is kept", Place.ANYWHERE, quit_, aliases=("exit",)),
)
