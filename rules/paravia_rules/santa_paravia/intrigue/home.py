"""A ruler's year at home, which follows `standard` but for prices, titles and newcomers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from math import sqrt

from paravia_rules.dice import Draws
from paravia_rules.santa_paravia import works
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.editions.edition import Levy
from paravia_rules.santa_paravia.editions.standard import STANDARD
from paravia_rules.santa_paravia.intrigue import roads
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.powers import Powers, combined, times
from paravia_rules.santa_paravia.intrigue.state import Arrivals, City, Gains, IntrigueView, OwnYear
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Italy, Phase, Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger

DEPTH = {"grain": 60_000, "land": 4000}  # the net purchase that doubles the price
SURCHARGE = 10  # percent of a work's base price, for each of its kind already built this year
SOLDIERS_PRICE = 240  # percent of their price in `standard`
MOST_DISCOUNT = 70  # percent of a work's base price, however many powers add up
JUSTICE_YEARS = 3  # whose harshest justice judges the title
LEAST_FED = 0.95  # of the demand, at which a city has no appeal
PEACE_APPEAL = 50  # percent more for a city that opens the year at peace with any other
TOLERANCE = 130  # the burden of taxes and justice at which a city has no appeal

INTRIGUE = replace(STANDARD, id="intrigue", arrivals=False, attackers=lambda italy: ())


def powers(view: IntrigueView, seat: int) -> Powers:
    """Return a city's powers this year, from its fiefs, palace and cathedral, and the herald."""
    city = view.cities[seat]
    return _powers(city.all_fiefs, city.realm.palace, city.realm.cathedral, view.herald)


@lru_cache(maxsize=4096)  # every order and every figure needs them
def _powers(fiefs: tuple[str, ...], palace: int, cathedral: int, herald: str | None) -> Powers:
    weight = roads.PALACE_WEIGHT * palace
    appeal = roads.CATHEDRAL_APPEAL * cathedral
    usual = Powers(bids=weight, purses=weight, appeal=appeal, peace_appeal=PEACE_APPEAL)
    news = HERALDS[herald].powers if herald else Powers()
    return combined((usual, news, *(FIEFS[fief].powers for fief in fiefs)))


@lru_cache(maxsize=4096)  # every order and every figure needs a ruler's rules
def rules_for(city: City, herald: str | None, harvest_herald: str | None) -> Edition:
    """Return the rules of one ruler's year, which count from the opening figures.

    The harvest that they bring in is the next, so it has a herald of its own.
    """
    opening = city.realm
    own = _powers(city.all_fiefs, 0, 0, herald)
    factors = {"land": (times(own.land_cost), 1), "grain": (1, times(own.grain_pay))}

    def total(good: str, bought: int) -> float:
        return _total(bought, DEPTH[good]) * factors[good][bought < 0]

    def charged(realm: Realm, good: str, amount: int) -> float:
        bought = getattr(realm, good) - getattr(opening, good)
        return total(good, bought + amount) - total(good, bought)

    def surcharge(realm: Realm, what: Work, amount: int) -> int:
        price: int = max(100 - MOST_DISCOUNT, 100 + getattr(own, f"{what}_cost"))
        change = price * (SOLDIERS_PRICE if what is Work.SOLDIERS else 100) // 100 - 100
        crowding = SURCHARGE * amount * (2 * built(opening, realm, what) + amount - 1) // 2
        return change * amount + crowding

    def levy(realm: Realm, briskness: float) -> Levy:
        customs, sales, income = STANDARD.levy(realm, briskness)
        return Levy(int(customs * times(own.customs)), int(sales * times(own.sales_tax)), income)

    return replace(
        harvest_rules(city, harvest_herald),
        charged=charged,
        surcharge=surcharge,
        levy=levy,
        deserved_rank=_judged_by(max(city.past_justice, default=0)),
        points=lambda realm, whole: sum(roads.terms(city, realm).values()),
        last_to_score=STANDARD.last_to_score if city.revision == 1 else roads.last_to_score,
    )


def harvest_rules(city: City, herald: str | None) -> Edition:
    """Return the rules by which a city's harvest is gathered in this herald's year."""
    own = _powers(city.all_fiefs, 0, 0, herald)
    return _harvest_rules(own.harvest, own.rats)


@cache  # an edition is slow to copy, and few powers bear on the harvest
def _harvest_rules(harvest: int, rats: int) -> Edition:
    def crop(weather: int, dice: Draws) -> float:
        return STANDARD.crop(weather, dice) * times(harvest)

    return replace(INTRIGUE, crop=crop, rats=times(rats))


@cache  # so that cities share the rule, and with it the points that each title takes
def _judged_by(past_justice: int) -> Callable[[int, int, int], int]:
    """Return the rule for titles, for a city whose justice has lately been this harsh."""
    rank = INTRIGUE.deserved_rank
    return lambda points, level, justice: rank(points, level, max(justice, past_justice))


def _total(bought: int, depth: int) -> float:
    """Return the amount that a year's net purchases are charged as."""
    moved = 1 + abs(bought) / (2 * depth)
    return bought * moved if bought > 0 else bought / moved


def built(opening: Realm, realm: Realm, what: Work) -> int:
    return max(0, works.owned(realm, what) - works.owned(opening, what))


@lru_cache(maxsize=4096)  # every council asks for every city's, many times
def points(city: City) -> int:
    return sum(roads.terms(city, city.realm).values())


def rents(city: City, realm: Realm) -> Gains:
    """Return what a city's fiefs bring at the reckoning, if the year leaves it this realm."""
    own = _powers(city.all_fiefs, 0, 0, None)
    florins = own.mill_rent * realm.mills + own.land_rent * realm.land // 1000
    florins += own.interest * max(0, realm.treasury) // 100
    earned = Gains(florins, merchants=own.market_merchants * realm.markets)
    yearly = (FIEFS[fief].yearly for fief in city.all_fiefs)
    return Gains(*map(sum, zip(earned, *yearly, strict=True)))


def ledger(view: IntrigueView, seat: int) -> Ledger:
    """Return a seat's figures: as they stand in its own view, and as they opened in any other."""
    city, realms, phase = view.cities[seat], [city.realm for city in view.cities], view.phases[seat]
    if view.own and view.own.seat == seat:
        realms[seat] = view.own.realm
    elif phase is not Phase.OVER:
        phase = Phase.MARKET
    winner = view.order[0] if view.order else None
    figures = view.years, seat, view.round, phase, city.season, view.peppone.land, winner
    rules = rules_for(city, view.herald, view.next_herald)
    return Ledger(rules, Italy(view.level, tuple(realms), *figures), seat)


def fed(view: IntrigueView, own: OwnYear) -> float:
    """Return the part of its demand that a city has been given this year."""
    return own.released / view.cities[own.seat].season.demand


def has_peace(view: IntrigueView, seat: int) -> bool:
    """Say whether a city opened the year at peace with any other."""
    return any(seat in peace.seats for peace in view.peaces)


def appeal_of(view: IntrigueView, seat: int, realm: Realm, fed: float) -> float:
    """Return a city's appeal with these rates and this feeding, counting its powers and peace."""
    own = powers(view, seat)
    return appeal(realm, fed) * times(own.appeal + own.peace_appeal * has_peace(view, seat))


def appeal(realm: Realm, fed: float) -> float:
    """Return the appeal, before any powers, of these rates and this part of the demand."""
    burden = realm.customs + realm.sales_tax + 2 * realm.income_tax + 8 * realm.justice
    return sqrt(max(0, fed - LEAST_FED)) * max(0, TOLERANCE - burden) ** 2


def settlers(year: int, rulers: int) -> tuple[float, ...]:
    """Return how many serfs, merchants, nobles and clergy come in a year."""
    return tuple(rulers * each for each in (110 + 8 * (year - FIRST_YEAR), 32, 1.4, 2.8))


def share_settlers(year: int, appeals: Sequence[float], dice: Draws) -> list[Arrivals]:
    """Return each city's arrivals. A fraction of a person is the chance of one more."""
    coming, total = settlers(year, len(appeals)), sum(appeals) or 1
    return [Arrivals(*(int(n * own / total + dice.draw()) for n in coming)) for own in appeals]


def settle(realm: Realm, arrivals: Arrivals) -> Realm:
    return realm._replace(
        serfs=realm.serfs + arrivals.serfs,
        merchants=realm.merchants + arrivals.merchants,
        nobles=realm.nobles + arrivals.nobles,
        clergy=realm.clergy + arrivals.clergy,
    )
