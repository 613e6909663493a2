"""The daily game of `intrigue`, and how its results compare."""

from paravia_rules import Strength
from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_rules.santa_paravia.intrigue.home import INTRIGUE
from paravia_server.games.santa_paravia.names import title_of
from paravia_server.hall.records.game import DailyGame, Figures, Terms
from paravia_server.screens.words import some

YEARS = 8
RIVALS = Strength.NORMAL, Strength.HARD, Strength.NORMAL


def _merit(scores: Figures) -> float:
    """Order results as the rules do, by title, points and treasury, but an earlier crown first."""
    years_saved = YEARS - scores["years"] if scores["rank"] == INTRIGUE.crown else 0
    return float(
        (scores["rank"] + years_saved) * 10**12 + scores["points"] * 10**8 + scores["treasury"]
    )


def _describe(scores: Figures) -> str:
    title = title_of(INTRIGUE, scores["rank"], scores["lady"])
    when = f" in {scores['years']} years" if scores["rank"] == INTRIGUE.crown else ""
    return f"{title}{when}, {some(scores['points'], 'point')}"


DAILY = DailyGame(
    Terms(Intrigue.name, Intrigue.edition, len(RIVALS) + 1, years=YEARS),
    RIVALS,
    _merit,
    _describe,
    aim=f"{YEARS} years, ranked by title, points, treasury",
)
