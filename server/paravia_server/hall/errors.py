"""The error with which the hall refuses something."""


class DeniedError(Exception):
    """A request was refused and nothing changed. The code is for programs, the text for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
