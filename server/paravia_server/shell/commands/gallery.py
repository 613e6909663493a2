"""These commands show others' games: a table, the television, a replay, ratings and records."""

from functools import partial

from paravia_protocol.prompts import text_question
from paravia_server.hall import DeniedError
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.records.game import Status
from paravia_server.hall.standings.scores import RATED_EDITIONS
from paravia_server.hall.tables import codes
from paravia_server.screens import listings
from paravia_server.screens import scores as screens
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import Command
from paravia_server.shell.commands.game import rulers
from paravia_server.shell.parsing.words import MissingError, fold
from paravia_server.shell.rooms import television
from paravia_server.shell.rooms.entrance import Gallery, games_to_watch
from paravia_server.shell.rooms.game import at_game
from paravia_server.shell.rooms.replay import ReplayRoom
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.sessions.session import Session


async def watch(session: Session, code: str) -> None:
    if code:
        code = session.hall.tables.whose(code, Status.PLAYING, Status.PAUSED)
        table = session.hall.tables.find_for(code, session.account, watching=True)
        session.move_to(TableRoom(session, table, watching=True, key=codes.split(code)[1]))
    elif session.account:
        session.show(*games_to_watch(session.hall))
    else:
        session.move_to(Gallery(session.hall))


async def tv(session: Session, _: str) -> None:
    television.show(session, await session.hall.television.current_table())


async def pin(session: Session, name: str) -> None:
    room = at_game(session)
    presenter = room.presenter
    room.pinned = room.seat_named(name) if fold(name) not in ("", "off", "turn") else None
    whom = "whoever is to move" if room.pinned is None else presenter.ruler(room.pinned)
    session.say("following", f"You follow {whom}.")


async def unpin(session: Session, name: str) -> None:
    if name:
        at_game(session).seat_named(name)
    await pin(session, "")


async def replay(session: Session, code: str) -> None:
    tables = session.hall.tables
    if not code:
        if not (records := tables.to_replay(session.account)):
            raise DeniedError("no_game", "No game has been finished yet.")
        session.show(listings.tables(map(TableView.of, records)))
        raise MissingError(text_question("Which game, by its code?"))
    table = tables.find_for(code, session.account, watching=True)
    if table.record.status is not Status.FINISHED:
        raise DeniedError("not_over", "That game is not over.", f'Try "watch {table.record.code}".')
    session.move_to(ReplayRoom(session, table))


async def scores(session: Session, _: str) -> None:
    may_know = partial(session.hall.tables.may_know, session.account)
    session.show(*screens.tables(session.hall.scores, may_know))


_HOME = Place.ENTRANCE | Place.HALL | Place.GALLERY | Place.WATCHING
_ONLOOKING = Place.WAITING | Place.WATCHING | Place.REPLAY
_IDLE = Place.HALL | Place.NIGHT | Place.AFTERWARDS
COMMANDS = (
    Command(
        "watch",
        "[CODE [KEY]]",
        "list the games under way, or watch one",
        _HOME,
        watch,
        completions=lambda session: session.hall.tables.codes(Status.PLAYING),
    ),
    Command("tv", "", "follow the liveliest public game", _HOME, tv),
    Command(
        "replay", "[CODE [KEY]]", "see a finished game again", _HOME | Place.AFTERWARDS, replay
    ),
    Command(
        "pin",
        "[RULER]",
        "follow one ruler, or with no name the one to move",
        _ONLOOKING,
        pin,
        aliases=("follow",),
        completions=rulers,
    ),
    Command("unpin", "[RULER]", "follow the one to move again", _ONLOOKING, unpin),
    Command(
        "scores",
        "",
        "ratings and records",
        _IDLE,
        scores,
        details=(
            f"People are rated in {series(RATED_EDITIONS)}, each apart. Resigning places last.",
            "Whoever is substituted or kicked is rated by the standings as that round began.",
            "A game in which auto or a regent ended most of your turns sets no record.",
        ),
    ),
)
