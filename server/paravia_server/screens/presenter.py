"""What a game must be able to show. The shell asks nothing else of its screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from paravia_protocol.blocks import Block, Choices, Facts, Grid
from paravia_protocol.picture import Picture
from paravia_protocol.prompts import Prompt
from paravia_rules import Caution, Game, Order, Refusal
from paravia_server.hall.records.journal import Move
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.terms import Terms
from paravia_server.hall.views import TableView

Rules = TypeVar("Rules", bound=Game[Any, Any])
View = TypeVar("View")


class About(NamedTuple):
    """An edition. Whoever picks one with a caveat is told it."""

    summary: str
    caveat: str = ""


class Presenter(ABC, Generic[Rules, View]):
    """One view of a game, with the names of those who play it."""

    title: ClassVar[str]
    editions: ClassVar[Mapping[str, About]]
    levels: ClassVar[Sequence[str]] = ()
    topics: ClassVar[Mapping[str, Sequence[Block]]]  # for `help`; the first is the instructions
    first_year: ClassVar[int]
    measures: ClassVar[Mapping[str, Callable[[Any, Any, int], float]]]  # of game, view and seat
    boards: ClassVar[Mapping[str, str]] = {}  # the title of each board of records

    def __init__(self, game: Rules, seats: Sequence[Seat], view: View) -> None:
        self.game = game
        self.seats = seats
        self.view = view

    @staticmethod
    @abstractmethod
    def date(year: int) -> str:
        """A round, counted from 1, as the game calls it."""

    @staticmethod
    @abstractmethod
    def usual_years(terms: Terms) -> int:
        """How many rounds a game is likely to last."""

    @staticmethod
    def feat(scores: Mapping[str, Any]) -> str:
        """An entry on one of its boards, from the seat's scores and the ending."""
        return ""

    @property
    @abstractmethod
    def phase(self) -> str:
        """The word in the prompt of the ruler to move."""

    @abstractmethod
    def ruler(self, seat: int) -> str:
        """With title and realm."""

    @abstractmethod
    def picture(self, seat: int) -> Picture: ...

    @abstractmethod
    def status(self, seat: int) -> Facts: ...

    def glance(self, seat: int, deciding: bool = False) -> Facts:
        """No more figures than stand beside the picture: the realm's, or the decision's."""
        return self.status(seat)

    def forecast(self, seat: int) -> Facts:
        return self.status(seat)

    @abstractmethod
    def standings(self) -> Grid: ...

    @abstractmethod
    def survey(self) -> list[Block]:
        """The figures, and perhaps the map, to look over before the present decision."""

    @abstractmethod
    def counsel(self) -> list[Block]:
        """What is being asked of the ruler to move, and what to beware of."""

    @abstractmethod
    def choices(self) -> Choices: ...

    @abstractmethod
    def narrate(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Block]:
        """For the viewer's seat or an onlooker. If brief, a rival's turn is one sentence."""

    @abstractmethod
    def verdict(self) -> list[Block]:
        """How the game ended."""

    @abstractmethod
    def question(self, order: Order) -> Prompt:
        """Return the question that asks for the amount which this order lacks."""

    @abstractmethod
    def refusal(self, order: Order, refusal: Refusal) -> str:
        """Why not, and what is possible."""

    def remedy(self, order: Order, refusal: Refusal) -> tuple[str, Order] | None:
        """An offer that would get round the refusal."""
        return None

    @abstractmethod
    def warning(self, caution: Caution) -> str: ...

    @staticmethod
    @abstractmethod
    def phrase(order: Order) -> str:
        """An order as it is typed."""

    @classmethod
    def instructions(cls) -> Sequence[Block]:
        return next(iter(cls.topics.values()))

    @classmethod
    def line(cls, orders: Sequence[Order]) -> str:
        return "; ".join(map(cls.phrase, orders))


# By the game's name. `paravia_server.games` fills it, so that no screen has to name a game.
PRESENTERS: dict[str, type[Presenter[Any, Any]]] = {}


def presenter_of(table: TableView, view: Any) -> Presenter[Any, Any]:
    return PRESENTERS[table.terms.game](table.terms.rules, table.seats, view)


def main_game() -> str:
    """Return the name of the game that `play`, `new` and a night open."""
    return next(iter(PRESENTERS))
