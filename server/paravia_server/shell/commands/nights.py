"""These commands found, join and organise game nights."""

import re
from datetime import date

from paravia_protocol.blocks import Glossary, Heading, prose
from paravia_protocol.prompts import choice_question, text_question
from paravia_server.hall import DeniedError
from paravia_server.hall.nights import club, evening
from paravia_server.hall.records.night import Night, Rsvp
from paravia_server.hall.tables import codes
from paravia_server.screens import nights as screens
from paravia_server.screens.places import Place
from paravia_server.screens.words import series
from paravia_server.shell.command import Command, offering
from paravia_server.shell.parsing import dates, table_settings
from paravia_server.shell.parsing.words import (
    MissingError,
    TwoReadingsError,
    UnreadableError,
    choose,
    first_word,
    fold,
    nothing_more,
    pick,
    whole_number,
)
from paravia_server.shell.questions import require_confirmation
from paravia_server.shell.rooms.hall import HallRoom
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.session import Session

EXAMPLE = 'night new "Friday Club" fri 20:00 Europe/Rome'
_QUOTED = re.compile(r"""["“„«']([^"“”«»]*)["“”»'] +(.*)""")
_SETTINGS = re.compile(r"\b(\w+ ?=|private\b|public\b)")


def _own(session: Session) -> list[Night]:
    if own := session.hall.nights.of(session.me):
        return own
    raise DeniedError("no_night", 'You belong to no game night. See "help night".')


def _named(session: Session, text: str) -> tuple[Night | None, str]:
    """Return the night that the text names, or whose chat this is, and the rest of the text."""
    own, words = _own(session), text.split()
    for night in own:
        rest = [word for word in words if codes.tidy(word) != night.code]
        if rest != words:
            return night, " ".join(rest)
        if fold(text).strip('"') == fold(night.name):
            return night, ""
    return next((night for night in own if night.code == session.room.chat), None), text


def _meant(session: Session, text: str) -> tuple[Night, str]:
    """Do as `_named` does, but fall back on the player's next night."""
    night, rest = _named(session, text)
    return night or _own(session)[0], rest


def _only(session: Session, text: str) -> Night:
    night, rest = _meant(session, text)
    nothing_more(rest)
    return night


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
    at = match.start() if (match := _SETTINGS.search(rest.lower())) else len(rest)
    when = dates.when(rest[:at], session.zone or dates.hosts_zone(), session.hall.clock.now())
    wanted = table_settings.read(rest[at:], table_settings.usual(when.zone))
    night = await session.hall.nights.found(session.me, name, when, wanted.terms, wanted.rivals)
    session.move_to(NightRoom(session, night.code))


async def join(session: Session, code: str) -> None:
    if not code:
        raise MissingError(text_question("What is the night's code?"))
    nights = session.hall.nights
    night = await nights.change(nights.find(code).code, club.join, session.me)
    session.move_to(NightRoom(session, night.code))


async def leave(session: Session, text: str) -> None:
    night = _only(session, text)
    await require_confirmation(
        session, "confirm_leave_night", f"That ends your membership of {night.name}.", "Leave it?"
    )
    await session.hall.nights.change(night.code, club.leave, session.me)
    if session.room.place is Place.NIGHT and session.room.chat == night.code:
        session.move_to(HallRoom(session))


async def start(session: Session, text: str) -> None:
    await session.hall.nights.change(_only(session, text).code, evening.start, session.me)


async def skip(session: Session, text: str) -> None:
    nights, now, (night, rest) = (
        session.hall.nights,
        session.hall.clock.now(),
        _named(session, text),
    )

    def day_of(night: Night) -> date | None:
        return dates.day(rest, night.terms.zone, now) if rest else night.next_day

    if night is None:
        own = _own(session)
        fitting = [n for n in own if n.organiser == session.me.id and n.meets_on(day_of(n))] or own[
            :1
        ]
        if len(fitting) > 1:
            options = series([f"{n.code} ({n.name})" for n in fitting], "or")
            raise TwoReadingsError(
                f"Which night: {options}?", {fold(n.code): n.code for n in fitting}
            )
        night = fitting[0]
    day = day_of(night)
    club.skip(nights.draft(night.code), session.me, day)  # on a draft, so a denial comes first
    if session.may_ask(ordinary=not text):
        warning = f"That calls off {night.name} on {day:%A}, {day}."
        await require_confirmation(session, "confirm_skip", warning, "Call it off?")
    await nights.change(night.code, club.skip, session.me, day)


async def move(session: Session, text: str) -> None:
    night, text = _meant(session, text)
    when = dates.when(text, night.terms.zone, session.hall.clock.now())
    await session.hall.nights.change(night.code, club.move, session.me, when)


async def reschedule(session: Session, text: str) -> None:
    night, text = _meant(session, text)
    when = dates.when(text, night.terms.zone, session.hall.clock.now())
    await session.hall.nights.change(night.code, club.reschedule, session.me, when)


async def seat(session: Session, text: str) -> None:
    night, text = _meant(session, text)
    name, table = first_word(text)
    if not table:
        raise MissingError(
            text_question("At which table, by its number?" if name else "Move whom?")
        )
    member, number = session.hall.accounts.named(name), whole_number(table)
    await session.hall.nights.change(night.code, evening.move_member, session.me, member, number)
    session.brief_again()


async def set_terms(session: Session, text: str) -> None:
    night, text = _meant(session, text)
    if not text:
        raise MissingError(
            text_question('Which settings? They are those of "new", such as level=2.')
        )
    wanted = table_settings.read(
        text, table_settings.TableRequest(night.terms, len(night.rivals), *night.rivals[:1])
    )
    await session.hall.nights.change(
        night.code, club.set_terms, session.me, wanted.terms, wanted.rivals
    )
    session.brief_again()


def _season(night: Night, text: str) -> int:
    number = whole_number(text) if text else night.season
    if not 1 <= number <= night.season:
        raise UnreadableError("no_such_season", f"The seasons run from 1 to {night.season}.")
    return number


async def season(session: Session, text: str) -> None:
    night, text = _meant(session, text)
    number = _season(night, text)
    session.show(*screens.season(night, number, session.hall.scores.season(night.code, number)))


async def chronicle(session: Session, text: str) -> None:
    night, text = _meant(session, text)
    number = _season(night, text)
    games = session.hall.scores.chronicle(
        night.code, number, lambda code: session.hall.tables.may_know(session.me, code)
    )
    session.show(*screens.chronicle(night, number, games, session.zone))


async def close(session: Session, text: str) -> None:
    night, nights = _only(session, text), session.hall.nights
    club.close_season(nights.draft(night.code), session.me)  # on a draft, so a denial comes first
    await require_confirmation(
        session,
        "confirm_close_season",
        f"That ends season {night.season} of {night.name} and crowns its champion.",
        "Close it?",
    )
    await nights.change(night.code, club.close_season, session.me)


MEMBERS = {
    "new": (found, "NAME DAY TIME [ZONE] [KEY=VALUE ...]", "found one"),
    "join": (join, "CODE", "become a member"),
    "season": (season, "[N]", "the season's table"),
    "chronicle": (chronicle, "[N]", "the season's games"),
    "leave": (leave, "", "stop being a member"),
}
ORGANISERS = {
    "start": (start, "", "seat the lobby now"),
    "seat": (seat, "NAME N", "move someone in the lobby to table N"),
    "skip": (skip, "[DAY]", "call off the next date, or that one"),
    "move": (move, "DAY TIME", "move the next date only"),
    "date": (reschedule, "DAY TIME [ZONE]", "change the standing date"),
    "set": (set_terms, "KEY=VALUE ...", "change the settings of future tables"),
    "close": (close, "", "close the season, and crown its champion"),
}
ACTIONS = MEMBERS | ORGANISERS
GUIDE = (
    prose(f"For example: {EXAMPLE} until=22:30"),
    prose('A weekday means every week. "once fri" or a date like 2027-03-05 means once.'),
    Glossary(tuple((f"night {w} {u}".strip(), s) for w, (_, u, s) in MEMBERS.items())),
    prose("If you have several nights, add the code of the one that you mean."),
    prose("For the organiser:"),
    Glossary(tuple((f"night {w} {u}".strip(), s) for w, (_, u, s) in ORGANISERS.items())),
)


async def night(session: Session, text: str) -> None:
    nights, (word, rest) = session.hall.nights, first_word(text)
    own = nights.of(session.me)
    if not text and not own:
        session.show(Heading("Game nights"), *GUIDE)
    elif not text:
        session.move_to(NightRoom(session, _only(session, "").code))
    elif nights.exists(text):
        await join(session, text)
    else:
        action = choose(word, ACTIONS, 'something that "night" does')
        if action in ORGANISERS and fold(word) != action:
            raise UnreadableError("whole_word", f'Type the whole word for that: "night {action}".')
        await ACTIONS[action][0](session, rest)


async def list_nights(session: Session, _: str) -> None:
    own = session.hall.nights.of(session.me)
    session.show(*([screens.listing(own, session.zone)] if own else GUIDE))


async def rsvp(session: Session, text: str) -> None:
    night, text = _meant(session, text)
    if not text:
        raise MissingError(choice_question("Yes, no or watch?", *Rsvp))
    answer = pick(text, {answer.value: answer for answer in Rsvp}, "an answer")
    await session.hall.nights.change(night.code, club.rsvp, session.me, answer)


_HOME = Place.HALL | Place.NIGHT
COMMANDS = (
    Command(
        "night",
        "[CODE]",
        "go to your game night, or found one",
        _HOME,
        night,
        details=GUIDE,
        completions=offering(*ACTIONS),
    ),
    Command("start", "", "seat the lobby now (the organiser)", Place.NIGHT, start, whole=True),
    Command("nights", "", "list your game nights", Place.NIGHT, list_nights),
    Command(
        "rsvp",
        "yes|no|watch [CODE]",
        "say whether you are coming",
        _HOME,
        rsvp,
        completions=offering(*Rsvp),
    ),
)
