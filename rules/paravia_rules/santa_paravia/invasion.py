"""Attacks by rivals and Baron Peppone on a realm with too few soldiers for its land."""

from paravia_rules.dice import Draws
from paravia_rules.game import Played
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.events import Invaded
from paravia_rules.santa_paravia.italy import LEAST_LAND, MOST_STOCK, Italy, div

LEAST_SOLDIERS = 15


def invade(rules: Edition, italy: Italy, dice: Draws) -> Played[Italy]:
    events = []
    for attacker in rules.attackers(italy):
        victim = italy.realm
        land = _claim(rules, italy, attacker, dice)
        if land > victim.land - LEAST_LAND:
            land = div(victim.land - LEAST_LAND, 2)
        fallen = min(rules.roll(dice, 40), victim.soldiers - LEAST_SOLDIERS)
        soldiers = victim.soldiers - fallen
        victim = victim._replace(land=victim.land - land, soldiers=soldiers, raided=True)
        italy = _give_land(italy.with_realm(victim), attacker, land)
        events.append(Invaded(italy.seat, attacker, land, fallen))
    return Played(italy, tuple(events))


def _claim(rules: Edition, italy: Italy, attacker: int | None, dice: Draws) -> int:
    if attacker is not None:
        rival = italy.realms[attacker]
        return rules.claim(rules.army(rival), rival.land)
    if rules.peppone_soldiers is not None:
        return rules.claim(rules.peppone_soldiers, italy.peppone_land)
    return 1000 + rules.roll(dice, 9000)


def _give_land(italy: Italy, attacker: int | None, land: int) -> Italy:
    if attacker is None:
        return italy._replace(peppone_land=min(MOST_STOCK, italy.peppone_land + land))
    rival = italy.realms[attacker]
    return italy.with_realm(rival._replace(land=rival.land + land), attacker)
