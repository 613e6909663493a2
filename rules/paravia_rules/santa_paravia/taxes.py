"""Rates, revenue, interest and bankruptcy."""

from math import trunc
from typing import Any, NamedTuple

from paravia_rules.game import Played, Refusal
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.events import Bankrupted, Collected, RateSet
from paravia_rules.santa_paravia.italy import Italy, Phase, Realm
from paravia_rules.santa_paravia.orders import SetRate


class Revenue(NamedTuple):
    customs: int
    sales_tax: int
    income_tax: int
    justice: int


def revenue(rules: Edition, realm: Realm) -> Revenue:
    briskness = max(1, 150 - realm.sales_tax - realm.customs - realm.income_tax) / 100
    return Revenue(*rules.levy(realm, briskness), (300 * realm.justice - 500) * realm.rank)


def credit(realm: Realm) -> int:
    """Return the largest debt that the bankers allow."""
    return 10_000 * realm.rank


def with_interest(treasury: int) -> int:
    return trunc(treasury * 1.5) if treasury < 0 else treasury


def set_rate(italy: Italy, order: SetRate) -> Played[Italy]:
    if order.amount not in order.allowed:
        return Played(italy, refusal=Refusal("out_of_range", order.allowed[-1]))
    change: dict[str, Any] = {order.rate: order.amount}
    event = RateSet(italy.seat, order.rate, order.amount)
    return Played(italy.with_realm(italy.realm._replace(**change)), (event,))


def collect(rules: Edition, italy: Italy) -> Played[Italy]:
    realm, italy = italy.realm, italy._replace(phase=Phase.WORKS)
    taken = sum(revenue(rules, realm))
    treasury = with_interest(realm.treasury + taken)
    collected = Collected(italy.seat, taken, interest=realm.treasury + taken - treasury)
    if treasury >= -credit(realm):
        return Played(italy.with_realm(realm._replace(treasury=treasury)), (collected,))
    return Played(italy.with_realm(_bankrupt(rules, realm)), (collected, Bankrupted(italy.seat)))


def _bankrupt(rules: Edition, realm: Realm) -> Realm:
    if rules.bankrupt_grain is not None:
        realm = realm._replace(grain=min(realm.grain, rules.bankrupt_grain))
    realm = realm._replace(markets=0, mills=0, palace=0, cathedral=0, public_works=1.0)
    return realm._replace(land=6000, treasury=100)
