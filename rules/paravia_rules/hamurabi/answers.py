"""What each answer to the steward does."""

from dataclasses import replace

from paravia_rules.dice import Draws
from paravia_rules.game import MOST_IN_AN_ORDER, Amount, Finish, Order, Played, Refusal
from paravia_rules.hamurabi import steward
from paravia_rules.hamurabi.city import ACRES_A_BUSHEL, RATION, City, Ending, Question
from paravia_rules.hamurabi.editions import Edition
from paravia_rules.hamurabi.events import Fed, Planted, Rebuked, StoreEmptied, Traded
from paravia_rules.hamurabi.orders import Buy, Continue, Feed, Sell, Stop
from paravia_rules.hamurabi.year import end, quote_price, reap


def play(rules: Edition, city: City, order: Order, dice: Draws) -> Played[City]:
    if city.asks is None:
        return Played(city, refusal=Refusal("over"))
    match order:
        case Finish():
            return end(city, Ending.STOPPED)
        case Stop() if city.asks is Question.CONTINUE:
            return end(city, Ending.STOPPED)
        case Continue() if city.asks is Question.CONTINUE:
            return Played(quote_price(rules, city, dice))
        case Amount() if order.tag == city.asks:
            return _answer(rules, city, order, dice)
    return Played(city, refusal=Refusal("not_asked"))


def _answer(rules: Edition, city: City, order: Amount, dice: Draws) -> Played[City]:
    amount = order.amount
    if abs(amount) > MOST_IN_AN_ORDER:
        return Played(city, refusal=Refusal("too_many", MOST_IN_AN_ORDER))
    if amount < 0:
        return end(city, Ending.STEWARD_QUIT)
    if lacking := steward.shortage(rules, city, amount):
        return _refuse(rules, city, Refusal(lacking, steward.most(rules, city)))
    match order:
        case Buy(0):
            return Played(replace(city, asks=Question.SELL))
        case Buy():
            return _trade(rules, city, amount, dice)
        case Sell():
            return _trade(rules, city, -amount, dice)
        case Feed():
            return _feed(rules, city, amount, dice)
    city = replace(city, bushels=city.bushels - amount // ACRES_A_BUSHEL)
    return reap(rules, city, amount, dice, Planted(amount))


def _refuse(rules: Edition, city: City, refusal: Refusal) -> Played[City]:
    if not rules.steward_strikes:
        return Played(city, refusal=refusal)
    if city.patience < 0:
        return end(city, Ending.STEWARD_QUIT)
    asks = Question.BUY if city.asks is Question.SELL else city.asks
    city = replace(city, patience=city.patience - 1, asks=asks)
    return Played(city, (Rebuked(city.patience),), refusal)


def _trade(rules: Edition, city: City, acres: int, dice: Draws) -> Played[City]:
    price = city.price or 0
    traded = Traded(acres, price)
    city = replace(city, acres=city.acres + acres, bushels=city.bushels - acres * price, patience=0)
    if rules.empty_store_ends_year and acres > 0 and city.bushels == 0:
        # The program takes the last number typed for the food.
        city = replace(city, fed=acres // RATION)
        return reap(rules, city, 0, dice, traded, StoreEmptied(acres))
    return Played(replace(city, asks=Question.FEED), (traded,))


def _feed(rules: Edition, city: City, bushels: int, dice: Draws) -> Played[City]:
    city = replace(city, bushels=city.bushels - bushels, fed=bushels // RATION, patience=1)
    fed = Fed(bushels, min(city.fed, city.people))
    if rules.empty_store_ends_year and city.bushels == 0:
        return reap(rules, city, 0, dice, fed, StoreEmptied(0))
    return Played(replace(city, asks=Question.PLANT), (fed,))
