"""The reckoning of a year, in its order: settlers, rents, deals, sale, war, herald and titles."""

from paravia_rules.santa_paravia import turn_end
from paravia_rules.santa_paravia.events import Cause
from paravia_rules.santa_paravia.intrigue import (
    awards,
    battles,
    council,
    home,
    oaths,
    peppone,
    sale,
)
from paravia_rules.santa_paravia.intrigue.accounts import Accounts
from paravia_rules.santa_paravia.intrigue.deals import set_aside
from paravia_rules.santa_paravia.intrigue.events import Result
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.home import INTRIGUE
from paravia_rules.santa_paravia.intrigue.state import (
    Arrivals,
    Battle,
    BrokenOath,
    CityYear,
    Deal,
    Gains,
    IntrigueState,
    OwnYear,
    Payment,
    Reckoning,
    Ride,
    Source,
    Status,
)
from paravia_rules.santa_paravia.italy import Work


def reckon(state: IntrigueState) -> tuple[IntrigueState, tuple[Result, ...]]:
    """Return the state at the end of its year, and each ruler's own result."""
    return _Year(state).reckon()


class _Year:
    def __init__(self, state: IntrigueState) -> None:
        self._state, self._view, self._dice = state, state.public, state.dice("reckoning")
        self._years = [self._covered(state.own_years[seat]) for seat in state.public.living]
        self._councils = {own.seat: own.council for own in self._years}
        cities = zip(state.public.cities, state.own_years, strict=True)
        self._accounts = Accounts(city._replace(realm=own.realm) for city, own in cities)
        # Sorted, so that the order in which they were typed is not told.
        self._in_force = sorted(oaths.in_force(state.public, state.deals), key=_deal_order)
        self._struck = [deal for deal in self._in_force if deal.year == state.public.year]
        self._peppone = state.public.peppone
        self._payments: tuple[Payment, ...] = ()

    def _covered(self, own: OwnYear) -> OwnYear:
        treasury = own.realm.treasury - set_aside(self._state.deals, own.seat, self._view.year)
        return own._replace(council=council.covered(own.council, treasury))

    def reckon(self) -> tuple[IntrigueState, tuple[Result, ...]]:
        state, view, accounts = self._state, self._view, self._accounts
        appeals, arrivals = self._settle()
        oaths.hand_over(self._struck, accounts)
        ended, broken = oaths.judge(view.year, self._in_force, self._councils, accounts)
        sold = sale.settle(view, self._councils, accounts, self._dice)
        ride, fought = self._make_war(broken) if view.has_council else (None, ())
        news = awards.settle(view, self._years, accounts)
        payments = (*state.payments, *self._payments)
        books = payments if view.herald and HERALDS[view.herald].opens_books else ()
        broken += oaths.expose(books)
        oaths.dishonour(broken, accounts)
        told = tuple(map(self._end_year, self._years, appeals, arrivals))
        public = oaths.made_public(self._struck)
        reckoning = Reckoning(
            view.year, told, ride, fought, sold, public, tuple(broken), news, books
        )
        deals = self._deals_kept(ended)
        after = view._replace(
            year=view.year + 1,
            cities=tuple(accounts.cities),
            peppone=self._peppone,
            reckoning=reckoning,
            peaces=oaths.peaces(view.year + 1, deals),
            broken=(*view.broken, *broken),
        )
        resold = tuple(each.fief for each in fought if each.fief and each.taker is None)
        fiefs = (*state.fiefs, *resold) if state.fixed_deck else (*resold, *state.fiefs)
        state = state._replace(public=after, payments=payments, deals=deals, fiefs=fiefs)
        return state, tuple(self._result(own, reckoning) for own in self._years)

    def _settle(self) -> tuple[list[float], list[Arrivals]]:
        """Bring each city its settlers and its rents, and return the appeals and the arrivals."""
        view, accounts = self._view, self._accounts
        appeals = [home.appeal_of(view, o.seat, o.realm, home.fed(view, o)) for o in self._years]
        arrivals = home.share_settlers(view.year, appeals, self._dice)
        marching = {seat for seat, orders in self._councils.items() if orders.target is not None}
        for own, newcomers in zip(self._years, arrivals, strict=True):
            city = accounts.cities[own.seat]
            accounts.cities[own.seat] = city._replace(realm=home.settle(own.realm, newcomers))
            accounts.gain(own.seat, Source.FIEFS, home.rents(view.cities[own.seat], own.realm))
            tolls = home.powers(view, own.seat).toll * len(marching - {own.seat})
            accounts.gain(own.seat, Source.TOLLS, Gains(florins=tolls))
        return appeals, arrivals

    def _make_war(self, broken: list[BrokenOath]) -> tuple[Ride, tuple[Battle, ...]]:
        view, accounts, councils = self._view, self._accounts, self._councils
        ride = peppone.ride(view, councils, self._dice)
        purses = {seat: c.purse for seat, c in councils.items() if c.against == ride.target}
        for seat, purse in purses.items():
            accounts.gain(seat, Source.PURSE, Gains(florins=-purse))
            sworn = any(d.peace and {seat, ride.target} == {*d.seats} for d in self._in_force)
            self._payments += (Payment(view.year, seat, purse, ride.target, sworn),)
        fought = battles.fight(view, accounts.cities, councils, ride, broken, self._dice)
        battles.settle(view, fought, accounts)
        his = next(battle for battle in fought if battle.peppone)
        self._peppone = battles.pay_peppone(view.peppone, ride, his, purses, accounts)
        return ride, fought

    def _end_year(self, own: OwnYear, appeal: float, arrivals: Arrivals) -> CityYear:
        opening = self._view.cities[own.seat].realm
        death = self._grant_title(own.seat)
        city = self._accounts.cities[own.seat]
        return CityYear(
            seat=own.seat,
            fed=round(100 * home.fed(self._view, own)),
            built=tuple(home.built(opening, own.realm, what) for what in Work),
            bankrupt=own.bankrupt,
            appeal=appeal,
            arrivals=arrivals,
            stance=own.council.stance,
            target=own.council.target,
            points=home.points(city),
            promoted=city.realm.rank if city.realm.rank > opening.rank else None,
            death=death,
        )

    def _grant_title(self, seat: int) -> Cause | None:
        """Give a ruler their new title and year, and return the cause of their death if any."""
        city, year = self._accounts.cities[seat], self._view.year + 1
        realm, justice = city.realm, (*city.past_justice, city.realm.justice)
        deserved = INTRIGUE.deserved_rank(home.points(city), self._view.level, max(justice))
        rank = min(INTRIGUE.crown, max(realm.rank, deserved))
        alive = year != self._state.death_years[seat]
        realm = realm._replace(year=year, rank=rank, alive=alive, mustered=realm.soldiers)
        past = justice[1 - home.JUSTICE_YEARS :]
        self._accounts.cities[seat] = city._replace(realm=realm, past_justice=past)
        return None if alive else turn_end.draw_cause(INTRIGUE, year, self._dice)

    def _deals_kept(self, ended: list[Deal]) -> tuple[Deal, ...]:
        """Return the deals of the game so far, without the offers that came to nothing."""
        kept = (deal for deal in self._state.deals if deal.status in (Status.STRUCK, Status.BROKEN))
        marked = (deal._replace(status=Status.BROKEN) if deal in ended else deal for deal in kept)
        return tuple(sorted(marked, key=_deal_order))

    def _result(self, own: OwnYear, reckoning: Reckoning) -> Result:
        seat, view = own.seat, self._view
        lapsed = (d for d in self._state.deals if d.status is Status.OPEN and seat in d.seats)
        return Result(
            seat=seat,
            year=view.year,
            items=self._accounts.items(seat),
            council=own.council,
            purse_kept=any(payment.seat == seat for payment in self._payments),
            bid_won=reckoning.sale is not None and reckoning.sale.buyer == seat,
            deals=tuple(deal for deal in self._struck if seat in deal.seats),
            lapsed=tuple(lapsed),
            spied=self._payments if home.powers(view, seat).spies else (),
        )


def _deal_order(deal: Deal) -> tuple[int, ...]:
    return deal.year, *deal.seats, deal.number
