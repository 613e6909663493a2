"""What things are worth to a ruler, in today's florins. The weights were found by trial."""

from operator import mul

from paravia_rules.dice import Dice
from paravia_rules.santa_paravia.intrigue import crown, home, roads
from paravia_rules.santa_paravia.intrigue.adviser.styles import Style
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS, Who
from paravia_rules.santa_paravia.intrigue.powers import Powers
from paravia_rules.santa_paravia.intrigue.state import Gains, IntrigueView
from paravia_rules.santa_paravia.italy import MOST_A_TERM, Work

POINT = 2200  # florins, in the last year
POINTS_A_YEAR = 4.5
SOLDIER = 60
HECTARES_INCOME = 110  # a year, from the harvest of 1,000
# What one of each work brings: points from its people and its public works, and florins a year.
_WORKS = {
    Work.MARKET: (0.3, 190),
    Work.MILL: (0.05, 180),
    Work.PALACE: (0.2, 70),
    Work.CATHEDRAL: (0.45, 140),
}
# The florins a year that one unit of each power brings a usual city.
_POWERS = Powers(
    market_cost=-5,
    mill_cost=-8,
    palace_cost=-7,
    cathedral_cost=-7,
    soldiers_cost=-15,
    land_cost=-6,
    grain_pay=2,
    customs=8,
    sales_tax=32,
    harvest=14,
    rats=-2,
    appeal=17,
    peace_appeal=5,
    bids=2,
    purses=2,
    defence=18,
    raids=4,
    florins_lost=-1,
    land_lost=-2,
    raiders_glory=-2,
    interest=13,
    mill_rent=2,
    land_rent=5,
    market_merchants=200,
    toll=2,
)


def dice(view: IntrigueView, stream: str) -> Dice:
    """Return dice that only the view's own ruler can foresee, and that are the same all year."""
    assert view.own
    return Dice(view.own.whim.to_bytes(8, "big"), stream=stream.encode())


class Worth:
    def __init__(self, view: IntrigueView, seat: int, style: Style) -> None:
        self._view, self._seat, self._style = view, seat, style
        most = max(home.points(view.cities[at]) for at in view.living)
        self.years = max(0.0, (crown.crown_points(view.level, 1) - most) / POINTS_A_YEAR - 1)
        if view.years:
            self.years = min(self.years, view.years - view.round)
        discount: float = (1 + style.interest) ** -self.years
        self.point = POINT * discount
        self.income = (1 - discount) / style.interest  # of a florin in each year that is left
        self._room = MOST_A_TERM - view.cities[seat].glory
        self.hectares = self.point + HECTARES_INCOME * self.income  # of 1,000
        self.merchant = self.point / 50 + 20 * self.income
        self.settlers = style.settlers * (1.3 * self.point + 650 * self.income)  # of an even share

    def glory(self, glory: int = 1) -> float:
        return self.point * min(self._room, glory)

    def gains(self, gains: Gains) -> float:
        point, income = self.point, self.income
        nobles, clergy = point / 5 + 90 * income, point / 10 + 30 * income
        each = 1, self.hectares / 1000, point, point / 2000, self.merchant, nobles, clergy, SOLDIER
        total: float = sum(map(mul, gains, each))
        return total

    def fief(self, key: str) -> float:
        """Return the worth of a fief that is kept to the end."""
        fief = FIEFS[key]
        yearly: float = sum(map(mul, fief.powers, _POWERS)) + 0.7 * self.gains(fief.yearly)
        return roads.FIEF_POINTS * self.point + self.income * yearly

    def work(self, what: Work, counts: bool) -> float:
        """Return the worth of one more of a work, which may be past those that count as points."""
        points, yearly = _WORKS[what]
        worth = self.point * (points + counts * roads.ROADS[what].points) + self.income * yearly
        if what is Work.MARKET:
            drawn = home.powers(self._view, self._seat).market_merchants
            worth += self.income * drawn * 0.7 * self.merchant
        if what is Work.MILL:
            worth += self.income * home.powers(self._view, self._seat).mill_rent
        if what is Work.CATHEDRAL:
            worth += self.income * self.settlers * roads.CATHEDRAL_APPEAL / 250
        taste: float = getattr(self._style, what)
        return worth * taste

    def award(self, who: Who) -> float:
        """Return the worth of being among those whom this year's news singles out in this way."""
        view = self._view
        if view.herald is None:
            return 0
        city, worth = view.cities[self._seat], 0.0
        for award in HERALDS[view.herald].awards:
            if award.who is who:
                gains = award.gains_for(city.realm)
                glory = max(-city.glory, min(MOST_A_TERM - city.glory, gains.glory))
                worth += self.gains(gains._replace(glory=glory))
        return worth
