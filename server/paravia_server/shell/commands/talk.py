"""Talking, and seeing who is here."""

from collections.abc import Collection

from paravia_server.hall.news import Visitor
from paravia_server.screens.words import series, some
from paravia_server.shell.command import Command
from paravia_server.shell.room import Place
from paravia_server.shell.session import Session
from paravia_server.shell.table_room import TableRoom

MOST_NAMED = 50


async def say(session: Session, text: str) -> None:
    room, talk = session.room, session.hall.talk
    if isinstance(room, TableRoom):
        talk.at_table(session.me, room.table, text)
    else:
        talk.in_hall(session.me, text)


async def who(session: Session, _: str) -> None:
    room, presence = session.room, session.hall.presence
    if isinstance(room, TableRoom):
        session.say(f"At this table: {_company(room.table.audience)}.")
    else:
        session.say(f"In the hall: {_company(presence.in_hall)}.")
    session.say(f"Logged in: {_company(presence.players.values())}.")


def _company(visitors: Collection[Visitor]) -> str:
    names = sorted((v.account.name for v in visitors if v.account), key=str.casefold)[:MOST_NAMED]
    others = len(visitors) - len(names)
    return series(names + [some(others, "other")] * (others > 0)) or "nobody"


COMMANDS = (
    Command("say", "TEXT", "talk to the table, or to the hall", Place.INSIDE, say, whole_line=True),
    Command("who", "", "who is here", Place.INSIDE, who),
)
