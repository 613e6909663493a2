"""The harvest that opens a turn, and the prices that follow from it."""

from paravia_rules.dice import Draws
from paravia_rules.game import Played
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.events import Harvested
from paravia_rules.santa_paravia.italy import Italy, Phase, Realm, Season

HECTARES_A_STERE = 2  # of seed


def demand(realm: Realm) -> int:
    gentry = 100 * realm.nobles + 40 * realm.cathedral + 30 * realm.merchants
    return gentry + 10 * realm.soldiers + 5 * realm.serfs


def workable(rules: Edition, realm: Realm) -> int:
    """Return the hectares that the serfs can work."""
    return min(realm.land, max(0, rules.hands(realm)))


def reap(rules: Edition, italy: Italy, dice: Draws) -> Played[Italy]:
    realm = italy.realm
    weather = (rules.roll(dice, 5) + rules.roll(dice, 6)) // 2
    rats = rules.roll(dice, 50)
    grain = realm.grain * (100 - rats) // 100
    sown = min(workable(rules, realm), HECTARES_A_STERE * grain)
    harvest = rules.whole(sown * rules.crop(weather, dice))
    needed = demand(realm)
    scarcity = min(2, max(0.8, needed / abs(harvest))) if harvest else 2
    land_price = rules.land_price(weather, scarcity, dice)
    grain_price = rules.whole(rules.grain_price(weather, scarcity, dice))

    season = Season(weather, rats, harvest, needed, grain_price, land_price)
    italy = italy.with_realm(realm._replace(grain=grain + harvest, raided=False))
    return Played(
        italy._replace(phase=Phase.MARKET, season=season),
        (Harvested(italy.seat, realm.year, rules.grade(weather), rats, harvest),),
    )
