"""What has come of the learner's choices, and how far they are from a title."""

from collections.abc import Sequence
from typing import Any

from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, Stance, Status
from paravia_rules.santa_paravia.italy import Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.works import FIELDS
from paravia_server.games.santa_paravia.intrigue import appeal
from paravia_server.games.santa_paravia.intrigue.council import CouncilTable
from paravia_server.games.santa_paravia.intrigue.odds import percent
from paravia_server.games.santa_paravia.names import JUSTICE, RATES, title_of, titled
from paravia_server.games.santa_paravia.narration import works_built
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import number, series, some

BUILDINGS = [what for what in Work if what is not Work.SOLDIERS]


class Outcomes:
    """These are worded from the learner's own view. One that has not come about is empty."""

    def __init__(self, seats: Sequence[Seat], view: IntrigueView) -> None:
        assert view.own
        self._seats, self._view, self._own = seats, view, view.own
        self._ledger = home.ledger(view, view.seat)
        self._realm, self._opening = self._ledger.realm, view.cities[view.seat].realm

    @property
    def next_title(self) -> str:
        return title_of(self._ledger.rules, self._realm.rank + 1, self._seats[self._own.seat].lady)

    @property
    def needed(self) -> int:
        return self._ledger.points_for(self._realm.rank + 1)

    def to_go(self) -> str:
        points, title = self._ledger.points, self.next_title
        if points >= self.needed:
            return f"Your {points} points are enough for {title}."
        return f"{title} takes {self.needed} points, and you have {points}."

    def of_feeding(self) -> str:
        view, own = self._view, self._own
        fed, share = home.fed(view, own), appeal.settlers_share(view, own)
        generous = round(100 * fed) > 100
        other = 1 if generous else appeal.USUAL_FEEDING
        word = "Word of your bread gets about" if generous else "Nobody boasts of your bread"
        return (
            f"{word}. At {percent(fed)}, expect {share} of Italy's settlers; "
            f"{percent(other)} would have drawn {appeal.settlers_share(view, own, other)}."
        )

    def of_rates(self) -> str:
        if _rates(self._realm) == _rates(self._opening):
            return ""
        (florins, share), (before, shared) = map(self._yield, (self._realm, self._opening))
        return (
            f"That makes {some(florins, 'florin')} and {share} of the settlers. "
            f"Before, it was {number(before)} and {shared}."
        )

    def of_taxes(self) -> str:
        if self._own.bankrupt:
            return "You are bankrupt in your first year, which takes some doing."
        florins, share = self._yield(self._realm)
        return f"Your taxes brought {some(florins, 'florin')}, and {share} of settlers should come."

    def _yield(self, taxed: Realm) -> tuple[int, str]:
        """Return the revenue and the likely share of the settlers, at another realm's rates."""
        realm = self._realm._replace(**_rates(taxed))
        share = appeal.settlers_share(self._view, self._own._replace(realm=realm))
        return sum(self.with_realm(realm).revenue), share

    def with_realm(self, realm: Realm) -> Ledger:
        return self._ledger._replace(italy=self._ledger.italy.with_realm(realm))

    def of_building(self) -> str:
        built = {
            what: n for what in BUILDINGS if (n := home.built(self._opening, self._realm, what))
        }
        if not built:
            return ""
        new = series([works_built(what, count) for what, count in built.items()])
        unbuilt = self._realm._replace(**{f: getattr(self._opening, f) for f in FIELDS.values()})
        worth = some(self._ledger.points - self.with_realm(unbuilt).points, "point")
        return f"The whole city turns out to stare: {new}, and {worth} for you."

    def of_last_year(self) -> str:
        assert self._view.reckoning
        came = {city.seat: city.arrivals.serfs for city in self._view.reckoning.cities}
        own = came.pop(self._own.seat)
        others = series([f"{number(n)} to {self._seats[at].name}" for at, n in came.items()])
        return f"Your bread and your taxes drew {some(own, 'settler')}, against {others}."

    def of_title(self) -> str:
        if self._realm.rank == 1:
            justice = JUSTICE[max(self._view.cities[self._own.seat].past_justice)]
            return f"No title yet: after {justice} justice, {self.to_go()} A victory would help."
        name = titled(self._ledger.rules, self._realm.rank, self._seats[self._own.seat])
        points = home.points(self._view.cities[self._own.seat])
        return f"Arise, {name}! You have {points} points, and a title is never taken back."

    def of_the_army(self) -> str:
        if self._own.council.stance is Stance.GUARD:
            return ""
        risk = CouncilTable(self._seats, self._view, self._own).risk()
        bandit = "Your army marches, and Baron Peppone, the bandit, may call"
        return f"{bandit}: {risk.value} risk {risk.note}."

    def of_the_bid(self) -> str:
        if not (bid := self._own.council.bid):
            return "You have no florins to bid for the fief. Promises are cheaper."
        return f"Your bid of {some(bid, 'florin')} stays secret until the year's end."

    def of_dealing(self) -> str:
        view = self._view
        if struck := [deal for deal in view.deals if deal.status is Status.STRUCK]:
            name = self._seats[struck[-1].other(view.seat)].name
            return f"{name} shakes on it. Goods bind, but promises have been known to break."
        if declined := [
            d for d in view.deals if d.seat == view.seat and d.status is Status.DECLINED
        ]:
            return f"{self._seats[declined[-1].to].name} said no. You may try other terms."
        return "Rulers can also deal in peace, aid and fiefs, at any time of the year."


def _rates(realm: Realm) -> dict[str, Any]:
    return {rate: getattr(realm, rate) for rate in RATES}
