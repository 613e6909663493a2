"""What is stored of a game and may be shown: its terms, its stage, and its journal's entries."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from paravia_protocol.values import Value
from paravia_rules import Event, Game, Order, Strength, find
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.timing.durations import duration

MOST_YEARS = 60
USUAL_CLOCK = 120  # seconds a turn, once two people play
SHORTEST_CLOCK, LONGEST_CLOCK = 5, 30 * 86_400
CORRESPONDENCE = 3600  # a clock of this many seconds or more means play by correspondence


class Terms(Value, frozen=True):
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
    counts: bool = True  # towards ratings, high scores, tallies and seasons
    scenario: str | None = None  # the name of the `Scenario` that is played here
    day: str | None = None  # the ISO date of the daily game that is played here
    deadline: float | None = None  # for the counted try at that game; practice has none

    @property
    def rules(self) -> Game[Any, Any]:
        return find(self.game, self.edition)

    @property
    def by_correspondence(self) -> bool:
        return (self.clock or 0) >= CORRESPONDENCE

    @property
    def is_try(self) -> bool:
        """Say whether this is someone's one counted try at a daily game."""
        return self.deadline is not None


class Scenario(NamedTuple):
    """A game for one person, against given rivals and on given dice. Its terms cannot change."""

    name: str
    terms: Terms
    rivals: tuple[Strength, ...]
    seed: bytes


Figures = Mapping[str, Any]  # a seat's scores, with the game's `ending` and whether it is a `lady`


class DailyGame(NamedTuple):
    """What one game's daily is played on, apart from its dice, and how its results compare."""

    terms: Terms
    rivals: tuple[Strength, ...]
    merit: Callable[[Figures], float]  # the higher, the better
    describe: Callable[[Figures], str]
    aim: str  # tells a player how long the game is, and how it is ranked
    aliases: tuple[str, ...] = ()  # other words for the game


DAILY_GAMES: dict[str, DailyGame] = {}  # `paravia_server.games` fills this by game name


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


class Status(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    PAUSED = "paused"
    ADJOURNED = "adjourned"
    FINISHED = "finished"
    CLEARED = "cleared"  # never started; the row stays so that its code is not reused
    DAMAGED = "damaged"  # only ever in the store's column, never in a record


STOPPED = (Status.PAUSED, Status.ADJOURNED)  # until a person acts: no bot can unpause or reopen
UNSTARTED = (Status.OPEN, Status.CLEARED)
UNDER_WAY = (Status.PLAYING, *STOPPED)


class Author(StrEnum):
    PERSON = "person"
    PLAN = "plan"
    AUTO = "auto"
    REGENT = "regent"
    COMPUTER = "computer"
    PROGRAM = "program"
    TABLE = "table"  # the start, and an end by agreement


LastOrders = Mapping[int, tuple[int, Author]]  # by seat: its latest entry's number and author


class Entry(Value, frozen=True):
    """An entry in the journal. The first has no order, and its changes are the whole view."""

    number: int
    time: float
    seat: int | None
    author: Author
    revision: int
    order: Order | None
    events: tuple[Event, ...]
    changes: dict[str, Any]
    round: int | None  # the round after this entry; None at the end of the game
    restores: int | None = None  # for an undo, which has no order: the entry that it goes back to
    meant: Order | None = None  # the order as it was given, if that was not the plain one


class Move(NamedTuple):
    entry: Entry
    view: Any  # the game's view after the entry


class Opening(NamedTuple):
    """The start of a round, or the end of the game."""

    number: int  # of the entry that brought it
    view: Any  # which everyone may know


ReadOpenings = Callable[[], Sequence[Opening]]  # reads a game's openings so far, the earliest first
