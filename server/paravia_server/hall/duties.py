"""What the server does at a table unasked, and when."""

from paravia_rules import Strength
from paravia_server.hall.draft import Draft
from paravia_server.hall.record import Author
from paravia_server.hall.turns import play_out


def attend(draft: Draft) -> None:
    """Do what is due."""
    mover = draft.record.mover
    if mover and not mover.held:
        strength = mover.strength or Strength.NORMAL
        play_out(draft, lambda view: draft.game.advise(view, strength), Author.COMPUTER)


def settle(draft: Draft) -> None:
    """After every change: ask who moves, and so when the table next needs the server."""
    mover = draft.record.mover
    wake = draft.record.updated if mover and not mover.held else None
    if wake != draft.record.wake:
        draft.amend(wake=wake)
