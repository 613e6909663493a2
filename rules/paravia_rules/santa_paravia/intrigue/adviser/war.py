"""One ruler's estimate of the year's battles, in which each worth is a mean in florins."""

from functools import lru_cache
from statistics import median

from paravia_rules.santa_paravia.intrigue import battles, crown, home, oaths, peppone
from paravia_rules.santa_paravia.intrigue.adviser.styles import Style
from paravia_rules.santa_paravia.intrigue.adviser.worth import SOLDIER, Worth
from paravia_rules.santa_paravia.intrigue.heralds import Who
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, Stance
from paravia_rules.santa_paravia.italy import Work

ENVY, ALARM = 1, 4  # times the worth of harming a rival who leads, and one near the crown
GRUDGE = 400  # of sacking a city, for each remembered raid by its ruler; an oath counts as three

# What a ruler supposes of the others, as chances.
UNPAID = 0.65  # that Peppone rides where he threatens
BOUGHT = 0.6  # that he takes this ruler's purse
MARCHES = 0.8  # that a rival raids somebody
GUARDS_IF_THREATENED, GUARDS_AGAIN, GUARDS_AFTER_MARCHING = 0.6, 0.4, 0.35


class Field:
    """A field is what every ruler can work out about the year's battles."""

    def __init__(self, view: IntrigueView) -> None:
        living, worth = view.living, Worth(view, view.living[0], Style())
        self.points = {at: home.points(view.cities[at]) for at in living}
        self.strengths = {at: battles.strength(view, at) for at in living}
        self.near, self.threatened = crown.near_the_crown(view), peppone.threatened(view)
        self.most_points = max(self.points.values())
        self.band, threatened = peppone.band(view), self.threatened
        self.rides = {
            at: (1 - UNPAID) / len(living) + UNPAID * (at in threatened) / len(threatened)
            for at in living
        }
        self.guards = dict.fromkeys(living, GUARDS_AGAIN)
        for city in view.reckoning.cities if view.reckoning else ():
            if city.stance is not Stance.GUARD:
                self.guards[city.seat] = GUARDS_AFTER_MARCHING
        self.guards |= dict.fromkeys(threatened + self.near, GUARDS_IF_THREATENED)
        # Each city's defence if it guards, if it is away, and from aid that counts for one.
        self.defences = {
            at: (
                battles.defence(view, at, guards=True),
                away := battles.defence(view, at, guards=False),
                battles.defence(view, at, guards=False, aid=1) - away,
            )
            for at in living
        }
        self.plunder, self.spoils, self.fiefs, self.losses = {}, {}, {}, {}
        for at in living:
            land, _, merchants, self.plunder[at] = battles.spoils(view, at)
            fief = battles.fief_at_stake(view.cities[at])
            self.spoils[at] = worth.hectares * land / 1000 + worth.merchant * merchants
            self.fiefs[at] = 0.75 * worth.fief(fief) if fief else 0
            glory = worth.point * bool(view.cities[at].glory)
            razed = min(1300, worth.work(Work.MARKET, counts=True))
            self.losses[at] = self.spoils[at] + self.fiefs[at] + glory + razed
        self.raids = {at: self._raids(view, at, worth.point) for at in living}

    def _raids(self, view: IntrigueView, seat: int, point: float) -> dict[int, float]:
        """Return the chance that a ruler raids each rival, which follows what there is to win."""
        lures = {}
        for at in self.points:
            if at != seat:
                prize = self.spoils[at] + self.fiefs[at] + 4 * point * (at in self.near)
                prize += point * battles.glory(view, seat, at)
                lure = (self.sack(at, self.strengths[seat]) * prize) ** 2
                lures[at] = lure * (0.15 if oaths.at_peace(view, seat, at) else 1)
        total = sum(lures.values()) + point**2 / 4  # a poor prize keeps the army at home
        return {at: MARCHES * lure / total for at, lure in lures.items()}

    def sack(self, target: int, force: int, aid: float = 0) -> float:
        guarded, away, ally = self.defences[target]
        guards, aid = self.guards[target], aid * ally
        sack = guards * battles.chance(force, guarded + aid)
        return sack + (1 - guards) * battles.chance(force, away + aid)


@lru_cache(maxsize=256)  # each computer at a table needs it several times a year
def _field(view: IntrigueView) -> Field:
    return Field(view)


def trust(view: IntrigueView, seat: int, other: int) -> float:
    """Return the chance that one ruler gives another of keeping their word."""
    victims = [oath.victim for oath in view.broken if oath.seat == other]
    return 0 if seat in victims else 0.85 * 0.6 ** len(victims)


class War:
    """This is the field as one ruler sees it, with the deals that the view knows of."""

    def __init__(self, view: IntrigueView, seat: int, style: Style) -> None:
        self.field = field = _field(view._replace(own=None, deals=(), phases=()))
        self._view, self.seat, self.worth = view, seat, Worth(view, seat, style)
        self.rivals = [at for at in field.points if at != seat]
        self._army = view.cities[seat].realm.soldiers
        self._band, self._rides = field.band, field.rides
        self._threats = {at: field.raids[at][seat] for at in self.rivals}
        self._allies = 0.0
        for deal in oaths.in_force(view, view.deals):
            if deal.year == view.year and seat in deal.seats:
                other = deal.other(seat)
                faith = trust(view, seat, other)
                self._threats[other] *= 1 - faith
                self._allies += faith * deal.given_by(other).aid * battles.aid(view, other, seat)

    def pay(self, target: int, florins: int) -> None:
        """Suppose from now on that Peppone is offered this purse."""
        self._band = self._band_for(florins)
        self._rides = {
            at: (1 - BOUGHT) * rides + BOUGHT * (at == target) for at, rides in self._rides.items()
        }

    def _band_for(self, florins: int) -> int:
        riders = peppone.weighed(self._view, self.seat, florins) // peppone.FLORINS_A_RIDER
        return self.field.band + riders

    def bribe(self, target: int, florins: int) -> float:
        sack = self.field.sack(target, self._band_for(florins))
        return sack * (self.field.plunder[target] + self._harm(target))

    def at_home(self, guards: bool, aid: float = 0, without: int | None = None) -> float:
        """Return the worth of the year at home, perhaps with more aid, or with one enemy fewer."""
        field, seat = self.field, self.seat
        glory = 0.0 if self._allies or aid else self.worth.glory()
        guarded, away, ally = field.defences[seat]
        held = (guarded if guards else away) + ally * (self._allies + aid)
        threats = {at: odds for at, odds in self._threats.items() if at != without}
        stake = 2 if seat in field.near else 1
        return stake * sum(
            odds * (glory - battles.chance(force, held) * (glory + field.losses[seat]))
            for odds, force in self._attacks(seat, threats)
        )

    def raid(self, target: int) -> float:
        field, seat = self.field, self.seat
        men, rides, harm = field.strengths[seat], self._rides[target], self._harm(target)
        glory = self.worth.glory(battles.glory(self._view, seat, target))
        worth = self.worth.award(Who.RAIDERS)
        for odds, band in ((rides, self._band), (1 - rides, 0)):
            sack = field.sack(target, men + band)
            spoils = (field.spoils[target] + field.plunder[target]) * men / (men + band)
            won = sack * (glory + spoils + field.fiefs[target] * (men > band))
            harmed = (sack - (field.sack(target, band) if band else 0)) * harm
            worth += odds * (won + harmed - SOLDIER * self._army * (2 - sack) / 10)
        return worth

    def aid(self, target: int) -> float:
        field, worth, harm = self.field, 0.0, self._harm(target)
        threats = {at: field.raids[at][target] for at in self.rivals if at != target}
        men = battles.aid(self._view, self.seat, target)
        for odds, force in self._attacks(target, threats):
            sack = field.sack(target, force, men)
            saved = field.sack(target, force) - sack
            worth += odds * ((1 - sack) * self.worth.glory() - saved * harm)
        return worth

    def keeps_fief(self) -> float:
        """Return the part of a new fief's worth that is left by the risk of a sack."""
        field = self.field
        raider = round(median(field.strengths.values()) * 1.5)
        yearly = 0.55 * field.sack(self.seat, raider)
        return float((1 - yearly) ** min(2.0, self.worth.years))

    def grudges(self, target: int) -> int:
        view, seat = self._view, self.seat
        broken = sum((oath.seat, oath.victim) == (target, seat) for oath in view.broken)
        return view.cities[seat].raiders.count(target) + 3 * broken

    def leads(self, target: int) -> bool:
        return self.field.points[target] == self.field.most_points

    def _attacks(self, target: int, threats: dict[int, float]) -> list[tuple[float, int]]:
        """Return the chance and the force of each attack that may be made on a city."""
        rides, raids = self._rides[target], sum(threats.values())
        if not raids:
            return [(rides, self._band)]
        men = sum(odds * self.field.strengths[at] for at, odds in threats.items()) / raids
        raided, army = raids / (1 + raids / 2), max(1, round(men * (1 + raids / 2)))
        return [
            (rides * (1 - raided), self._band),
            ((1 - rides) * raided, army),
            (rides * raided, self._band + army),
        ]

    def _harm(self, target: int) -> float:
        """Return what a rival's sack is worth: more if they lead, or have wronged this ruler."""
        weight = 1 + ENVY * self.leads(target) + ALARM * (target in self.field.near)
        harm = self.field.losses[target] * weight / (2 * len(self.rivals))
        return GRUDGE * self.grudges(target) + harm
