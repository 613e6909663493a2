"""A presenter is the interface through which the shell and the screens show any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, final

from paravia_protocol.blocks import Block, Choice, Choices, Facts, Goal, Grid, Prose
from paravia_protocol.controls import Button, Buttons, Field, Part
from paravia_protocol.picture import Picture
from paravia_protocol.prompts import Prompt
from paravia_protocol.values import Value
from paravia_rules import Caution, Game, Order, Refusal, Turn
from paravia_server.hall.audience.views import PastYear, RecentPlay, TableView
from paravia_server.hall.records.game import Move, Terms
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.standings import results
from paravia_server.hall.timing.durations import duration
from paravia_server.screens.turn_menu import TurnMenu, as_choices, as_controls
from paravia_server.screens.words import ordinal, sentence, series

Rules = TypeVar("Rules", bound=Game[Any, Any])
View = TypeVar("View")
Beat = list[Block]  # what is shown at one moment of a story
Measure = Callable[[Any, Any, int], float]  # takes the game, a view and a seat


class About(NamedTuple):
    """This describes an edition. Its caveat, if any, is shown to whoever picks the edition."""

    summary: str
    caveat: str = ""


class Honour(NamedTuple):
    title: str  # it follows a name, as in "Ada the Swift"
    aim: str  # what earns it, in a game that its heading describes


class BoardParts(Value, frozen=True):
    picture: Picture
    facts: Callable[[], Facts]  # not called for a page that shows a decision in their place
    standings: Grid
    title: str = ""  # in place of the followed ruler's name


class OpenOffer(NamedTuple):
    """This is a deal that awaits the answer of the ruler whose own view is shown."""

    sender: str
    brief: Prose
    in_full: tuple[Block, ...]
    answers: Buttons


class Presenter(ABC, Generic[Rules, View]):
    """A presenter shows one view of a game, using the names of those who play it."""

    title: ClassVar[str]
    opener: ClassVar[str] = "play"  # the command that starts it, which takes an edition
    editions: ClassVar[Mapping[str, About]]
    levels: ClassVar[Sequence[str]] = ()
    topics: ClassVar[Mapping[str, Sequence[Block]]]  # for `help`; the first is the instructions
    first_year: ClassVar[int]
    measures: ClassVar[Mapping[str, Measure]]  # what can be charted; the first is the usual one
    measure_synonyms: ClassVar[Mapping[str, str]] = {}  # by measure, with spaces between
    boards: ClassVar[Mapping[str, str]] = {}  # the title of each board of records
    honours: ClassVar[Mapping[str, Mapping[str, Honour]]] = {}  # by heading, and then by name
    has_deals: ClassVar[bool] = False
    numbers_menu: ClassVar[bool] = True  # or else a bare number is an amount

    def __init__(
        self,
        game: Rules,
        seats: Sequence[Seat],
        view: View,
        void: bool = False,
        past: Callable[[], Sequence[PastYear]] = tuple,
    ) -> None:
        self.game = game
        self.seats = seats
        self.view = view
        self.void = void  # the game was ended in a way that nobody wins
        self.past = past  # reads the journal, which may go further than the view

    @cached_property
    def turn(self) -> Turn | None:
        """Return the first of the view's open turns, or None once the game is over."""
        return self.game.turn(self.view)

    @cached_property
    def order(self) -> tuple[int, ...]:
        """Return the seats, best first. At the end, those who resigned come last."""
        if outcome := self.game.outcome(self.view):
            return tuple(results.final_order(outcome, self.seats))
        return tuple(self.game.standings(self.view))

    @property
    def winner(self) -> int | None:
        outcome = self.game.outcome(self.view)
        return results.winner(outcome, self.seats, self.void) if outcome else None

    @staticmethod
    @abstractmethod
    def date(year: int) -> str:
        """Return the game's name for a round, which is counted from 1."""

    @staticmethod
    @abstractmethod
    def usual_years(terms: Terms) -> int:
        """Return how many rounds a game is likely to last."""

    @staticmethod
    def usual_time(terms: Terms, years: int) -> str:
        """Say how long that many rounds take."""
        full = f", or {duration(60 * years * terms.seats)} for {terms.seats} people"
        return f"at a minute a turn, {years} minutes for each person{full * (terms.seats > 1)}"

    @staticmethod
    def feat(scores: Mapping[str, Any]) -> str:
        """Describe an entry on a board of records, from the seat's scores and the ending."""
        return ""

    @staticmethod
    def victory(edition: str, scores: Mapping[str, Any]) -> str:
        """Say how a winner won, as it would follow their name. With nothing, plain words serve."""
        return ""

    @property
    @abstractmethod
    def phase(self) -> str:
        """Return the word for the present phase, as the prompt of the ruler to move shows it."""

    @property
    def situation(self) -> Hashable:
        """Return what a turn's briefing depends on. It is given again whenever this changes."""
        return self.phase

    @abstractmethod
    def ruler(self, seat: int) -> str:
        """Return the ruler's name, with title and realm."""

    @abstractmethod
    def picture(self, seat: int) -> Picture: ...

    @abstractmethod
    def status(self, seat: int) -> Facts: ...

    def goal(self, seat: int) -> Goal | None:
        """Return what a seat's ruler is playing for, in a game that is not over."""
        return None

    def points(self, seat: int) -> list[Block]:
        """Explain what a ruler is judged by, and how to do better."""
        return [self.status(seat)]

    def key_figures(self, seat: int, deciding: bool = False) -> Facts:
        """Return the few figures that fit beside the picture: the realm's, or the decision's."""
        return self.status(seat)

    def board_parts(self, seat: int, deciding: bool, pinned: bool) -> BoardParts:
        """Return the board's parts, for a player who is deciding or for one who follows a seat."""
        facts = partial(self.key_figures, seat, deciding)
        return BoardParts(self.picture(seat), facts, self.standings())

    @property
    def is_last_round(self) -> bool:
        """Say whether the game is sure to end with the round that is being played."""
        return False

    def report(self, seat: int, play: RecentPlay, was_told: bool = False) -> list[Prose]:
        """Return a few short sentences on what has befallen the realm, the most important first.

        If the news that opened the turn `was_told` just above, leave out what would repeat it.
        """
        return []

    def beside_figures(self, report: tuple[Prose, ...]) -> tuple[Prose, ...]:
        """Return what is shown of a report beside the figures. An onlooker's report is empty."""
        return report

    def forecast(self, seat: int) -> Facts:
        return self.status(seat)

    @abstractmethod
    def standings(self) -> Grid: ...

    @abstractmethod
    def decision_figures(self) -> list[Block]:
        """Return the figures, and perhaps the map, that are shown before the present decision."""

    @abstractmethod
    def briefing(self) -> list[Block]:
        """Return what is being asked of the ruler to move, with any warnings."""

    @abstractmethod
    def menu(self) -> TurnMenu:
        """Return the orders that the ruler to move is offered."""

    @final
    def choices(self) -> Choices:
        return as_choices(self.menu(), self.numbers_menu)

    @final
    def forms(self) -> tuple[Part, ...]:
        return as_controls(self.menu())

    def decision(self) -> list[Block]:
        """Return what is asked, what hangs on it and a few figures, to go with the forms."""
        assert self.turn
        return [self.key_figures(self.turn.seat, deciding=True)]

    @classmethod
    def plan_parts(cls) -> tuple[str | Field, ...]:
        """Return the words and fields of a whole turn, from which the page makes a plan."""
        return ()

    def shortcuts(self) -> tuple[Button, ...]:
        """Return the game's own small buttons, which stand beside those for advice and undo."""
        return ()

    def preview(self, orders: Sequence[Order]) -> list[Block]:
        """Say what these orders would cost or bring, as far as that is known without dice."""
        return []

    def open_offers(self) -> tuple[OpenOffer, ...]:
        return ()

    def deal_forms(self) -> tuple[Part, ...]:
        """Return the page's tab of deals, for the ruler whose own view this is."""
        return ()

    @staticmethod
    def brings_offer(moves: Sequence[Move], seat: int) -> bool:
        """Say whether these moves put an offer to this seat."""
        return False

    def way_back(self, order: Order) -> str | None:
        """Say how to take back an order that still stands, if `undo` does not do that."""
        return None

    def onlookers_words(self, seated: bool) -> tuple[str, ...]:
        """Return the game's own commands for the menu of a watcher, or of a player who waits."""
        return ()

    @abstractmethod
    def narrate(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Block]:
        """Narrate moves to a seat, or to a watcher. If brief, a rival's turn is one sentence."""

    def beats(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Beat]:
        """Return what `narrate` does, in the parts that are shown one after another.

        News of several beats is a high point, which players read whole before they go on.
        """
        return [self.narrate(moves, viewer, brief)]

    def reasons(self, advice: Sequence[Order]) -> list[str]:
        """Return the sentences that explain the adviser's orders."""
        return []

    def reckonings(self) -> tuple[Button, ...]:
        """Return a button for each reckoning in the journal, if the game has such things."""
        return ()

    def story(self) -> list[Block]:
        """Return the game so far in a few lines, if it is one that has a story to tell."""
        return []

    def reply(self, seat: int, asker: int) -> tuple[str, Sequence[Choice]]:
        """Return a computer ruler's words to a rival, and offers to make. The view is its own."""
        place = f"{ordinal(self.order.index(seat) + 1)} of {len(self.seats)}"
        return f"There are no bargains in this game. I stand {place}.", ()

    @abstractmethod
    def verdict(self) -> list[Block]:
        """Describe how the game ended."""

    def sequels(self) -> tuple[Part, ...]:
        """Return what the end of the game offers, if not the usual chart, replay and rematch."""
        return ()

    @abstractmethod
    def question(self, order: Order) -> Prompt:
        """Return the question that asks for the amount which this order lacks."""

    @abstractmethod
    def refusal(self, order: Order, refusal: Refusal) -> str:
        """Explain why the order was refused, and what is possible."""

    def why_idle(self, seat: int, order: Order) -> str:
        """Explain why a seat's order for as much as possible came to nothing."""
        return "There is too little."

    def remedy(self, order: Order, refusal: Refusal) -> tuple[str, Order] | None:
        """Return an offer and its order that would get round the refusal, or None."""
        return None

    @abstractmethod
    def warning(self, caution: Caution) -> str: ...

    @staticmethod
    @abstractmethod
    def phrase(order: Order) -> str:
        """Return the order as a player would type it."""

    @classmethod
    def in_words(cls, order: Order) -> str:
        """Return the order as something to do, such as "build a mill", for one who never types."""
        return cls.phrase(order)

    @classmethod
    def all_in_words(cls, orders: Sequence[Order]) -> str:
        return series([*map(cls.in_words, orders)])

    @classmethod
    def instructions(cls, terms: Terms | None) -> Sequence[Block]:
        """Return how to play: under these terms, or without any in the default edition."""
        return next(iter(cls.topics.values()))

    @classmethod
    def line(cls, orders: Sequence[Order], between: str = "; ") -> str:
        return between.join(map(cls.phrase, orders))

    def suggestion(self, orders: Sequence[Order]) -> Choice:
        """Return advised orders as a line to type, with the same in words for its button."""
        return Choice(self.line(orders), sentence(self.all_in_words(orders)))


# `paravia_server.games` fills this by game name, so that no screen has to name a game.
PRESENTERS: dict[str, type[Presenter[Any, Any]]] = {}
EDITION_PRESENTERS: dict[str, type[Presenter[Any, Any]]] = {}  # for editions that have their own
SCENARIO_PRESENTERS: dict[str, type[Presenter[Any, Any]]] = {}  # and likewise for scenarios


def presenter_for(terms: Terms) -> type[Presenter[Any, Any]]:
    if terms.scenario and (own := SCENARIO_PRESENTERS.get(terms.scenario)):
        return own
    return EDITION_PRESENTERS.get(terms.edition) or PRESENTERS[terms.game]


def presenter_of(table: TableView, view: Any) -> Presenter[Any, Any]:
    return presenter_for(table.terms)(table.terms.rules, table.seats, view, table.void, table.past)


def shared_presenter(table: TableView, view: Any) -> Presenter[Any, Any]:
    """Return the one presenter of a view that is the table's present one, for some of its seats."""
    return table.once(id(view), partial(presenter_of, table, view))  # which keeps the view alive


def main_game() -> str:
    """Return the name of the game that `play`, `new` and a night open."""
    return next(iter(PRESENTERS))
