"""The adviser, who also plays the computer rulers."""

from paravia_rules.dice import Dice
from paravia_rules.game import Order, Strength
from paravia_rules.santa_paravia import adviser
from paravia_rules.santa_paravia.intrigue import battles, home, peppone
from paravia_rules.santa_paravia.intrigue.orders import Bribe, Guard, Raid
from paravia_rules.santa_paravia.intrigue.state import IntrigueView
from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.orders import Seal


def advise(view: IntrigueView, strength: Strength) -> tuple[Order, ...]:
    assert view.own, "advice is for a seat's own view"
    seat, dice = view.own.seat, Dice(view.own.whim.to_bytes(8, "big"))
    ledger = home.ledger(view, seat)
    if ledger.phase is not Phase.COUNCIL:
        return adviser.advise(ledger, strength)
    rivals = [rival for rival in view.living if rival != seat]
    if not rivals or seat in peppone.threatened(view):
        return Guard(), Seal()
    rival, army = rivals[dice.below(len(rivals))], view.cities[seat].realm.soldiers
    if dice.draw() < battles.chance(army, battles.defence(view.cities[rival], guards=True)):
        return Raid(rival), Seal()
    return Guard(), Bribe(max(0, ledger.realm.treasury) // 4, rival), Seal()
