"""These commands found a night, join and leave it, and run its members, settings and seasons."""

import re
from collections.abc import Callable

from paravia_protocol.prompts import text_question
from paravia_server.hall import DeniedError
from paravia_server.hall.nights import club
from paravia_server.hall.nights.draft import NightDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.night import Night
from paravia_server.hall.tables import codes
from paravia_server.hall.timing import zones
from paravia_server.screens import scores
from paravia_server.screens.words import series, some
from paravia_server.shell.command import Action
from paravia_server.shell.commands.nights import choosing
from paravia_server.shell.menus import terms
from paravia_server.shell.menus.night import lacking, present_settings
from paravia_server.shell.parsing import dates, table_settings
from paravia_server.shell.parsing.words import (
    MissingError,
    TwoReadingsError,
    UnreadableError,
    first_word,
    nothing_more,
    whole_number,
)
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.sessions.questions import ask_for_message, require_confirmation
from paravia_server.shell.sessions.session import Session

EXAMPLE = 'night new "Friday Club" fri 20:00 Europe/Rome'
TELL_WORDS = ("tell", "write", "say", "message", "announce")
_NAME = r"""["“„«']([^"“”«»]*)["“”»']"""
_QUOTED = re.compile(rf"{_NAME} +(.*)")


async def found(session: Session, text: str) -> None:
    if match := _QUOTED.fullmatch(text):
        name, rest = match.groups()
    else:  # the name's first word may well be a weekday
        words = text.split()
        starts = (n for n in range(1, len(words)) if dates.begins_a_date(" ".join(words[n:])))
        at = next(starts, 0)
        name, rest = " ".join(words[:at]), " ".join(words[at:])
    if not name:
        raise UnreadableError("bad_night", f"A night needs a name and a date, like this: {EXAMPLE}")
    date, settings = table_settings.split_off(rest)
    when = dates.when(date, session.zone or zones.hosts_zone(), session.hall.clock.now())
    wanted = table_settings.read(settings, table_settings.usual(when.zone))
    night = await session.hall.nights.found(session.me, name, when, wanted.terms, wanted.rivals)
    session.move_to(NightRoom(session, night.code))


async def join(session: Session, code: str) -> None:
    if not code:
        raise MissingError(text_question("What is the night's code?"))
    nights = session.hall.nights
    if own := choosing.called(session, code):
        code = own.code
    elif not codes.could_be(codes.tidy(code)):
        text = "A night is joined by its code or its link, not by its name. Any member has both."
        raise DeniedError("no_such_night", text)
    night = await nights.change(nights.find(code).code, club.join, session.me)
    session.move_to(NightRoom(session, night.code))


async def leave(session: Session, text: str) -> None:
    night = choosing.only(session, text)
    warning = f"That ends your membership of {night.name}."
    await require_confirmation(session, "confirm_leave_night", warning, "Leave it?")
    await session.hall.nights.change(night.code, club.leave, session.me)


async def rename(session: Session, text: str) -> None:
    night, name = choosing.organised(session, text, asking=True)
    if not name:
        raise lacking(session, night, "night rename")
    name = quoted[1] if (quoted := re.fullmatch(f"(?:to )?{_NAME}", name)) else name
    await session.hall.nights.change(night.code, club.rename, session.me, name)


def _about_someone(edit: Callable[[NightDraft, Account, Account], None], command: str) -> Action:
    async def act(session: Session, text: str) -> None:
        night, name = choosing.organised(session, text, asking=True)
        if not name:
            raise lacking(session, night, command)
        account = session.hall.accounts.named(name)
        await session.hall.nights.change(night.code, edit, session.me, account)

    return act


remove = _about_someone(club.remove, "night remove")
readmit = _about_someone(club.readmit, "night readmit")
hand_over = _about_someone(club.hand_over, "night organiser")


async def set_terms(session: Session, text: str) -> None:
    night, text = choosing.organised(session, text)
    present = present_settings(night)
    if not text:
        now = " ".join(f.words.format(f.value) for f in terms.fields(present) if f.value)
        raise MissingError(text_question(f"Which settings? They are now {now}."))
    wanted = table_settings.read(text, present)
    await session.hall.nights.change(
        night.code, club.set_terms, session.me, wanted.terms, wanted.rivals
    )
    session.brief_again()


async def tell_members(session: Session, text: str) -> None:
    hall, (night, text) = session.hall, _night_and_message(session, text)
    members = hall.nights.addressees(night.code, session.me)
    text = text or await ask_for_message(session, f"all of {night.name}")
    missed = await hall.talk.tell_each(session.me, members, text, night=night.label)
    reached = some(len(members) - len(missed), "member")
    session.say("told_members", f"That goes to {reached}. Any who are away find it in their inbox.")
    if missed:
        session.complain("inbox_full", f"It was not sent to {series(missed)}: too much is unread.")


def _night_and_message(session: Session, text: str) -> tuple[Night, str]:
    """Read a code as the first word, or as the last where "Which night?" has put it there.

    Anywhere else it belongs to the message.
    """
    own = {night.code: night for night in choosing.own(session)}
    (first, rest), (start, _, last) = first_word(text), text.rpartition(" ")
    if codes.tidy(first) in own:
        return own[codes.tidy(first)], rest
    try:
        return choosing.organised(session, "", asking=True)[0], text
    except TwoReadingsError:
        if last not in own:
            raise
        return own[last], start


def _season(night: Night, text: str) -> int:
    number = whole_number(text) if text else night.season
    if not 1 <= number <= night.season:
        raise UnreadableError("no_such_season", f"The seasons run from 1 to {night.season}.")
    return number


async def season(session: Session, text: str) -> None:
    night, text = choosing.meant(session, text)
    number = _season(night, text)
    session.show(*scores.season(night, number, session.hall.scores.season(night.code, number)))


async def chronicle(session: Session, text: str) -> None:
    night, text = choosing.meant(session, text)
    number = _season(night, text)
    games = session.hall.scores.chronicle(
        night.code, number, lambda code: session.hall.tables.may_know(session.me, code)
    )
    session.show(*scores.chronicle(night, number, games, session.zone))


async def close(session: Session, text: str) -> None:
    nights, (night, rest) = session.hall.nights, choosing.organised(session, text)
    nothing_more(rest)
    club.close_season(nights.draft(night.code), session.me)  # on a draft, so a denial comes first
    warning = f"That ends season {night.season} of {night.name} and crowns its champion."
    await require_confirmation(session, "confirm_close_season", warning, "Close it?")
    await nights.change(night.code, club.close_season, session.me)
