"""Where a person is. A room decides the prompt, the menu, and what news is shown."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from enum import Flag, auto
from typing import NamedTuple

from paravia_protocol.blocks import Board, Choices, Page, Prompt


class Place(Flag):
    ENTRANCE = auto()
    HALL = auto()
    NIGHT = auto()
    LOBBY = auto()
    WAITING = auto()
    TURN = auto()
    AFTERWARDS = auto()
    GALLERY = auto()
    WATCHING = auto()
    REPLAY = auto()

    SEATED = LOBBY | WAITING | TURN | AFTERWARDS
    GAME = WAITING | TURN | AFTERWARDS | WATCHING | REPLAY
    INSIDE = HALL | NIGHT | SEATED | GALLERY | WATCHING | REPLAY
    ANYWHERE = ENTRANCE | INSIDE


class Sight(NamedTuple):
    """What stands before someone while they are prompted."""

    situation: Hashable  # the briefing is shown again whenever this changes
    prompt: Prompt
    board: Board | None
    clock: str = ""  # for the board's corner
    until: float = 0  # when that will be wrong


class Room(ABC):
    chat: str | None = None  # whose talk is heard here

    @property
    @abstractmethod
    def place(self) -> Place: ...

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @property
    def situation(self) -> Hashable:
        return self.place

    @abstractmethod
    def briefing(self) -> Page: ...

    def sight(self, boarded: bool) -> Sight:
        board = self.board() if boarded else None
        return Sight((self.situation, board is None), Prompt(self.prompt), board)

    def board(self) -> Board | None:
        return None

    def choices(self) -> Choices:
        return Choices(())

    @property
    def turn(self) -> int:
        """The number of the turn that an order given here would answer."""
        return 0

    def follow_up(self, choice: str) -> str | None:
        """What to ask once this has been picked from the menu."""
        return None

    async def settled(self) -> None:  # noqa: B027
        """Wait for what follows at once from a command, so that there is one prompt after it."""

    def enter(self) -> list[Page]:
        """What is seen once, on coming in."""
        return []

    def leave(self) -> None:  # noqa: B027
        """Undo `enter`."""
