"""This module works out which of a player's nights a command is about."""

from collections.abc import Sequence

from paravia_server.hall import DeniedError
from paravia_server.hall.nights import latecomers
from paravia_server.hall.records.night import Night
from paravia_server.hall.tables import codes
from paravia_server.screens.words import series
from paravia_server.shell.parsing.words import TwoReadingsError, fold, nothing_more
from paravia_server.shell.sessions.session import Session


def own(session: Session) -> list[Night]:
    if nights := session.hall.nights.of(session.me):
        return nights
    raise DeniedError("no_night", 'You belong to no game night. See "help night".')


def called(session: Session, name: str) -> Night | None:
    """Return the player's own night of this name. Other nights are known only by their codes."""
    wanted = fold(name).strip('"“”')
    nights = [n for n in session.hall.nights.of(session.me) if fold(n.name) == wanted]
    return nights[0] if len(nights) == 1 else None


def named(session: Session, text: str, by_name: bool = True) -> tuple[Night | None, str]:
    """Return the night that the text names, or whose chat this is, and the rest of the text."""
    nights, words = own(session), text.split()
    for night in nights:
        rest = [word for word in words if codes.tidy(word) != night.code]
        if rest != words:
            return night, " ".join(rest)
        if by_name and fold(text).strip('"') == fold(night.name):
            return night, ""
    return next((night for night in nights if night.code == session.room.chat), None), text


def meant(session: Session, text: str, by_name: bool = True) -> tuple[Night, str]:
    """Do as `named` does, but fall back on a night that awaits the player now, or their next."""
    night, rest = named(session, text, by_name)
    if night is None:
        nights, draft = own(session), session.hall.nights.draft
        waiting = (
            n for n in nights if n.next_round or latecomers.openings(draft(n.code), session.me)
        )
        night = next(waiting, nights[0])
    return night, rest


def only(session: Session, text: str) -> Night:
    night, rest = meant(session, text)
    nothing_more(rest)
    return night


def organised(session: Session, text: str, asking: bool = False) -> tuple[Night, str]:
    """Do as `named` does, but fall back on the player's next night as its organiser.

    With `asking` the text is a name, and a player who organises several is asked which.
    """
    night, rest = named(session, text, by_name=not asking)
    if night is None:
        fitting = [n for n in own(session) if n.organiser == session.me.id]
        night = one_of(session, fitting if asking else fitting[:1])
    session.hall.nights.draft(night.code).require_organiser(session.me)  # before any question
    return night, rest


def one_of(session: Session, nights: Sequence[Night]) -> Night:
    """Return the only one of these, or ask which. With none, return the player's next night."""
    if len(nights) > 1:
        options = series([f"{night.code} ({night.name})" for night in nights], "or")
        readings = {fold(night.code): night.code for night in nights}
        raise TwoReadingsError(f"Which night: {options}?", readings, typed="")
    return (nights or own(session))[0]
