"""George Blank's TRS-80 original, reconstructed from a 1979 version and a later port."""

from dataclasses import replace
from math import trunc

from paravia_rules.dice import Draws
from paravia_rules.santa_paravia.editions import standard
from paravia_rules.santa_paravia.editions.edition import Levy, Settlers
from paravia_rules.santa_paravia.editions.ports import KNOX_2003
from paravia_rules.santa_paravia.events import Cause
from paravia_rules.santa_paravia.italy import Italy, Realm, div


def rnd(dice: Draws, n: int) -> int:
    """Roll as the TRS-80 does: 1 to n, or 0 when n is below 1. This always takes a draw."""
    return dice.below(max(0, n)) + (n >= 1)


def land_price(weather: int, scarcity: float, dice: Draws) -> float:
    return trunc((3 * weather + rnd(dice, 6) + rnd(dice, 6) + 10) / 10 * scarcity * 10) / 10


def grain_price(weather: int, scarcity: float, dice: Draws) -> float:
    return ((6 - weather) * 3 + rnd(dice, 5) + rnd(dice, 5)) / 5 * scarcity * 20


def settlers(surplus: float, serfs: int, dice: Draws) -> Settlers:
    pull = min(32000, surplus * 10 * (serfs // 1000) * rnd(dice, 25) + rnd(dice, 40))
    migrants = rnd(dice, trunc(pull))
    return Settlers(migrants, min(50, rnd(dice, migrants // 5)))


def attackers(italy: Italy) -> tuple[int | None, ...]:
    """Return the rival with the largest army to spare, or Peppone, if an attack is invited."""
    today = tuple(realm._replace(mustered=realm.soldiers) for realm in italy.realms)
    if not standard.attackers(italy._replace(realms=today)):
        return ()
    able = [
        seat
        for seat, rival in enumerate(today)
        if seat != italy.seat
        and rival.alive
        and rival.soldiers >= max(italy.realm.soldiers, 1.2 * (rival.land / 1000))
    ]
    return (max(able, key=lambda seat: today[seat].soldiers, default=None),)


def levy(realm: Realm, briskness: float) -> Levy:
    nobles, works = realm.nobles, realm.public_works
    trade = (180 * nobles + 75 * realm.clergy + 20 * realm.merchants) * briskness + works * 100
    sales = (50 * nobles + 25 * realm.merchants + works * 10) * briskness * (5 - realm.justice) / 2
    income = 250 * nobles + works * 20 + 10 * realm.justice * nobles * briskness
    return Levy(
        trunc(trade * realm.customs / 100),
        trunc(sales * realm.sales_tax / 100),
        trunc(income * realm.income_tax / 100),
    )


BLANK_1978 = replace(
    standard.STANDARD,
    id="blank-1978",
    roll=rnd,
    grade=lambda weather: weather - 1,
    crop=lambda weather, dice: weather - 0.5,
    land_price=land_price,
    grain_price=grain_price,
    limited_credit=False,
    grain_cost=KNOX_2003.grain_cost,
    land_cost=trunc,
    land_pay=trunc,
    share=lambda percent, serfs, whole, dice: rnd(dice, trunc(percent)) * serfs // 100,
    gentry_die=20,
    draws_settlers=lambda release, demand, whole: release >= demand * 1.3,
    settlers=settlers,
    restless=lambda serfs, harshness: serfs * harshness // 100,
    army=lambda realm: realm.soldiers,
    attackers=attackers,
    levy=levy,
    bankrupt_grain=None,
    market_works=0.1,
    deserved_rank=lambda points, level, justice: div(points, level + 5) - justice,
    deathbed_promotion=True,
    crown_wins_at_once=True,
    causes=(*[Cause.PNEUMONIA] * 3, *standard.RARE_CAUSES, Cause.FOOD_POISONING),
)
