"""A game's view as the board shows it."""

from typing import Any

from paravia_protocol.blocks import Board, Choices
from paravia_server.screens.scene import Scene


def in_focus(scene: Scene[Any, Any]) -> int:
    """The ruler to move, or the winner."""
    turn = scene.game.turn(scene.view)
    seat: int = turn.seat if turn else scene.game.standings(scene.view)[0]
    return seat


def caption(scene: Scene[Any, Any], seat: int) -> str:
    turn = scene.game.turn(scene.view)
    return f"{scene.date(turn.round).capitalize() if turn else 'At the end'}, {scene.ruler(seat)}"


def board(
    scene: Scene[Any, Any],
    seat: int,
    notes: tuple[str, ...],
    choices: Choices,
    deciding: bool = False,
) -> Board:
    picture, facts = scene.picture(seat), scene.glance(seat, deciding)
    return Board(caption(scene, seat), notes, picture, facts, scene.standings(), choices, deciding)
