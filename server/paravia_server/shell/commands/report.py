"""This command shows the turn's report again."""

from paravia_server.screens.places import Place
from paravia_server.shell.command import Command
from paravia_server.shell.rooms.table import seated
from paravia_server.shell.session import Session


async def report(session: Session, _: str) -> None:
    if told := seated(session).report():
        session.show(*told)
    else:
        session.say("nothing_to_report", "Nothing has befallen your realm yet.")


COMMANDS = (
    Command(
        "report",
        "",
        "what has befallen your realm since your last turn",
        Place.WAITING | Place.TURN | Place.AFTERWARDS,
        report,
    ),
)
