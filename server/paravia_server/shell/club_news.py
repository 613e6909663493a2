"""This module gives one session the club's news, and notes it as read once it has been seen."""

from functools import partial

from paravia_protocol.blocks import Block, Heading, Prose, prose
from paravia_server.hall.records.night import Night
from paravia_server.hall.standings.headlines import Headline, SeasonLead
from paravia_server.screens import careers
from paravia_server.screens import headlines as screens
from paravia_server.shell.sessions.session import Session

IN_HALL, IN_FULL, NIGHTS = 3, 8, 3


def unread(session: Session) -> list[Prose]:
    """Return a few lines of what the account has not read on any device."""
    since = session.hall.headlines.unread_since(session.me)
    return screens.in_hall(_read(session, since, session.hall.nights.of(session.me), IN_HALL))


def in_full(session: Session) -> list[Block]:
    """Return the news since the last visit, or else the latest that there is, and the nights'."""
    hall, me = session.hall, session.me
    since, nights = hall.headlines.last_visit(me), hall.nights.of(me)
    blocks: list[Block] = [Heading("The talk of the town")]
    if not (headlines := _read(session, since, nights, IN_FULL)):
        headlines = _read(session, 0, nights, IN_HALL)
        quiet = (
            "Nothing has happened since you were last here. People still speak of this:"
            if headlines
            else "The heralds have nothing to cry."
        )
        blocks.append(prose(quiet, code="no_news"))
    headlines = [headline for headline in headlines if not isinstance(headline, SeasonLead)]
    headlines += hall.headlines.season_leads(nights[:NIGHTS])  # whether or not they are new
    blocks += (screens.in_full(headline, me) for headline in headlines)
    return blocks + screens.next_dates(nights[:NIGHTS], session.zone)


def _read(session: Session, since: float, nights: list[Night], most: int) -> list[Headline]:
    news, me = session.hall.headlines, session.me
    if headlines := news.since(me, since, nights, careers.boards(), most):
        # A page that reconnects in a pocket is shown the hall too, so only an act proves a reader.
        stretch = news.last_visit(me), session.hall.clock.now()
        session.when_seen(partial(news.note_read, me, *stretch))
    return headlines
