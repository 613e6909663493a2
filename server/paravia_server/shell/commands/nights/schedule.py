"""These commands call off a night's date, restore it and change it."""

from collections.abc import Callable
from datetime import date

from paravia_protocol.blocks import hint
from paravia_protocol.prompts import text_question
from paravia_server.hall.nights import schedule
from paravia_server.hall.records.night import Night
from paravia_server.hall.timing import zones
from paravia_server.shell.commands.nights import choosing
from paravia_server.shell.parsing import dates
from paravia_server.shell.parsing.words import MissingError
from paravia_server.shell.sessions.questions import require_confirmation
from paravia_server.shell.sessions.session import Session


async def skip(session: Session, text: str) -> None:
    nights, me, (night, rest) = session.hall.nights, session.me, choosing.named(session, text)

    def day_of(night: Night) -> date | None:
        return _day(session, night, rest) or night.next_day

    night = night or choosing.one_of(
        session,
        [n for n in choosing.own(session) if n.organiser == me.id and n.meets_on(day_of(n))],
    )
    day = day_of(night)
    schedule.skip(nights.draft(night.code), me, day)  # on a draft, so a denial comes first
    if session.wants("questions"):
        warning = f"That calls off {night.name} on {day:%A}, {day}."
        await require_confirmation(session, "confirm_skip", warning, "Call it off?")
    await nights.change(night.code, schedule.skip, me, day)
    session.say(
        "skip_undoable", "It can be restored, with any answers.", hint('Type "night unskip".')
    )


async def unskip(session: Session, text: str) -> None:
    now, me, (night, rest) = session.hall.clock.now(), session.me, choosing.named(session, text)
    night = night or choosing.one_of(
        session, [n for n in choosing.own(session) if n.organiser == me.id and n.called_off(now)]
    )
    await session.hall.nights.change(night.code, schedule.unskip, me, _day(session, night, rest))


async def move(session: Session, text: str) -> None:
    night, text = choosing.organised(session, text)
    when = _new_date(session, night, text, night.starts, dates.moved)
    await session.hall.nights.change(night.code, schedule.move, session.me, when)


async def reschedule(session: Session, text: str) -> None:
    night, text = choosing.organised(session, text)
    usual = night.usual_start(night.day) if night.day else None
    when = _new_date(session, night, text, usual, dates.changed)
    await session.hall.nights.change(night.code, schedule.reschedule, session.me, when)


def _day(session: Session, night: Night, text: str) -> date | None:
    return dates.day(text, night.terms.zone, session.hall.clock.now()) if text else None


def _new_date(
    session: Session,
    night: Night,
    text: str,
    replaced: float | None,
    read: Callable[[str, schedule.When, float], schedule.When],
) -> schedule.When:
    """Read the date that takes the place of the one that starts at `replaced`, if there is one."""
    zone, now = zones.shown(night.terms.zone), session.hall.clock.now()
    if not text:
        raise MissingError(text_question(f'To which day and time ({zone}), such as "sat 21:00"?'))
    if replaced is None:
        return dates.when(text, zone, now)
    start = zones.local(replaced, zone)
    present = schedule.When(start.date(), f"{start:%H:%M}", night.repeat, zone)
    return read(text, present, now)
