"""The daily game of Hamurabi, and how its results compare."""

from paravia_rules.hamurabi.city import Ending
from paravia_rules.hamurabi.editions import AHL_1978
from paravia_rules.hamurabi.game import Hamurabi
from paravia_server.games.hamurabi.presenter import HamurabiPresenter
from paravia_server.hall.records.game import DailyGame, Figures, Terms

_RATINGS = Ending.RATED_IMPEACHED, Ending.RATED_TYRANT, Ending.RATED_FAIR, Ending.RATED_FANTASTIC


def _merit(scores: Figures) -> float:
    """Order full terms by their rating, shorter ones below by their length, and then by acres."""
    rating = _RATINGS.index(scores["ending"]) if scores["ending"] in _RATINGS else 0
    return float((scores["years"] + rating) * 10**9 + scores["acres"])


def _describe(scores: Figures) -> str:
    if scores["ending"] in _RATINGS:
        return HamurabiPresenter.feat(scores)
    return f"fell in year {scores['years'] + 1}"


# This edition draws as many dice each year, whatever the answers.
DAILY = DailyGame(
    Terms(Hamurabi.name, AHL_1978.id, seats=1),
    (),
    _merit,
    _describe,
    aim="10 years, ranked by rating, then acres",
    aliases=("sumer", "hammurabi"),
)
