"""The advice at the market, the taxes and the works."""

from collections import Counter
from statistics import fmean, median

from paravia_rules.santa_paravia import market, taxes, works
from paravia_rules.santa_paravia.adviser import tactics
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.intrigue import crown, home, roads
from paravia_rules.santa_paravia.intrigue.adviser.styles import Style
from paravia_rules.santa_paravia.intrigue.adviser.worth import HECTARES_INCOME, Worth, dice
from paravia_rules.santa_paravia.intrigue.awards import CONTESTED_WORKS
from paravia_rules.santa_paravia.intrigue.heralds import FAIR_DUTIES, HERALDS, WELL_FED, Who
from paravia_rules.santa_paravia.intrigue.powers import Powers, times
from paravia_rules.santa_paravia.intrigue.state import IntrigueView
from paravia_rules.santa_paravia.italy import LEAST_LAND, MOST_A_TERM, Realm, Work
from paravia_rules.santa_paravia.orders import BuyGrain, BuyLand, SellGrain, SellLand, SetJustice

USUAL_FEEDING = 1.3
USUAL_APPEAL = home.appeal(Realm(), USUAL_FEEDING)
MOST_OF_A_KIND = 6  # in a year, which bounds the adviser's work
LAND_AT_RISK = 0.25  # the part of its worth that sacks are expected to take
STORED = 1200  # steres, for each florin by which the price of grain is cheap
LOT = roads.HECTARES_A_POINT
_PRIZES = {what: who for who, what in CONTESTED_WORKS.items()}
# The chance of a prize that each further one built adds.
_PRIZE_CHANCES = {
    Work.MILL: (0.25, 0.35, 0.25),
    Work.PALACE: (0.45, 0.4),
    Work.CATHEDRAL: (0.7, 0.3),
    Work.SOLDIERS: (0.05, 0.1, 0.15, 0.2, 0.2, 0.2),
}


class Steward:
    """A steward proposes the orders of one phase at home."""

    def __init__(self, view: IntrigueView, style: Style) -> None:
        self._view, self._style, self._city = view, style, view.cities[view.seat]
        self._worth = Worth(view, view.seat, style)
        self._powers = home.powers(view, view.seat)
        self._appeal_factor = home.appeal_of(view, view.seat, Realm(), USUAL_FEEDING) / USUAL_APPEAL
        self._next = HERALDS[view.next_herald].powers if view.next_herald else Powers()
        self.proposal = Proposal(home.ledger(view, view.seat))

    def _settlers(self, realm: Realm, fed: float, others: float) -> float:
        """Return the worth of the settlers that such a city would draw against `others`."""
        appeal = home.appeal(realm, fed) * self._appeal_factor
        return self._worth.settlers * len(self._view.living) * appeal / (appeal + others)

    def _rivals_appeal(self) -> float:
        """Return the rivals' appeal in all, supposing that it is what it was last year."""
        view = self._view
        told = view.reckoning.cities if view.reckoning else ()
        appeals = [city.appeal for city in told if city.seat != view.seat] or [USUAL_APPEAL]
        return max(1, fmean(appeals) * (len(view.living) - 1))

    def trade(self) -> int:
        """Propose the year's trades, and return the release that they provide for."""
        proposal, worth = self.proposal, self._worth
        ledger, realm, others = proposal.ledger, proposal.realm, self._rivals_appeal()
        seed = ledger.seed * 3 // 2 if worth.years else ledger.seed  # allow for the rats
        if self._next.harvest < 0 or self._next.grain_pay > 0:
            seed += min(ledger.demand, realm.grain // 2)
        if (
            worth.years >= 1
            and (cheapness := self._style.cheap_grain - ledger.italy.season.grain_price) > 0
        ):
            seed += round(min(ledger.demand * 2, STORED * cheapness))
        ill_fed, best_fed = worth.award(Who.ILL_FED), worth.award(Who.BEST_FED)

        def spare(release: int) -> int:
            return realm.grain - release - max(seed, release // 4)

        def gain(release: int) -> float:
            steres, fed = spare(release), release / ledger.demand
            deal, sign = (SellGrain, 1) if steres > 0 else (BuyGrain, -1)
            florins = sign * market.florins(ledger.rules, ledger.italy, deal, abs(steres))
            news = ill_fed * (100 * fed < WELL_FED) + best_fed * min(0.8, max(0, fed - 1.6) / 1.5)
            return florins + news + self._settlers(realm, fed, others)

        feeds = self._style.feeds
        if ill_fed:
            feeds += (WELL_FED,)
        if best_fed:
            feeds += (200 + 10 * dice(self._view, "feast").below(10),)
        release = max((tactics.round_up(ledger.release_for(each)) for each in feeds), key=gain)
        proposal.trade(SellGrain, spare(release) // 1000 * 1000)
        self._trade_land(max(0, ledger.italy.season.grain_price * -spare(release) // 1000))
        tactics.stock_up(proposal, release, seed)
        tactics.clear_debt(proposal)
        if proposal.ledger.lacking(release):
            return proposal.release(release).amount // 100 * 100
        return release

    def _trade_land(self, kept: int) -> None:
        """Sell land while it is a worse bargain than the works, or buy it while it is a better."""
        proposal, worth = self.proposal, self._worth
        ledger, realm = proposal.ledger, proposal.realm
        budget = tactics.spendable(ledger) - kept
        lot = worth.hectares + self._powers.land_rent * worth.income
        if realm.land > ledger.rules.hands(realm):
            lot -= HECTARES_INCOME * worth.income
        lot *= 1 - LAND_AT_RISK * times(self._powers.land_lost)
        bargains = sorted(self._bargains(), reverse=True)

        def price(florins: int) -> float:
            """Return the worth of a lot, in florins that would buy works after so many others."""
            for bargain, cost, _ in bargains:
                florins -= cost
                if florins < 0:
                    return self._style.land * lot / bargain
            return lot

        def florins(deal: type[BuyLand | SellLand], hectares: int) -> int:
            return market.florins(ledger.rules, ledger.italy, deal, max(0, hectares))

        lots, odd = divmod(max(0, realm.land - LEAST_LAND), LOT)
        room = self._style.land_traded - abs(realm.land - self._city.realm.land)
        prize = worth.award(Who.MOST_LAND) / 3
        spare, sold = odd // 100 * 100, 0
        while sold < lots * LOT and spare + sold + LOT <= room:
            paid = florins(SellLand, spare + sold)
            if florins(SellLand, spare + sold + LOT) - paid < price(budget + paid) + prize:
                break
            sold += LOT
        bought, step = 0, tactics.round_up(LOT - odd)
        while not sold and bought + step <= room and lots + bought // LOT < MOST_A_TERM:
            cost = florins(BuyLand, bought + step)
            if cost > budget or cost - florins(BuyLand, bought) > price(budget - cost) + prize:
                break
            bought, step = bought + step, LOT
        if bought:
            return proposal.trade(BuyLand, bought)
        return proposal.trade(SellLand, min(room, spare + sold))

    def tax(self) -> None:
        """Propose the rates that bring most in revenue and settlers together."""
        view, style, proposal = self._view, self._style, self.proposal
        assert view.own
        to_go = crown.crown_points(view.level, 1) - home.points(self._city)
        justice = 1 if to_go < style.fair_within else style.justice
        fed, others, rules = home.fed(view, view.own), self._rivals_appeal(), proposal.ledger.rules
        riots = self._worth.award(Who.HIGH_DUTIES)

        def gain(realm: Realm) -> float:
            news = riots * (realm.customs + realm.sales_tax > FAIR_DUTIES)
            return sum(taxes.revenue(rules, realm)) + news + self._settlers(realm, fed, others)

        duties = (*style.duties, (0, FAIR_DUTIES, 5)) if riots else style.duties
        options = (
            proposal.realm._replace(customs=duty, sales_tax=sales, income_tax=tax, justice=justice)
            for duty, sales, tax in duties
        )
        proposal.set(*tactics.duties(max(options, key=gain)), SetJustice(justice))

    def raise_army(self, kept: int) -> None:
        """Propose an army to match the rivals', keeping some florins back."""
        view, style, ledger = self._view, self._style, self.proposal.ledger
        if self._worth.years < style.disarms:
            return
        armies = [view.cities[at].realm.soldiers for at in view.living if at != view.seat]
        army = min(style.recruits * view.round, style.army * median(armies or [0]))
        price = max(0.25, times(self._powers.soldiers_cost)) / times(self._next.soldiers_cost)
        companies = tactics.platoons_for(ledger.realm, round(army / price**0.5))
        spare = ledger.realm._replace(treasury=ledger.realm.treasury - kept)
        self.proposal.build(
            Work.SOLDIERS, min(companies, works.most(ledger.rules, spare, Work.SOLDIERS))
        )

    def build(self, kept: int) -> None:
        """Propose the best bargains, keeping some florins back."""
        proposal, chosen = self.proposal, Counter[Work]()
        florins, least = proposal.realm.treasury - kept, 0.0
        for bargain, cost, what in sorted(self._bargains(), reverse=True):
            if cost <= florins and bargain >= least:
                chosen[what] += 1
                florins -= cost
            elif self._worth.years >= 1:
                least = max(least, self._style.patience * bargain)
        for what, amount in chosen.items():
            proposal.build(what, amount)

    def _bargains(self) -> list[tuple[float, int, Work]]:
        """Return the worth a florin, the cost and the kind of each work that could be built."""
        ledger, worth, found = self.proposal.ledger, self._worth, []
        realm = ledger.realm
        for what in Work:
            prize = worth.award(_PRIZES[what]) if what in _PRIZES else 0
            chances = _PRIZE_CHANCES.get(what, ())
            if what is Work.SOLDIERS and not prize:
                continue
            room, built = ledger.left_to_score(what) or 0, home.built(self._city.realm, realm, what)
            cost, step = ledger.cost(what), works.COST[what] * home.SURCHARGE // 100
            plain = [
                worth.work(what, c) if what in roads.ROADS else cost / 2 for c in (False, True)
            ]
            wait = times(getattr(self._next, f"{what}_cost")) if worth.years >= 1 else 1
            for n in range(built, MOST_OF_A_KIND):
                gain = plain[n - built < room] * wait + (
                    prize * chances[n] if n < len(chances) else 0
                )
                if gain > 0:
                    found.append((gain / cost, cost, what))
                cost += step
        return found
