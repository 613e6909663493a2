"""Codes and keys that can be read aloud."""

from collections.abc import Callable

from paravia_rules import Dice

# There are no vowels, so that no code spells a word, and no characters that look or sound alike.
LETTERS = "CDFHJKLMQRWX3479"
LENGTH = 6


def tidy(typed: str) -> str:
    return "".join(filter(str.isalnum, typed)).upper()


def split(typed: str) -> tuple[str, str]:
    """Return the table's code and the key that follows it, which may be empty."""
    return tidy(typed)[:LENGTH], tidy(typed)[LENGTH:]


def could_be(typed: str) -> bool:
    return len(typed) == LENGTH and set(typed) <= set(LETTERS)


def draw(seed: bytes, taken: Callable[[str], object] = lambda _: False) -> str:
    dice = Dice(seed, stream=b"code")
    while True:
        code = "".join(LETTERS[dice.below(len(LETTERS))] for _ in range(LENGTH))
        if not (code.isdigit() or taken(code)):  # all digits would read as a number
            return code
