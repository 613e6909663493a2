"""The terms of a table, which its owner chooses, and their bounds."""

from dataclasses import dataclass
from typing import Any

from paravia_rules import Game, find
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.timing.durations import duration

MOST_YEARS = 60
USUAL_CLOCK = 120  # seconds a turn, once two people play
SHORTEST_CLOCK, LONGEST_CLOCK = 5, 30 * 86_400
CORRESPONDENCE = 3600  # a clock of this many seconds or more means play by correspondence


@dataclass(frozen=True, slots=True)
class Terms:
    game: str
    edition: str
    seats: int
    level: int = 1
    years: int | None = None
    clock: int | None = None  # seconds a turn; 0 is off, and None goes by the number of players
    until: str | None = None  # a time of day, in `zone`
    zone: str = "UTC"
    private: bool = False
    watchers: bool = True
    programs: bool = False  # whether bots may sit down uninvited

    @property
    def rules(self) -> Game[Any, Any]:
        return find(self.game, self.edition)

    @property
    def by_correspondence(self) -> bool:
        return (self.clock or 0) >= CORRESPONDENCE


def check_terms(terms: Terms) -> None:
    game = terms.rules
    if not game.least_seats <= terms.seats <= game.seats:
        raise DeniedError("bad_terms", f"This game has {game.least_seats} to {game.seats} seats.")
    if not 1 <= terms.level <= game.levels:
        raise DeniedError("bad_terms", f"This game has levels 1 to {game.levels}.")
    if terms.years is not None and not 1 <= terms.years <= MOST_YEARS:
        raise DeniedError("bad_terms", f"A game can be set to 1 to {MOST_YEARS} years.")
    if terms.clock:
        check_clock(terms.clock)


def check_clock(seconds: int) -> None:
    if not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        least, most = map(duration, (SHORTEST_CLOCK, LONGEST_CLOCK))
        raise DeniedError("bad_terms", f"A clock runs from {least} to {most}.")
