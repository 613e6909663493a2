"""These commands seat a night's lobby and its later rounds, and find a place for a latecomer."""

from paravia_protocol.prompts import text_question
from paravia_server.hall import DeniedError
from paravia_server.hall.nights import evening, latecomers, rounds
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import AskedSeat, Night
from paravia_server.hall.tables import codes
from paravia_server.shell.commands.nights import choosing
from paravia_server.shell.menus.night import lacking
from paravia_server.shell.parsing.words import (
    MissingError,
    UnreadableError,
    first_word,
    fold,
    nothing_more,
    pick,
    whole_number,
)
from paravia_server.shell.rooms.table import sit_at
from paravia_server.shell.sessions.questions import require_confirmation
from paravia_server.shell.sessions.session import Session

_BY_POINTS = dict.fromkeys(("mixed", "mix", "afresh", "random", "shuffle"), False)
_BY_POINTS |= dict.fromkeys(("leaders", "winners", "points", "top", "final", "swiss"), True)
_FILLERS = {"with", "by", "the", "at", "one", "table", "together", "round"}


async def start(session: Session, text: str) -> None:
    night, rest = choosing.organised(session, text)
    nothing_more(rest)
    edit = rounds.start if night.next_round else evening.start
    await session.hall.nights.change(night.code, edit, session.me)


async def call_round(session: Session, text: str) -> None:
    night, text = choosing.organised(session, text)
    words = [word for word in fold(text).split() if word not in _FILLERS]
    by_points = {pick(word, _BY_POINTS, "a way to seat a round") for word in words} or {False}
    if len(by_points) > 1:
        raise UnreadableError(
            "ambiguous", 'Choose one: "night round mixed" or "night round leaders".'
        )
    await session.hall.nights.change(night.code, rounds.call, session.me, by_points.pop())


async def end(session: Session, text: str) -> None:
    nights, (night, rest) = session.hall.nights, choosing.organised(session, text)
    nothing_more(rest)
    rounds.end(nights.draft(night.code), session.me)  # on a draft, so a denial comes first
    warning = "That names the evening's winner, and no round can follow."
    await require_confirmation(session, "confirm_end_evening", warning, "End the evening?")
    await nights.change(night.code, rounds.end, session.me)


async def seat(session: Session, text: str) -> None:
    night, text = choosing.organised(session, text)
    name, table = first_word(text)
    if not table:
        raise lacking(session, night, "night seat", given=len(text.split()))
    member, number = session.hall.accounts.named(name), whole_number(table)
    await session.hall.nights.change(night.code, evening.move_member, session.me, member, number)
    session.brief_again()


async def take(session: Session, text: str) -> None:
    night, text = choosing.meant(session, text, by_name=False)
    ruler, table = first_word(text)
    if not ruler:
        raise MissingError(text_question("Whose realm?"))
    code = codes.tidy(table) or None
    await session.hall.nights.change(night.code, latecomers.ask, session.me, ruler, code)


async def open_table(session: Session, text: str) -> None:
    code = choosing.only(session, text).code
    night = await session.hall.nights.change(code, latecomers.open_table, session.me)
    sit_at(session, session.hall.tables.find(night.tables[-1]))


async def admit(session: Session, name: str) -> None:
    _, latecomer, realm = _request(session, name)
    table = session.hall.tables.find(realm.table)
    await table.change(latecomers.admit, session.me, latecomer, realm.ruler)


async def refuse(session: Session, name: str) -> None:
    night, latecomer, realm = _request(session, name)
    await session.hall.nights.change(night.code, latecomers.refuse, session.me, latecomer, realm)


def _request(session: Session, name: str) -> tuple[Night, Account, AskedSeat]:
    """Return the named latecomer's night, their account and the realm that they ask for."""
    if not name:
        raise MissingError(text_question("Which latecomer?"))
    nights, latecomer = session.hall.nights, session.hall.accounts.named(name)
    for night in nights.of(latecomer):
        if realm := latecomers.asked_for(nights.draft(night.code), latecomer):
            return night, latecomer, realm
    raise DeniedError("not_asked", f"{latecomer.name} is not asking for a realm.")
