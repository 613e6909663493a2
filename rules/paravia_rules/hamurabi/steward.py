"""What the steward will allow: the checks on each answer, and the most that passes them."""

from bisect import bisect_left

from paravia_rules.game import MOST_IN_AN_ORDER
from paravia_rules.hamurabi.city import ACRES_A_BUSHEL, ACRES_A_PERSON, RATION, City, Question
from paravia_rules.hamurabi.editions import Edition


def shortage(rules: Edition, city: City, amount: int) -> str | None:
    """Return what the city lacks for this answer: "grain", "acres", "people" or None."""
    if amount == 0:
        return None
    match city.asks:
        case Question.BUY if (city.price or 0) * amount > city.bushels:
            return "grain"
        case Question.SELL if amount > city.acres - rules.acres_kept:
            return "acres"
        case Question.FEED if amount > city.bushels:
            return "grain"
        case Question.PLANT if amount > city.acres:
            return "acres"
        case Question.PLANT if not rules.has_seed(amount // ACRES_A_BUSHEL, city.bushels):
            return "grain"
        case Question.PLANT if not rules.has_hands(amount, ACRES_A_PERSON * city.people):
            return "people"
    return None


def most(rules: Edition, city: City) -> int:
    """Return the largest possible answer to the question asked."""
    amounts = range(1, min(MOST_IN_AN_ORDER, int(city.acres + max(0, city.bushels))) + 1)
    return bisect_left(amounts, True, key=lambda n: shortage(rules, city, n) is not None)


def demand(city: City) -> int:
    """Return the bushels that feed everyone."""
    return city.people * RATION


def impeaches(rules: Edition, city: City, starved: int) -> bool:
    return rules.impeachment is not None and starved > rules.impeachment * city.people


def bushels_after(city: City, amount: int) -> float:
    """Return what is in the store once this answer to the question asked is paid for."""
    match city.asks:
        case Question.BUY:
            return city.bushels - amount * (city.price or 0)
        case Question.SELL:
            return city.bushels + amount * (city.price or 0)
        case Question.FEED:
            return city.bushels - amount
    return city.bushels - amount // ACRES_A_BUSHEL
