"""Plain good government, fit to give as advice: draw settlers, stay solvent, build."""

from paravia_rules.santa_paravia.adviser import habits
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.italy import Realm, Work
from paravia_rules.santa_paravia.orders import SellGrain, SetJustice

BUILDS = (Work.MARKET, Work.MILL, Work.PALACE, Work.CATHEDRAL, Work.SOLDIERS)


def market(proposal: Proposal) -> int:
    ledger = proposal.ledger
    release = habits.round_up(ledger.settlers_release)
    seed = ledger.seed * 3 // 2  # the rats will have their share
    spare = ledger.realm.grain - release - max(seed, release // 4)
    proposal.trade(SellGrain, spare // 1000 * 1000)  # what is hoarded only feeds the rats
    habits.stock_up(proposal, release, seed)
    habits.clear_debt(proposal)
    # A release that falls short of drawing settlers is wasted on all but the demand.
    return habits.round_up(ledger.demand) if proposal.ledger.lacking(release) else release


def taxes(proposal: Proposal) -> None:
    """The customary rates, unless the ruler's own yield more, and never harsh justice."""
    proposal.set(SetJustice(min(proposal.realm.justice, Realm().justice)))
    customary = Proposal(proposal.ledger)
    customary.set(*habits.duties(Realm()))
    if sum(customary.ledger.revenue) > sum(proposal.ledger.revenue):
        proposal.set(*habits.duties(Realm()))


def works(proposal: Proposal) -> None:
    habits.guard(proposal)
    habits.build_for_points(proposal, *BUILDS)
