"""Codes and keys that can be read aloud."""

from collections.abc import Callable

from paravia_rules import Dice

# No vowels, so no words, and nothing that looks or sounds like something else here.
LETTERS = "CDFHJKLMQRWX3479"
LENGTH = 6


def tidy(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def split(typed: str) -> tuple[str, str]:
    """A code, and the key after it."""
    return tidy(typed)[:LENGTH], tidy(typed)[LENGTH:]


def could_be(typed: str) -> bool:
    return len(typed) == LENGTH and set(typed) <= set(LETTERS)


def draw(seed: bytes, taken: Callable[[str], object] = lambda _: False) -> str:
    dice = Dice(seed, stream=b"code")
    while True:
        code = "".join(LETTERS[dice.below(len(LETTERS))] for _ in range(LENGTH))
        if not (code.isdigit() or taken(code)):  # all digits would read as a number
            return code
