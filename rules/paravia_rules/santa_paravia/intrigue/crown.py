"""The warning of who could be crowned this year, which is worked out from public figures."""

from functools import cache, lru_cache

from paravia_rules.santa_paravia import market, taxes, works
from paravia_rules.santa_paravia.intrigue import battles, home, roads
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.state import City, IntrigueView
from paravia_rules.santa_paravia.italy import LEAST_LAND, MOST_A_TERM, Italy, Realm
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import BuyLand, SellGrain

SETTLERS_POINTS = 1  # in a usual year
HEAVY = (25, 50), (100, 10)  # customs and sales tax; a fief or the herald decides which is best
FIEF_PRICE = 2000  # at a lucky sale, late in a game


def points_to_crown(view: IntrigueView, seat: int) -> int:
    """Return the points that a ruler lacked at the opening, given very fair justice this year."""
    city = view.cities[seat]
    return crown_points(view.level, max((1, *city.past_justice))) - home.points(city)


@cache  # the adviser asks for it at every decision
def crown_points(level: int, justice: int) -> int:
    """Return the points that earn the crown, if this is the harshest justice that counts."""
    italy = Italy(level, (Realm(justice=justice),))
    return Ledger(home.INTRIGUE, italy, 0).points_for(home.INTRIGUE.crown)


def near_the_crown(view: IntrigueView) -> list[int]:
    """Return the rulers who could be crowned this year, if it went well for them."""
    return [seat for seat in view.living if is_near(view, seat)]


def is_near(view: IntrigueView, seat: int) -> bool:
    return points_to_crown(view, seat) <= reach(view, seat)


def reach(view: IntrigueView, seat: int) -> int:
    """Return the points that a ruler could gain this year: in war, from the herald and at home."""
    city = view.cities[seat]
    awards = HERALDS[view.herald].awards if view.herald else ()
    glory = 1 + sum(max(0, award.gains.glory) for award in awards)  # the 1 is for a city that holds
    room = MOST_A_TERM - city.glory
    raids = (
        min(room, glory + battles.glory(view, seat, at))
        + roads.FIEF_POINTS * bool(view.cities[at].fiefs)
        for at in view.living
        if at != seat
    )
    at_war = max(raids, default=min(room, glory))
    land = sum(max(0, award.gains.land) for award in awards) // roads.HECTARES_A_POINT
    return at_war + land + _reach_at_home(city, view.herald, view.for_sale is not None)


@lru_cache(maxsize=4096)  # every council asks for every city's
def _reach_at_home(city: City, herald: str | None, has_sale: bool) -> int:
    """Return the points from settlers, heavy taxes, the spare grain and the best buys."""
    rules, realm = home.rules_for(city, herald, None), city.realm
    italy = Italy(1, (realm,), season=city.season)
    ledger = Ledger(rules, italy, 0)
    spare = max(0, realm.grain - city.season.demand * 5 // 4)
    florins = realm.treasury + ledger.sure_income + market.florins(rules, italy, SellGrain, spare)
    heavy = (realm._replace(customs=a, sales_tax=b, income_tax=0, justice=1) for a, b in HEAVY)
    florins += max(sum(taxes.revenue(rules, each)) for each in heavy)
    steps = [(FIEF_PRICE, roads.FIEF_POINTS)] if has_sale else []
    for what, road in roads.ROADS.items():
        cost, step = ledger.cost(what), works.COST[what] * home.SURCHARGE // 100
        most = min(ledger.left_to_score(what) or 0, florins // cost)
        steps += [(cost + n * step, road.points) for n in range(most)]
    lots, odd = divmod(max(0, realm.land - LEAST_LAND), roads.HECTARES_A_POINT)
    paid = 0
    for n in range(1, MOST_A_TERM - lots + 1):
        cost = market.florins(rules, italy, BuyLand, n * roads.HECTARES_A_POINT - odd)
        if cost > florins:
            break
        steps.append((cost - paid, 1))
        paid = cost
    points = 0
    for cost, gain in sorted(steps, key=lambda step: step[0] / step[1]):
        if cost <= florins:
            florins, points = florins - cost, points + gain
    return points + SETTLERS_POINTS
