"""The checks of the goal, of `points`, and of the figures that the page shows with a decision."""

from functools import cache
from itertools import product

from paravia_rules import Tape
from paravia_rules.santa_paravia import orders as o
from paravia_rules.santa_paravia.governing import govern
from paravia_rules.santa_paravia.intrigue import roads
from paravia_rules.santa_paravia.intrigue.state import Stance
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Italy, Realm, Season, Work
from tests.figures.cards import price_of
from tests.figures.italy import RICH, about, safe_army
from tests.figures.reading import least

SOURCES = {
    "Markets": "markets",
    "Mills": "mills",
    "Palace stages": "palace",
    "Cathedral stages": "cathedral",
    "Hectares": "land",
    "Florins": "treasury",
    "Serfs": "serfs",
    "Soldiers": "soldiers",
    "Merchants": "merchants",
    "Nobles": "nobles",
    "Clergy": "clergy",
    "Works as a whole": "public_works",
}
BOUGHT = {
    "market": (Work.MARKET, "markets", 1),
    "mill": (Work.MILL, "mills", 1),
    "palace stage": (Work.PALACE, "palace", 1),
    "cathedral stage": (Work.CATHEDRAL, "cathedral", 1),
    "soldier": (Work.SOLDIERS, "soldiers", 20),
}


def _rank(r, points):
    return r.rules.deserved_rank(points, r.italy.level, r.realm.justice)


def _crown(r):
    return least(lambda n: _rank(r, n) >= r.rules.crown)


def _next_title(r):
    return least(lambda n: _rank(r, n) > r.realm.rank)


def _source(name, field):
    def held_and_points(r):
        held = getattr(r.realm, field)
        return int(held), r.points - r.worth(**{field: 0})

    def with_more(r):
        return *held_and_points(
            r
        ), lambda n: r.worth(**{field: n - 1}) <= r.points < r.worth(**{field: n})

    def at_its_limit(r):
        return held_and_points(r) if r.worth(**{field: RICH}) == r.points else (-1, -1)

    return {f"{name} / # / # / #": with_more, f"{name} / # / # / no more": at_its_limit}


def _purchase(noun, field, each, cost):
    """Return the checks that so many are the fewest for more points, and of what they cost."""

    def tests(r):
        counts = []

        def gain(n):
            return r.worth(**{field: getattr(r.realm, field) + n}) - r.points

        def is_fewest(n):
            counts.append(n)
            return gain(n) > 0 == gain(n - each)

        def florins():
            return cost(r, counts[0] // each)

        return (
            is_fewest,
            lambda n: n == florins(),
            lambda n: n == gain(counts[0]),
            lambda n: n == florins() - r.realm.treasury,
        )

    wording = f"# {noun}(s) # florins for # point(s)"
    return {wording: lambda r: tests(r)[:3], f"{wording}; # short": tests}


def _gentry(r):
    return _chance_of_gentry(r.rules, r.realm.income_tax)


@cache
def _chance_of_gentry(rules, income_tax):
    """Test the chance of a noble or a priest, by every fall of the dice that decide it."""
    italy = Italy(1, (Realm(customs=50, income_tax=income_tax),), season=Season(demand=2000))
    sides = rules.gentry_die
    falls = [*product([(n + 0.5) / sides for n in range(sides)], (0.1, 0.9), (0.1, 0.5, 0.9))]
    tapes = (Tape([0, 0, *fall, *[0] * 20]) for fall in falls)  # births and deaths come first
    arrivals = (govern(rules, italy, o.Release(2000), tape).events[0] for tape in tapes)
    return about(sum(bool(x.nobles or x.clergy) for x in arrivals) / len(falls))


def _risk(r):
    return r.odds(r.seat, r.largest_force)[r.council.stance is not Stance.GUARD], r.largest_force


def _short_of(what):
    return lambda r: r.cost(what) - r.realm.treasury


GOAL = {
    "Lead after #": lambda r: FIRST_YEAR + r.italy.years - 1,
    "# point(s), crown at #": lambda r: (r.points, _crown(r)),
    "# points, crowned": lambda r: r.points,
    "# point(s), crown at #, … at #": lambda r: (r.points, _crown(r), _next_title(r)),
    "# point(s) in all": lambda r: r.points,
    "The crown needs # points": _crown,
    "Demand # steres": lambda r: r.demand,
    "In store # steres": lambda r: r.realm.grain,
    "Brings # florin(s), making #.": lambda r: (r.collected.revenue, r.after_taxes),
    "You have #, and serfs work #": lambda r: (r.realm.land, r.sown()),
    **_purchase(
        "hectare", "land", 1, lambda r, n: r.play(o.BuyLand(n), treasury=RICH).events[0].florins
    ),
}
for name, field in SOURCES.items():
    GOAL |= _source(name, field)
for noun, (what, field, each) in BOUGHT.items():
    GOAL |= _purchase(noun, field, each, lambda r, n, what=what: r.cost(what, n))
    GOAL[f"{field.capitalize()}: *You lack # florin(s)"] = _short_of(what)

GOAL_IN_TURN = {
    **GOAL,
    "Safe with # soldiers": safe_army,
    "Gentry #% chance": _gentry,
    "new nobles or clergy: #%": _gentry,
    "Grain … # florin(s) for 1,000": lambda r: r.italy.season.grain_price,
    "Land … # florins a hectare": lambda r: r.italy.season.land_price,
    "earns # a year": lambda r: r.fed(markets=1).events[1].markets,
    "earns # or more": lambda r: lambda n: 0 <= r.fed(mills=1).events[1].mills - n <= 1,
}
GOAL_IN_INTRIGUE = {
    **GOAL,
    "Bandits # led by Peppone": lambda r: r.band(),
    "Grain costs # florin(s) for 1,000": lambda r: price_of(r, o.BuyGrain),
    "Grain fetches # florin(s) for 1,000": lambda r: price_of(r, o.SellGrain),
    "Land costs # florins a hectare": lambda r: price_of(r, o.BuyLand),
    "Land fetches # florins a hectare": lambda r: price_of(r, o.SellLand),
    "Your risk #% of a sack, if # men": _risk,
    "sack: #% if you guard, #% if you march": lambda r: r.odds(r.seat, r.largest_force),
    "Fiefs won / # / #": lambda r: (
        len(r.view.cities[r.seat].fiefs),
        roads.terms(r.view.cities[r.seat], r.realm)["fiefs"],
    ),
    "Glory / # / #": lambda r: (r.view.cities[r.seat].glory,) * 2,
}
