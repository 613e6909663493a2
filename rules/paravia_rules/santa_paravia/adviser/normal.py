"""The normal ruler, whose orders are also the advice: draw settlers, stay solvent and build."""

from paravia_rules.santa_paravia.adviser import tactics
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.italy import Realm, Work
from paravia_rules.santa_paravia.orders import SellGrain, SetJustice

BUILDS = (Work.MARKET, Work.MILL, Work.PALACE, Work.CATHEDRAL, Work.SOLDIERS)


def market(proposal: Proposal) -> int:
    ledger = proposal.ledger
    release = tactics.round_up(ledger.settlers_release)
    seed = ledger.seed * 3 // 2  # allow for the rats
    spare = ledger.realm.grain - release - max(seed, release // 4)
    proposal.trade(SellGrain, spare // 1000 * 1000)  # stored grain is lost to the rats
    tactics.stock_up(proposal, release, seed)
    tactics.clear_debt(proposal)
    # A release that falls short of drawing settlers is wasted on all but the demand.
    return tactics.round_up(ledger.demand) if proposal.ledger.lacking(release) else release


def taxes(proposal: Proposal) -> None:
    """Set the starting rates unless the ruler's own yield more, and never keep harsh justice."""
    proposal.set(SetJustice(min(proposal.realm.justice, Realm().justice)))
    customary = Proposal(proposal.ledger)
    customary.set(*tactics.duties(Realm()))
    if sum(customary.ledger.revenue) > sum(proposal.ledger.revenue):
        proposal.set(*tactics.duties(Realm()))


def works(proposal: Proposal) -> None:
    tactics.guard(proposal)
    tactics.build_for_points(proposal, *BUILDS)
