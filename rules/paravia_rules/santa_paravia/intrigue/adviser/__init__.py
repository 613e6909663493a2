"""The adviser, who also plays the computer rulers. A strength is one `Style` of the same method."""

from collections.abc import Iterator

from paravia_rules.game import Amount, Order, Strength
from paravia_rules.santa_paravia.intrigue import deals
from paravia_rules.santa_paravia.intrigue.adviser import diplomacy
from paravia_rules.santa_paravia.intrigue.adviser.councillor import Councillor
from paravia_rules.santa_paravia.intrigue.adviser.economy import Steward
from paravia_rules.santa_paravia.intrigue.adviser.styles import (
    FAITHFUL,
    STYLES,
    Character,
    Style,
    in_character,
)
from paravia_rules.santa_paravia.intrigue.orders import Bid, Bribe, Offer, Send
from paravia_rules.santa_paravia.intrigue.reasons import Counsel, Reason
from paravia_rules.santa_paravia.intrigue.state import Council, IntrigueView
from paravia_rules.santa_paravia.italy import Phase
from paravia_rules.santa_paravia.orders import Collect, EndTurn, Seal


def style_for(view: IntrigueView, strength: Strength, character: str | None) -> Style:
    """Return a ruler's style. With no character, the seat gives one that keeps its word."""
    default = FAITHFUL[view.seat % len(FAITHFUL)]
    return in_character(STYLES[strength], Character(character or default))


def follow(view: IntrigueView, style: Style) -> tuple[Order, ...]:
    """Return the orders that finish the present phase of the view's own seat, in this style."""
    assert view.own, "advice is for a seat's own view"
    match view.phases[view.seat]:
        case Phase.MARKET:
            steward = Steward(view, style)
            steres = steward.trade()
            return (*steward.proposal.orders, steward.proposal.release(steres))
        case Phase.TAXES:
            steward = Steward(view, style)
            steward.tax()
            return (*steward.proposal.orders, Collect())
        case Phase.WORKS:
            return (*_works(view, style), EndTurn())
        case Phase.COUNCIL:
            stance, *spending = (each.order for each in Councillor(view, style).counsel())
            sums = [order for order in spending if isinstance(order, Amount)]
            return (stance, *_replacing(view.own.council, sums), Seal())
    return ()


def _works(view: IntrigueView, style: Style) -> Iterator[Order]:
    """Yield the year's offer, and then what can be built with the florins that are left."""
    if (offer := diplomacy.offer(view, style)) and isinstance(offer.order, Offer):
        yield offer.order
        view = diplomacy.supposing(view, deals.proposed(view, offer.order))
    steward = Steward(view, style)
    councillor = Councillor(view, style) if view.has_council else None
    dues = councillor.dues() if councillor else 0
    steward.raise_army(kept=dues)
    bid = councillor.savings(steward.proposal.realm.treasury - dues) if councillor else 0
    steward.build(kept=dues + bid)
    yield from steward.proposal.orders


def _replacing(standing: Council, wanted: list[Amount]) -> list[Amount]:
    """Return the wanted sums and the withdrawal of any other, first those that free florins."""
    sums: dict[type[Amount], int] = {Bribe: standing.purse, Send: standing.sent, Bid: standing.bid}
    orders = {kind: kind(0) for kind, florins in sums.items() if florins}
    orders |= {type(order): order for order in wanted}
    return sorted(orders.values(), key=lambda order: order.amount > sums[type(order)])


def answer(view: IntrigueView, style: Style) -> tuple[Order, ...]:
    return tuple(each.order for each in diplomacy.answers(view, style))


def counsel(
    view: IntrigueView, strength: Strength = Strength.NORMAL, character: str | None = None
) -> tuple[Counsel, ...]:
    """Return the advised answers, and this phase's offer or council orders, with the reasons."""
    style, phase = style_for(view, strength, character), view.phases[view.seat]
    answers = diplomacy.answers(view, style)
    if phase is Phase.WORKS and (offer := diplomacy.offer(view, style)):
        return (*answers, offer)
    return (*answers, *(Councillor(view, style).counsel() if phase is Phase.COUNCIL else ()))


def would_consider(
    view: IntrigueView,
    rival: int,
    strength: Strength = Strength.NORMAL,
    character: str | None = None,
) -> tuple[Offer, ...] | Reason:
    """Return offers from this rival that the view's ruler would accept, or why there is none."""
    return diplomacy.would_consider(view, style_for(view, strength, character), rival)
