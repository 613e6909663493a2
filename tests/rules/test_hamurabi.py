"""Exact examples of what the traces do not reach: intents, cautions and `Finish`."""

import pytest

from paravia_rules import Dice, Finish, Most, find
from paravia_rules.hamurabi.city import City, Question
from paravia_rules.hamurabi.events import Famine, Insult
from paravia_rules.hamurabi.orders import Answer, Buy, Feed, Plant, Sell


@pytest.mark.parametrize(
    ("edition", "city", "most"),
    [
        ("ahl-1978", City(asks=Question.BUY, price=26), Buy(107)),
        ("ahl-1978", City(asks=Question.SELL, price=26), Sell(999)),
        ("focal-1969", City(asks=Question.SELL, price=20), Sell(1000)),
        ("focal-1969", City(asks=Question.FEED, bushels=99.75), Feed(99)),
        ("ahl-1978", City(asks=Question.PLANT), Plant(999)),
        ("focal-1969", City(asks=Question.PLANT), Plant(1000)),
        ("ahl-1978", City(asks=Question.PLANT, bushels=100), Plant(201)),
        ("dec-1975", City(asks=Question.PLANT, bushels=100), Plant(199)),
    ],
)
def test_the_most_that_the_steward_allows(edition, city, most):
    assert find("hamurabi", edition).resolve(city, Most(Answer(0))) == (most,)


@pytest.mark.parametrize(
    ("edition", "amount", "caution"),
    [
        ("ahl-1978", 2000, None),
        ("ahl-1978", 1100, Famine(45, impeached=False)),
        ("ahl-1978", 1099, Famine(46, impeached=True)),
        ("focal-1969", 0, Famine(100, impeached=False)),
        ("ahl-1978", -1, Insult()),
        ("ahl-1978", -(10**9) - 1, None),  # it never reaches the steward
    ],
)
def test_a_caution_names_the_trap(edition, amount, caution):
    assert find("hamurabi", edition).caution(City(asks=Question.FEED), Answer(amount)) == caution


def test_finish_stops_the_reign():
    game = find("hamurabi")
    assert game.outcome(game.play(City(asks=Question.FEED), Finish(), Dice(b"")).state).ending == (
        "stopped"
    )
