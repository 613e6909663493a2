"""`rsvp` answers for a night's next date, or for tonight once its tables are seated."""

import re

from paravia_protocol.blocks import hint
from paravia_protocol.prompts import choice_question
from paravia_server.hall.nights import latecomers, rounds, schedule
from paravia_server.hall.records.night import Night, Rsvp
from paravia_server.hall.tables import codes
from paravia_server.screens import nights as screens
from paravia_server.shell.commands.nights import choosing
from paravia_server.shell.parsing import rsvps
from paravia_server.shell.parsing.words import MissingError
from paravia_server.shell.rooms import night_news
from paravia_server.shell.rooms.night import NightRoom, galleries
from paravia_server.shell.sessions.session import Session

_NEXT = re.compile(r"^next\b ?| (?:for )?next(?: week| time| date)?$", re.IGNORECASE)


async def rsvp(session: Session, text: str) -> None:
    """Answer for the next date. While a round is called, or from a latecomer, that takes "next"."""
    nights = session.hall.nights
    night, answer, for_next, remark = _read(session, text)
    if not for_next and night.next_round:
        await nights.change(night.code, rounds.answer, session.me, answer)
        await _pass_on(session, night, answer, remark)
    elif not for_next and latecomers.openings(nights.draft(night.code), session.me):
        await _pass_on(session, night, answer, remark)
        _answer_late(session, night, answer)
    else:
        night = await nights.change(night.code, schedule.rsvp, session.me, answer, remark)
        seen = " The organiser sees your remark." if remark else ""
        session.say("answered_for", f"That is for {screens.next_date(night, session.zone)}.{seen}")


def _read(session: Session, text: str) -> tuple[Night, Rsvp, bool, str]:
    """Return the night, the answer, whether "next" was said, and the remark.

    After a comma all is the remark, so a code or "next" counts only before it.
    """
    head, comma, tail = text.partition(",")
    night, head = choosing.meant(session, head)
    head, for_next = _NEXT.subn("", head.strip())
    if not head + tail:
        raise MissingError(choice_question("Yes, no, maybe or watch?", *Rsvp))
    answer, rest = rsvps.read(head + comma + tail)
    which, _, later = rest.partition(",")
    name, next_first = _NEXT.subn("", which.strip())
    if choosing.called(session, name) or codes.could_be(codes.tidy(name)):
        night, rest, for_next = choosing.only(session, name), later, for_next + next_first
    return night, answer, for_next > 0, schedule.valid_remark(rsvps.remark(rest))


async def _pass_on(session: Session, night: Night, answer: Rsvp, remark: str) -> None:
    """Send the organiser a remark about tonight, since only the next date keeps any."""
    organiser = session.hall.accounts.by_id(night.organiser)
    if remark and organiser and organiser.id != session.me.id:
        await session.hall.talk.tell(session.me, organiser, f"For tonight, {answer}: {remark}")


def _answer_late(session: Session, night: Night, answer: Rsvp) -> None:
    """Take a latecomer's answer as meant for tonight, and say how to answer for the next date."""
    later = f'For {screens.next_date(night, session.zone)}, type "rsvp {answer} next".'
    session.say(
        "answered_late", "That is taken for tonight.", *([hint(later)] if night.day else [])
    )
    if answer is Rsvp.YES:
        session.move_to(NightRoom(session, night.code))
    elif answer is Rsvp.WATCH:
        night_news.watch_one(session, galleries(session, session.hall.nights.draft(night.code)))
