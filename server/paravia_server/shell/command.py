"""A command is one entry of the table that drives parsing, help and completion."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from paravia_protocol.blocks import Block
from paravia_server.screens.places import Place
from paravia_server.shell.parsing.words import first_word, fold
from paravia_server.shell.session import Session

Action = Callable[[Session, str], Awaitable[None]]


@dataclass(frozen=True, eq=False)
class Command:
    """A command's whole word is understood anywhere, and a prefix only in its `home` places."""

    word: str
    usage: str  # empty if it takes no more words
    summary: str
    home: Place
    act: Action | None = None  # none for an order in a game, which its grammar reads
    aliases: tuple[str, ...] = ()
    details: tuple[str | Block, ...] = ()  # for `help WORD`
    whole: bool = False  # must be typed in full, never as a prefix
    owners: bool = False  # listed apart, under `help owner`
    whole_line: bool = False  # takes `;` as text
    whole_line_after: tuple[str, ...] = ()  # does so only if one of these words comes next
    completions: Callable[[Session], Iterable[str]] = lambda _: ()

    @property
    def words(self) -> tuple[str, ...]:
        return self.word, *self.aliases

    def takes_whole_line(self, rest: str) -> bool:
        return self.whole_line or fold(first_word(rest)[0]) in self.whole_line_after

    @property
    def synopsis(self) -> str:
        return f"{self.word} {self.usage}".strip()


def offering(*words: str) -> Callable[[Session], Iterable[str]]:
    return lambda _: words
