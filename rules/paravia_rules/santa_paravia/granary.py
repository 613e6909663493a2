"""The release of grain, and the changes in population and income that follow it."""

from paravia_rules.dice import Draws
from paravia_rules.game import Played, Refusal
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.events import Earned, Released
from paravia_rules.santa_paravia.invasion import invade
from paravia_rules.santa_paravia.italy import Italy, Phase, Realm

MARKET_INCOME = 75
LEAST_MILL_INCOME = 55
SOLDIERS_PAY = 3
LOW_DUTIES = 35  # customs and sales tax together, under which merchants come


def least_release(realm: Realm) -> int:
    return realm.grain // 5


def most_release(realm: Realm) -> int:
    return realm.grain - least_release(realm)


def is_famine(steres: int, demand: int) -> bool:
    return steres < demand - 1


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
    invaded = invade(rules, italy, dice)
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
        if realm.customs + realm.sales_tax < LOW_DUTIES:
            merchants = rules.roll(dice, 4)
        if realm.income_tax < rules.roll(dice, rules.gentry_die):
            nobles, clergy = dice.below(2), dice.below(3)
        if rules.draws_settlers(steres, demand, rules.whole):
            settlers, traders = rules.settlers((steres - demand) / demand, serfs, dice)
            serfs += settlers
            merchants, nobles, clergy = merchants + traders, nobles + 1, clergy + 2
    if realm.justice > 2:
        fled = rules.roll(dice, rules.restless(serfs, (realm.justice - 2) ** 2))

    realm = realm._replace(
        serfs=serfs - fled,
        merchants=realm.merchants + merchants,
        nobles=realm.nobles + nobles,
        clergy=realm.clergy + clergy,
    )
    changes = born, died, settlers, fled, merchants, nobles, clergy
    return realm, Released(italy.seat, steres, demand, *changes)
