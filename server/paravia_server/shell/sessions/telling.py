"""A telling shows one person a piece of news beat by beat, and keeps back all that follows it."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from paravia_protocol.blocks import Board, Choices, Page
from paravia_protocol.prompts import AnswerKind, Prompt

BEAT_SECONDS = 1.5  # less if there are so many beats that they would pass the limit
PROMPT = Prompt("(Enter shows the rest) ", AnswerKind.ANY_KEY)


class Telling:
    """Each beat has its time, so all who are told the same news are shown the same pages."""

    def __init__(
        self,
        beats: Sequence[Page],
        began: float,
        most_seconds: float,
        board: Board | None,
        wake_at: Callable[[float], None],
    ) -> None:
        # Without a sheet to keep the last beat in view, it needs a moment before the game goes on.
        pages = [*beats] if beats[-1].sheet else [*beats, Page()]
        step = min(BEAT_SECONDS, most_seconds / (len(pages) - 1))
        self._waiting = deque((began + n * step, page) for n, page in enumerate(pages))
        self._began = began
        self._wake_at = wake_at
        self.board = board and _without_choices(board)  # the next would give the ending away

    @property
    def is_over(self) -> bool:
        return not self._waiting

    def keep_back(self, page: Page) -> None:
        self._waiting.append((self._began, page))

    def take_due(self, now: float) -> list[Page]:
        """Return the pages whose time has come, and ask to be woken for the next."""
        if now < self._began:  # the system's time has been set back
            return self.take_rest()
        due = []
        while self._waiting and self._waiting[0][0] <= now:
            due.append(self._waiting.popleft()[1])
        if self._waiting:
            self._wake_at(self._waiting[0][0])
        return due

    def take_rest(self) -> list[Page]:
        rest = [page for _, page in self._waiting]
        self._waiting.clear()
        return rest


@lru_cache(maxsize=64)  # a table's watchers share one board, and so the bytes that draw it
def _without_choices(board: Board) -> Board:
    return replace(board, notes=(), choices=Choices(()), deciding=False, report=())
