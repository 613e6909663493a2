"""The row that holds the prompt and what is being typed."""

from wcwidth import width


class PromptRow:
    """Only carriage returns, spaces and backspaces are used: every terminal has those."""

    def __init__(self) -> None:
        self.text = ""
        self.column = 0

    def forget(self) -> None:
        self.text, self.column = "", 0

    def erase(self) -> str:
        blank = f"\r{' ' * width(self.text)}\r" if self.text else ""
        self.forget()
        return blank

    def draw(self, text: str, column: int) -> str:
        if (text, column) == (self.text, self.column):
            return ""
        if not self.text and column == len(text) and text.isascii():  # a fresh prompt
            self.text, self.column = text, column
            return text
        drawn = width(self.text)
        if text.startswith(self.text) and self.column == drawn:
            output = text[len(self.text) :]
        else:
            output = "\r" + text + " " * (drawn - width(text))
        self.text, self.column = text, column
        return output + "\b" * (max(drawn, width(text)) - column)
