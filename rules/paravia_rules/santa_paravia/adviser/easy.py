"""A ruler who feeds the city and no more, leaves the taxes alone, and builds for show."""

from paravia_rules.santa_paravia.adviser import habits
from paravia_rules.santa_paravia.adviser.draft import Draft
from paravia_rules.santa_paravia.italy import Realm, Work


def market(draft: Draft) -> int:
    release = draft.ledger.demand
    habits.stock_up(draft, release, draft.ledger.seed)
    habits.clear_debt(draft)
    return release


def taxes(draft: Draft) -> None:
    draft.set(*habits.duties(Realm()))


def works(draft: Draft) -> None:
    habits.guard(draft)
    habits.build_for_points(draft, Work.CATHEDRAL, Work.PALACE, Work.MILL, Work.MARKET)
