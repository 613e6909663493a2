"""The game that the lesson is taught in."""

import hashlib

from paravia_rules import Strength
from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_rules.santa_paravia.intrigue.state import FIRST_COUNCIL
from paravia_rules.santa_paravia.italy import FIRST_YEAR
from paravia_server.hall.records.game import Scenario, Terms

RIVALS = Strength.EASY, Strength.EASY  # one to raid, and one to deal with
TERMS = Terms(
    Intrigue.name, Intrigue.edition, seats=len(RIVALS) + 1, years=FIRST_COUNCIL - FIRST_YEAR + 1
)


def on_dice(number: int) -> Scenario:
    return Scenario("lesson", TERMS, RIVALS, hashlib.sha256(f"lesson {number}".encode()).digest())


# Any number will do. `python -m tests.support.lesson` lists those that are kind to a learner.
LESSON = on_dice(102)
