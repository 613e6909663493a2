"""The release of grain, and what follows it: births and deaths, income, and any invasion."""

from paravia_rules.dice import Draws, Tape
from paravia_rules.game import Played, Refusal
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.events import Earned, Invaded, Released
from paravia_rules.santa_paravia.italy import LEAST_LAND, MOST_STOCK, Italy, Phase, Realm, div

MARKET_INCOME = 75
LEAST_MILL_INCOME = 55
SOLDIERS_PAY = 3
LEAST_SOLDIERS = 15
LOW_DUTIES = 35  # customs and sales tax together, under which merchants come


def least_release(realm: Realm) -> int:
    return realm.grain // 5


def most_release(realm: Realm) -> int:
    return realm.grain - least_release(realm)


def is_famine(steres: int, demand: int) -> bool:
    return steres < demand - 1


def draws_merchants(realm: Realm) -> bool:
    return realm.customs + realm.sales_tax < LOW_DUTIES


def drives_serfs_away(realm: Realm) -> bool:
    return realm.justice > 2


def gentry_chance(rules: Edition, realm: Realm) -> float:
    """Return the chance that the income tax draws any noble or priest in a year without famine."""
    sides = rules.gentry_die
    lowest = rules.roll(Tape([0.5 / sides]), sides)
    above = min(sides, max(0, lowest + sides - 1 - realm.income_tax))
    return above / sides * 5 / 6  # both counts may be 0


def release(rules: Edition, italy: Italy, steres: int, dice: Draws) -> Played[Italy]:
    realm = italy.realm
    if steres < least_release(realm):
        return Played(italy, refusal=Refusal("release_too_small", least_release(realm)))
    if steres > most_release(realm):
        return Played(italy, refusal=Refusal("release_too_large", most_release(realm)))

    realm, released = _census(rules, italy, steres, dice)
    earned = Earned(
        italy.seat,
        markets=MARKET_INCOME * realm.markets,
        mills=realm.mills * (LEAST_MILL_INCOME + rules.roll(dice, 250)),
        soldiers_pay=SOLDIERS_PAY * realm.soldiers,
    )
    treasury = realm.treasury + earned.markets + earned.mills - earned.soldiers_pay
    italy = italy.with_realm(realm._replace(grain=realm.grain - steres, treasury=treasury))
    invaded = _invade(rules, italy, dice)
    return Played(invaded.state._replace(phase=Phase.TAXES), (released, earned, *invaded.events))


def _census(rules: Edition, italy: Italy, steres: int, dice: Draws) -> tuple[Realm, Released]:
    realm, demand = italy.realm, italy.season.demand
    famine = is_famine(steres, demand)
    births, deaths = (3, max(0, (demand - steres) / demand * 100 - 9) + 8) if famine else (7, 3)
    born = rules.share(births, realm.serfs, rules.whole, dice)
    serfs = realm.serfs + born
    died = rules.share(deaths, serfs, rules.whole, dice)
    serfs += died if rules.dead_join_serfs else -died

    settlers = merchants = nobles = clergy = fled = 0
    if rules.arrivals and not famine:
        if draws_merchants(realm):
            merchants = rules.roll(dice, 4)
        if realm.income_tax < rules.roll(dice, rules.gentry_die):
            nobles, clergy = dice.below(2), dice.below(3)
        if rules.draws_settlers(steres, demand, rules.whole):
            settlers, traders = rules.settlers((steres - demand) / demand, serfs, dice)
            serfs += settlers
            merchants, nobles, clergy = merchants + traders, nobles + 1, clergy + 2
    if drives_serfs_away(realm):
        fled = rules.roll(dice, rules.restless(serfs, (realm.justice - 2) ** 2))

    realm = realm._replace(
        serfs=serfs - fled,
        merchants=realm.merchants + merchants,
        nobles=realm.nobles + nobles,
        clergy=realm.clergy + clergy,
    )
    changes = born, died, settlers, fled, merchants, nobles, clergy
    return realm, Released(italy.seat, steres, demand, *changes)


def _invade(rules: Edition, italy: Italy, dice: Draws) -> Played[Italy]:
    """Let rivals and Baron Peppone attack a realm that has too few soldiers for its land."""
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
