"""The end of a year: the harvest, the steward's report, and the rating that ends a term."""

from dataclasses import replace
from math import floor

from paravia_rules.dice import Draws
from paravia_rules.game import Event, Played
from paravia_rules.hamurabi.city import City, Ending, Question, YearReport
from paravia_rules.hamurabi.editions import Edition, roll
from paravia_rules.hamurabi.events import Ended, Reported
from paravia_rules.hamurabi.steward import impeaches

# The first row that applies: average starved over, or acres a head under.
RATINGS = (
    (33, 7, Ending.RATED_IMPEACHED),
    (10, 9, Ending.RATED_TYRANT),
    (3, 10, Ending.RATED_FAIR),
)


def end(city: City, ending: Ending, *events: Event) -> Played[City]:
    return Played(replace(city, asks=None, ending=ending), (*events, Ended(ending)))


def quote_price(rules: Edition, city: City, dice: Draws) -> City:
    return replace(city, price=rules.price(dice), patience=1, asks=Question.BUY)


def report(rules: Edition, city: City, dice: Draws, *events: Event) -> Played[City]:
    events += (Reported(city.year, city.report),)
    if rules.term is None:
        return Played(replace(city, asks=Question.CONTINUE), events)
    if city.year <= rules.term:
        return Played(quote_price(rules, city, dice), events)
    ending = rating(city)
    if ending is Ending.RATED_FAIR:
        city = replace(city, assassins=floor(city.people * 0.8 * dice.draw()))
    return end(city, ending, *events)


def acres_a_head(city: City) -> float:
    return city.acres / max(1, city.people)


def rating(city: City) -> Ending:
    for starved, acres, ending in RATINGS:
        if city.average_starved > starved or acres_a_head(city) < acres:
            return ending
    return Ending.RATED_FANTASTIC


def arrivals(rolled: int, acres: int, bushels: float, people: int) -> int:
    return floor(rolled * (20 * acres + bushels) / people / 100 + 1)


def average_starved(city: City, starved: int) -> float:
    return ((city.year - 1) * city.average_starved + starved * 100 / city.people) / city.year


def reap(rules: Edition, city: City, planted: int, dice: Draws, *events: Event) -> Played[City]:
    if city.people == 0:  # the original would divide by zero
        return end(city, Ending.DESERTED, *events)
    crop = roll(dice)
    appetite = roll(dice)
    rats = rules.rats(city.bushels / appetite) if appetite % 2 == 0 else 0
    city = replace(city, bushels=city.bushels - rats + planted * crop)
    arrived = arrivals(roll(dice), city.acres, city.bushels, city.people)
    plague = rules.plague(dice.draw())

    starved = max(0, city.people - city.fed)
    if impeaches(rules, city, starved):
        city = replace(city, report=replace(city.report, starved=starved))
        return end(city, Ending.IMPEACHED, *events)
    if city.fed <= city.people:  # so a year of plenty leaves the average as it was
        average = average_starved(city, starved)
        city = replace(city, average_starved=average, total_starved=city.total_starved + starved)

    people = city.people - starved + arrived
    city = replace(
        city,
        year=city.year + 1,
        people=people // 2 if plague else people,
        fed=0,
        report=YearReport(starved, arrived, plague, crop, planted * crop, rats),
    )
    return report(rules, city, dice, *events)
