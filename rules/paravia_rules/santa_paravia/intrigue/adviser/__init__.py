"""The adviser, who also plays the computer rulers. A strength is one `Style` of the same method."""

from collections.abc import Iterator

from paravia_rules.game import Order, Strength
from paravia_rules.santa_paravia.adviser.proposal import Proposal
from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.adviser import economy, war
from paravia_rules.santa_paravia.intrigue.adviser.styles import STYLES, Style
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bribe, Guard, Raid
from paravia_rules.santa_paravia.intrigue.state import Council, IntrigueView, Stance
from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.orders import Collect, EndTurn, Seal


def advise(view: IntrigueView, strength: Strength) -> tuple[Order, ...]:
    return follow(view, STYLES[strength])


def follow(view: IntrigueView, style: Style) -> tuple[Order, ...]:
    """Return the orders that finish the present phase of the view's own seat, in this style."""
    own = view.own
    assert own, "advice is for a seat's own view"
    proposal, city = Proposal(home.ledger(view, own.seat)), view.cities[own.seat]
    match view.phases[own.seat]:
        case Phase.MARKET:
            steres = economy.trade(proposal, style, economy.Rivalry(view, own.seat), city.realm)
            return (*proposal.orders, proposal.release(steres))
        case Phase.TAXES:
            fed = own.released / city.season.demand
            economy.tax(proposal, style, economy.Rivalry(view, own.seat), fed)
            return (*proposal.orders, Collect())
        case Phase.WORKS:
            armies = [view.cities[at].realm.soldiers for at in view.living if at != own.seat]
            economy.build(proposal, style, armies, kept=war.purse(view, own, style))
            return (*proposal.orders, EndTurn())
        case Phase.COUNCIL:
            return (*_orders(own.council, war.decide(view, own, style)), Seal())
    return ()


def _orders(standing: Council, wanted: Council) -> Iterator[Order]:
    """Yield the wanted stance, and the wanted purse unless it is already offered."""
    if wanted.target is None:
        yield Guard()
    else:
        yield (Raid if wanted.stance is Stance.RAID else Aid)(wanted.target)
    if (wanted.purse, wanted.against) != (standing.purse, standing.against):
        yield Bribe(wanted.purse, wanted.against)
