"""A whole visit, from the welcome to the hang-up."""

import logging
from functools import partial

from paravia_server.hall import DeniedError, Hall
from paravia_server.shell import entrance, interpreter
from paravia_server.shell.commands import COMMANDS
from paravia_server.shell.line import HangupError, Line
from paravia_server.shell.reading import UnreadableError, first_word, fold
from paravia_server.shell.room import Place
from paravia_server.shell.rooms.entrance import Entrance
from paravia_server.shell.session import NeverMindError, Session
from paravia_server.shell.visit import Visit

log = logging.getLogger(__name__)
AT_THE_ENTRANCE = {word for c in COMMANDS if Place.ENTRANCE in c.home for word in c.words}


async def converse(hall: Hall, line: Line) -> None:
    session = Visit(hall, line, Entrance())
    line.attach(partial(interpreter.complete, session, COMMANDS), session.look_again)
    try:
        with hall.gate.admit(line.address):
            hall.presence.everyone.add(session)
            while True:
                await _exchange(session)
    except DeniedError as denied:
        session.complain(str(denied))
    except HangupError:
        pass
    except Exception:
        log.exception("a connection failed")
    finally:
        session.step_out()
        hall.depart(session)
        line.close()


async def _exchange(session: Session) -> None:
    try:
        typed = await session.listen()
        await session.wake_up()
        await _obey(session, typed)
    except (DeniedError, UnreadableError) as error:
        session.complain(str(error))
    except NeverMindError:
        session.say("Never mind.")
    await session.room.settled()


async def _obey(session: Session, typed: str) -> None:
    if fold(typed) != "repeat":
        session.said.clear()
    if not typed:
        session.brief_again()
    elif session.room.place is Place.ENTRANCE and fold(first_word(typed)[0]) not in AT_THE_ENTRANCE:
        await entrance.identify(session, typed)
    else:
        await interpreter.Interpreter(session, COMMANDS).obey(typed)
