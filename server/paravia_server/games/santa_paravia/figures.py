"""The figures of a realm that mean the same in every edition. Each presenter lists its own."""

from paravia_protocol.blocks import Column, Fact, Role
from paravia_protocol.values import Value
from paravia_rules.santa_paravia import granary, works
from paravia_rules.santa_paravia.italy import Phase, Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_server.games.santa_paravia.briefing import is_past_points, points_each
from paravia_server.games.santa_paravia.names import CITIES, JUSTICE, WORK_NAMES, title_of
from paravia_server.screens.words import number, short, some

STANDINGS = (
    Column("Ruler"),
    Column("", optional=True),
    Column("Points", numeric=True),
    *(Column(label, True, True) for label in ("Land", "Serfs", "Soldiers", "Florins")),
    Column("City", optional=True),
)
EARNINGS = {Work.MARKET: f"{granary.MARKET_INCOME}", Work.MILL: f"{granary.LEAST_MILL_INCOME}+"}


def standing(seat: int, name: str, note: str, points: int, realm: Realm) -> tuple[str, ...]:
    """Return one ruler's row of the standings."""
    counts = points, realm.land, realm.serfs, realm.soldiers, realm.treasury
    return name, note if realm.alive else "dead", *map(short, counts), CITIES[seat]


class Figures(Value, frozen=True):
    """Each method returns one figure of the ledger's realm, or a few that belong together."""

    ledger: Ledger
    lady: bool

    def points(self) -> Fact:
        rules, italy, _ = ledger = self.ledger
        realm, worth = ledger.realm, ledger.points
        due = min(rules.crown, rules.deserved_rank(worth, italy.level, realm.justice))
        if realm.rank == rules.crown:
            note = "crowned"
        elif due > realm.rank and realm.alive and italy.phase is not Phase.OVER:
            note = f"will be {title_of(rules, due, self.lady)}"
        else:
            rank = realm.rank + 1
            note = f"{ledger.points_for(rank)} for {title_of(rules, rank, self.lady)}"
        return Fact("Points", number(worth), note)

    def treasury(self, note: str = "florins") -> Fact:
        florins = self.ledger.realm.treasury
        return Fact("Treasury", number(florins), note, Role.BAD if florins < 0 else Role.PLAIN)

    def land(self) -> Fact:
        land, workable = self.ledger.realm.land, self.ledger.workable
        note = f"serfs work {number(workable)}" if land > workable else "hectares, all worked"
        return Fact("Land", number(land), note)

    def grain(self, note: str = "steres in store") -> Fact:
        return Fact("Grain", number(self.ledger.realm.grain), note)

    def demand(self) -> Fact:
        return Fact("Demand", number(self.ledger.demand), "feeds the city")

    def generous_release(self, note: str) -> Fact:
        return Fact("130%", number(self.ledger.release_for(130)), note)

    def revenue(self, note: str = "at these rates") -> Fact:
        return Fact("Revenue", number(sum(self.ledger.revenue)), note)

    def soldiers(self, note: str) -> Fact:
        role = Role.BAD if self.ledger.attackers else Role.PLAIN
        return Fact("Soldiers", number(self.ledger.realm.soldiers), note, role)

    def stocks(self) -> tuple[Fact, ...]:
        grain = self.grain(f"demand {number(self.ledger.demand)}")
        return self.treasury(), grain, self.land(), Fact("Serfs", number(self.ledger.realm.serfs))

    def town(self) -> tuple[Fact, ...]:
        realm = self.ledger.realm
        return (
            Fact("Merchants", number(realm.merchants)),
            Fact("Nobles", number(realm.nobles)),
            Fact("Clergy", number(realm.clergy)),
            Fact("Markets", number(realm.markets)),
        )

    def details(self) -> tuple[Fact, ...]:
        """Return the figures for which there is no room beside the picture."""
        realm = self.ledger.realm
        rates = f"customs {realm.customs}%, sales {realm.sales_tax}%, income {realm.income_tax}%"
        return (
            Fact("Mills", number(realm.mills)),
            Fact("Palace", number(realm.palace)),
            Fact("Cathedral", number(realm.cathedral)),
            self.revenue(rates),
            Fact("Justice", str(realm.justice), JUSTICE[realm.justice]),
        )

    def prices(self) -> tuple[Fact, Fact]:
        season = self.ledger.italy.season
        return (
            Fact("Grain at", number(season.grain_price), "florins per 1,000"),
            Fact("Land at", f"{season.land_price:.2f}", "florins a hectare"),
        )

    def market(self, prices: tuple[Fact, Fact]) -> tuple[Fact, ...]:
        realm = self.ledger.realm
        least, most = granary.least_release(realm), granary.most_release(realm)
        return (
            Fact("Can give", number(most), f"least {number(least)}"),
            Fact("Seed", number(self.ledger.seed), "sows next year"),
            *prices,
            self.treasury(),
            self.land(),
        )

    def rates(self) -> tuple[Fact, ...]:
        realm, revenue = self.ledger.realm, self.ledger.revenue
        return (
            Fact("Customs", f"{realm.customs}%", _brings(revenue.customs)),
            Fact("Sales", f"{realm.sales_tax}%", _brings(revenue.sales_tax)),
            Fact("Income", f"{realm.income_tax}%", _brings(revenue.income_tax)),
            Fact("Justice", JUSTICE[realm.justice], _brings(revenue.justice)),
        )

    def taxes(self) -> tuple[Fact, ...]:
        after = f"{number(self.ledger.treasury_after_taxes)} after taxes"
        return *self.rates(), self.revenue(), self.treasury(after)

    def newcomers(self) -> tuple[Fact, ...]:
        """Return what the rates do to next year's arrivals, apart from the settlers."""
        realm = self.ledger.realm
        merchants = "drawn" if granary.draws_merchants(realm) else "put off"
        chance = f"{granary.gentry_chance(self.ledger.rules, realm):.0%}"
        return Fact("Merchants", merchants, "by these rates"), Fact(
            "Gentry", chance, "chance any come"
        )

    def works(self, by_points: bool = False) -> tuple[Fact, ...]:
        """Return each work with the price of one more, and what it earns or else its points."""
        buildings = (self._building(what, by_points) for what in Work if what is not Work.SOLDIERS)
        price = number(self.ledger.cost(Work.SOLDIERS))
        return *buildings, self.soldiers(f"{works.PLATOON} more cost {price}")

    def _building(self, what: Work, by_points: bool) -> Fact:
        realm, cost = self.ledger.realm, f"cost {number(self.ledger.cost(what))}"
        if is_past_points(self.ledger, what):
            note = f"{cost}, no point"
        elif by_points:
            note = f"{cost}, {some(points_each(self.ledger, what), 'point')}"
        else:
            note = f"{cost}, earn {EARNINGS[what]}" if what in EARNINGS else f"stages {cost}"
        return Fact(WORK_NAMES[what], number(works.owned(realm, what)), note)

    def next_store(self) -> Fact:
        low, usual, high = map(number, self.ledger.outlook)
        return Fact("Grain", usual, f"after a usual harvest; {low} to {high} in four years of five")

    def next_taxes(self) -> tuple[Fact, ...]:
        florins = number(self.ledger.treasury_after_taxes)
        return self.revenue("at the next taxes, at these rates"), Fact(
            "Treasury", florins, "after taxes, if you buy nothing"
        )


def _brings(florins: int) -> str:
    return f"{'brings' if florins >= 0 else 'costs'} {number(abs(florins))}"
