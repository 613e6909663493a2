"""The advice on deals: which to offer, and how to answer."""

from collections.abc import Iterator
from functools import cached_property

from paravia_rules.santa_paravia.intrigue import battles, council, deals, home, oaths
from paravia_rules.santa_paravia.intrigue.adviser.councillor import STEP, rounded
from paravia_rules.santa_paravia.intrigue.adviser.styles import Style
from paravia_rules.santa_paravia.intrigue.adviser.war import War, trust
from paravia_rules.santa_paravia.intrigue.adviser.worth import dice
from paravia_rules.santa_paravia.intrigue.orders import Accept, Decline, Offer
from paravia_rules.santa_paravia.intrigue.reasons import Counsel, Reason
from paravia_rules.santa_paravia.intrigue.state import Deal, IntrigueView, Status, Terms

LEAST_SURPLUS = 150  # the florins that two rulers must gain together, to make an offer worthwhile
SEEKS_PEACE = 0.8  # the chance of it in a year after which the ruler has none
LATER_YEARS = 0.6  # the worth of each further year of peace, beside the one before
_NOTHING, _PEACE, _AID = Terms(), Terms(peace=2), Terms(aid=True)


class Envoy:
    """An envoy puts a worth on deals for one ruler, from what a view knows."""

    def __init__(self, view: IntrigueView, seat: int, style: Style) -> None:
        self._view, self._seat, self.war = view, seat, War(view, seat, style)
        self._scruples = 1 - style.treachery  # how far a peace holds this ruler back

    @cached_property
    def _home(self) -> tuple[float, float]:
        """The worth of the year at home if the army guards, and if it is away."""
        return self.war.at_home(guards=True), self.war.at_home(guards=False)

    @cached_property
    def _raids(self) -> dict[int, float]:
        """What a raid on each rival would gain, beside guarding."""
        guarded, away = self._home
        return {at: self.war.raid(at) + away - guarded for at in self.war.rivals}

    def objection(self, other: int, gives: Terms, gets: Terms) -> Reason | None:
        """Return why there can be no such deal at any price."""
        if other in self.war.field.near and (gives.aid or gives.peace or gets.peace):
            return Reason.NEAR_THE_CROWN
        return None if trust(self._view, self._seat, other) else Reason.OATHBREAKER

    def parts(self, other: int, gives: Terms, gets: Terms) -> dict[Reason, float]:
        """Return what each part of a deal gains, by the reason that it gives for or against."""
        view, seat, war, (guarded, away) = self._view, self._seat, self.war, self._home
        faith, balance = trust(view, seat, other), gets.florins - gives.florins
        parts: dict[Reason, float] = {
            Reason.GOOD_PRICE if balance > 0 else Reason.TOO_LITTLE: balance
        }
        if gets.fief:
            parts[Reason.WANTS_FIEF] = war.worth.fief(gets.fief) * war.keeps_fief()
        if gives.fief:
            envy = 1 + war.leads(other) / len(war.rivals)
            parts[Reason.KEEPS_FIEF] = -war.worth.fief(gives.fief) * war.keeps_fief() * envy
        if gets.aid:
            army = battles.aid(view, other, seat)
            raid = max(0, *self._raids.values())
            best_raid = max(self._raids.values()) + guarded - away
            aided = max(war.at_home(True, aid=army), war.at_home(False, aid=army) + best_raid)
            parts[Reason.WANTS_AID] = faith * max(0, aided - guarded - raid)
        if gives.aid:
            aiding = war.aid(other) + away - guarded
            parts[Reason.NEEDS_ARMY] = min(0, aiding - max(0, *self._raids.values()))
        sworn = (oaths.at_peace(view, seat, other) or view.year - 1) - view.year + 1
        if years := sum(LATER_YEARS**n for n in range(sworn, max(gives.peace, gets.peace))):
            safety = (
                sum(war.at_home(g, without=other) for g in (True, False)) - guarded - away
            ) / 2
            parts[Reason.WANTS_PEACE] = faith * (
                years * max(0, safety) + self._settlers(max(gives.peace, gets.peace))
            )
            raid = max(0, self._raids[other])
            next_best = max([0, *(gain for at, gain in self._raids.items() if at != other)])
            parts[Reason.PREFERS_WAR] = -years * self._scruples * max(raid - next_best, raid / 5)
        return parts

    def _settlers(self, years: int) -> float:
        """Return the worth of the appeal that so many years of peace add to those already sworn."""
        view, war = self._view, self.war
        added = min(view.year + years - 1 - self.sworn_until(), war.worth.years)
        share = (len(war.rivals) - 1) / len(view.living)  # the other city gains as much
        appeal = home.powers(view, self._seat).peace_appeal / 100
        return max(0, added) * share * war.worth.settlers * appeal

    def sworn_until(self) -> int:
        """Return the last year of this ruler's longest peace, or else this year."""
        view = self._view
        ends = (oaths.at_peace(view, self._seat, at) for at in self.war.rivals)
        return max(filter(None, ends), default=view.year)

    def gain(self, other: int, gives: Terms, gets: Terms) -> float:
        return sum(self.parts(other, gives, gets).values())


def answers(view: IntrigueView, style: Style) -> list[Counsel]:
    """Return an answer to each open offer, supposing that those before it have been given."""
    given = []
    for deal in deals.offers_to(view):
        given.append(answer := _answer(view, style, deal))
        status = Status.STRUCK if isinstance(answer.order, Accept) else Status.DECLINED
        view = supposing(view, deal._replace(status=status), instead_of=deal)
    return given


def supposing(view: IntrigueView, deal: Deal, instead_of: Deal | None = None) -> IntrigueView:
    """Return the view as it would be with this deal, whose florins are set aside."""
    assert view.own
    realm, spent = view.own.realm, deals.set_aside((deal,), view.seat, view.year)
    own = view.own._replace(realm=realm._replace(treasury=realm.treasury - spent))
    return view._replace(own=own, deals=(*(d for d in view.deals if d != instead_of), deal))


def _answer(view: IntrigueView, style: Style, deal: Deal) -> Counsel:
    envoy = Envoy(view, view.seat, style)
    objection = envoy.objection(deal.seat, deal.asks, deal.gives)
    if objection:
        return Counsel(Decline(deal.seat, objection), objection)
    parts = envoy.parts(deal.seat, deal.asks, deal.gives)
    gain = round(sum(parts.values()))
    if gain > style.margin:
        # Only now, or idle offers would find out what is in the treasury.
        if deals.refusal(view, Accept(deal.seat)):
            return Counsel(Decline(deal.seat, Reason.CANNOT_GIVE), Reason.CANNOT_GIVE)
        reason = max(parts, key=parts.__getitem__)
        return Counsel(Accept(deal.seat, deal.number, reason), reason, gain)
    reason = min(parts, key=parts.__getitem__) if gain < 0 else Reason.TOO_LITTLE
    return Counsel(Decline(deal.seat, reason), reason, gain)


def _bargains(
    view: IntrigueView, seat: int, other: int, peace: Terms = _PEACE
) -> Iterator[tuple[Terms, Terms]]:
    """Yield what a ruler might give and get, before florins make it fair."""
    if not oaths.at_peace(view, seat, other):
        yield _NOTHING, peace
    yield _NOTHING, _AID
    yield _AID, _NOTHING
    for fief in view.cities[other].fiefs[-1:]:
        yield _NOTHING, Terms(fief=fief)
    for fief in view.cities[seat].fiefs[-1:]:
        yield Terms(fief=fief), _NOTHING


def _priced(to: int, gives: Terms, asks: Terms, florins: float) -> Offer:
    """Return the offer with so many florins given, or asked if they are negative."""
    gives, asks = gives._replace(florins=rounded(florins)), asks._replace(florins=rounded(-florins))
    if asks.florins and asks.peace:  # so that it reads as peace for florins
        gives, asks = gives._replace(peace=asks.peace), asks._replace(peace=0)
    return Offer(to, gives, asks)


def _courted(view: IntrigueView) -> list[int]:
    """Return the rivals in this year's order. Each comes first for one, so none is pestered."""
    rivals = sorted(view.living, key=lambda at: (at - view.seat) % len(view.cities))[1:]
    first = view.year % len(rivals) if rivals else 0
    return rivals[first:] + rivals[:first]


def offer(view: IntrigueView, style: Style) -> Counsel | None:
    """Return the year's best offer, unless one has been made."""
    if not (view.has_council and style.offers) or deals.offers_left(view) < deals.MOST_OFFERS:
        return None
    seat, envoy, luck = view.seat, Envoy(view, view.seat, style), dice(view, "offer")
    seeks_peace = envoy.sworn_until() == view.year and luck.draw() < SEEKS_PEACE
    peace = Terms(peace=2 + luck.below(2))
    found = []
    for other in _courted(view)[: style.offers]:
        theirs = Envoy(view, other, Style())
        for gives, asks in _bargains(view, seat, other, peace):
            if asks.peace and not seeks_peace:
                continue
            if not (envoy.objection(other, gives, asks) or theirs.objection(seat, asks, gives)):
                parts, their_gain = envoy.parts(other, gives, asks), theirs.gain(seat, asks, gives)
                found.append(_fair(view, style, Offer(other, gives, asks), parts, their_gain))
    return max(filter(None, found), key=lambda each: each.worth, default=None)


def _fair(
    view: IntrigueView, style: Style, bare: Offer, parts: dict[Reason, float], their_gain: float
) -> Counsel | None:
    """Return the offer with the florins that share its gain, if it is worth making and allowed."""
    gain = sum(parts.values())
    if gain + their_gain < max(LEAST_SURPLUS, 2 * style.margin):
        return None
    florins = min(max(0, council.free_florins(view)), (gain - their_gain) / 2)
    if gain > style.margin:
        florins = max(0, florins)  # a rival may have none, so none are asked without need
    order = _priced(bare.seat, bare.gives, bare.asks, florins)
    if (
        their_gain + florins <= 0
        or deals.refusal(view, order)
        or deals.proposed(view, order).is_gift
    ):
        return None
    parts = parts | {Reason.GOOD_PRICE: order.asks.florins}
    worth = round(sum(parts.values())) - order.gives.florins
    return Counsel(order, max(parts, key=parts.__getitem__), worth) if worth > 0 else None


def would_consider(view: IntrigueView, style: Style, rival: int) -> tuple[Offer, ...] | Reason:
    """Return offers from a rival that the view's own ruler would accept, or why there is none."""
    if not view.has_council or council.not_a_rival(view, rival):
        return Reason.CANNOT_GIVE
    seat, envoy, found = view.seat, Envoy(view, view.seat, style), []
    others = view._replace(
        deals=tuple(d for d in view.deals if d.seat != rival or d.status is not Status.OPEN)
    )
    for gives, gets in _bargains(view, seat, rival):
        florins = style.margin + 2 * STEP - envoy.gain(rival, gives, gets)
        # It would pay for a promise if pressed, but does not say so.
        order = _priced(seat, gets, gives, florins if gets.fief else max(0, florins))
        deal = Deal(view.year, rival, seat, order.gives, order.asks, 1)
        if isinstance(_answer(supposing(others, deal), style, deal).order, Accept):
            found.append(order)
    return tuple(found) or envoy.objection(rival, _PEACE, _NOTHING) or Reason.CANNOT_GIVE
