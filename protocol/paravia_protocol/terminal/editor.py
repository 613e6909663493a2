"""A line editor with history and completion."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from wcwidth import grapheme_boundary_before, iter_graphemes

from paravia_protocol.terminal.keys import Key

HISTORY = 50
Completer = Callable[[str], Sequence[str]]


class Editor:
    __slots__ = ("_history", "_longest", "_recalled", "_unfinished", "cursor", "overflowed", "text")

    def __init__(self, longest: int) -> None:
        self.text = ""
        self.cursor = 0
        self.overflowed = False
        self._longest = longest
        self._history: list[str] = []
        self._recalled = 0  # how many lines back in the history
        self._unfinished = ""

    def press(self, key: Key | str) -> None:
        if isinstance(key, str):
            self._insert(key)
            return
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case Key.BACKSPACE:
                self._set(before[: self._previous()], after)
            case Key.DELETE | Key.END_OF_INPUT:
                self._set(before, self.text[self._next() :])
            case Key.ERASE_WORD:
                self._set(before[: before.rstrip().rfind(" ") + 1], after)
            case Key.ERASE_TO_START:
                self._set("", after)
            case Key.ERASE_TO_END:
                self._set(before, "")
            case Key.LEFT:
                self.cursor = self._previous()
            case Key.RIGHT:
                self.cursor = self._next()
            case Key.HOME:
                self.cursor = 0
            case Key.END:
                self.cursor = len(self.text)
            case Key.UP | Key.DOWN:
                self._recall(self._recalled + (1 if key is Key.UP else -1))

    def complete(self, completer: Completer) -> Sequence[str]:
        """Extend the word at the cursor. If nothing could be added, return the candidates."""
        before = self.text[: self.cursor]
        word = before.replace(";", " ").rpartition(" ")[2]
        candidates = [c for c in completer(before) if c.lower().startswith(word.lower())]
        columns = zip(*(candidate + " " for candidate in candidates), strict=False)
        common = "".join(column[0] for column in takewhile(lambda c: len(set(c)) == 1, columns))
        if len(common) <= len(word):
            return candidates
        self._insert(common[len(word) :])
        return ()

    def take(self, remember: bool) -> str:
        """Return the line and clear it, adding it to the history if `remember` is true."""
        text = self.text
        if remember and text.strip() and not self.overflowed and [text] != self._history[-1:]:
            self._history = [*self._history[1 - HISTORY :], text]
        self._set("", "")
        self._recalled = 0
        return text

    def forget(self) -> None:
        """Drop the line and the history."""
        self.take(remember=False)
        self._history, self._unfinished = [], ""

    def _insert(self, text: str) -> None:
        fitting = text[: self._longest - len(self.text)]
        self.overflowed |= fitting != text
        self.text = self.text[: self.cursor] + fitting + self.text[self.cursor :]
        self.cursor += len(fitting)

    def _set(self, before: str, after: str) -> None:
        self.text, self.cursor = before + after, len(before)
        self.overflowed = self.overflowed and bool(self.text)

    def _previous(self) -> int:
        return grapheme_boundary_before(self.text, self.cursor) if self.cursor else 0

    def _next(self) -> int:
        return self.cursor + len(next(iter_graphemes(self.text[self.cursor :]), ""))

    def _recall(self, back: int) -> None:
        if not 0 <= back <= len(self._history):
            return
        if self._recalled == 0:
            self._unfinished = self.text
        self._recalled = back
        self._set(self._history[-back] if back else self._unfinished, "")
