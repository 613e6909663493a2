"""This module reads an answer for a night's date, such as "yes, 30 minutes late"."""

import re

from paravia_server.hall.records.night import Rsvp
from paravia_server.shell.parsing.words import first_word, pick

_I = r"(?:i(?:'?m| am|'?ll| will)? )?"
# The first that fits is taken, so "not sure" and "no idea" come before "no".
_PHRASES = (
    (Rsvp.NO, r"(?:probably|maybe|definitely|afraid) not"),
    (Rsvp.MAYBE, r"maybe|perhaps|possibly|probably|tentative|unsure|not sure|no idea|dunno"),
    (Rsvp.MAYBE, r"(?:might|may)(?: not)?(?: come| make it)?|don'?t know|think so|hope so"),
    (Rsvp.WATCH, r"(?:yes,? )?(?:just |only )?(?:watch(?:ing)?|spectat(?:e|ing|or))"),
    (Rsvp.NO, r"no(?:pe)?|nah|not (?:coming|going)|(?:count me |sit |sitting )?out|decline|pass"),
    (Rsvp.NO, r"(?:can'?t|can ?not|won'?t)(?: come| make it| be there)?"),
    (Rsvp.YES, r"yes(?: please)?|yeah|yep|yup|sure|ok(?:ay)?|coming|going|attending|accept"),
    (Rsvp.YES, r"(?:count me )?in|be there|play(?:ing)?"),
)
_ANSWERS = [(a, re.compile(rf"{_I}(?:{words})(?![\w'])", re.IGNORECASE)) for a, words in _PHRASES]
_SORRY = re.compile(r"^sorry\W+(?=\w)", re.IGNORECASE)
_LATE = re.compile(r"(?!.*\b(?:too|not|no)\b).*\blate\b", re.IGNORECASE)
# These begin as another answer does, and yet mean yes.
_COMING = re.compile(
    rf"{_I}(?:can(?:'|no)?t wait|no (?:problem|worries)|(?:might|may) be (?:a bit )?late)",
    re.IGNORECASE,
)
_WORDS = {answer.value: answer for answer in Rsvp}


def read(text: str) -> tuple[Rsvp, str]:
    """Return the answer with which the text begins, and all that follows it."""
    text = _SORRY.sub("", text)
    plain = text.replace("’", "'")
    if _COMING.match(plain):
        return Rsvp.YES, text
    for answer, pattern in _ANSWERS:
        if match := pattern.match(plain):
            return answer, text[match.end() :].strip()
    if _LATE.match(text):  # whoever will be late is coming, unless it is too late
        return Rsvp.YES, text
    word, rest = first_word(text)
    return pick(word.rstrip(",.!:") or word, _WORDS, "an answer"), rest


def remark(text: str) -> str:
    """Return what follows an answer, without the signs that set it off."""
    text = re.sub(r"^(?:[,.!\s]|[:–—-](?=\s|$))+", "", text)
    return enclosed[1] if (enclosed := re.fullmatch(r'[("“]([^()"“”]*)[)"”]', text)) else text
