"""A player's text, made harmless for services that find links, markup and mentions in text.

Apprise escapes what each service needs as its format. But Discord, for one, reads Markdown and
@everyone in any message, and most readers make a link of whatever looks like one.
"""

import re

_FULL_WIDTH = 0xFEE0  # from an ASCII sign to its full-width twin, which no service obeys
_SIGNS = re.compile(r"[@<>*~`|#\[\]\\]|(?<![^\W_])[_/]|_(?![^\W_])")
_JOINTS = re.compile(r"[.。．｡](?=[^\W\d]|\d+\.\d|\d+[^\W\d_]{3})|:(?=[^\s\d])|(?<!\d):(?=\d)")


def inert(text: str) -> str:
    """Return the text with twins for its active signs, and a space in each address."""
    spaced = _JOINTS.sub(r"\g<0> ", text)
    return _SIGNS.sub(lambda sign: chr(ord(sign[0]) + _FULL_WIDTH), spaced)
