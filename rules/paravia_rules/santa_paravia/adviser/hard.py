"""The hard ruler, who trades, taxes for the most revenue, and buys the last points in one turn."""

from paravia_rules.santa_paravia.adviser import tactics
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.italy import Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import BuyGrain, SellGrain, SellLand, SetJustice
from paravia_rules.santa_paravia.taxes import revenue, with_interest
from paravia_rules.santa_paravia.works import MOST_AT_ONCE

# Found by trial in the arena.
CHEAP_GRAIN = 44  # worth hoarding, though the rats and the next release take two fifths
DEAR_LAND = 1.7
NEAR = 24  # points from the crown, where markets no longer have the time to pay for themselves
TITLE = 500  # what a rank is worth in florins, since harsh justice pays by rank
GENTRY = 15  # florins a percent of income tax costs in the nobles and clergy that it keeps away
FULL_WORKS = 50  # public works beyond this are no more points

CHEAPEST_POINTS = (Work.MARKET, Work.SOLDIERS, Work.MILL, Work.PALACE, Work.CATHEDRAL)
DUTIES = ((100, 10), (100, 0), (80, 25), (60, 50), (40, 50), (20, 50), (0, 50))  # customs, sales


def market(proposal: Proposal) -> int:
    ledger = proposal.ledger
    season, release = ledger.italy.season, ledger.settlers_release
    sold_out = Proposal(ledger)
    _sell_out(sold_out, release)
    if _shortfall(_taxed(sold_out.ledger, justice=1)) <= 1:  # the release may bring the last point
        _sell_out(proposal, release)
        return release

    if season.land_price >= DEAR_LAND:
        proposal.trade(SellLand, ledger.realm.land)
    if season.grain_price <= CHEAP_GRAIN:
        proposal.trade(BuyGrain, proposal.affordable(BuyGrain, tactics.spendable(proposal.ledger)))
        tactics.stock_up(proposal, release, seed=0)
    else:
        _keep(proposal, release, seed=proposal.ledger.seed * 3 // 2)
    tactics.clear_debt(proposal)
    return release


def _sell_out(proposal: Proposal, release: int) -> None:
    proposal.trade(SellLand, proposal.realm.land)
    _keep(proposal, release, seed=0)


def _keep(proposal: Proposal, release: int, seed: int) -> None:
    proposal.trade(SellGrain, proposal.realm.grain - release - max(seed, release // 4))
    tactics.stock_up(proposal, release, seed)


def taxes(proposal: Proposal) -> None:
    """Set the best rates, with very fair justice if that wins, else the extreme that pays more."""
    best = _taxed(proposal.ledger, justice=1)
    if _shortfall(best) > 0:
        best = max(best, _taxed(proposal.ledger, justice=4), key=_worth)
    proposal.set(*tactics.duties(best.realm), SetJustice(best.realm.justice))


def _taxed(ledger: Ledger, justice: int) -> Ledger:
    """Return the ledger with the best rates for this justice."""
    options = (
        ledger.realm._replace(customs=customs, sales_tax=sales, income_tax=income, justice=justice)
        for customs, sales in DUTIES
        for income in (0, 25)
    )
    best = max(options, key=lambda r: sum(revenue(ledger.rules, r)) - GENTRY * r.income_tax)
    return _supposing(ledger, best)


def _worth(ledger: Ledger) -> int:
    rank = ledger.rules.deserved_rank(ledger.points, ledger.italy.level, ledger.realm.justice)
    return sum(ledger.revenue) + TITLE * max(ledger.realm.rank, rank)


def works(proposal: Proposal) -> None:
    rush = Proposal(proposal.ledger)
    _rush(rush)
    if _to_go(rush.ledger) <= 0:
        _rush(proposal)
        return
    tactics.guard(proposal)
    tactics.build_for_points(proposal, Work.MARKET)
    far = _to_go(_supposing(proposal.ledger, proposal.realm._replace(justice=1))) > NEAR
    if not far or proposal.realm.public_works >= FULL_WORKS:
        tactics.build_for_points(proposal, Work.MILL, Work.PALACE, Work.CATHEDRAL)
    if far:
        proposal.build(Work.MARKET, MOST_AT_ONCE)


def _rush(proposal: Proposal) -> None:
    """Spend the treasury on the cheapest points."""
    tactics.build_for_points(proposal, *CHEAPEST_POINTS)
    if _to_go(proposal.ledger) > 0:
        proposal.build(Work.MARKET, MOST_AT_ONCE)


def _shortfall(ledger: Ledger) -> int:
    """Return the points that the crown would still lack after a rush with this year's taxes."""
    treasury = with_interest(tactics.spendable(ledger))
    rush = Proposal(_supposing(ledger, ledger.realm._replace(treasury=treasury)))
    _rush(rush)
    return _to_go(rush.ledger)


def _to_go(ledger: Ledger) -> int:
    return ledger.points_for(ledger.rules.crown) - ledger.points


def _supposing(ledger: Ledger, realm: Realm) -> Ledger:
    return ledger._replace(italy=ledger.italy.with_realm(realm))
