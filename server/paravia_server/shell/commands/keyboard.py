"""These commands seat several people at one keyboard, and pass it between them."""

from paravia_protocol.prompts import choice_question, text_question
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play import keyboard
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables import local_players
from paravia_server.screens.keyboard import HELP, NOT_AT_A_NIGHT
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import Command
from paravia_server.shell.parsing import players
from paravia_server.shell.parsing.words import MissingError, fold, pick
from paravia_server.shell.rooms.keyboard import Keyboard
from paravia_server.shell.rooms.table import TableRoom, at_own_table
from paravia_server.shell.sessions.questions import require_confirmation
from paravia_server.shell.sessions.session import Session


async def add(session: Session, text: str) -> None:
    if session.room.place is Place.NIGHT:
        raise DeniedError("not_at_a_night", *NOT_AT_A_NIGHT)
    table = at_own_table(session).table
    table.draft().require(Status.OPEN)
    if not text:
        raise MissingError(text_question('Who joins you? A name such as "Bo" or "Lady Di":'))
    player = players.one(text)
    local_players.check_names([player], session.me, session.hall.sign_up)
    await table.change(local_players.add, session.me, player)


async def remove(session: Session, text: str) -> None:
    room, _ = _sharing(session)
    await give_up_seat(session, room, _named(session, room, text, "Who leaves the game"))


async def give_up_seat(session: Session, room: TableRoom, at: int) -> None:
    """Take one player at the keyboard out of the game, which goes on for the others."""
    table, name = room.table, room.record.seats[at].name
    local_players.remove(table.draft(), session.me, name)  # so that a denial comes first
    if table.record.status is not Status.OPEN:
        warning = f"{name} resigns for good, and the adviser governs the realm."
        await require_confirmation(session, "confirm_resign", warning, f"Resign for {name}?")
    elif len(_names(session)) == 1:
        how = '"resign" leaves the table.'
        raise DeniedError("bad_seat", f"{name} is the last player at your keyboard.", how)
    await table.change(local_players.remove, session.me, name)


async def pass_on(session: Session, text: str) -> None:
    room, shared = _sharing(session)
    due = keyboard.awaited(room.record, session.me.id)
    if not text and due and shared.holder not in due:
        at = due[0]
    else:
        at = _named(session, room, text, "Who takes the keyboard")
    await room.table.change(keyboard.hand_to, session.me, at)
    shared.ask_for(at)
    if not room.covered:
        session.say("keyboard_passed", f"{room.record.seats[at].name} has the keyboard.")


async def ready(session: Session, name: str) -> None:
    room, shared = _sharing(session)
    await room.table.journal.prepare()
    shared.uncover(name)


def _sharing(session: Session) -> tuple[TableRoom, Keyboard]:
    room = at_own_table(session)
    if room.keyboard is None:
        how = '"help keyboard" says how several can.'
        raise DeniedError("not_shared", "Nobody shares your keyboard at this table.", how)
    return room, room.keyboard


def _names(session: Session) -> list[str]:
    record = at_own_table(session).record
    return [record.seats[at].name for at in record.at_keyboard(session.me.id)]


def _named(session: Session, room: TableRoom, text: str, question: str) -> int:
    room.table.draft().seat_of(session.me)  # so that a denial comes before any question
    names = _names(session)
    if not text:
        raise MissingError(choice_question(f"{question}: {series(names, 'or')}?", *names))
    name = pick(text, {fold(name): name for name in names}, "at your keyboard")
    return local_players.named(room.record, session.me, name)


_IN_A_GAME = Place.WAITING | Place.TURN
COMMANDS = (
    Command("add", "NAME", "seat a friend at your keyboard", Place.LOBBY, add, details=HELP),
    Command(
        "remove",
        "NAME",
        "give up the seat of one player at your keyboard",
        Place.LOBBY | _IN_A_GAME,
        remove,
        whole=True,
        completions=_names,
    ),
    Command(
        "keyboard",
        "[NAME]",
        "pass a shared keyboard to another player",
        _IN_A_GAME,
        pass_on,
        details=HELP,
        whole=True,
        completions=_names,
    ),
    Command(
        "ready", "[NAME]", "take the keyboard when it is passed", Place.WAITING, ready, whole=True
    ),
)
