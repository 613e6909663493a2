"""These commands found, join and organise game nights."""

import re

from paravia_protocol.blocks import Glossary, Heading, prose
from paravia_protocol.prompts import choice_question, text_question
from paravia_server.hall import DeniedError
from paravia_server.hall.nights import club, evening
from paravia_server.hall.records.night import Night, Rsvp
from paravia_server.screens import nights as screens
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command, offering
from paravia_server.shell.parsing import dates, table_settings
from paravia_server.shell.parsing.words import (
    MissingError,
    UnreadableError,
    choose,
    first_word,
    fold,
    pick,
    whole_number,
)
from paravia_server.shell.rooms.hall import HallRoom
from paravia_server.shell.rooms.night import NightRoom
from paravia_server.shell.session import Session

EXAMPLE = 'night new "Friday Club" fri 20:00 Europe/Rome'
_QUOTED = re.compile(r"""["“„«']([^"“”«»]*)["“”»'] +(.*)""")
_SETTINGS = re.compile(r"\b(\w+ ?=|private\b|public\b)")


def current(session: Session) -> Night:
    """Return the night whose room or table the player is in, or else their next night."""
    own = session.hall.nights.of(session.me)
    if not own:
        raise DeniedError("no_night", 'You belong to no game night. See "help night".')
    return next((night for night in own if night.code == session.room.chat), own[0])


async def found(session: Session, text: str) -> None:
    if match := _QUOTED.fullmatch(text):
        name, rest = match.groups()
    else:  # the name's first word may well be a weekday
        words = text.split()
        at = next((n for n in range(1, len(words)) if dates.begins_a_date(words[n])), 0)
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


async def leave(session: Session, _: str) -> None:
    night = current(session)
    await session.require_confirmation(
        "confirm_leave_night", f"That ends your membership of {night.name}.", "Leave it?"
    )
    await session.hall.nights.change(night.code, club.leave, session.me)
    if session.room.place is Place.NIGHT:
        session.move_to(HallRoom(session))


async def start(session: Session, _: str) -> None:
    await session.hall.nights.change(current(session).code, evening.start, session.me)


async def skip(session: Session, _: str) -> None:
    await session.hall.nights.change(current(session).code, club.skip, session.me)


def _when(session: Session, text: str) -> club.When:
    return dates.when(text, current(session).terms.zone, session.hall.clock.now())


async def move(session: Session, text: str) -> None:
    night = current(session)
    await session.hall.nights.change(night.code, club.move, session.me, _when(session, text))


async def reschedule(session: Session, text: str) -> None:
    night = current(session)
    await session.hall.nights.change(night.code, club.reschedule, session.me, _when(session, text))


async def seat(session: Session, text: str) -> None:
    name, table = first_word(text)
    if not table:
        raise MissingError(
            text_question("At which table, by its number?" if name else "Move whom?")
        )
    member, number = session.hall.accounts.named(name), whole_number(table)
    await session.hall.nights.change(
        current(session).code, evening.move_member, session.me, member, number
    )
    session.brief_again()


async def set_terms(session: Session, text: str) -> None:
    night = current(session)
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
    number = _season(night := current(session), text)
    session.show(*screens.season(night, number, session.hall.scores.season(night.code, number)))


async def chronicle(session: Session, text: str) -> None:
    number = _season(night := current(session), text)
    games = session.hall.scores.chronicle(night.code, number)
    session.show(*screens.chronicle(night, number, games, session.zone))


async def close(session: Session, _: str) -> None:
    night, nights = current(session), session.hall.nights
    club.close_season(nights.draft(night.code), session.me)  # on a draft, so a denial comes first
    await session.require_confirmation(
        "confirm_close_season",
        f"That ends season {night.season} and crowns its champion.",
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
    "skip": (skip, "", "call off the next date"),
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
    prose("For the organiser:"),
    Glossary(tuple((f"night {w} {u}".strip(), s) for w, (_, u, s) in ORGANISERS.items())),
)


async def night(session: Session, text: str) -> None:
    nights, (word, rest) = session.hall.nights, first_word(text)
    own = nights.of(session.me)
    if not text and not own:
        session.show(Heading("Game nights"), *GUIDE)
    elif not text:
        session.move_to(NightRoom(session, current(session).code))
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
    night = current(session)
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
        "yes|no|watch",
        "say whether you are coming",
        _HOME,
        rsvp,
        completions=offering(*Rsvp),
    ),
)
