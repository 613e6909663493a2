"""Plain good government, fit to give as advice: draw settlers, stay solvent, build."""

from paravia_rules.santa_paravia.adviser import habits
from paravia_rules.santa_paravia.adviser.draft import Draft
from paravia_rules.santa_paravia.italy import Realm, Work
from paravia_rules.santa_paravia.orders import SellGrain, SetJustice

BUILDS = (Work.MARKET, Work.MILL, Work.PALACE, Work.CATHEDRAL, Work.SOLDIERS)


def market(draft: Draft) -> int:
    ledger = draft.ledger
    release = habits.round_up(ledger.settlers_release)
    seed = ledger.seed * 3 // 2  # the rats will have their share
    spare = ledger.realm.grain - release - max(seed, release // 4)
    draft.trade(SellGrain, spare // 1000 * 1000)  # what is hoarded only feeds the rats
    habits.stock_up(draft, release, seed)
    habits.clear_debt(draft)
    # A release that falls short of drawing settlers is wasted on all but the demand.
    return habits.round_up(ledger.demand) if draft.ledger.lacking(release) else release


def taxes(draft: Draft) -> None:
    """The customary rates, unless the ruler's own yield more, and never harsh justice."""
    draft.set(SetJustice(min(draft.realm.justice, Realm().justice)))
    customary = Draft(draft.ledger)
    customary.set(*habits.duties(Realm()))
    if sum(customary.ledger.revenue) > sum(draft.ledger.revenue):
        draft.set(*habits.duties(Realm()))


def works(draft: Draft) -> None:
    habits.guard(draft)
    habits.build_for_points(draft, *BUILDS)
