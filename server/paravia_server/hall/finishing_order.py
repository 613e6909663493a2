"""A table's winner and order, which differ from the rules' own when someone has resigned."""

from collections.abc import Sequence

from paravia_rules import Outcome
from paravia_server.hall.records.seat import Seat


def final_order(outcome: Outcome, seats: Sequence[Seat]) -> list[int]:
    """Return the seats, best first, with those who resigned last."""
    return sorted(range(len(seats)), key=lambda at: (seats[at].resigned, outcome.places[at]))


def winner(outcome: Outcome, seats: Sequence[Seat], void: bool) -> int | None:
    """Return the rules' winner or, if that ruler resigned, the best who did not."""
    if void or outcome.winner is None:
        return None
    contenders = outcome.winner, *final_order(outcome, seats)
    return next((at for at in contenders if not seats[at].resigned), None)
