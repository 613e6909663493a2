"""Offers and their answers, which only the two rulers know of."""

from collections.abc import Iterable, Iterator

from paravia_rules.game import Event, Played, Refusal
from paravia_rules.santa_paravia.intrigue import council, crown, oaths
from paravia_rules.santa_paravia.intrigue.events import Accepted, Declined, Offered, Withdrawn
from paravia_rules.santa_paravia.intrigue.orders import Accept, DealOrder, Decline, Offer, Withdraw
from paravia_rules.santa_paravia.intrigue.state import (
    FIRST_COUNCIL,
    Deal,
    IntrigueState,
    IntrigueView,
    Status,
    Terms,
    replaced,
)

MOST_OFFERS = 8  # by one ruler in a year, gifts included
MOST_PEACE = 3  # years
# What one ruler may pass to another in a whole game, so that nobody can hand a friend the crown.
MOST_FLORINS, MOST_FIEFS = 1500, 1
FIEF_FLORINS = 1500  # that a fief counts as


def play(state: IntrigueState, view: IntrigueView, order: DealOrder) -> Played[IntrigueState]:
    """Carry out or refuse the order of the ruler whose own view this is."""
    if refused := refusal(view, order):
        return Played(state, refusal=refused)
    seat = view.seat
    if isinstance(order, Offer):
        return _offer(state, view, order)
    mine = isinstance(order, Withdraw)
    deal = open_offer(view, seat, order.seat) if mine else open_offer(view, order.seat, seat)
    assert deal
    if isinstance(order, Accept):
        state, deal = _closed(state, deal, Status.STRUCK)
        return Played(_with_promises_kept(state, deal), (Accepted(deal, order.reason),))
    if isinstance(order, Decline):
        state, deal = _closed(state, deal, Status.DECLINED)
        return Played(state, (Declined(deal, order.reason),))
    state, deal = _closed(state, deal, Status.WITHDRAWN)
    return Played(state, (Withdrawn(deal),))


def _offer(state: IntrigueState, view: IntrigueView, order: Offer) -> Played[IntrigueState]:
    events: list[Event] = []
    if former := _replaced_by(view, order):
        state, former = _closed(state, former, Status.WITHDRAWN)
        events.append(Withdrawn(former))
    deal = proposed(view, order)
    return Played(state._replace(deals=(*state.deals, deal)), (*events, Offered(deal)))


def _replaced_by(view: IntrigueView, order: Offer) -> Deal | None:
    """Return the open offer whose place this one takes. A gift leaves it open."""
    return None if proposed(view, order).is_gift else open_offer(view, view.seat, order.seat)


def _closed(state: IntrigueState, deal: Deal, status: Status) -> tuple[IntrigueState, Deal]:
    closed = deal._replace(status=status)
    return state._replace(deals=replaced(state.deals, state.deals.index(deal), closed)), closed


def _with_promises_kept(state: IntrigueState, deal: Deal) -> IntrigueState:
    """Change both armies' orders to suit the deal, so that nobody breaks an oath unawares."""
    for seat in deal.seats:
        own = state.own_years[seat]
        kept = oaths.keeping(own.council, seat, deal)
        state = state.with_year(own._replace(council=kept), state.public.phases[seat])
    return state


def proposed(view: IntrigueView, order: Offer) -> Deal:
    """Return the deal that this offer would put on the table. A gift is struck at once."""
    number = 1 + sum(deal.to == order.seat for deal in _made(view))
    deal = Deal(view.year, view.seat, order.seat, order.gives, order.asks, number)
    return deal._replace(status=Status.STRUCK) if deal.is_gift else deal


def open_offer(view: IntrigueView, seat: int, to: int) -> Deal | None:
    return next((d for d in view.deals if d.seats == (seat, to) and d.status is Status.OPEN), None)


def offers_to(view: IntrigueView) -> list[Deal]:
    """Return the offers that await an answer from the ruler whose own view this is."""
    return [deal for deal in view.deals if deal.to == view.seat and deal.status is Status.OPEN]


def offers_left(view: IntrigueView) -> int:
    return MOST_OFFERS - len(_made(view))


def _made(view: IntrigueView) -> list[Deal]:
    return [deal for deal in view.deals if (deal.year, deal.seat) == (view.year, view.seat)]


def pledged(deals: Iterable[Deal], seat: int, year: int) -> Iterator[Terms]:
    """Yield what a ruler has put into this year's deals, and into offers that are still open."""
    for deal in deals:
        if deal.year == year and deal.binds(seat):
            yield deal.given_by(seat)


def set_aside(deals: Iterable[Deal], seat: int, year: int) -> int:
    """Return the florins that a ruler cannot spend, since they may change hands this year."""
    return sum(terms.florins for terms in pledged(deals, seat, year))


def _worth(terms: Terms) -> int:
    return terms.florins + FIEF_FLORINS * (terms.fief is not None)


def passed(deal: Deal, giver: int) -> int:
    """Return the florins that a deal passes from one of its rulers, less any that they get.

    With a promise nothing is taken off, since one who broke it on purpose would hand that back.
    """
    returned = 0 if deal.has_promise else _worth(deal.given_by(deal.other(giver)))
    return _worth(deal.given_by(giver)) - returned


def allowance(view: IntrigueView, giver: int, taker: int) -> tuple[int, int]:
    """Return the florins and the fiefs that one ruler may still pass to the other in this game."""
    struck = (deal for deal in view.deals if deal.status in (Status.STRUCK, Status.BROKEN))
    theirs = [deal for deal in struck if {giver, taker} == {*deal.seats}]
    fiefs = sum(deal.given_by(giver).fief is not None for deal in theirs)
    florins = sum(max(0, passed(deal, giver)) for deal in theirs)
    return max(0, MOST_FLORINS - florins), MOST_FIEFS - fiefs


def most_florins(view: IntrigueView, deal: Deal) -> int:
    """Return the most florins that may be added to the side of the ruler who offers this deal."""
    return max(0, allowance(view, deal.seat, deal.to)[0] - passed(deal, deal.seat))


def refusal(view: IntrigueView, order: DealOrder) -> Refusal | None:
    """Return why the order would be refused. It rests on their view, and so leaks nothing."""
    seat = view.seat
    if not view.has_council:
        return Refusal("no_deals_yet", FIRST_COUNCIL)
    if refused := council.not_a_rival(view, order.seat):
        return refused
    if isinstance(order, Offer):
        return _bad_offer(view, order)
    if isinstance(order, Withdraw):
        return None if open_offer(view, seat, order.seat) else Refusal("no_offer")
    deal = open_offer(view, order.seat, seat)
    if deal is None:
        return Refusal("no_offer")
    if not isinstance(order, Accept):
        return None
    if order.number not in (None, deal.number):
        return Refusal("offer_changed", deal.number)
    return _bad_deal(view, deal) or _cannot_give(view, deal.asks, None)


def _bad_offer(view: IntrigueView, order: Offer) -> Refusal | None:
    sides = order.gives, order.asks
    if any(terms.florins < 0 or terms.peace < 0 for terms in sides):
        return Refusal("too_few", 0)
    if any(terms.peace > MOST_PEACE for terms in sides):
        return Refusal("peace_too_long", MOST_PEACE)
    if order.gives == order.asks == Terms():
        return Refusal("empty_offer")
    if not offers_left(view):
        return Refusal("too_many_offers", MOST_OFFERS)
    former = _replaced_by(view, order)
    return _bad_deal(view, proposed(view, order)) or _cannot_give(view, order.gives, former)


def _bad_deal(view: IntrigueView, deal: Deal) -> Refusal | None:
    """Return what is wrong with a deal, as far as both of its rulers can see."""
    for giver, taker in (deal.seats, deal.seats[::-1]):
        terms, city = deal.given_by(giver), view.cities[giver]
        if not terms.has_goods:
            continue
        florins, fiefs = allowance(view, giver, taker)
        if terms.fief is not None and terms.fief not in city.fiefs:
            return Refusal("home_fief" if terms.fief == city.home else "fief_not_held")
        if terms.fief is not None and not fiefs:
            return Refusal("too_many_fiefs_passed", MOST_FIEFS)
        if passed(deal, giver) > florins:
            return Refusal("too_many_florins_passed", florins)
        if crown.is_near(view, taker):
            return Refusal("near_the_crown")
    return None


def _cannot_give(view: IntrigueView, terms: Terms, former: Deal | None) -> Refusal | None:
    """Return why the ruler cannot give this, once a former offer has been taken back."""
    given = list(pledged((deal for deal in view.deals if deal != former), view.seat, view.year))
    cash = max(0, council.free_florins(view) + (former.gives.florins if former else 0))
    if terms.florins > cash:
        return Refusal("no_cash", cash)
    if terms.fief is not None and any(each.fief == terms.fief for each in given):
        return Refusal("fief_set_aside")
    if terms.aid and any(each.aid for each in given):
        return Refusal("aid_promised")
    return None
