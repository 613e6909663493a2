"""This module runs one connection's session, from admission until it closes."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from paravia_protocol.blocks import Page, prose
from paravia_protocol.text import clean
from paravia_server.hall import DeniedError, Hall
from paravia_server.screens.places import Place
from paravia_server.screens.words import denial
from paravia_server.shell.commands import COMMANDS
from paravia_server.shell.entry import guests, links, login, named_forms, password_reset
from paravia_server.shell.lines import lookup, phrases
from paravia_server.shell.lines.interpreter import Interpreter
from paravia_server.shell.live_session import LiveSession
from paravia_server.shell.parsing.words import first_word, fold
from paravia_server.shell.rooms.entrance import Entrance
from paravia_server.shell.rooms.hall import home_room
from paravia_server.shell.sessions.connection import Arrival, Connection, HangupError
from paravia_server.shell.sessions.reader import CancelledByPlayerError
from paravia_server.shell.sessions.session import Session

log = logging.getLogger(__name__)
ANONYMOUS = Arrival()
ENTRANCE_WORDS = {word for c in COMMANDS if Place.ENTRANCE in c.home for word in c.words}
Began = Callable[[Session], None]  # is given a session before its first prompt


async def welcome(
    hall: Hall, connection: Connection, arrival: Arrival = ANONYMOUS, began: Began | None = None
) -> None:
    """Admit a connection and run its session, or tell it why it is refused."""
    try:
        with hall.admission.admit(connection.address):
            await run_session(hall, connection, arrival, began)
    except DeniedError as denied:
        connection.show(Page(prose(str(denied), code=denied.code)))
        connection.close()


async def run_session(
    hall: Hall, connection: Connection, arrival: Arrival, began: Began | None = None
) -> None:
    session = LiveSession(hall, connection, Entrance(hall), arrival)
    if began:
        began(session)
    connection.attach(partial(lookup.complete, session, COMMANDS), session.refresh)
    hall.presence.everyone.add(session)
    interpreter = Interpreter(session, COMMANDS)
    try:
        await _attempt(session, _arrive(session, interpreter))
        while True:
            await _attempt(session, _read_and_run(session, interpreter))
    except HangupError:
        pass
    except Exception:
        log.exception("a connection failed")
    finally:
        session.leave_room()
        hall.attendance.depart(session)
        connection.close()
        # With no reference cycle left, the session is freed now, and nobody waits for a collection.
        session.room = Entrance(hall)
        connection.detach()


async def _attempt(session: Session, work: Awaitable[None]) -> None:
    try:
        await work
    except DeniedError as denied:
        session.put(Page(denial(denied)))
    except CancelledByPlayerError:
        session.say("never_mind", "Never mind.")
    except HangupError:
        raise
    except Exception:
        if session.room.place in Place.ENTRANCE | Place.HALL:
            raise
        log.exception("a command failed")
        session.complain(
            "server_fault", "The server has made a mistake, and the host's log has the details."
        )
        session.move_to(home_room(session))
    await session.room.settled()


async def _arrive(session: Session, interpreter: Interpreter) -> None:
    arrival = session.arrival
    if arrival.account:
        await login.enter_hall(session, arrival.account)
        await interpreter.resume()
    else:
        await links.follow_arrival(session)
    if arrival.first_line:
        await _run_line(session, interpreter, clean(arrival.first_line))


async def _read_and_run(session: Session, interpreter: Interpreter) -> None:
    answer = await session.reader.line()
    if answer.fields is None:
        return await _run_line(session, interpreter, answer.text.strip())
    await named_forms.answer(session, answer.text, answer.fields)
    return await interpreter.resume()


async def _run_line(session: Session, interpreter: Interpreter, typed: str) -> None:
    if fold(typed) != "repeat":
        session.said.clear()
    if session.account:
        return await interpreter.obey(typed)
    try:
        if session.room.place is Place.ENTRANCE:
            return await _run_at_entrance(session, interpreter, typed)
        return await interpreter.obey(typed)
    finally:
        guests.greet(session)  # last, so that a game's opening does not push it off the screen


async def _run_at_entrance(session: Session, interpreter: Interpreter, typed: str) -> None:
    """Read a line at `Name: `. An account's name comes first: it may be older than a command."""
    word, rest = first_word(typed)
    if session.hall.accounts.find(typed):
        await login.identify(session, typed)
    elif (whom := password_reset.asked_at_entrance(typed)) is not None:
        await login.recover(session, whom)
    elif fold(word) == "join" or links.is_code(session, typed):
        await guests.join(session, rest if fold(word) == "join" else typed)
    elif _is_entrance_command(typed):
        return await interpreter.obey(typed)
    else:
        await login.identify(session, typed)
    return await interpreter.resume() if session.account else None


def _is_entrance_command(typed: str) -> bool:
    """Say whether a line at the entrance is for the interpreter, and not a name."""
    word = fold(first_word(typed)[0]).strip('"/;')
    return not typed or word in ENTRANCE_WORDS or (" " in typed and phrases.is_question(typed))
