"""The sources of a game's random numbers."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Sequence


class Draws(ABC):
    """A stream of numbers in [0, 1) that counts how many it has given."""

    used: int

    @abstractmethod
    def _nth(self, n: int) -> float: ...

    def draw(self) -> float:
        value = self._nth(self.used)
        self.used += 1
        return value

    def below(self, n: float) -> int:
        """Return a whole number from 0 to under `n`. This takes a draw even when `n` is 0."""
        return int(self.draw() * n)


class Dice(Draws):
    """Draws fixed by a seed: the same on every Python, and resumable from `used`."""

    def __init__(self, seed: bytes, used: int = 0, stream: bytes = b"dice") -> None:
        self._seed = seed
        self._stream = stream
        self.used = used

    def _nth(self, n: int) -> float:
        # `hmac.digest` would release the GIL, and a busy server would wait to get it back.
        digest = hmac.new(self._seed, self._stream + n.to_bytes(8, "big"), "sha256").digest()
        return (int.from_bytes(digest[:8], "big") >> 11) / 2**53


class TapeRanOutError(Exception):
    """The game asked for more draws than the tape holds."""


class Tape(Draws):
    """Draws read from a list, as in a recorded game."""

    def __init__(self, draws: Sequence[float]) -> None:
        self._draws = draws
        self.used = 0

    def _nth(self, n: int) -> float:
        if n >= len(self._draws):
            raise TapeRanOutError(f"the tape ran out after {n} draws")
        return self._draws[n]
