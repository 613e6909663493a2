"""The checks of every figure that Santa Paravia shows, in any edition."""

from functools import cached_property
from random import Random
from statistics import quantiles

from paravia_rules import Refusal, Tape
from paravia_rules.santa_paravia import events as e
from paravia_rules.santa_paravia import harvest, taxes
from paravia_rules.santa_paravia import orders as o
from paravia_rules.santa_paravia.governing import govern
from paravia_rules.santa_paravia.intrigue import battles, home, peppone, reckoning
from paravia_rules.santa_paravia.intrigue.accounts import Accounts
from paravia_rules.santa_paravia.intrigue.state import Council, Ride, Source, Stance
from paravia_rules.santa_paravia.italy import Phase, Realm, Work, points
from tests.figures.reading import least, most

LOWEST = (0.0,) * 200  # draws
RICH = 10**7


class Ruler:
    """This is what the rules hold of one seat in a view, and what they do with its orders."""

    def __init__(self, game, state, view, seat):
        self.game, self.state, self.view, self.seat = game, state, view, seat
        self.rules, italy, _ = game.ledger(view, seat)
        self.italy, self.realm = italy._replace(seat=seat), italy.realms[seat]
        self.phase = italy.phase if italy.seat == seat else None
        self.order = self.before = self.events = None  # of the order that is previewed or narrated
        self.deciding = False

    def other(self, seat):
        return Ruler(self.game, self.state, self.view, seat)

    def play(self, order, rivals=None, **changes):
        """Play an order in its phase, with the lowest dice and perhaps with other figures."""
        italy = self.italy.with_realm(self.realm._replace(**changes))
        if rivals is not None:
            italy = italy._replace(seat=0, realms=(italy.realm, *rivals))
        italy = italy._replace(phase=o.phases(order)[0])
        return govern(self.rules, italy, order, Tape(LOWEST))

    def allows(self, order, **changes):
        return not self.play(order, **changes).refusal

    def in_cash(self, order):
        played = self.play(order)
        return not played.refusal and played.state.realm.treasury >= 0

    def fed(self, steres=None, **changes):
        steres = self.demand if steres is None else steres
        return self.play(o.Release(steres), grain=2 * steres, **changes)

    def attacked(self, rivals=None, **changes):
        return any(isinstance(x, e.Invaded) for x in self.fed(rivals=rivals, **changes).events)

    def cost(self, what, amount=1):
        return self.play(o.Build(what, amount=amount), treasury=RICH, serfs=RICH).events[0].florins

    def bought(self, steres):
        """Return the purchase that lets so much be released, as a test of it and of its price."""
        stores = range(self.realm.grain + 1, self.realm.grain + 2 * steres)
        store = next(
            n
            for n in stores[max(0, steres * 5 // 4 - stores[0] - 3) :]
            if self.allows(o.Release(steres), grain=n)
        )
        trade = self.play(o.BuyGrain(store - self.realm.grain), treasury=RICH).events[0]
        return trade.amount, trade.florins

    def feeds(self, percent):
        """Return the realm after this feeding's purchase, or None if it cannot be given."""
        plain = self.game.resolve(self.view, o.Feed(percent))
        if isinstance(plain, Refusal):
            return None
        return self.play(plain[0]).state.realm if isinstance(plain[0], o.Trade) else self.realm

    @cached_property
    def demand(self):
        if self.phase is Phase.MARKET:
            return self.italy.season.demand
        return harvest.gather(self.rules, self.realm, 2, Tape(LOWEST))[1].demand

    def sown(self, **changes):
        """Return the hectares that the next harvest is reaped from, if the rats take nothing."""
        realm = self.realm._replace(**{"grain": RICH, **changes})
        return min(harvest.workable(self.rules, realm), harvest.HECTARES_A_STERE * realm.grain)

    @cached_property
    def seed(self):
        return -(-self.sown() // harvest.HECTARES_A_STERE)

    @cached_property
    def collected(self):
        return self.play(o.Collect()).events[0]

    def after_taxes(self, figure):
        """Test the treasury after the next taxes. Blank's mills earn a florin more."""
        treasury = self.realm.treasury
        if self.phase is not Phase.TAXES:
            treasury = self.fed().state.realm.treasury
        collected = self.play(o.Collect(), treasury=treasury).events[0]
        real = treasury + collected.revenue - collected.interest
        return 0 <= real - figure <= 2 * self.realm.mills * (self.rules.id == "blank-1978")

    @cached_property
    def points(self):
        return self.worth()

    def worth(self, **changes):
        realm = self.realm._replace(**changes)
        if self.rules.id == "intrigue":
            return home.points(self.view.cities[self.seat]._replace(realm=realm))
        return points(realm, self.rules.whole)

    def promotes(self, worth):
        rank = self.rules.deserved_rank(worth, self.italy.level, self.realm.justice)
        return rank > self.realm.rank

    def draws_settlers(self, steres):
        return self.rules.arrivals and self.rules.draws_settlers(
            steres, self.demand, self.rules.whole
        )

    def outlook(self):
        """Return tests of a usual, a bad and a good store, against 300 other harvests."""
        realm, luck = self.realm, Random(0)
        if self.phase is Phase.MARKET:
            *_, release = self.game.resolve(self.view, o.Feed(100))
            realm = realm._replace(grain=self.feeds(100).grain - release.amount)
        dice, stores = Tape([luck.random() for _ in range(1200)]), []
        for _ in range(300):
            weather = harvest.draw_weather(self.rules, dice)
            stores.append(harvest.gather(self.rules, realm, weather, dice)[0].grain)
        cuts = quantiles(stores, n=100)
        return tuple(lambda n, at=at: cuts[at - 8] <= n <= cuts[at + 6] for at in (50, 10, 90))

    @cached_property
    def after(self):
        """The ruler once the previewed order has been played, with its events."""
        ruler = self.other(self.seat)
        ruler.events = []
        for order in self.game.resolve(self.view, self.order):
            played = ruler.play(order)
            ruler.events += played.events
            if not isinstance(order, o.Release | o.Collect):
                ruler.italy, ruler.realm = played.state, played.state.realm
        return ruler

    @cached_property
    def refusal(self):
        plain = self.game.resolve(self.view, self.order)
        return plain if isinstance(plain, Refusal) else self.play(plain[0]).refusal

    def event(self, kind):
        return next(x for x in self.events if isinstance(x, kind))

    def change(self, figure):
        return abs(getattr(self.realm, figure) - getattr(self.before.realm, figure))

    # The rest is for `intrigue`.

    def band(self, purse=0):
        councils = {self.seat: Council(purse=purse, against=self.seat)}
        return peppone.ride(self.view, councils, Tape(LOWEST)).band

    def share(self, fed=None, realm=None):
        """Test a share of the settlers, by a reckoning in which the rivals do as they last did."""
        view, last = self.view, self.view.reckoning
        feedings = {city.seat: city.fed / 100 for city in last.cities} if last else {}
        years = [
            own._replace(realm=city.realm, released=feedings.get(at, 1.3) * city.season.demand)
            for at, (own, city) in enumerate(zip(self.state.own_years, view.cities, strict=True))
        ]
        released = view.own.released if fed is None else fed * view.cities[self.seat].season.demand
        years[self.seat] = view.own._replace(realm=realm or self.realm, released=released)
        told = reckoning.reckon(self.state._replace(own_years=tuple(years)))[0].public.reckoning
        appeals = {city.seat: city.appeal for city in told.cities}
        return about(appeals[self.seat] / (sum(appeals.values()) or 1))

    def battle(self, seat, guards=True, band=None):
        """Return the battle at a city that this ruler raids alone, or else that a band rides on."""
        councils = {seat: Council() if guards else Council(Stance.AID, -1)}
        if band is None:
            councils[self.seat] = Council(Stance.RAID, seat)
        ride = Ride(-1, 0, 0) if band is None else Ride(seat, band, 0)
        return battles.fight(self.view, self.view.cities, councils, ride, (), Tape(LOWEST))[0]

    def odds(self, seat, band=None):
        return tuple(about(self.battle(seat, guards, band).chance) for guards in (True, False))

    def prize(self, seat):
        accounts = Accounts(self.view.cities)
        battles.settle(self.view, [self.battle(seat)], accounts)
        return accounts.item(self.seat, Source.RAID).gains[:2]

    @property
    def largest_force(self):
        rivals = (at for at in self.view.living if at != self.seat)
        return max(self.band(), *(self.other(at).battle(self.seat).force for at in rivals))

    def opening(self, seat):
        return self.view.cities[seat].realm

    @property
    def council(self):
        """The council's orders, once any order that is previewed has been played."""
        if self.order is None or self.before:
            return self.state.own_years[self.seat].council
        return (
            self.game.play_for(self.state, self.seat, self.order, None)
            .state.own_years[self.seat]
            .council
        )

    def free(self, *replaced):
        """Return the florins that no order of the council has claimed, apart from those named."""
        claims = {"purse", "bid", "sent"}.difference(replaced)
        standing = self.state.own_years[self.seat].council
        return self.realm.treasury - sum(getattr(standing, claim) for claim in claims)

    def told(self, seat):
        return next(city for city in self.view.reckoning.cities if city.seat == seat)

    def fought(self, seat):
        return next(battle for battle in self.view.reckoning.battles if battle.city == seat)


def about(chance):
    """Return a test of a percentage, which is never rounded to a certainty."""
    return lambda n: abs(n - 100 * chance) <= (1 if n in (1, 99) else 0.50001)


def public(r, seat):
    return Ruler(r.game, r.state, r.game.view(r.state), seat)


def brings(r, source):
    return abs(getattr(taxes.revenue(r.rules, r.realm), source))


def generous(r):
    """Test that this is what "feed 130%" releases, and the least that draws any usual settlers."""
    return least(r.draws_settlers) if r.rules.arrivals else r.demand * 13 // 10 + 1


def largest_release(r):
    return most(lambda n: r.allows(o.Release(n)))


def smallest_release(r):
    return least(lambda n: r.allows(o.Release(n)))


def safe_army(r):
    mighty = Realm(soldiers=RICH, mustered=RICH)
    return least(lambda n: not r.attacked([mighty], soldiers=n))


def scoring(r, field):
    return least(lambda n: r.worth(**{field: n}) == r.worth(**{field: RICH}))


HOLDINGS = {
    "Merchants #": lambda r: r.realm.merchants,
    "Nobles #": lambda r: r.realm.nobles,
    "Clergy #": lambda r: r.realm.clergy,
    "Serfs #": lambda r: r.realm.serfs,
    "Grain #": lambda r: r.realm.grain,
    "Grain # steres in store": lambda r: r.realm.grain,
    "Land #": lambda r: r.realm.land,
    "Treasury #": lambda r: r.realm.treasury,
    "Soldiers #": lambda r: r.realm.soldiers,
    "Points #": lambda r: r.points,
    "Points # # for": lambda r: (r.points, least(r.promotes)),
    "Points # will be": lambda r: (
        lambda n: n == r.points and r.promotes(n) and r.game.reigns(r.view, r.seat)
    ),
    "demand #": lambda r: r.demand,
    "Demand #": lambda r: r.demand,
    "serfs work #": lambda r: r.sown(),
    "Land # hectares, all worked": lambda r: lambda n: n == r.realm.land == r.sown(),
    "Revenue #": lambda r: r.collected.revenue,
    "customs #%, sales #%, income #%": lambda r: (
        r.realm.customs,
        r.realm.sales_tax,
        r.realm.income_tax,
    ),
    "Justice #": lambda r: r.realm.justice,
    "#, …@ of": lambda r, seat: r.other(seat).realm.year,
    "Treasury # after taxes, if": lambda r: r.after_taxes,
    "Grain # after a usual harvest; # to # in four": lambda r: r.outlook(),
    "Ruler/ …@: Points #": lambda r, seat: public(r, seat).points,
    "Ruler/ …@: Land #": lambda r, at: (
        r.italy.peppone_land if at is None else public(r, at).realm.land
    ),
    "Ruler/ …@: Serfs #": lambda r, seat: public(r, seat).realm.serfs,
    "Ruler/ …@: Soldiers #": lambda r, at: r.band() if at is None else public(r, at).realm.soldiers,
    "Ruler/ …@: Florins #": lambda r, at: (
        r.view.peppone.purse if at is None else public(r, at).realm.treasury
    ),
}
MARKET = {
    "130% #": generous,
    "Can give # least #": lambda r: (largest_release(r), smallest_release(r)),
    "Seed # sows": lambda r: least(lambda n: r.sown(grain=n) == r.sown()),
    "Grain at # florins per 1,000": lambda r: r.italy.season.grain_price,
    "Land at # florins": lambda r: r.italy.season.land_price,
    ": # stere(s). Rats ate #%": lambda r: (r.italy.season.harvest, r.italy.season.rats),
    "swallow # stere(s)…ate #%": lambda r: (-r.italy.season.harvest, r.italy.season.rats),
    "Feeding it 100% buys # stere(s) for #": lambda r: r.bought(r.demand),
    '"feed 100%" meets the demand': lambda r: (),
    '"feed #%" draws settlers': lambda r: lambda n: r.draws_settlers(r.demand * n // 100 + 1),
    "100 feeds everyone and # draws": lambda r: lambda n: r.draws_settlers(r.demand * n // 100 + 1),
    "100 feeds everyone and more": lambda r: (),
    "The store can give #%": lambda r: most(lambda n: r.allows(o.Release(-(-r.demand * n // 100)))),
    "steres? # to #; the demand is #": lambda r: (
        smallest_release(r),
        largest_release(r),
        r.demand,
    ),
    "grain? Your cash buys #": lambda r: most(lambda n: r.in_cash(o.BuyGrain(n))),
    "land? Your cash buys #": lambda r: most(lambda n: r.in_cash(o.BuyLand(n))),
    "grain? You can sell #": lambda r: most(lambda n: r.allows(o.SellGrain(n))),
    "land? You can sell #": lambda r: most(lambda n: r.allows(o.SellLand(n))),
    "Grain to buy from # to #": lambda r: (1, most(lambda n: r.allows(o.BuyGrain(n)))),
    "Land to buy from # to #": lambda r: (1, most(lambda n: r.allows(o.BuyLand(n)))),
    "Grain to sell from # to #": lambda r: (1, most(lambda n: r.allows(o.SellGrain(n)))),
    "Land to sell from # to #": lambda r: (1, most(lambda n: r.allows(o.SellLand(n)))),
    "Grain to buy marks No debt at #": lambda r: most(lambda n: r.in_cash(o.BuyGrain(n))),
    "Land to buy marks No debt at #": lambda r: most(lambda n: r.in_cash(o.BuyLand(n))),
    "Grain to sell marks Most at #": lambda r: most(lambda n: r.allows(o.SellGrain(n))),
    "Land to sell marks Most at #": lambda r: most(lambda n: r.allows(o.SellLand(n))),
    "marks 130% and seed at #": lambda r: (
        r.seed + r.game.ledger(r.view).release_for(130) - r.realm.grain
    ),
    "marks Spare at #": lambda r: r.realm.grain - r.seed - r.game.ledger(r.view).release_for(130),
    "marks Idle at #": lambda r: r.realm.land - r.sown(),
    "Share of the demand from # to #": lambda r: (
        r.realm.grain // 5 * 100 // r.demand,
        most(r.feeds),
    ),
    "demand marks Demand at #": lambda r: 100,
    "demand marks Usual at #": lambda r: 130,
    "demand marks Settlers at #": lambda r: lambda n: r.draws_settlers(r.demand * n // 100 + 1),
    "demand marks No debt at #": lambda r: most(
        lambda n: r.feeds(n) and r.feeds(n).treasury >= min(0, r.realm.treasury)
    ),
}
TAXES = {
    "Customs #% brings #": lambda r: (r.realm.customs, brings(r, "customs")),
    "Sales #% brings #": lambda r: (r.realm.sales_tax, brings(r, "sales_tax")),
    "Income #% brings #": lambda r: (r.realm.income_tax, brings(r, "income_tax")),
    "Justice … brings #": lambda r: taxes.revenue(r.rules, r.realm).justice,
    "Justice … costs #": lambda r: -taxes.revenue(r.rules, r.realm).justice,
    "Treasury # # after taxes": lambda r: (r.realm.treasury, r.after_taxes),
    "Customs from # to #": lambda r: (0, most(lambda n: r.allows(o.SetCustoms(n)))),
    "Sales from # to #": lambda r: (0, most(lambda n: r.allows(o.SetSalesTax(n)))),
    "Income from # to #": lambda r: (0, most(lambda n: r.allows(o.SetIncomeTax(n)))),
    "customs rate? # to #%; it is #%": lambda r: (
        0,
        most(lambda n: r.allows(o.SetCustoms(n))),
        r.realm.customs,
    ),
    "justice? # very fair, # moderate, # harsh, # outrageous": lambda r: tuple(
        o.SetJustice.allowed
    ),
    "sales under #% together draw merchants": lambda r: least(lambda n: not _draws_merchants(r, n)),
}
WORKS = {
    "Soldiers # # more cost #": lambda r: (r.realm.soldiers, 20, r.cost(Work.SOLDIERS)),
    "Soldiers: # # florins": lambda r: (r.realm.soldiers, r.cost(Work.SOLDIERS)),
    "Soldiers +# #": lambda r: _offer(r, Work.SOLDIERS, 20),
    "a point for #": lambda r: least(
        lambda n: points(Realm(soldiers=n), int) > points(Realm(), int)
    ),
    "companies of #, at # florins each? Your cash pays for #": lambda r: (
        20,
        r.cost(Work.SOLDIERS),
        most(lambda n: r.in_cash(o.Build(Work.SOLDIERS, amount=n))),
    ),
    "many, at # florins each? Your cash pays for #": lambda r: (
        r.cost(Work.MILL),
        most(lambda n: r.in_cash(o.Build(Work.MILL, amount=n))),
    ),
    "earn #+": lambda r: lambda n: 0 <= r.fed(mills=1).events[1].mills - n <= 1,
    "earn #": lambda r: r.fed(markets=1).events[1].markets,
}
BUILDINGS = {
    "Markets": (Work.MARKET, "markets"),
    "Mills": (Work.MILL, "mills"),
    "Palace": (Work.PALACE, "palace"),
    "Cathedral": (Work.CATHEDRAL, "cathedral"),
}


def _building(label, what, field):
    def owned_and_cost(r):
        return getattr(r.realm, field), r.cost(what)

    return {
        f"{label} #": lambda r: getattr(r.realm, field),
        f"{label} # …cost #": owned_and_cost,
        f"{label}: # # florins": owned_and_cost,
        f"{label} +# #": lambda r: _offer(r, what, 1),
    }


def _offer(r, what, each):
    """Test that a button's works are paid for with the florins that it names."""
    counts = []

    def is_allowed(n):
        counts.append(n // each)
        return r.allows(o.Build(what, amount=n // each))

    return is_allowed, lambda florins: florins == r.cost(what, counts[0])


def _draws_merchants(r, duties):
    italy = r.italy.with_realm(r.realm._replace(customs=duties, sales_tax=0, grain=2 * r.demand))
    italy = italy._replace(phase=Phase.MARKET, season=italy.season._replace(demand=r.demand))
    return govern(r.rules, italy, o.Release(r.demand), Tape([0.9] * 99)).events[0].merchants


def _spent(r):
    return abs(r.realm.treasury - r.after.realm.treasury)


def _released(r):
    return r.after.event(e.Released).release


def _left(r):
    return r.after.realm.grain - (r.demand if isinstance(r.order, o.Trade) else _released(r))


PREVIEWS = {
    "Costs # florin(s)": _spent,
    "Brings # florin(s). You": _spent,
    "# stere(s) and # florin(s)": lambda r: (r.after.realm.grain, r.after.realm.treasury),
    "have # hectares and # florin(s)": lambda r: (r.after.realm.land, r.after.realm.treasury),
    "have # florin(s) and at least # point(s)": lambda r: (r.after.realm.treasury, r.after.points),
    "Points go from # to #": lambda r: (r.points, r.after.points),
    "Gives # steres": _released,
    ", buying # for #": lambda r: (r.after.realm.grain - r.realm.grain, _spent(r)),
    "# stay, and the fields take # of seed": lambda r: (_left(r), r.seed),
    "That is #% of the demand: famine": lambda r: _released(r) * 100 // r.demand,
    "leaves the city # stere(s) short": lambda r: -_left(r),
    "is fed # stere(s) remain, and the fields need #": lambda r: (_left(r), r.seed),
    "leaves a debt of #": lambda r: -r.after.realm.treasury,
    "After taxes and interest you owe #": lambda r: lambda n: r.after.after_taxes(-n),
    "will lend no more than # florins. The most you can buy is #": lambda r: (
        taxes.credit(r.realm),
        most(lambda n: r.allows(type(r.order)(n))),
    ),
    "# hectares must stay. The most you can sell is #": lambda r: (
        r.realm.land - r.refusal.limit,
        most(lambda n: r.allows(o.SellLand(n))),
    ),
    "only # steres to sell": lambda r: r.realm.grain,
    "credit run to # steres at most, which is #%": lambda r: (
        r.refusal.limit,
        r.refusal.limit * 100 // r.demand,
    ),
    "That costs # florins. You have #": lambda r: (
        r.cost(r.order.what, r.order.amount),
        r.realm.treasury,
    ),
    "enough for #": lambda r: most(lambda n: r.allows(o.Build(r.order.what, amount=n))),
}


def _percent(r):
    return 100 * r.event(e.Released).release / r.before.demand


def _built(r):
    return r.change(dict(BUILDINGS.values()).get(r.event(e.Built).what, "soldiers"))


NEWS = {
    "You buy # stere(s) for #": lambda r: (r.change("grain"), r.change("treasury")),
    "You sell # stere(s) for #": lambda r: (r.change("grain"), r.change("treasury")),
    "You buy # hectare(s) for #": lambda r: (r.change("land"), r.change("treasury")),
    "You sell # hectare(s) for #": lambda r: (r.change("land"), r.change("treasury")),
    "You release # steres, #%": lambda r: (r.change("grain"), _percent(r)),
    "# serf… born and # die": lambda r: (r.event(e.Released).born, r.event(e.Released).died),
    "# born, # died": lambda r: (r.event(e.Released).born, r.event(e.Released).died),
    "# serf… your justice": lambda r: r.event(e.Released).fled,
    "# fled": lambda r: r.event(e.Released).fled,
    "# settler(s)": lambda r: r.event(e.Released).settlers,
    "# merchant(s)": lambda r: r.change("merchants"),
    "# noble(s)": lambda r: r.change("nobles"),
    "# priest(s)": lambda r: r.change("clergy"),
    "arkets earn #": lambda r: r.event(e.Earned).markets,
    "ills earn #": lambda r: r.event(e.Earned).mills,
    "oldiers cost #": lambda r: r.event(e.Earned).soldiers_pay,
    "customs to #%": lambda r: r.realm.customs,
    "sales to #%": lambda r: r.realm.sales_tax,
    "income to #%": lambda r: r.realm.income_tax,
    "These rates bring #": lambda r: r.collected.revenue,
    "courts bring #": lambda r: r.before.collected.revenue,
    "bankers add # to": lambda r: r.before.collected.interest,
    "collects #": lambda r: r.before.collected.revenue,
    "collected #": lambda r: r.before.collected.revenue,
    "the city #%": _percent,
    "the city on #%": _percent,
    "for # florins": lambda r: r.change("treasury"),
    "# stere(s)": lambda r: r.change("grain"),
    "# hectare(s)": lambda r: r.change("land"),
    "leave # hectares and # florins": lambda r: (r.realm.land, r.realm.treasury),
    "# market(s)": _built,
    "# mill(s)": _built,
    "# palace stage(s)": _built,
    "# cathedral stage(s)": _built,
    "# soldier(s)": _built,
    "Only the first*# markets": lambda r: scoring(r, "markets"),
    "Only the first*# mills": lambda r: scoring(r, "mills"),
    "Only the first*# palace stages": lambda r: scoring(r, "palace"),
    "Only the first*# cathedral stages": lambda r: scoring(r, "cathedral"),
    "Only the first*# soldiers": lambda r: scoring(r, "soldiers"),
}
AT_HOME = {**HOLDINGS, **MARKET, **TAXES, **WORKS, **PREVIEWS, **NEWS}
for label, building in BUILDINGS.items():
    AT_HOME |= _building(label, *building)


def _raid(r, field):
    return abs(sum(getattr(x, field) for x in r.events if isinstance(x, e.Invaded)))


def _of_a_raid(r, field):
    return lambda n: n in [abs(getattr(x, field)) for x in r.events if isinstance(x, e.Invaded)]


def _threatened(r):
    return sum(None in r.game.ledger(r.view, at).attackers for at in range(len(r.view.realms)))


IN_TURN = {
    **AT_HOME,
    "Soldiers # # stop any raid": lambda r: (r.realm.soldiers, safe_army(r)),
    "Rivals # soldiers stop them": safe_army,
    "Peppone # soldiers stop him": lambda r: least(lambda n: not r.attacked([], soldiers=n)),
    "Peppone # hectares": lambda r: r.italy.peppone_land,
    "threatens @ +#": lambda r, seat: _threatened(r) - 1,
    "unless you sell # hectare(s)": lambda r: least(
        lambda n: not r.attacked(land=r.realm.land - n)
    ),
    "it takes # soldiers to guard": lambda r: least(lambda n: not r.after.attacked(soldiers=n)),
    "You end # with #": lambda r: (r.before.realm.year, r.before.points),
    "ends # with #": lambda r: (r.before.realm.year, r.before.points),
    "@ begins # with": lambda r, seat: r.other(seat).realm.year,
    "dies in #": lambda r: r.realm.year,
    "takes # hectare(s)": lambda r: _of_a_raid(r, "land"),
    "loses # hectare(s)": lambda r: _of_a_raid(r, "land"),
    "# defender(s) fall": lambda r: _of_a_raid(r, "soldiers"),
    "took # hectare(s)": lambda r: r.change("land"),
    "lost # hectare(s)": lambda r: r.change("land"),
    "; # soldier(s) fell": lambda r: _raid(r, "soldiers"),
}


def _surcharge(r):
    return lambda n: r.cost(Work.MILL, 2) - 2 * r.cost(Work.MILL) == 2000 * n // 100


def _target(r):
    return r.council.target


def _sides(r, seat):
    battle = r.fought(seat)
    return battle.force, battle.defence, about(battle.chance)


def _of_a_sack(lost):
    return lambda r: lambda n: n in [getattr(b.spoils, lost) for b in r.view.reckoning.battles]


def _told_built(what, each=1):
    return lambda r, seat: r.told(seat).built[list(Work).index(what)] * each


def _paid(r, seat):
    return sum(payment.florins for payment in r.state.payments if payment.seat == seat)


INTRIGUE = {
    **AT_HOME,
    "Glory #": lambda r: r.view.cities[r.seat].glory,
    "Peppone has #": lambda r: r.band(),
    "Peppone # riders": lambda r: r.band(),
    "for one of #": lambda r: len(peppone.threatened(r.view)),
    "Each more +#%": _surcharge,
    "raids begin in #": lambda r: least(lambda n: r.view._replace(year=n).has_council),
    "130% # #% of settlers": lambda r: (generous(r), r.share(1.3)),
    "Settlers #% your": lambda r: r.share(),
    "should draw #% of this": lambda r: r.share(),
    "feeding: #% at #%, #% at #%, #% at #%": lambda r: tuple(
        x for fed in (100, 130, 160) for x in (r.share(fed / 100), fed)
    ),
    "About #% of the settlers": lambda r: r.share(
        _released(r) / r.demand if r.phase is Phase.MARKET else None
    ),
    "@ [#]": lambda r, seat: seat + 1,
    "[#] @": lambda r, seat: seat + 1,
    "#, the cities": lambda r: r.view.year,
    "You seal #": lambda r: r.view.year,
    "Treasury # florins free": lambda r: r.free(),
    "Bribe #": lambda r: r.council.purse,
    "You offer #": lambda r: r.council.purse,
    "offer Peppone # florin(s)": lambda r: r.council.purse,
    "his band #": lambda r: r.band(r.council.purse),
    "You have # soldiers": lambda r: r.opening(r.seat).soldiers,
    "Your chance is #% if they guard, and #%": lambda r: r.odds(_target(r)),
    "His chance is #% if they guard, and #%": lambda r: r.odds(
        r.council.against, r.band(r.council.purse)
    ),
    "@ Your chance: #% if they guard, #% if not. Wins # florin(s)": lambda r, at: (
        *r.odds(at),
        r.prize(at)[0],
    ),
    "@ Your chance: #% if they guard, #% if not. Wins # florin(s)… # hectare(s)": lambda r, at: (
        *r.odds(at),
        *r.prize(at),
    ),
    "Guarding @…: Guarding #%": lambda r, seat: r.odds(seat)[0],
    "Guarding @…: Away #%": lambda r, seat: r.odds(seat)[1],
    "Guarding @…: Army #": lambda r, seat: r.opening(seat).soldiers,
    "Guarding @…: Points #": lambda r, seat: public(r, seat).points,
    "Guarding @…: Loot #": lambda r, seat: r.prize(seat)[0],
    "Guarding @…: Land #": lambda r, seat: r.prize(seat)[1],
    "you, by # men": lambda r: r.largest_force,
    "men: *Guarding #%": lambda r: r.odds(r.seat, r.largest_force)[0],
    "men: *Away #%": lambda r: r.odds(r.seat, r.largest_force)[1],
    "men: *Army #": lambda r: r.opening(r.seat).soldiers,
    "men: *Points #": lambda r: public(r, r.seat).points,
    "Purse from # to #": lambda r: (1, r.free("purse")),
    "Purse marks All at #": lambda r: r.free("purse"),
    "You have #, and # would add # riders": lambda r: (
        max(0, r.free("purse")),
        1000,
        r.band(1000) - r.band(),
    ),
    "reckoning of #": lambda r: r.view.year - 1,
    "In #:": lambda r: r.view.year - 1,
    "Ruler/Points @: Points #": lambda r, seat: home.points(r.view.cities[seat]),
    "Ruler/Points @: Fed #%": lambda r, seat: r.told(seat).fed,
    "Ruler/Points @: Settlers #": lambda r, seat: r.told(seat).arrivals.serfs,
    "# settler(s) and # merchant(s) came": lambda r: r.told(r.seat).arrivals[:2],
    "Peppone, paid # florin(s)": lambda r: r.view.reckoning.ride.paid,
    "(#) attack… @ (#…). Attackers' chance: #%": _sides,
    "(attackers #%).": lambda r: (
        lambda n: any(about(b.chance)(n) for b in r.view.reckoning.battles)
    ),
    "@ paid # against": _paid,
    "@: Built # market(s)": _told_built(Work.MARKET),
    "@: Built # mill(s)": _told_built(Work.MILL),
    "@: Built # palace": _told_built(Work.PALACE),
    "@: Built # cathedral": _told_built(Work.CATHEDRAL),
    "@: Built # men": _told_built(Work.SOLDIERS, 20),
    "The city loses*# hectare(s)": _of_a_sack("land"),
    "The city loses*# florin(s)": _of_a_sack("florins"),
    "The city loses*# merchant(s)": _of_a_sack("merchants"),
}
