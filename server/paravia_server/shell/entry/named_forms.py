"""This module answers the forms that give no command: those with a password, and an address."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from paravia_protocol.text import clean, quoted
from paravia_server.hall import DeniedError
from paravia_server.screens.places import Place
from paravia_server.shell.entry import guests, links, login, password_reset, sign_up
from paravia_server.shell.rooms.hall import home_room
from paravia_server.shell.sessions.session import Session

Fields = Mapping[str, str]


async def answer(session: Session, name: str, fields: Fields) -> None:
    if name not in FORMS or session.room.place not in FORMS[name][1]:
        raise DeniedError("stale_answer", "That form is not open here, so nothing is done.")
    await FORMS[name][0](session, fields)


async def _sign_in(session: Session, fields: Fields) -> None:
    name = clean(fields.get("name", ""))
    if session.hall.accounts.find(name):
        account = await session.hall.log_in(name, fields.get("password", ""), session.address)
        await login.admit(session, account)
    elif (whom := password_reset.asked_at_entrance(name)) is not None:
        await login.recover(session, whom)
    else:
        text = f"Nobody here is called {quoted(name)}. Check the spelling, or sign up."
        raise DeniedError("no_such_player", text)


async def _sign_up(session: Session, fields: Fields) -> None:
    await login.admit(session, await sign_up.create(session, fields))


async def _forgot(session: Session, fields: Fields) -> None:
    await login.recover(session, clean(fields.get("name", "")))


async def _password(session: Session, fields: Fields) -> None:
    old, new = fields.get("password", ""), fields.get("new_password", "")
    await login.change_password(session, old, new, fields.get("keep_address") == "on")


async def _address(session: Session, fields: Fields) -> None:
    """Go where an address of the page leads, as one who arrives by it would."""
    link = clean(fields.get("link", ""))
    session.arrival = replace(session.arrival, account=session.account, link=link, query=fields)
    session.move_to(home_room(session))
    await links.follow_arrival(session)


FORMS: dict[str, tuple[Callable[[Session, Fields], Awaitable[None]], Place]] = {
    "sign_in": (_sign_in, Place.ENTRANCE),
    "sign_up": (_sign_up, Place.ENTRANCE),
    "guest": (guests.admit_by_form, Place.ENTRANCE),
    "keep": (guests.keep_by_form, Place.INSIDE),
    "forgot": (_forgot, Place.ENTRANCE),
    "password": (_password, Place.INSIDE),
    "address": (_address, Place.ANYWHERE),
}
