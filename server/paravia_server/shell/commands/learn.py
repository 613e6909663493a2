"""The `learn` command plays the main game's lesson."""

from paravia_protocol.blocks import Choice, hint
from paravia_server.hall.records.game import Scenario
from paravia_server.hall.tables import seating
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import main_game
from paravia_server.shell.command import GAME_COMMANDS, Command, offering
from paravia_server.shell.entry import guests
from paravia_server.shell.parsing.words import choose
from paravia_server.shell.rooms.table import sit_at
from paravia_server.shell.sessions.session import Session


def _lesson() -> Scenario:
    lesson = GAME_COMMANDS[main_game()].lesson
    assert lesson
    return lesson


async def learn(session: Session, text: str) -> None:
    """Take up the player's lesson where they left it, or else begin it."""
    afresh = bool(text and choose(text, ["again"], 'a word for "learn"'))
    await guests.admit_unnamed(session)
    session.hall.accounts.note_lesson_offered(session.me)
    tables, me = session.hall.tables, session.me
    table = tables.unfinished(me, _lesson())
    if table and not afresh:
        sit_at(session, table)
        again = Choice("learn again", "Begin again")
        how = hint(f'"{again.command}" begins it afresh.')
        session.say("lesson_resumed", "The lesson goes on where you left it.", how, offer=again)
        return
    sit_at(session, await tables.begin(me, _lesson()))
    if table:  # only now, so that it is kept if no other may be opened
        await table.change(seating.resign, me)


COMMANDS = (
    Command(
        "learn",
        "[again]",
        "a guided reign of five minutes",
        Place.HALL | Place.ENTRANCE,
        learn,
        details=(
            "Three years of a real game, which bring in one thing at a time. It counts for no "
            "record. You may leave at any moment, and it waits a week for you.",
        ),
        whole=True,
        completions=offering("again"),
    ),
)
