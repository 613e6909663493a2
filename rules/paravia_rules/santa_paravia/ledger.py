"""What a ruler can work out from the view before deciding."""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from itertools import count
from math import sqrt
from typing import NamedTuple

from paravia_rules.dice import Tape
from paravia_rules.santa_paravia import granary, harvest, market, taxes, works
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.italy import Italy, Phase, Realm, Work
from paravia_rules.santa_paravia.orders import BuyGrain


class Ledger(NamedTuple):
    """The figures derived for one seat. Prices are those of the ruler whose turn it is."""

    rules: Edition
    italy: Italy
    seat: int

    @property
    def realm(self) -> Realm:
        return self.italy.realms[self.seat]

    @property
    def phase(self) -> Phase | None:
        """The phase that this ruler is in, or None between turns."""
        return self.italy.phase if self.seat == self.italy.seat else None

    @property
    def demand(self) -> int:
        """This year's demand for grain, or next year's once the city is fed."""
        return harvest.demand(self.realm)

    @property
    def settlers_release(self) -> int:
        """The least release that draws settlers."""
        demand, rules = self.demand, self.rules
        candidates = count(demand * 13 // 10 - 1)
        return next(n for n in candidates if rules.draws_settlers(n, demand, rules.whole))

    def release_for(self, percent: int) -> int:
        """Return this percentage of the demand. 130 always means enough to draw settlers."""
        return self.settlers_release if percent == 130 else -(-self.demand * percent // 100)

    def lacking(self, release: int) -> int:
        """Return the grain to buy before so much can be released, since a fifth must stay."""
        return max(0, release + max(0, release - 1) // 4 - self.realm.grain)

    @property
    def most_providable(self) -> int:
        """The largest release that cash and credit can buy."""
        grain = self.realm.grain + market.most_on_credit(self.rules, self.italy, BuyGrain)
        return granary.most_release(self.realm._replace(grain=grain))

    @property
    def workable(self) -> int:
        return harvest.workable(self.rules, self.realm)

    @property
    def seed(self) -> int:
        """The grain that sows all the workable land, if the rats leave it."""
        return -(-self.workable // harvest.HECTARES_A_STERE)

    @property
    def safe_seed(self) -> int:
        """The seed, with half as much again for the rats."""
        return self.seed * 3 // 2

    def spare_grain(self, release: int) -> int:
        """Return the grain that is needed neither for this release nor for the seed."""
        return max(0, self.realm.grain - release - max(self.safe_seed, release // 4))

    @property
    def outlook(self) -> tuple[int, int, int]:
        """The store after the next harvest: its first decile, its median and its last decile."""
        realm, stores = self.realm, []
        if self.phase is Phase.MARKET:  # the city has yet to eat, so suppose it gets its demand
            fed = max(granary.least_release(realm), self.demand)
            realm = realm._replace(grain=realm.grain + self.lacking(fed) - fed)
        for n in range(1, 202):
            # Multiples of irrational numbers cover the chances more evenly than dice would.
            dice = Tape([n * sqrt(prime) % 1 for prime in (2, 3, 5, 7)])
            weather = harvest.draw_weather(self.rules, dice)
            stores.append(harvest.gather(self.rules, realm, weather, dice)[0].grain)
        stores.sort()
        return stores[20], stores[100], stores[180]

    @property
    def revenue(self) -> taxes.Revenue:
        return taxes.revenue(self.rules, self.realm)

    @property
    def sure_income(self) -> int:
        """The income from markets and the least from mills, less the soldiers' pay."""
        realm = self.realm
        earned = granary.MARKET_INCOME * realm.markets + granary.LEAST_MILL_INCOME * realm.mills
        return earned - granary.SOLDIERS_PAY * realm.soldiers

    @property
    def treasury_after_taxes(self) -> int:
        """The treasury after the next taxes and interest, at these rates and with sure income."""
        income = 0 if self.phase is Phase.TAXES else self.sure_income
        return taxes.with_interest(self.realm.treasury + income + sum(self.revenue))

    @property
    def faces_bankruptcy(self) -> bool:
        return self.treasury_after_taxes < -taxes.credit(self.realm)

    @property
    def points(self) -> int:
        return self.rules.points(self.realm, self.rules.whole)

    def cost(self, what: Work, amount: int = 1) -> int:
        return works.cost(self.rules, self.realm, what, amount)

    def most(self, what: Work) -> int:
        """Return how many of a work can be built for cash."""
        return works.most(self.rules, self.realm, what)

    def last_to_score(self, what: Work) -> int:
        """Return how many of a work earn points, in men for soldiers."""
        return self.rules.last_to_score(what)

    def left_to_score(self, what: Work) -> int | None:
        """Return how many more to build for the work's last point. It is negative past that.

        None means that the work earns no points.
        """
        if not (last := self.last_to_score(what)):
            return None
        each = works.PLATOON if what is Work.SOLDIERS else 1
        owned: int = getattr(self.realm, works.FIELDS[what])
        return -((owned - last) // each)

    def most_for_points(self, what: Work) -> int:
        """Return how many cash allows, up to the work's last point if it has one."""
        most, left = self.most(what), self.left_to_score(what)
        return most if left is None else max(0, min(most, left))

    @property
    def points_by_rank(self) -> tuple[int, ...]:
        """The points that earn each rank under the present justice, from the first to the crown."""
        rules, italy, _ = self
        return _points_by_rank(rules.deserved_rank, italy.level, self.realm.justice, rules.crown)

    def points_for(self, rank: int) -> int:
        return self.points_by_rank[rank - 1]

    @property
    def attackers(self) -> tuple[int | None, ...]:
        """The seats that would attack at the next release, with None for Peppone."""
        if self.realm.soldiers >= self.soldiers_against_anyone:
            return ()
        return self.rules.attackers(self._at_next_release())

    @property
    def soldiers_against_peppone(self) -> int:
        """The fewest soldiers that keep Peppone away."""
        alone = self.italy._replace(realms=(self.realm,), seat=0)
        return self._fewest_soldiers(alone)

    @property
    def soldiers_against_all(self) -> int:
        """The fewest soldiers that keep Peppone and the rivals' present armies away."""
        return self._fewest_soldiers(self._at_next_release())

    @property
    def soldiers_against_anyone(self) -> int:
        """The fewest soldiers that are safe whatever armies the rivals raise."""
        return self.rules.safe_army(self.realm.land)

    @property
    def land_guarded(self) -> int:
        """The most hectares that the present soldiers can hold without inviting an attack."""
        italy = self._at_next_release()

        def attacked(land: int) -> bool:
            return bool(self.rules.attackers(italy.with_realm(self.realm._replace(land=land))))

        return _first(attacked, self.realm.land + 1) - 1

    def _at_next_release(self) -> Italy:
        italy = self.italy
        if self.phase is Phase.MARKET or self.seat > italy.seat:
            return italy._replace(seat=self.seat)
        mustered = tuple(realm._replace(mustered=realm.soldiers) for realm in italy.realms)
        return italy._replace(seat=self.seat, realms=mustered)

    def _fewest_soldiers(self, italy: Italy) -> int:
        def safe(soldiers: int) -> bool:
            realm = self.realm._replace(soldiers=soldiers)
            return not self.rules.attackers(italy.with_realm(realm))

        return _first(safe, self.soldiers_against_anyone)


@lru_cache(maxsize=512)  # finding each takes eight tries of the rule, and every board asks
def _points_by_rank(
    deserved_rank: Callable[[int, int, int], int], level: int, justice: int, crown: int
) -> tuple[int, ...]:
    def least(rank: int) -> int:
        return _first(lambda n: deserved_rank(n, level, justice) >= rank, 256)

    return tuple(map(least, range(1, crown + 1)))


def _first(holds: Callable[[int], bool], most: int) -> int:
    return bisect_left(range(most), True, key=holds)
