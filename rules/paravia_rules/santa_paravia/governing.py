"""The orders that a ruler gives at home, which every edition carries out alike."""

from paravia_rules.dice import Draws
from paravia_rules.game import Order, Played, Refusal
from paravia_rules.santa_paravia import granary, market, taxes, works
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.italy import Italy, Phase
from paravia_rules.santa_paravia.orders import Build, Collect, Release, SetRate, Trade


def govern(rules: Edition, italy: Italy, order: Order, dice: Draws) -> Played[Italy]:
    match italy.phase, order:
        case Phase.MARKET, Trade() as trade:
            return market.trade(rules, italy, trade)
        case Phase.MARKET, Release(steres):
            return granary.release(rules, italy, steres, dice)
        case Phase.TAXES, SetRate() as rate:
            return taxes.set_rate(italy, rate)
        case Phase.TAXES, Collect():
            return taxes.collect(rules, italy)
        case Phase.WORKS, Build() as build:
            return works.build(rules, italy, build, dice)
    return Played(italy, refusal=Refusal("wrong_phase"))
