"""Getting to a table, and away from it."""

from collections.abc import Iterable
from contextlib import suppress

from paravia_rules import Strength, find
from paravia_server.hall import DeniedError, seating
from paravia_server.hall.record import Status, Terms
from paravia_server.screens import manual
from paravia_server.screens.scenes import SCENES
from paravia_server.shell import dates, terms
from paravia_server.shell.command import Command, offering
from paravia_server.shell.commands import nights
from paravia_server.shell.line import HangupError
from paravia_server.shell.reading import MissingError, fold
from paravia_server.shell.room import Place
from paravia_server.shell.rooms.hall import notice_board, way_out
from paravia_server.shell.rooms.table import TableRoom, sit_at
from paravia_server.shell.session import Session

FIRST_RIVALS = (Strength.NORMAL, Strength.EASY, Strength.NORMAL, Strength.EASY, Strength.NORMAL)
USUAL_RIVALS = 3


def _wanted(session: Session, text: str) -> terms.Wanted:
    return terms.read(text, terms.usual(session.zone or dates.hosts_zone()))


async def play(session: Session, text: str) -> None:
    wanted = _wanted(session, text)
    count = min(USUAL_RIVALS, wanted.terms.seats - 1) if wanted.bots is None else wanted.bots
    rivals = [wanted.strength or usual for usual in FIRST_RIVALS[:count]]
    table = await session.hall.tables.open(session.me, wanted.terms, rivals)
    sit_at(session, table)
    await table.change(seating.start, session.me)


async def new(session: Session, text: str) -> None:
    wanted = _wanted(session, text)
    table = await session.hall.tables.open(session.me, wanted.terms, wanted.rivals)
    sit_at(session, table)
    if table.record.listed and table.record.has_room:
        session.hall.talk.cry(session.me, f'opens a table: "join {table.record.code}".')


async def hamurabi(session: Session, text: str) -> None:
    tables = session.hall.tables
    edition = terms.edition_named("hamurabi", fold(text).removeprefix("edition=")) if text else None
    for record in tables.of(session.me):
        if record.terms.game == "hamurabi" and edition in (None, record.terms.edition):
            table = tables.find(record.code)
            break
    else:
        game = find("hamurabi", edition)
        table = await tables.open(session.me, Terms(game.name, game.edition, seats=1))
    sit_at(session, table)
    if table.record.status is Status.OPEN:
        await table.change(seating.start, session.me)


async def join(session: Session, code: str) -> None:
    if not code:
        session.show(*notice_board(session))
        raise MissingError("What is the table's code?")
    if session.hall.nights.exists(code):
        await nights.join(session, code)
        return
    table = session.hall.tables.reach(session.hall.tables.whose(code, Status.OPEN), session.me)
    try:
        await table.change(seating.sit, session.me)
    except DeniedError as denied:
        if (
            denied.code in ("started", "table_full")
            and table.record.listed
            and table.record.terms.watchers
        ):
            raise DeniedError(
                denied.code, f'{denied} "watch {table.record.code}" looks on.'
            ) from None
        raise
    sit_at(session, table)


async def tables(session: Session, _: str) -> None:
    session.show(*notice_board(session, most=20))


async def resume(session: Session, code: str) -> None:
    if not code:
        await back(session, "")
        return
    table = session.hall.tables.reach(code, session.me)
    if table.record.seat_of(session.me.id) is None:
        raise DeniedError("not_seated", 'You have no seat there. Try "join" or "watch".')
    sit_at(session, table)


async def back(session: Session, _: str) -> None:
    room, me = session.room, session.me
    here = room.table.record.code if isinstance(room, TableRoom) and room.seat is not None else None
    games = [record for record in session.hall.tables.of(me) if record.code != here]
    if not games:
        raise DeniedError("no_game", f"No {'other ' if here else ''}game is waiting for you.")
    sit_at(session, session.hall.tables.find(games[0].code))


async def leave(session: Session, _: str) -> None:
    if session.room.place & (Place.LOBBY | Place.WAITING | Place.TURN):
        session.say('Your seat is kept. "back" returns to it.')
    session.move_to(way_out(session))


async def editions(session: Session, _: str) -> None:
    session.show(*manual.editions())


async def quit_(session: Session, _: str) -> None:
    session.say("Farewell. Your games are saved." if session.account else "Farewell.")
    if session.account:
        with suppress(DeniedError):
            await session.arrival.has_quit(session.account)
    raise HangupError


def _open_tables(session: Session) -> Iterable[str]:
    return session.hall.tables.codes(Status.OPEN)


COMMANDS = (
    Command(
        "play",
        "[KEY=VALUE ...]",
        "start a game against computer rulers",
        Place.HALL,
        play,
        details=terms.HELP,
    ),
    Command(
        "new", "[KEY=VALUE ...]", "open a table for friends", Place.HALL, new, details=terms.HELP
    ),
    Command(
        "join",
        "CODE [KEY]",
        "sit down at an open table",
        Place.HALL,
        join,
        completions=_open_tables,
    ),
    Command("tables", "", "your games, open tables and games to watch", Place.HALL, tables),
    Command("resume", "[CODE]", "return to a game of yours", Place.HALL, resume),
    Command("editions", "", "the versions of each game", Place.HALL, editions),
    Command(
        "hamurabi",
        "[EDITION]",
        "rule Sumer alone",
        Place.INSIDE,
        hamurabi,
        aliases=("hammurabi",),
        completions=offering(*SCENES["hamurabi"].editions),
    ),
    Command("back", "", "go to the game that waits for you", Place.INSIDE, back),
    Command("leave", "", "go to the hall, keeping your seat", Place.INSIDE, leave),
    Command("quit", "", "hang up; every game is kept", Place.ANYWHERE, quit_, aliases=("exit",)),
)
