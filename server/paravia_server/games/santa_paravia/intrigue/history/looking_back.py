"""The commands that look back on a game: `reckoning` and `story`."""

import re
from collections.abc import Sequence

from paravia_protocol.blocks import Choice, Role, hint, prose
from paravia_protocol.text import quoted
from paravia_server.games.santa_paravia.intrigue import narration
from paravia_server.games.santa_paravia.intrigue.history import annals, reckoning
from paravia_server.games.santa_paravia.intrigue.history.annals import Year
from paravia_server.games.santa_paravia.intrigue.rivals import speech
from paravia_server.hall.errors import DeniedError
from paravia_server.screens.places import Place
from paravia_server.shell.command import Command
from paravia_server.shell.parsing.words import UnreadableError, fold
from paravia_server.shell.rooms.game import GameRoom, at_game
from paravia_server.shell.sessions.session import Session

_FILLERS = ("of", "in", "for", "the", "last", "year")  # as in "reckoning of the year 1406"


async def _years(room: GameRoom, all_of_them: bool = False) -> list[Year]:
    """Return the years that have been resolved: all, or as far as a replay has got."""
    await room.table.journal.prepare()
    presenter = room.presenter
    past = presenter.past()
    if years := annals.resolved(past) if all_of_them else annals.before(presenter.view.year, past):
        return years
    raise DeniedError("no_reckoning", "There is nothing to tell until a year has been resolved.")


async def tell_reckoning(session: Session, text: str) -> None:
    room = at_game(session)
    years = _up_to(text, await _years(room, all_of_them=bool(_year_in(text))))
    number, seats, told = years[-1]
    entry = room.table.entry_for(room.seat, number)
    own = narration.own_result(seats, entry, room.seat, told) if entry else []
    blocks = [*reckoning.in_full(seats, told), *speech.after(years), *own]
    if len(years) > 1:
        earlier = Choice(f"reckoning {told.year - 1}", "The year before")
        how = hint(f'"{earlier.command}" tells the one before.')
        blocks.append(prose("Every year is on record.", how, role=Role.FAINT, offer=earlier))
    session.show(*blocks)


def _year_in(text: str) -> str:
    return " ".join(word for word in fold(text).split() if word not in _FILLERS)


def _up_to(text: str, years: Sequence[Year]) -> Sequence[Year]:
    """Return the years up to the one that the text names, or all if it names none."""
    if not (typed := _year_in(text)):
        return years
    first, last = years[0].reckoning.year, years[-1].reckoning.year
    known = f"Only {last} has been resolved." if first == last else f"Try {first} to {last}."
    if not (match := re.fullmatch(r"([0-9]{1,9})[.?]?", typed.replace(",", ""))):
        raise UnreadableError("not_a_year", f"{quoted(text)} is not a year. {known}")
    if not first <= (year := int(match[1])) <= last:
        raise DeniedError("no_such_year", f"There is no reckoning of {year}. {known}")
    return years[: year - first + 1]


async def tell_story(session: Session, _: str) -> None:
    room = at_game(session)
    await _years(room)
    session.show(*room.presenter.story())


COMMANDS = (
    Command("reckoning", "[YEAR]", "what came of last year, or of any", Place.GAME, tell_reckoning),
    Command("story", "", "the game in a dozen lines, to send to a friend", Place.GAME, tell_story),
)
