"""Why a deal is refused, and the warning before an oath is broken."""

from collections.abc import Sequence

from paravia_rules import Refusal
from paravia_rules.santa_paravia.intrigue import crown, deals, oaths
from paravia_rules.santa_paravia.intrigue.orders import DealOrder, Offer, Withdraw
from paravia_rules.santa_paravia.intrigue.state import (
    FIRST_COUNCIL,
    Deal,
    IntrigueView,
    Promise,
)
from paravia_server.games.santa_paravia.intrigue.dealing.terms import exchange, side
from paravia_server.screens.words import number, series, some

NO_DEALS_YET = f"There are no deals until {FIRST_COUNCIL}."
OTHERWISE = "That deal cannot be made."


def explain(names: Sequence[str], view: IntrigueView, order: DealOrder, refusal: Refusal) -> str:
    limit = refusal.limit or 0
    match refusal.reason:
        case "no_deals_yet":
            return NO_DEALS_YET
        case "own_city":
            return "That is your own city, and a deal takes two."
        case "no_such_ruler":
            return "Nobody rules that city."
        case "no_offer" if isinstance(order, Withdraw):
            return f"You have no offer open to {names[order.seat]}."
        case "no_offer":
            return f"{names[order.seat]} has no offer open to you."
        case "too_few":
            return f'The least is {limit}. What you want in return goes after "for".'
        case "empty_offer":
            return "That is nothing for nothing. Name florins, a fief, peace or aid."
        case "peace_too_long":
            return f"A peace lasts {some(limit, 'year')} at most."
        case "too_many_offers":
            return f"You have made {limit} offers and gifts this year, which is the most."
        case "no_cash":
            return f"Deals are not made on credit, and you have {some(limit, 'florin')} free."
        case "fief_set_aside":
            return "That fief is already in another offer or deal of yours."
        case "aid_promised":
            return "Your aid is already in another offer or deal this year."
    if isinstance(order, Offer):
        return _about_goods(names, view, deals.proposed(view, order), refusal)
    deal = deals.open_offer(view, order.seat, view.seat)
    if deal is None:  # it was withdrawn just after the refusal
        return explain(names, view, order, Refusal("no_offer"))
    if refusal.reason == "offer_changed":
        name = names[deal.seat]
        how = f'"accept {name} {deal.number}" takes that.'
        return f"That is not the offer as it stands. {name} now offers {exchange(deal)}. {how}"
    return _about_goods(names, view, deal, refusal)


def _about_goods(names: Sequence[str], view: IntrigueView, deal: Deal, refusal: Refusal) -> str:
    """Explain a refusal that may concern either side, and say which it is."""
    for giver, taker in (deal.seats, deal.seats[::-1]):
        terms, city = deal.given_by(giver), view.cities[giver]
        who, whom = ("you" if at == view.seat else names[at] for at in (giver, taker))
        match refusal.reason:
            case "home_fief" if terms.fief and terms.fief == city.home:
                return f"The {terms.fief} is a home fief, which never changes hands."
            case "fief_not_held" if terms.fief and terms.fief not in city.fiefs:
                held = f"only the {series(city.fiefs, 'or')}" if city.fiefs else "no fief"
                return f"The {terms.fief} cannot come from {who}, who can part with {held}."
            case "too_many_florins_passed" if (
                deals.passed(deal, giver) > deals.allowance(view, giver, taker)[0]
            ):
                most, left = number(deals.MOST_FLORINS), number(refusal.limit or 0)
                rule = f"One ruler may pass another {most} florins in a game."
                if deal.gives.fief or deal.asks.fief:
                    rule += f" A fief counts as {number(deals.FIEF_FLORINS)}, and this deal passes "
                    rule += f"{number(deals.passed(deal, giver))}."
                return f"{rule} From {who} to {whom}, {left} are left."
            case "near_the_crown" if terms.has_goods and crown.is_near(view, taker):
                return f"No florins or fief may go to {whom}, who may be crowned this year."
            case "too_many_fiefs_passed":
                most = some(refusal.limit or 0, "fief")
                return f"One ruler may pass another {most} in a game, and that has been done."
    return OTHERWISE


def warning(names: Sequence[str], perjury: oaths.Perjury) -> str:
    broken = series(
        [
            f"your {'promise to aid' if oath.promise is Promise.AID else 'peace with'} "
            + names[oath.victim]
            for oath in perjury.oaths
        ]
    )
    glory = oaths.OATH_GLORY * len({oath.victim for oath in perjury.oaths})
    price = f", and return {series([*map(side, perjury.price)])}" if perjury.price else ""
    cost = f"you would lose up to {glory} glory{price}"
    return f"That breaks {broken}. The reckoning would name you; {cost}."
