"""That the advice is good. That it is legal is among the properties."""

from statistics import median

import pytest

from paravia_rules import Setup, Strength, find
from paravia_rules.hamurabi import orders as sumer
from paravia_rules.hamurabi.city import City, Question
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.orders import (
    Build,
    BuyGrain,
    Collect,
    EndTurn,
    Release,
    SellGrain,
    SellLand,
    SetCustoms,
    SetJustice,
)
from tests.rules.playing import STANDARD, italy, play_out

AHL = find("hamurabi")


@pytest.mark.parametrize(
    ("strength", "level", "least", "most"),
    [("normal", 1, 12, 14), ("normal", 4, 19, 21), ("hard", 1, 1, 8), ("hard", 4, 1, 11)],
)
def test_the_median_years_to_the_crown(strength, level, least, most):
    setup = Setup(level=level)
    views = [play_out(STANDARD, setup, bytes([n]), Strength(strength)) for n in range(15)]
    assert least <= median(STANDARD.outcome(view).scores[0]["years"] for view in views) <= most


@pytest.mark.parametrize(
    ("view", "advice"),
    [
        (italy(grain=23_000), (Release(14_900),)),
        (italy(grain=30_000), (SellGrain(7000), Release(14_900))),
        (italy(grain=20_000), (BuyGrain(2400), Release(14_900))),
        (italy(grain=23_000, treasury=-2000), (SellLand(700), Release(14_900))),
        (italy(Phase.TAXES), (Collect(),)),
        (italy(Phase.TAXES, customs=50, justice=1), (Collect(),)),
        (italy(Phase.TAXES, customs=0, justice=4), (SetJustice(2), SetCustoms(25), Collect())),
        (italy(Phase.WORKS, treasury=2500), (Build(Work.MARKET, amount=2), EndTurn())),
        (italy(Phase.WORKS, land=30_000, treasury=900), (Build(Work.SOLDIERS), EndTurn())),
    ],
)
def test_normal_advice_is_plain(view, advice):
    assert STANDARD.advise(view) == advice


def test_most_terms_in_sumer_earn_the_best_rating():
    endings = [play_out(AHL, Setup(), bytes([n])).ending for n in range(100)]
    assert endings.count("rated_fantastic") >= 85


@pytest.mark.parametrize(
    ("year", "acres", "average", "fed"),
    [
        (9, 700, 0, 100),
        (10, 1200, 0, 100),  # the rating is safe
        (10, 1000, 0, 89),  # up to 11 may arrive
        (10, 700, 0, 70),  # all that the rating forgives
        (10, 700, 5, 100),  # the rating is lost already
    ],
)
def test_nobody_goes_hungry_unless_the_rating_needs_it(year, acres, average, fed):
    city = City(year, acres=acres, bushels=2000, asks=Question.FEED, average_starved=average)
    assert AHL.advise(city) == (sumer.Feed(20 * fed),)


def test_only_the_hard_adviser_empties_focals_city():
    focal, city = find("hamurabi", "focal-1969"), City(year=8, asks=Question.FEED)
    assert focal.advise(city) == (sumer.Feed(2000),)
    assert focal.advise(city, Strength.HARD) == (sumer.Feed(0),)
    assert focal.advise(City(year=50, asks=Question.CONTINUE)) == (sumer.Continue(),)
