"""These commands keep a private note with a game, and remind whoever is awaited."""

from paravia_protocol.blocks import Choice, hint
from paravia_server.hall.play import reminders
from paravia_server.screens import talk
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import Command, offering
from paravia_server.shell.parsing.words import fold
from paravia_server.shell.rooms.table import seated
from paravia_server.shell.sessions.session import Session

ERASING = ("off", "clear", "none", "delete", "erase")


async def note(session: Session, text: str) -> None:
    table = seated(session).table
    if text:
        await table.change(reminders.set_note, session.me, "" if fold(text) in ERASING else text)
    if kept := table.record.seats[table.draft().seat_of(session.me)].note:
        session.show(talk.note(kept))
    else:
        how = hint('"note TEXT" keeps one, which only you see, and shows it when your turn comes.')
        session.say("no_note", "You have no note at this table.", how)


async def nudge(session: Session, _: str) -> None:
    hall, table = session.hall, seated(session).table
    accounts = await table.change(reminders.nudge, session.me)
    people = [*filter(None, map(hall.accounts.by_id, accounts))]
    text = f"A nudge: it is your move at table {table.record.code}."
    offer = Choice(f"resume {table.record.code}", "Go there")
    missed = await hall.talk.tell_each(session.me, people, text, offer=offer, rings=True)
    if reached := [person.name for person in people if person.name not in missed]:
        session.say("nudged", f"You nudge {series(reached)}.")
    if missed:
        session.complain("inbox_full", f"{series(missed)} can take no more messages for now.")


COMMANDS = (
    Command(
        "note",
        "[TEXT|off]",
        "keep a private note, shown when your turn comes",
        Place.LOBBY | Place.WAITING | Place.TURN,
        note,
        whole=True,
        whole_line=True,
        completions=offering("off"),
        details=(
            f"You have one at each table, of up to {reminders.LONGEST_NOTE} characters. A new one "
            'replaces it, and "note off" erases it. Nobody else sees it, even after the game.',
        ),
    ),
    Command(
        "nudge",
        "",
        "remind whoever is awaited, once a turn",
        Place.WAITING,
        nudge,
        whole=True,
        details=(
            "They get a message from you, and an alert if they have asked for those. The table "
            "must have been still for a while, and nobody is nudged on holiday.",
        ),
    ),
)
