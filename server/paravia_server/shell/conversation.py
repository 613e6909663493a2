"""This module runs one connection's session, from admission until it closes."""

import logging
from collections.abc import Awaitable
from functools import partial

from paravia_protocol.blocks import Page, prose
from paravia_protocol.text import clean
from paravia_server.hall import DeniedError, Hall
from paravia_server.screens.denials import denial
from paravia_server.screens.places import Place
from paravia_server.shell import interpreter, links, login
from paravia_server.shell.arrival import Arrival
from paravia_server.shell.commands import COMMANDS
from paravia_server.shell.connection import Connection, HangupError
from paravia_server.shell.live_session import LiveSession
from paravia_server.shell.parsing.words import first_word, fold
from paravia_server.shell.rooms.entrance import Entrance
from paravia_server.shell.rooms.hall import home_room
from paravia_server.shell.session import CancelledByPlayerError, Session

log = logging.getLogger(__name__)
ANONYMOUS = Arrival()
ENTRANCE_WORDS = {word for c in COMMANDS if Place.ENTRANCE in c.home for word in c.words}


async def welcome(hall: Hall, connection: Connection, arrival: Arrival = ANONYMOUS) -> None:
    """Admit a connection and run its session, or tell it why it is refused."""
    try:
        with hall.admission.admit(connection.address):
            await run_session(hall, connection, arrival)
    except DeniedError as denied:
        connection.show(Page(prose(str(denied), code=denied.code)))
        connection.close()


async def run_session(hall: Hall, connection: Connection, arrival: Arrival) -> None:
    session = LiveSession(hall, connection, Entrance(), arrival)
    connection.attach(partial(interpreter.complete, session, COMMANDS), session.refresh)
    hall.presence.everyone.add(session)
    try:
        await _attempt(session, _arrive(session, arrival))
        while True:
            await _attempt(session, _read_and_run(session))
    except HangupError:
        pass
    except Exception:
        log.exception("a connection failed")
    finally:
        session.leave_room()
        hall.depart(session)
        connection.close()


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


async def _arrive(session: Session, arrival: Arrival) -> None:
    if arrival.account:
        await login.enter_hall(session, arrival.account)
    elif arrival.link:
        await links.follow(session, arrival.link)
    if arrival.first_line:
        await _run_line(session, clean(arrival.first_line))


async def _read_and_run(session: Session) -> None:
    typed = await session.listen()
    await session.reclaim_seat()
    await _run_line(session, typed)


async def _run_line(session: Session, typed: str) -> None:
    if fold(typed) != "repeat":
        session.said.clear()
    if not typed:
        session.brief_again()
    elif session.room.place is Place.ENTRANCE and fold(first_word(typed)[0]) not in ENTRANCE_WORDS:
        await login.identify(session, typed)
    else:
        await interpreter.Interpreter(session, COMMANDS).obey(typed)
