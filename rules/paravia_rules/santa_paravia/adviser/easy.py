"""A ruler who feeds the city and no more, leaves the taxes alone, and builds for show."""

from paravia_rules.santa_paravia.adviser import habits
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.italy import Realm, Work


def market(proposal: Proposal) -> int:
    release = proposal.ledger.demand
    habits.stock_up(proposal, release, proposal.ledger.seed)
    habits.clear_debt(proposal)
    return release


def taxes(proposal: Proposal) -> None:
    proposal.set(*habits.duties(Realm()))


def works(proposal: Proposal) -> None:
    habits.guard(proposal)
    habits.build_for_points(proposal, Work.CATHEDRAL, Work.PALACE, Work.MILL, Work.MARKET)
