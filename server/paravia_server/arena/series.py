"""Plays the games of a seeded series, and sums up their results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import cycle, islice
from statistics import mean, median
from typing import Any

from paravia_rules import Dice, Event, Finish, Game, Order, Outcome, Setup, Strength
from paravia_rules.hamurabi import Hamurabi
from paravia_rules.hamurabi.adviser import CENSUS
from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_rules.santa_paravia.intrigue.adviser.styles import Character
from paravia_rules.santa_paravia.intrigue.orders import Offer
from paravia_server.arena.contest import Contest, contest, summary
from paravia_server.arena.one_idea import ONE_IDEA


@dataclass(frozen=True)
class Result:
    """The outcome of one game, with the strategy and any character that played in each seat."""

    seated: tuple[str, ...]
    characters: tuple[str, ...]
    outcome: Outcome
    contest: Contest | None  # only in `intrigue`
    honours: tuple[str, ...]  # that any seat earned


def play(
    game: Game[Any, Any], strategies: Sequence[str], level: int, seed: int, number: int
) -> Result:
    """Play one game of a series. Each game moves the strategies on a seat, so none is favoured."""
    seated = tuple(strategies[(seat - number) % len(strategies)] for seat in range(len(strategies)))
    table = _Table(game, seated, level, sha256(f"{seed}/{number}".encode()).digest())
    endless = isinstance(game, Hamurabi) and game.rules.term is None
    openings: dict[int, Any] = {}  # the first view of each round
    while turns := game.turns(view := game.view(table.state)):
        openings.setdefault(turns[0].round, view)
        if endless and turns[0].round == CENSUS:
            table.give(turns[0].seat, (Finish(),))
            continue
        # Rulers who may all move keep in step, and the first of them changes each round.
        first = turns[0].round % len(turns)
        for turn in turns[first:] + turns[:first]:
            table.give(turn.seat, table.orders(turn.seat))
    outcome = game.outcome(view)
    assert outcome is not None
    fought = (
        contest([*openings.values(), view], table.events) if isinstance(game, Intrigue) else None
    )
    honours = tuple(name for seat in range(len(seated)) for name in game.honours(view, seat))
    return Result(seated, table.characters, outcome, fought, honours)


class _Table:
    def __init__(
        self, game: Game[Any, Any], seated: Sequence[str], level: int, seed: bytes
    ) -> None:
        self._game, self._seated, self._dice = game, seated, Dice(seed)
        self.state = game.start(Setup(len(seated), level), self._dice).state
        self.events: list[Event] = []
        lots = Dice(seed, stream=b"characters")
        shuffled = sorted(game.characters, key=lambda _: lots.draw())
        dealt = list(islice(cycle(shuffled), len(seated)))
        self.characters = tuple(sorted(dealt, key=lambda _: lots.draw()))

    def orders(self, seat: int) -> tuple[Order, ...]:
        view, strategy = self._game.view_for(self.state, seat), self._seated[seat]
        character = self.characters[seat] if self.characters else None
        if strategy in ONE_IDEA:
            return ONE_IDEA[strategy].orders(view, Character(self.characters[seat]))
        return self._game.advise(view, Strength(strategy), character)

    def give(self, seat: int, orders: Iterable[Order]) -> None:
        """Play a seat's orders. An offer is answered at once, as at a table."""
        for order in orders:
            played = self._game.play_for(self.state, seat, order, self._dice)
            assert played.refusal is None, f"{self._seated[seat]}: {order} got {played.refusal}"
            self.state = played.state
            self.events += played.events
            if isinstance(order, Offer):
                self.give(order.seat, self._answers(order.seat))

    def _answers(self, seat: int) -> tuple[Order, ...]:
        view, strategy = self._game.view_for(self.state, seat), self._seated[seat]
        character = Character(self.characters[seat])
        if strategy in ONE_IDEA:
            return ONE_IDEA[strategy].answers(view, character)
        return self._game.answer(view, Strength(strategy), character)


def figures(game: Game[Any, Any], results: Sequence[Result]) -> dict[str, Any]:
    """Return the counts of endings, honours and wins, and the scores' spread, as JSON data."""
    counts = {"endings": dict(Counter(result.outcome.ending for result in results).most_common())}
    counts["honours"] = dict(Counter(name for r in results for name in r.honours).most_common())
    if isinstance(game, Hamurabi):
        return counts | {"people": _spread(r.outcome.scores[0]["people"] for r in results)}
    won = [(result, seat) for result in results if (seat := result.outcome.winner) is not None]
    seated = results[0].seated
    by_strategy = Counter(result.seated[seat] for result, seat in won)
    by_seat = Counter(seat for _, seat in won)
    crowns = (r.outcome.scores[seat]["years"] for r, seat in won if r.outcome.ending == "crowned")
    report: dict[str, Any] = counts | {
        "wins_by_strategy": {strategy: by_strategy[strategy] for strategy in seated},
        "wins_by_seat": [by_seat[seat] for seat in range(len(seated))],
        "years_to_crown": _spread(crowns),
    }
    if contests := [result.contest for result in results if result.contest]:
        dealt = Counter(character for result in results for character in result.characters)
        wins = Counter(result.characters[seat] for result, seat in won)
        shares = {
            character: round(wins[character] / dealt[character], 3) for character in sorted(dealt)
        }
        report["contest"] = summary(contests) | {"wins_by_character": shares}
    return report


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
