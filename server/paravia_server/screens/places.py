"""This module defines the places where a player can be, and what is on show in one."""

from collections.abc import Hashable
from enum import Flag, auto
from math import inf

from paravia_protocol.blocks import Board
from paravia_protocol.prompts import Prompt
from paravia_protocol.values import Value


class Place(Flag):
    ENTRANCE = auto()
    HALL = auto()
    NIGHT = auto()
    LOBBY = auto()
    WAITING = auto()
    TURN = auto()
    AFTERWARDS = auto()
    GALLERY = auto()
    WATCHING = auto()
    REPLAY = auto()

    SEATED = LOBBY | WAITING | TURN | AFTERWARDS
    GAME = WAITING | TURN | AFTERWARDS | WATCHING | REPLAY
    INSIDE = HALL | NIGHT | SEATED | GALLERY | WATCHING | REPLAY
    ANYWHERE = ENTRANCE | INSIDE


class Screen(Value, frozen=True):
    """A screen is what stays in view while a player is prompted."""

    situation: Hashable  # the briefing is shown again whenever this changes
    prompt: Prompt
    board: Board | None = None
    clock: str = ""
    until: float = inf  # when the clock's text next changes


def name_of(place: Place) -> str:
    """Return the name by which a `Location` gives this place."""
    return str(place.name).lower()
