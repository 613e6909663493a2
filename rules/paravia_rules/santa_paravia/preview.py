"""What an order is sure to do, worked out without the game's dice."""

from paravia_rules.dice import Tape
from paravia_rules.game import Order, Refusal
from paravia_rules.santa_paravia.governing import govern
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Release
from paravia_rules.santa_paravia.works import MOST_AT_ONCE

_LOWEST = (0.0,) * MOST_AT_ONCE  # no order takes more draws than the largest building does


def after(ledger: Ledger, order: Order) -> Ledger | Refusal:
    """Return the ledger after a plain order at home.

    Buildings draw the fewest people that they can. A release only takes its grain from the store.
    """
    played = govern(ledger.rules, ledger.italy, order, Tape(_LOWEST))
    if played.refusal:
        return played.refusal
    if isinstance(order, Release):
        realm = ledger.realm._replace(grain=ledger.realm.grain - order.amount)
        return ledger._replace(italy=ledger.italy.with_realm(realm))
    return ledger._replace(italy=played.state)
