"""How the hall says no."""


class DeniedError(Exception):
    """A stable code for programs, and a sentence for people. Nothing was changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
