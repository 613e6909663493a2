"""Each game's screens, by the game's name."""

from typing import Any

from paravia_server.hall.record import Record
from paravia_server.screens.hamurabi import SumerScene
from paravia_server.screens.santa_paravia import ItalyScene
from paravia_server.screens.scene import Scene

SCENES: dict[str, type[Scene[Any, Any]]] = {"santa-paravia": ItalyScene, "hamurabi": SumerScene}


def scene_of(record: Record, view: Any) -> Scene[Any, Any]:
    return SCENES[record.terms.game](record.terms.rules, record.seats, view)
