"""The easy ruler, who only meets the demand, keeps the starting rates, and builds dearest first."""

from paravia_rules.santa_paravia.adviser import tactics
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.italy import Realm, Work


def market(proposal: Proposal) -> int:
    release = proposal.ledger.demand
    tactics.stock_up(proposal, release, proposal.ledger.seed)
    tactics.clear_debt(proposal)
    return release


def taxes(proposal: Proposal) -> None:
    proposal.set(*tactics.duties(Realm()))


def works(proposal: Proposal) -> None:
    tactics.guard(proposal)
    tactics.build_for_points(proposal, Work.CATHEDRAL, Work.PALACE, Work.MILL, Work.MARKET)
