"""Plays seeded games between computer rulers, and sums up their results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from statistics import mean, median
from typing import Any

from paravia_rules import Dice, Finish, Game, Outcome, Setup, Strength
from paravia_rules.hamurabi import Hamurabi
from paravia_rules.hamurabi.adviser import CENSUS


@dataclass(frozen=True)
class Result:
    """The outcome of one game, with the strength that played in each seat."""

    seated: tuple[Strength, ...]
    outcome: Outcome


def play(
    game: Game[Any, Any], strategies: Sequence[Strength], level: int, seed: int, number: int
) -> Result:
    """Play one game of a series. Each game moves the strategies on a seat, so none is favoured."""
    seated = tuple(strategies[(seat - number) % len(strategies)] for seat in range(len(strategies)))
    dice = Dice(sha256(f"{seed}/{number}".encode()).digest())
    endless = isinstance(game, Hamurabi) and game.rules.term is None
    state = game.start(Setup(len(seated), level), dice).state
    while turn := game.turn(view := game.view(state)):
        stops = endless and turn.round == CENSUS
        own = game.view_for(state, turn.seat)
        for order in (Finish(),) if stops else game.advise(own, seated[turn.seat]):
            played = game.play_for(state, turn.seat, order, dice)
            assert played.refusal is None, f"game {number}: {order} got {played.refusal}"
            state = played.state
    outcome = game.outcome(view)
    assert outcome is not None
    return Result(seated, outcome)


def figures(game: Game[Any, Any], results: Sequence[Result]) -> dict[str, Any]:
    """Return the counts of endings and wins, and the spread of the scores, as JSON data."""
    endings = {"endings": dict(Counter(result.outcome.ending for result in results).most_common())}
    if isinstance(game, Hamurabi):
        return endings | {"people": _spread(r.outcome.scores[0]["people"] for r in results)}
    won = [(result, seat) for result in results if (seat := result.outcome.winner) is not None]
    seated = results[0].seated
    by_strategy = Counter(result.seated[seat] for result, seat in won)
    by_seat = Counter(seat for _, seat in won)
    crowns = (r.outcome.scores[seat]["years"] for r, seat in won if r.outcome.ending == "crowned")
    return endings | {
        "wins_by_strategy": {strategy: by_strategy[strategy] for strategy in seated},
        "wins_by_seat": [by_seat[seat] for seat in range(len(seated))],
        "years_to_crown": _spread(crowns),
    }


def _spread(scores: Iterable[float]) -> dict[str, Any] | None:
    """Return the range, averages and histogram of the scores, or None if there are none."""
    values = sorted(map(int, scores))
    if not values:
        return None
    return {
        "least": values[0],
        "median": median(values),
        "mean": round(mean(values), 2),
        "most": values[-1],
        "histogram": dict(Counter(values)),
    }
