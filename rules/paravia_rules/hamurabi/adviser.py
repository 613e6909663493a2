"""The adviser of Sumer."""

from paravia_rules.game import Order
from paravia_rules.hamurabi import steward
from paravia_rules.hamurabi.city import City, Question
from paravia_rules.hamurabi.editions import Edition
from paravia_rules.hamurabi.orders import Buy, Continue, Feed, Plant, Sell


def advise(rules: Edition, city: City) -> Order:
    most = steward.most(rules, city)
    spare = int(city.bushels) - steward.hunger(city) - city.acres // 2
    match city.asks:
        case Question.BUY:
            return Buy(max(0, spare // (city.price or 1) - 1))
        case Question.SELL:
            return Sell(min(most, max(0, -(spare // (city.price or 1)))))
        case Question.FEED:
            return Feed(min(most, steward.hunger(city)))
        case Question.PLANT:
            return Plant(most)
    return Continue()
