"""A folder for each game, with its commands, screens and art. Its rules are in `paravia_rules`."""

from typing import Any

from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_server.games.hamurabi import commands as hamurabi
from paravia_server.games.hamurabi.daily import DAILY as DAILY_HAMURABI
from paravia_server.games.hamurabi.presenter import HamurabiPresenter
from paravia_server.games.history import HISTORY
from paravia_server.games.santa_paravia import commands as santa_paravia
from paravia_server.games.santa_paravia.intrigue import commands as intrigue
from paravia_server.games.santa_paravia.intrigue.daily import DAILY as DAILY_INTRIGUE
from paravia_server.games.santa_paravia.intrigue.lesson.presenter import LessonPresenter
from paravia_server.games.santa_paravia.intrigue.lesson.scenario import LESSON
from paravia_server.games.santa_paravia.intrigue.presenter import IntriguePresenter
from paravia_server.games.santa_paravia.presenter import SantaParaviaPresenter
from paravia_server.hall.accounts.names import RESERVED
from paravia_server.hall.records.game import DAILY_GAMES
from paravia_server.screens.manual import GENERAL_TOPICS
from paravia_server.screens.presenter import (
    EDITION_PRESENTERS,
    PRESENTERS,
    SCENARIO_PRESENTERS,
    Presenter,
)
from paravia_server.shell.command import EDITION_COMMANDS, GAME_COMMANDS, GameCommands

# The first is the game that `play`, `new` and a night open.
GAMES: dict[str, tuple[type[Presenter[Any, Any]], GameCommands]] = {
    "santa-paravia": (SantaParaviaPresenter, santa_paravia.COMMANDS),
    "hamurabi": (HamurabiPresenter, hamurabi.COMMANDS),
}


def install() -> None:
    """Make every game known to the shell and the screens. Calling it again changes nothing."""
    for name, (presenter, commands) in GAMES.items():
        PRESENTERS[name], GAME_COMMANDS[name] = presenter, commands
    EDITION_PRESENTERS[Intrigue.edition] = IntriguePresenter
    EDITION_COMMANDS[Intrigue.edition] = intrigue.for_rulers
    SCENARIO_PRESENTERS[LESSON.name] = LessonPresenter
    DAILY_GAMES.update({daily.terms.game: daily for daily in (DAILY_INTRIGUE, DAILY_HAMURABI)})
    GENERAL_TOPICS["history"] = HISTORY
    RESERVED.update(("peppone", "baronpeppone"))
