"""These commands answer the offer of a seat, or make one for a rematch.

A game's grammar reads the same words as the answer to a deal, unless a seat's offer fits them.
"""

from paravia_protocol.blocks import Choice
from paravia_protocol.prompts import choice_question
from paravia_server.hall import DeniedError
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables import codes, offers, seating
from paravia_server.hall.tables.table import Table
from paravia_server.screens import tables
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command
from paravia_server.shell.parsing.words import MissingError, TwoReadingsError, fold
from paravia_server.shell.rooms.hall import offered_seats
from paravia_server.shell.rooms.table import TableRoom, return_to, seated, sit_at
from paravia_server.shell.sessions.reader import InsteadError
from paravia_server.shell.sessions.session import Session

_SEAT = ("the", "seat")


async def accept(session: Session, text: str) -> None:
    table = _meant(session, "accept", text)
    await table.change(offers.accept, session.me)
    await return_to(session, table)


async def decline(session: Session, text: str) -> None:
    table = _meant(session, "decline", text)
    await table.change(offers.decline, session.me)
    session.say("declined", f"You decline the seat in {tables.game_name(table.record.terms)}.")


def _fitting(session: Session, text: str) -> list[str]:
    """Return the codes of the tables whose offers the text could mean: by code, or by sender."""
    me, named = session.me, " ".join(word for word in fold(text).split() if word not in _SEAT)
    return [
        record.code
        for record in session.hall.tables.offered_to(me)
        if (offer := record.offer_to(me.id))
        and (named in ("", fold(offer.sender_name)) or codes.tidy(named) == record.code)
    ]


def _is_for_a_seat(session: Session, text: str) -> bool:
    return "seat" in fold(text).split() or bool(_fitting(session, text))


def _deal_senders(session: Session) -> list[str]:
    room = session.room
    return [offer.sender for offer in room.open_offers()] if isinstance(room, TableRoom) else []


def _meant(session: Session, verb: str, text: str) -> Table:
    """Return the table whose offer is meant. Ask, if it could be another's, or a deal."""
    directory, me, fitting = session.hall.tables, session.me, _fitting(session, text)
    senders = [fold(name) for name in _deal_senders(session)]
    if senders and fold(text) in ("", *senders):
        readings = {"seat": "seat", "deal": "deal"}
        raise TwoReadingsError("The seat at another table, or the deal here?", readings, "")
    if senders and fold(text).endswith("deal"):
        raise InsteadError(f"{verb} {text}")
    if len(fitting) > 1:
        session.show(*offered_seats(session))
        raise MissingError(choice_question("At which table?", *fitting), stem=" ")
    if fitting:
        return directory.find(fitting[0])
    if codes.could_be(codes.tidy(text)):
        return directory.find_for(text, me)
    raise DeniedError("no_offer", f"No {'such ' * bool(text)}seat is on offer to you.")


def _completions(session: Session) -> list[str]:
    return [*_fitting(session, ""), *_deal_senders(session)]


COMMANDS = (
    Command(
        "accept",
        "[CODE|RULER]",
        "take a seat, or a deal, that you are offered",
        Place.INSIDE,
        accept,
        whole=True,
        completions=_completions,
        claims=_is_for_a_seat,
    ),
    Command(
        "decline",
        "[CODE|RULER]",
        "say no to it",
        Place.INSIDE,
        decline,
        whole=True,
        completions=_completions,
        claims=_is_for_a_seat,
    ),
)


async def ask_for_rematch(session: Session, _: str) -> None:
    """Seat the player at the rematch. A game for one starts at once, as nobody is awaited."""
    hall, old = session.hall, _game_meant(session)
    try:
        table = await hall.rematch(old, session.me)
    except DeniedError as denied:
        owner = hall.presence.people.get(old.record.owner)
        if denied.code != "not_owner" or not owner:
            raise
        offer = Choice(f"resume {old.record.code}; rematch", "Play again")
        await hall.talk.tell(session.me, owner.account, "I ask for a rematch.", offer)
        session.say("rematch_asked", f"{denied} Your wish has been passed on.")
        return
    if not (isinstance(session.room, TableRoom) and session.room.table is table):
        sit_at(session, table)
    if table.game.seats == 1 and table.record.status is Status.OPEN:
        await table.change(seating.start, session.me)


def _game_meant(session: Session) -> Table:
    """Return the player's table, or in the hall the game that they finished last."""
    tables = session.hall.tables
    for record in tables.finished_by(session.me) if session.room.place is Place.HALL else ():
        if record.seat_of(session.me.id) is not None:
            return tables.find(record.code)
    return seated(session).table
