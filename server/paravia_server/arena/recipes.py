"""Blind recipes for `intrigue`, which look at no rival, no price and no news, and always guard."""

from typing import NamedTuple

from paravia_rules.santa_paravia import works
from paravia_rules.santa_paravia.adviser import tactics
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.adviser.styles import Character
from paravia_rules.santa_paravia.intrigue.orders import Bid
from paravia_rules.santa_paravia.intrigue.state import IntrigueView
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.orders import (
    Collect,
    EndTurn,
    Seal,
    SellGrain,
    SellLand,
    SetJustice,
)
from paravia_server.arena.rulers import Orders


class Recipe(NamedTuple):
    """The defaults are the recipe that beat the first rules."""

    land_sold: int = 1500  # hectares a year
    sells_until: int = 1500  # the year
    recruits: int = 30  # the army, for each year begun
    most_soldiers: int = 500
    works: tuple[tuple[Work, int], ...] = (  # each is built up to its number, in turn
        (Work.MARKET, 10),
        (Work.MILL, 10),
        (Work.PALACE, 10),
        (Work.CATHEDRAL, 10),
    )
    turn: int = 1405  # the first year of the later feeding and rates
    feeds: tuple[int, int] = (150, 130)
    duties: tuple[tuple[int, int, int], tuple[int, int, int]] = ((15, 10, 0), (50, 20, 0))
    fair_from: int = 1408
    bid: int = 0  # florins, for each year begun

    def orders(self, view: IntrigueView, character: Character) -> Orders:
        proposal, later = Proposal(home.ledger(view, view.seat)), view.year >= self.turn
        bid = self.bid * view.round if view.for_sale else 0
        match view.phases[view.seat]:
            case Phase.MARKET:
                release = self._trade(proposal, view.year, self.feeds[later])
                return (*proposal.orders, proposal.release(release))
            case Phase.TAXES:
                customs, sales, income = self.duties[later]
                rates = proposal.realm._replace(customs=customs, sales_tax=sales, income_tax=income)
                proposal.set(*tactics.duties(rates), SetJustice(2 - (view.year >= self.fair_from)))
                return (*proposal.orders, Collect())
            case Phase.WORKS:
                self._build(proposal, view.round, bid)
                return (*proposal.orders, EndTurn())
        bid = min(bid, proposal.realm.treasury)
        return (Bid(bid), Seal()) if bid > 0 else (Seal(),)

    def _trade(self, proposal: Proposal, year: int, percent: int) -> int:
        proposal.trade(SellLand, self.land_sold * (year < self.sells_until))
        release, seed = proposal.ledger.release_for(percent), proposal.ledger.seed * 3 // 2
        proposal.trade(SellGrain, proposal.realm.grain - release - max(seed, release // 4))
        tactics.stock_up(proposal, release, seed)
        tactics.clear_debt(proposal)
        return release

    def _build(self, proposal: Proposal, years: int, kept: int) -> None:
        army = min(self.most_soldiers, self.recruits * years)
        proposal.build(Work.SOLDIERS, tactics.platoons_for(proposal.realm, army))
        for what, most in self.works:
            spare = proposal.realm._replace(treasury=proposal.realm.treasury - kept)
            affordable = works.most(proposal.ledger.rules, spare, what)
            proposal.build(what, min(affordable, most - works.owned(spare, what)))

    def answers(self, view: IntrigueView, character: Character) -> Orders:
        return ()


# This is the best that a search found against the present rules.
BEST = Recipe(
    land_sold=900,
    recruits=36,
    most_soldiers=140,
    works=((Work.MARKET, 6), (Work.CATHEDRAL, 4), (Work.PALACE, 5), (Work.MILL, 10)),
    turn=1404,
    feeds=(190, 135),
    duties=((0, 34, 0), (0, 50, 0)),
    fair_from=1400,
    bid=180,
)
