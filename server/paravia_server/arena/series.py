"""Plays one game of a seeded series."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from paravia_rules import Dice, Finish, Game, Order, Outcome, Setup, Strength
from paravia_rules.hamurabi import Hamurabi
from paravia_rules.hamurabi.adviser import CENSUS
from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_server.arena.contest import Contest, contest
from paravia_server.arena.one_idea import ONE_IDEA


@dataclass(frozen=True)
class Result:
    """The outcome of one game, with the strategy that played in each seat."""

    seated: tuple[str, ...]
    outcome: Outcome
    contest: Contest | None  # only in `intrigue`


def play(
    game: Game[Any, Any], strategies: Sequence[str], level: int, seed: int, number: int
) -> Result:
    """Play one game of a series. Each game moves the strategies on a seat, so none is favoured."""
    seated = tuple(strategies[(seat - number) % len(strategies)] for seat in range(len(strategies)))
    dice = Dice(sha256(f"{seed}/{number}".encode()).digest())
    endless = isinstance(game, Hamurabi) and game.rules.term is None
    state = game.start(Setup(len(seated), level), dice).state
    openings: dict[int, Any] = {}  # the first view of each round
    while turn := game.turn(view := game.view(state)):
        openings.setdefault(turn.round, view)
        stops = endless and turn.round == CENSUS
        own = game.view_for(state, turn.seat)
        for order in (Finish(),) if stops else _orders(game, own, seated[turn.seat]):
            played = game.play_for(state, turn.seat, order, dice)
            assert played.refusal is None, f"game {number}: {order} got {played.refusal}"
            state = played.state
    outcome = game.outcome(view)
    assert outcome is not None
    fought = contest([*openings.values(), view]) if isinstance(game, Intrigue) else None
    return Result(seated, outcome, fought)


def _orders(game: Game[Any, Any], view: Any, strategy: str) -> tuple[Order, ...]:
    if strategy in ONE_IDEA:
        return ONE_IDEA[strategy].orders(view)
    return game.advise(view, Strength(strategy))
