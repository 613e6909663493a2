"""The bounds of a table's terms."""

from paravia_server.hall import timer, times
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.record import Terms

MOST_YEARS = 60


def check_terms(terms: Terms) -> None:
    game = terms.rules
    if not 1 <= terms.seats <= game.seats:
        raise DeniedError("bad_terms", f"This game has 1 to {game.seats} seats.")
    if not 1 <= terms.level <= game.levels:
        raise DeniedError("bad_terms", f"This game has levels 1 to {game.levels}.")
    if terms.years is not None and not 1 <= terms.years <= MOST_YEARS:
        raise DeniedError("bad_terms", f"A game can be set to 1 to {MOST_YEARS} years.")
    if terms.clock:
        check_clock(terms.clock)


def check_clock(seconds: int) -> None:
    if not timer.SHORTEST <= seconds <= timer.LONGEST:
        least, most = map(times.duration, (timer.SHORTEST, timer.LONGEST))
        raise DeniedError("bad_terms", f"A clock runs from {least} to {most}.")
