"""Trade in grain and land."""

from bisect import bisect_left
from math import ceil, floor

from paravia_rules.game import MOST_IN_AN_ORDER, Played, Refusal
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.events import Traded
from paravia_rules.santa_paravia.italy import LEAST_LAND, Italy
from paravia_rules.santa_paravia.orders import SellGrain, Trade
from paravia_rules.santa_paravia.taxes import credit


def florins(rules: Edition, italy: Italy, deal: type[Trade], amount: int) -> int:
    """Return what a purchase costs or a sale pays."""
    charged = abs(rules.charged(italy.realm, deal.good, amount if deal.buys else -amount))
    if deal.good == "grain":
        thousandths = charged * italy.season.grain_price
        return rules.grain_cost(ceil(thousandths)) if deal.buys else floor(thousandths) // 1000
    worth = charged * italy.season.land_price
    return rules.land_cost(worth) if deal.buys else rules.land_pay(worth)


def capacity(italy: Italy, deal: type[Trade]) -> int:
    """Return the most that can be bought or sold, whatever the treasury holds."""
    stock = italy.realm.grain if deal.good == "grain" else italy.realm.land
    if deal.buys:
        return max(0, MOST_IN_AN_ORDER - stock)
    return min(MOST_IN_AN_ORDER, stock if deal is SellGrain else max(0, stock - LEAST_LAND))


def affordable(
    rules: Edition, italy: Italy, deal: type[Trade], budget: int, most: int = MOST_IN_AN_ORDER
) -> int:
    """Return how much the budget buys, up to `most`."""
    most = min(most, capacity(italy, deal))
    if (whole := florins(rules, italy, deal, most)) <= budget:
        return most

    def is_too_dear(amount: int) -> bool:
        return florins(rules, italy, deal, amount) > budget

    at_mean_price = max(0, budget) * most // max(1, whole)
    if is_too_dear(at_mean_price + 1) and not is_too_dear(at_mean_price):
        return at_mean_price
    return bisect_left(range(1, most + 1), True, key=is_too_dear)


def most(rules: Edition, italy: Italy, deal: type[Trade]) -> int:
    """Return the largest such trade that needs no credit."""
    if deal.buys:
        return affordable(rules, italy, deal, italy.realm.treasury)
    return capacity(italy, deal)


def most_on_credit(
    rules: Edition, italy: Italy, deal: type[Trade], most: int = MOST_IN_AN_ORDER
) -> int:
    if not rules.limited_credit:
        return min(most, capacity(italy, deal))
    return affordable(rules, italy, deal, italy.realm.treasury + credit(italy.realm), most)


def trade(rules: Edition, italy: Italy, order: Trade) -> Played[Italy]:
    deal, realm = type(order), italy.realm
    if order.amount < 1:
        return Played(italy, refusal=Refusal("too_few", 1))
    price = florins(rules, italy, deal, min(order.amount, MOST_IN_AN_ORDER))
    if deal.buys and rules.limited_credit and realm.treasury - price < -credit(realm):
        return Played(italy, refusal=Refusal("no_credit", most_on_credit(rules, italy, deal)))
    if order.amount > capacity(italy, deal):
        reason = "too_many" if deal.buys else f"no_{deal.good}"
        return Played(italy, refusal=Refusal(reason, capacity(italy, deal)))

    amount, paid = (order.amount, price) if deal.buys else (-order.amount, -price)
    if deal.good == "grain":
        realm = realm._replace(grain=realm.grain + amount, treasury=realm.treasury - paid)
    else:
        realm = realm._replace(land=realm.land + amount, treasury=realm.treasury - paid)
    return Played(italy.with_realm(realm), (Traded(italy.seat, deal.good, amount, price),))
