"""The interface that every game offers, and the values that pass through it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Generic, NamedTuple, TypeVar, final

from paravia_rules.dice import Draws

State = TypeVar("State")
View = TypeVar("View")

MOST_IN_AN_ORDER = 1_000_000_000
Audience = Collection[int] | None  # some seats, or None for everyone


@dataclass(frozen=True)
class Order:
    """An order is what a ruler says. Its tag names it wherever it is stored or sent."""

    tag: ClassVar[str]

    def recalled(self, past: Iterable["Given"]) -> "Order":
        """Return this order with whatever it takes from its ruler's latest turns."""
        return self


@dataclass(frozen=True)
class Amount(Order):
    """An order that carries a number."""

    amount: int


@dataclass(frozen=True)
class Most(Order):
    """This stands for the inner order, for as much as is possible without borrowing."""

    tag = "most"
    order: Order


class Finish(Order):
    """End the game now, as things stand. It belongs to the table, not to a seat."""

    tag = "finish"


@dataclass(frozen=True)
class Event:
    """An event is something that happened. `Game.audience` says who may know of it."""

    tag: ClassVar[str]


class Given(NamedTuple):
    """This is the order that a ruler gave for one step of an earlier turn, and what happened."""

    order: Order | None
    events: tuple[Event, ...]


@dataclass(frozen=True)
class Refusal:
    """A refusal says why an order was turned down, and gives the limit that applies."""

    reason: str
    limit: int | None = None


@dataclass(frozen=True)
class Caution:
    """A caution describes the harm that a legal order would do."""


@dataclass(frozen=True)
class Setup:
    rulers: int = 1
    level: int = 1
    years: int | None = None
    fixed_deck: bool = False  # no order can change which cards come up


@dataclass(frozen=True)
class Played(Generic[State]):
    state: State
    events: tuple[Event, ...] = ()
    refusal: Refusal | None = None


@dataclass(frozen=True)
class Turn:
    """A turn is one seat's go. `number` counts turns and `round` counts years, both from 1."""

    seat: int
    number: int
    round: int


@dataclass(frozen=True)
class Outcome:
    """An outcome says how a game ended. `places` and `scores` are by seat; the best place is 1."""

    ending: str
    winner: int | None
    places: tuple[int, ...]
    scores: tuple[Mapping[str, float], ...]


@dataclass(frozen=True)
class Feat:
    """A feat is a result for a list of high scores, where the higher merit is the better."""

    board: str
    merit: float


class Strength(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Game(ABC, Generic[State, View]):
    """This is one edition of one game. A state may hold secrets; the public view never does."""

    name: ClassVar[str]
    revision: ClassVar[int]  # raised by any fix that changes what an order does
    seats: ClassVar[int]
    levels: ClassVar[int]
    orders: ClassVar[tuple[type[Order], ...]]
    events: ClassVar[tuple[type[Event], ...]]
    state_type: type[State]
    view_type: type[View]
    edition: str
    least_seats: ClassVar[int] = 1
    characters: ClassVar[tuple[str, ...]] = ()  # that `advise` and `answer` can play
    rated: bool = False  # fair enough for its places to count in a rating

    @abstractmethod
    def start(self, setup: Setup, dice: Draws) -> Played[State]:
        """Return the game at its first decision."""

    @abstractmethod
    def play_for(self, state: State, seat: int, order: Order, dice: Draws) -> Played[State]:
        """Carry out or refuse one plain order of a seat."""

    @abstractmethod
    def view_for(self, state: State, seat: int | None) -> View:
        """Return what a seat may know, or with None what everyone may.

        A seat that may act is first among the turns of its own view, so `advise` and the methods
        like it need no seat.
        """

    @abstractmethod
    def turns(self, view: View) -> tuple[Turn, ...]:
        """Return a turn for each seat that may act now, and none once the game is over."""

    @abstractmethod
    def outcome(self, view: View) -> Outcome | None:
        """Return how the game ended, or None while it goes on."""

    @abstractmethod
    def advise(
        self, view: View, strength: Strength = Strength.NORMAL, character: str | None = None
    ) -> tuple[Order, ...]:
        """Return plain orders that finish the present phase or question. None is refused."""

    @final
    def view(self, state: State) -> View:
        return self.view_for(state, None)

    @final
    def turn(self, view: View) -> Turn | None:
        """Return whose move it is in a game with one mover, or None once it is over."""
        return next(iter(self.turns(view)), None)

    @final
    def play(self, state: State, order: Order, dice: Draws) -> Played[State]:
        """Play an order for the seat that `turn` gives."""
        turn = self.turn(self.view(state))
        return self.play_for(state, turn.seat if turn else 0, order, dice)

    def audience(self, event: Event) -> Audience:
        """Return who may know of this event."""
        return None

    def order_audience(self, seat: int) -> Audience:
        """Return who may know of this seat's orders."""
        return None

    def own_draws(self, state: State, seat: int) -> int:
        """Count what no undo may pass this turn: draws from the seat's own dice, and its deals."""
        return 0

    def restored(self, state: State, seat: int, earlier: State) -> State:
        """Return the state once a seat has taken back its orders since an earlier one."""
        return earlier

    def reopening(self) -> Order | None:
        """Return the order by which a seat goes back into a turn that it has ended, if any."""
        return None

    def out_of_turn(self, order: Order) -> bool:
        """Say whether any ruler who reigns may play this order, with or without an open turn."""
        return False

    def answer(
        self, view: View, strength: Strength = Strength.NORMAL, character: str | None = None
    ) -> tuple[Order, ...]:
        """Return a computer's replies to the offers open to the view's seat. None is refused."""
        return ()

    def regent(self, view: View) -> tuple[Order, ...]:
        """Advise as a caretaker would, who must not gamble with another's realm."""
        return self.advise(view)

    def resolve(self, view: View, order: Order) -> tuple[Order, ...] | Refusal:
        """Return the plain orders that a ruler means by this one, as things stand."""
        return (order,)

    def out_of_phase(self, view: View, order: Order) -> Refusal | None:
        """Return the refusal that this kind of order would get now, whatever its amount."""
        return None

    def ends_phase(self, order: Order) -> bool:
        """Say whether this plain order moves the turn on, and so cannot be repeated for ever."""
        return True

    def planned(self, view: View, plan: tuple[Order, ...]) -> tuple[Order, ...]:
        """Return the rest of a plan, or nothing if it has no order for the present phase."""
        return plan

    def feat(self, view: View, seat: int) -> Feat | None:
        """Return the seat's entry for the high scores in a finished game, if it has earned one."""
        return None

    def honours(self, view: View, seat: int) -> list[str]:
        """Return the names of the honours that the seat has earned in a finished game."""
        return []

    def betrayed(self, view: View, seat: int) -> Collection[int]:
        """Return the seats to which this one is known to have broken its word."""
        return ()

    def caution(self, view: View, order: Order) -> Caution | None:
        """Return the harm that this order, plain or not, would do."""
        return None

    def reigns(self, view: View, seat: int) -> bool:
        """Say whether this seat has turns to come."""
        return bool(self.turns(view))

    def standings(self, view: View) -> list[int]:
        """Return the seats, best first."""
        return [0]

    def check(self, setup: Setup) -> None:
        """Raise ValueError for a setup that this game cannot be played with."""
        if not self.least_seats <= setup.rulers <= self.seats:
            rulers = f"{self.least_seats} to {self.seats} rulers"
            raise ValueError(f"{self.name} takes {rulers}, not {setup.rulers}")
        if not 1 <= setup.level <= self.levels:
            raise ValueError(f"{self.name} has levels 1 to {self.levels}, not {setup.level}")
