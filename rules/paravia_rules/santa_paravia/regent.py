"""The regent, who plays for an absent ruler and never trades land or changes a rate."""

from paravia_rules.game import Order
from paravia_rules.santa_paravia import granary, works
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Build, BuyGrain, Collect, EndTurn, Release


def orders(ledger: Ledger) -> tuple[Order, ...]:
    match ledger.phase:
        case Phase.MARKET:
            return _feed(ledger)
        case Phase.TAXES:
            return (Collect(),)
    lacking = ledger.soldiers_against_all - ledger.realm.soldiers
    platoons = min(-(-lacking // works.PLATOON), ledger.most(Work.SOLDIERS))
    return (Build(Work.SOLDIERS, amount=platoons), EndTurn()) if platoons > 0 else (EndTurn(),)


def _feed(ledger: Ledger) -> tuple[Order, ...]:
    """Meet the demand, on credit if need be. Draw settlers only if there is grain to spare."""
    realm, generous = ledger.realm, ledger.settlers_release
    surplus = not ledger.lacking(generous) and realm.grain - generous >= 2 * ledger.seed
    steres = generous if surplus else min(ledger.demand, ledger.most_providable)
    if lacking := ledger.lacking(steres):
        return BuyGrain(lacking), Release(steres)
    return (Release(max(steres, granary.least_release(realm))),)
