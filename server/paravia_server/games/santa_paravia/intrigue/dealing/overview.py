"""How deals stand: the offers that are open, what was agreed, and what the adviser thinks."""

from collections.abc import Sequence

from paravia_protocol.blocks import Block, Heading, Prose, Role, Span, hint, prose
from paravia_protocol.controls import Part
from paravia_rules import Order, Refusal
from paravia_rules.santa_paravia.intrigue import adviser, deals, oaths
from paravia_rules.santa_paravia.intrigue.orders import Accept, DealOrder, Offer
from paravia_rules.santa_paravia.intrigue.reasons import Reason
from paravia_rules.santa_paravia.intrigue.state import (
    FIRST_COUNCIL,
    BrokenOath,
    Deal,
    IntrigueView,
    Promise,
    Status,
)
from paravia_server.games.santa_paravia.intrigue.dealing import forms, news, refusals
from paravia_server.games.santa_paravia.intrigue.dealing.terms import exchange, side, what_binds
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.asking import asking
from paravia_server.screens.presenter import OpenOffer
from paravia_server.screens.words import series, some

# Why the adviser would make, accept or decline an offer.
ADVICE = {
    Reason.GOOD_PRICE: "you gain more than you give",
    Reason.WANTS_FIEF: "the fief is worth its price",
    Reason.WANTS_PEACE: "their army is a danger to you",
    Reason.WANTS_AID: "you are likely to be attacked",
    Reason.TOO_LITTLE: "you would give more than you gain",
    Reason.OATHBREAKER: "they have broken their word before",
    Reason.NEAR_THE_CROWN: "they are too near the crown",
    Reason.CANNOT_GIVE: "you are not free to give what is asked",
    Reason.KEEPS_FIEF: "the fief is worth more to you",
    Reason.NEEDS_ARMY: "you cannot spare your army",
    Reason.PREFERS_WAR: "a raid on them is worth more",
}
_BROKEN = {
    Promise.PEACE: "broke the peace with {}",
    Promise.AID: "promised {} aid, and did not come",
    Promise.PURSE: "paid Peppone against {}, though at peace",
}
_DEALING = asking(
    "Will you strike a deal?",
    "Goods are sure to change hands. Peace and aid are only promises, but peace draws settlers.",
)


class Deals:
    """This words the deals that one view knows of."""

    def __init__(self, seats: Sequence[Seat], view: IntrigueView) -> None:
        self._seats, self._view = seats, view
        self._names = [seat.name for seat in seats]

    def open_offers(self) -> tuple[OpenOffer, ...]:
        view, offers = self._view, []
        for deal in deals.offers_to(view):
            name, terms = self._other(deal), exchange(deal)
            how = news.how_to_answer(name, view, deal)
            brief = prose(f"{name} offers you {terms}.", how, role=Role.STRONG, code="offer_open")
            in_full = tuple(news.put_to(self._seats, view, deal))
            offers.append(OpenOffer(name, brief, in_full, forms.answers(self._names, view, deal)))
        return tuple(offers)

    def listing(self) -> list[Block]:
        view = self._view
        if not (view.own and view.has_council):
            return self._public()
        told = [block for offer in self.open_offers() for block in offer.in_full]
        for deal in self._own_offers():
            name = self._other(deal)
            how = hint(f'"withdraw {name}" takes it back.')
            told.append(prose(f"You offer {name} {exchange(deal)}.", how, code="own_offer"))
        return [Heading("Your deals"), *told, *self._answered(), *self._public()]

    def forms(self) -> tuple[Part, ...]:
        """Return what `listing` does with controls, and the form for an offer."""
        view, names = self._view, self._names
        if not (view.own and view.has_council):
            return tuple(self._public())
        parts: list[Part] = [*_DEALING]
        for deal in deals.offers_to(view):
            parts += forms.answers(names, view, deal), prose(what_binds(deal), role=Role.FAINT)
        parts += (forms.withdrawal(names, deal) for deal in self._own_offers())
        if rivals := [seat for seat in view.living if seat != view.seat]:
            parts.append(forms.offer(names, view, rivals))
        return *parts, *self._answered(), *self._public()

    def _own_offers(self) -> list[Deal]:
        view = self._view
        return [d for d in view.deals if d.status is Status.OPEN and d.seat == view.seat]

    def _answered(self) -> list[Prose]:
        """Return the deals in force, the offers that were declined, and how many remain."""
        view = self._view
        declined = (
            prose(f"{self._other(deal)} declined {exchange(deal)}.", code="was_declined")
            for deal in view.deals
            if deal.status is Status.DECLINED and deal.seat == view.seat
        )
        left = f"You may make {some(deals.offers_left(view), 'more offer')} this year."
        struck = map(self._struck, oaths.in_force(view, view.deals))
        return [*struck, *declined, prose(left, self._example(), code="offers_left")]

    def _struck(self, deal: Deal) -> Prose:
        view, name = self._view, self._other(deal)
        given, got = (side(deal.given_by(at)) for at in (view.seat, deal.other(view.seat)))
        if deal.is_gift:
            text = f"You give {name} {given}." if given else f"{name} gives you {got}."
        else:
            give, get = ("give", "get") if deal.year == view.year else ("gave", "got")
            peace = deal.peace and f"peace to the end of {deal.until}"
            terms = peace, given and f"you {give} {given}", got and f"you {get} {got}"
            text = f"Agreed with {name}: {'; '.join(term for term in terms if term)}."
        return prose(text, role=Role.GOOD, code="deal_in_force")

    def _public(self) -> list[Block]:
        view, told = self._view, []
        if not view.has_council:
            return [prose(refusals.NO_DEALS_YET, code="no_deals_yet")]
        for seats, until in view.peaces:
            both = series([self._names[seat] for seat in seats])
            told.append(prose(f"{both} are at peace to the end of {until}.", code="peace"))
        told += map(self._broken, view.broken)
        none = prose("No peace is known, and no oath has been broken.", code="no_oaths")
        return [Heading("Known to all"), *(told or [none])]

    def _broken(self, oath: BrokenOath) -> Prose:
        deed = _BROKEN[oath.promise].format(self._names[oath.victim])
        text = f"In {oath.year} {self._names[oath.seat]} {deed}."
        return prose(text, role=Role.BAD, code="broken_oath")

    def report(self) -> list[Prose]:
        """Return this year's deals, which may have been struck while the player was away."""
        view = self._view
        struck = (deal for deal in oaths.in_force(view, view.deals) if deal.year == view.year)
        return [self._struck(deal) for deal in struck if deal.to == view.seat or not deal.is_gift]

    def lesson(self) -> list[Block]:
        if self._view.year != FIRST_COUNCIL:
            return []
        return [prose("From this year rulers may deal.", self._example(), code="deal_lesson")]

    def _example(self) -> Span:
        view = self._view
        rival = next((self._names[at] for at in view.living if at != view.seat), "RULER")
        return hint(f'Try "offer {rival} 400 for peace", or "help deals".')

    def preview(self, order: DealOrder) -> list[Block]:
        view = self._view
        if refusal := deals.refusal(view, order):
            return [prose(self.refusal(order, refusal), role=Role.BAD, code=refusal.reason)]
        if not isinstance(order, Offer):
            return []
        deal = deals.proposed(view, order)
        if deal.is_gift:
            text = f"That is a gift of {side(deal.gives)}, and cannot be taken back."
        else:
            text = what_binds(deal)
        return [prose(text, code="preview")]

    def refusal(self, order: DealOrder, refusal: Refusal) -> str:
        return refusals.explain(self._names, self._view, order, refusal)

    def warning(self, perjury: oaths.Perjury) -> str:
        return refusals.warning(self._names, perjury)

    def reasons(self, advice: Sequence[Order]) -> list[str]:
        if not any(isinstance(order, DealOrder) for order in advice):
            return []
        said = []
        for order, reason, _ in adviser.counsel(self._view):
            if isinstance(order, DealOrder) and order in advice and reason in ADVICE:
                name = self._names[order.seat]
                verb = "Accept" if isinstance(order, Accept) else "Decline"
                what = f"Deal with {name}" if isinstance(order, Offer) else f"{verb} {name}'s offer"
                said.append(f"{what}: {ADVICE[reason]}.")
        return said

    def way_back(self, order: Order) -> str | None:
        view = self._view
        if not (isinstance(order, Offer) and view.own) or deals.proposed(view, order).is_gift:
            return None
        if not deals.open_offer(view, view.seat, order.seat):
            return None
        return f"An offer is not undone, but you can withdraw the one to {self._names[order.seat]}."

    def _other(self, deal: Deal) -> str:
        return self._names[deal.other(self._view.seat)]
