"""A room is where a person is. It decides the prompt, the menu, and what news is shown."""

from abc import ABC, abstractmethod
from collections.abc import Hashable

from paravia_protocol.blocks import Choices, Page
from paravia_protocol.controls import Part
from paravia_protocol.prompts import Location, Prompt
from paravia_server.hall.tables.table import Table
from paravia_server.screens.places import Place, Screen, name_of


class Room(ABC):
    chat: str | None = None  # the code of the chat that is heard here

    @property
    @abstractmethod
    def place(self) -> Place: ...

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    def briefing(self) -> Page:
        """Return what is said on entering, after a change of situation, and for Enter alone."""

    def after_briefing(self) -> None:  # noqa: B027
        """Say what must come last, and what the page must show although it omits briefings."""

    def menu(self) -> tuple[Part, ...]:
        """Return what is offered here. The page shows these controls, and `choices` lists them."""
        return ()

    def choices(self) -> Choices:
        return Choices(())

    @property
    def turn(self) -> int:
        """Return the number of the turn that an order given here would answer."""
        return 0

    @property
    def own_step(self) -> int:
        """Return a number that changes with each of the player's own orders, from any device."""
        return 0

    @property
    def chat_table(self) -> Table | None:
        """Return the table at which this room's chat is heard, if it is heard at one."""
        return None

    async def settled(self) -> None:  # noqa: B027
        """Wait for what follows at once from a command, so that there is one prompt after it."""

    def tell_untold(self) -> None:  # noqa: B027
        """Show any news that a watcher has yet to hear. Nothing later may be shown before it."""

    def enter(self) -> list[Page]:
        """Join whatever this room listens to, and return what is seen once on coming in."""
        return []

    def leave(self) -> None:  # noqa: B027
        """Undo `enter`."""

    def _plain_screen(self, prompt: str, situation: Hashable = ()) -> Screen:
        return Screen(situation, Prompt(prompt, location=Location(name_of(self.place))))
