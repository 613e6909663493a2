"""This module words what a guest must know in order to come back."""

from paravia_protocol.blocks import Prose, Role, prose
from paravia_server.hall.accounts import names


def way_back(name: str, word: str) -> str:
    return f'To come back, log in as {names.unmarked(name)} with the password "{word}".'


def greeting(name: str, word: str) -> Prose:
    text = f"You are {name}, a guest. {way_back(name, word)}"
    return prose(text, role=Role.STRONG, code="guest_word")
