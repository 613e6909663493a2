"""The row that holds the prompt and what is being typed."""

from wcwidth import clip, iter_graphemes, width

from paravia_protocol.terminal.capabilities import Capabilities, Charset, fit
from paravia_protocol.values import Value

LEAST_TO_TYPE_IN = 4  # columns beside the prompt
Typed = tuple[str, int]  # a line, and the cursor's place in it


class PromptRow(Value, frozen=True):
    """The row's text and the cursor's column.

    It is drawn with only carriage returns, spaces and backspaces, which every terminal has.
    """

    text: str = ""
    column: int = 0

    @property
    def erasure(self) -> str:
        return f"\r{' ' * width(self.text)}\r" if self.text else ""

    def over(self, old: "PromptRow") -> str:
        """Return the output that replaces the old row with this one."""
        if self == old:
            return ""
        drawn, needed = width(old.text), width(self.text)
        if self.text.startswith(old.text) and old.column == drawn:
            output = self.text[len(old.text) :]
        else:
            output = "\r" + self.text + " " * (drawn - needed)
        return output + "\b" * (max(drawn, needed) - self.column)


NO_ROW = PromptRow()


def row_of(prompt: str, typed: Typed | None, capabilities: Capabilities) -> PromptRow:
    """Return the row for a prompt and the line being typed.

    `typed` is None if the client shows its own typing, and therefore wraps the row itself.
    """
    text = fit(prompt, capabilities.charset)
    column, room = width(text), capabilities.width - 2
    if typed is None:
        return PromptRow(text, column)
    if column > (most := room - LEAST_TO_TYPE_IN):  # its end is the part that matters
        text, column = clip(text, column - most, column), most
    shown, cursor = _window(*typed, room - column, capabilities.charset)
    return PromptRow(text + shown, column + cursor)


def _window(text: str, cursor: int, columns: int, charset: Charset) -> Typed:
    """Return the part of the line that fits, and the cursor's column in it."""
    if text.isascii() and len(text) <= columns:
        return text, cursor
    before = list(iter_graphemes(fit(text[:cursor], charset)))
    column = sum(map(width, before))
    while column > columns and before:
        column -= width(before.pop(0))
    shown, used = "".join(before), column
    for grapheme in iter_graphemes(fit(text[cursor:], charset)):
        used += width(grapheme)
        if used > columns:
            break
        shown += grapheme
    return shown, column
