"""The adviser, who also plays the computer rulers."""

from paravia_rules.game import Order, Strength
from paravia_rules.santa_paravia import regent, works
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Build, EndTurn


def advise(ledger: Ledger, strength: Strength) -> tuple[Order, ...]:
    orders = regent.orders(ledger)
    if ledger.phase is not Phase.WORKS or len(orders) > 1:
        return orders
    realm = ledger.realm
    owned = (realm.markets, realm.mills, realm.palace, realm.cathedral)
    for what, count in zip(Work, owned, strict=False):
        if count < 10 and (amount := min(10 - count, works.most(realm, what))):
            return Build(what, amount=amount), EndTurn()
    return (EndTurn(),)
