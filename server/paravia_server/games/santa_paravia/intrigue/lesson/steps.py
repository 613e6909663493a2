"""The lesson's steps. The present one follows from the learner's own view, so nothing is stored."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from paravia_rules import Order
from paravia_rules.santa_paravia import market
from paravia_rules.santa_paravia.intrigue import battles, council, deals, home, oaths
from paravia_rules.santa_paravia.intrigue.orders import Bid, Offer, Raid
from paravia_rules.santa_paravia.intrigue.roads import FIEF_POINTS
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, Stance, Status, Terms
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase, Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Again, Build, Done, Feed, SellGrain, SetJustice
from paravia_rules.santa_paravia.works import FIELDS
from paravia_server.games.santa_paravia import briefing
from paravia_server.games.santa_paravia.decisions import QUESTIONS
from paravia_server.games.santa_paravia.intrigue import appeal, fiefs, roads
from paravia_server.games.santa_paravia.intrigue.council import CouncilTable, orders_in_words
from paravia_server.games.santa_paravia.intrigue.dealing.terms import exchange
from paravia_server.games.santa_paravia.intrigue.odds import percent
from paravia_server.games.santa_paravia.intrigue.rivals import replies
from paravia_server.games.santa_paravia.names import CITIES, JUSTICE, RATES, title_of, titled
from paravia_server.games.santa_paravia.narration import works_built
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import number, series, some

USUAL_FEEDING = round(100 * appeal.USUAL_FEEDING)
FAIREST = min(JUSTICE)
ROUND_SUM = 50  # suggested amounts are multiples of this
TAXES = "customs", "sales", "income"
BUILDINGS = [what for what in Work if what is not Work.SOLDIERS]


class Topic(StrEnum):
    BREAD = "bread"
    TAXES = "taxes"
    BUILDING = "a building"
    TITLE = "a title"
    RAID = "a raid"
    BID = "a bid"
    DEAL = "a deal"


class Step(NamedTuple):
    topic: Topic
    outcome: str  # what has come of the learner's last choice
    teaching: str
    orders: tuple[Order, ...]  # that are suggested
    label: str  # of the button that gives them
    others: tuple[str, ...] = ()  # the commands for a choice of their own


class Tutor:
    """A tutor finds the learner's next step, with every figure taken from the rules."""

    def __init__(self, seats: Sequence[Seat], view: IntrigueView) -> None:
        assert view.own
        self._seats, self._view, self._own = seats, view, view.own
        self._ledger = home.ledger(view, view.seat)
        self._realm, self._opening = self._ledger.realm, view.cities[view.seat].realm
        self._rivals = [seat for seat in view.living if seat != view.seat]

    def step(self) -> Step:
        view, phase = self._view, self._ledger.phase
        if phase is Phase.COUNCIL:
            return self._raid() or self._bid() or self._deal() or self._seal()
        if view.has_council:
            return self._to_the_council()
        if view.year > FIRST_YEAR:
            return self._build(Topic.TITLE) if phase is Phase.WORKS else self._raise_florins()
        if phase is Phase.WORKS:
            return self._build(Topic.BUILDING)
        return self._feed() if phase is Phase.MARKET else self._tax()

    def _feed(self) -> Step:
        realm, rivals = self._realm, series([self._seats[at].name for at in self._rivals])
        goods = f"{some(realm.serfs, 'serf')} and {some(realm.treasury, 'florin')}"
        welcome = (
            f"{CITIES[self._own.seat]} is yours for three years, with {goods}. You want the "
            f"crown. So do {rivals}."
        )
        teaching = f"{_stakes(Phase.MARKET)} A good ruler gives {USUAL_FEEDING}% of the demand."
        feed = Feed(USUAL_FEEDING)
        return Step(Topic.BREAD, welcome, teaching, (feed,), "Feed the city", ("feed",))

    def _tax(self) -> Step:
        changed = _rates(self._realm) != _rates(self._opening)
        outcome = self._of_rates() if changed else self._of_feeding()
        if self._realm.justice == FAIREST:
            teaching = (
                f"{self._next_title} now takes {self._needed} points. Send out the collectors."
            )
            return Step(Topic.TAXES, outcome, teaching, (Done(),), "Collect the taxes", TAXES)
        fair = self._with(self._realm._replace(justice=FAIREST))
        teaching = (
            f"High rates pay for buildings, but put off settlers. And with {JUSTICE[FAIREST]} "
            f"justice you are {self._next_title} at {fair.points_for(self._realm.rank + 1)} "
            f"points, not {self._needed}."
        )
        return Step(
            Topic.TAXES, outcome, teaching, (SetJustice(FAIREST),), "Be just", (*TAXES, "done")
        )

    def _build(self, topic: Topic) -> Step:
        ledger, built = self._ledger, self._of_building()
        outcome = built or (self._of_taxes() if topic is Topic.BUILDING else self._to_go())
        what = min(BUILDINGS, key=ledger.cost)
        count = ledger.most_for_points(what)
        if count and not built:
            count = 1 if topic is Topic.BUILDING else count
            cost = some(ledger.cost(what, count), "florin")
            use = roads.uses(home.powers(self._view, self._own.seat))[what]
            worth, works = (
                some(briefing.points_each(ledger, what), "point"),
                works_built(what, count),
            )
            teaching = (
                f"Points win titles, and the last title is the crown. A {what} costs {cost}, is "
                f"worth {worth}, and {use}."
                if topic is Topic.BUILDING
                else f"Florins in a chest impress nobody. Build {works}, for {cost}."
            )
            return Step(
                topic, outcome, teaching, (Build(what, amount=count),), "Build", ("build", "done")
            )
        if not built:
            lacking = some(ledger.cost(what) - self._realm.treasury, "florin")
            teaching = (
                f"Buildings earn points, but you are {lacking} short of a {what}. End the year."
            )
        elif topic is Topic.BUILDING:
            teaching = "That is a year's work. End it, and see who comes to live here."
        else:
            teaching = f"{self._to_go()} Settlers count too, and titles come at the year's end."
        return Step(topic, outcome, teaching, (Done(),), "End the year")

    def _raise_florins(self) -> Step:
        ledger = self._ledger
        if ledger.phase is Phase.TAXES:
            teaching = "Your rates stand from year to year. Collect, and go on to the builders."
            return Step(Topic.TITLE, self._of_feeding(), teaching, (Done(),), "Collect the taxes")
        if traded := self._realm.treasury - self._opening.treasury:
            verb = "brought" if traded > 0 else "cost"
            outcome = f"Your trading {verb} {some(abs(traded), 'florin')}."
        else:
            outcome = self._of_last_year()
        spare = _rounded(ledger.spare_grain(ledger.release_for(self._feeding)))
        pay = market.florins(ledger.rules, ledger.italy, SellGrain, spare)
        if traded or pay < ROUND_SUM:
            teaching = f"{self._to_go()} Now feed the city and tax it, both at a stroke."
            return Step(Topic.TITLE, outcome, teaching, self._routine(), "Feed and tax")
        teaching = (
            f"{self._to_go()} Points cost florins, and {some(spare, 'spare stere')} of grain "
            f"would fetch {number(pay)}. The rats pay nothing."
        )
        return Step(Topic.TITLE, outcome, teaching, (SellGrain(spare),), "Sell the spare grain")

    def _to_the_council(self) -> Step:
        phase = self._ledger.phase
        outcome = self._of_title() if phase is Phase.MARKET else ""
        before = {Phase.MARKET: self._routine(), Phase.TAXES: (Done(),)}.get(
            phase or Phase.WORKS, ()
        )
        teaching = (
            "So much for honest work. From this year a council follows the building, and you "
            "will want your florins there."
        )
        return Step(Topic.RAID, outcome, teaching, (*before, Done()), "On to the council")

    def _raid(self) -> Step | None:
        view, orders = self._view, self._own.council
        foes = [at for at in self._rivals if not oaths.at_peace(view, view.seat, at)]
        if orders.stance is not Stance.GUARD or orders.bid or not foes:
            return None
        target = min(foes, key=lambda at: battles.defence(view, at, True))
        name = self._seats[target].name
        teaching = f"All choose in secret. {_stakes(Phase.COUNCIL)} {name} looks soft."
        return Step(Topic.RAID, "", teaching, (Raid(target),), "Raid", ("raid", "bid"))

    def _bid(self) -> Step | None:
        view, free = self._view, council.free_florins(self._view)
        if self._own.council.bid or not view.for_sale or free <= 0:
            return None
        offer = self._offer()
        bid = _rounded(free - (offer.gives.florins if offer else 0))
        teaching = (
            f"For sale: {fiefs.described(view.for_sale)}. A fief is worth {FIEF_POINTS} points, "
            "and only the best bid is paid, so be bold."
        )
        order = Bid(bid if bid > 0 else -(-free // 2))
        return Step(Topic.BID, self._of_the_army(), teaching, (order,), "Bid", ("bid", "done"))

    def _deal(self) -> Step | None:
        if not (offer := self._offer()):
            return None
        free, name = max(0, council.free_florins(self._view)), self._seats[offer.seat].name
        offer = Offer(offer.seat, Terms(min(free, offer.gives.florins)), offer.asks)
        if deals.refusal(self._view, offer):
            return None
        army = some(self._view.cities[offer.seat].realm.soldiers, "soldier")
        terms = exchange(deals.proposed(self._view, offer))
        teaching = f"{name} has {army}, and may be planning a visit. Offer {terms}."
        return Step(
            Topic.DEAL,
            self._of_the_bid(),
            teaching,
            (offer,),
            f"Make {name} the offer",
            ("help deals", "done"),
        )

    def _seal(self) -> Step:
        orders = orders_in_words(self._seats, self._own.council)
        teaching = f"You will {orders}. Seal the year, and see what the others were plotting."
        return Step(Topic.DEAL, self._of_dealing(), teaching, (Done(),), "Seal the year")

    def _offer(self) -> Offer | None:
        """Return an offer for peace or else aid, until the learner has tried a deal."""
        view = self._view
        spared = [at for at in self._rivals if at != self._own.council.target]
        if not spared or any(d.seat == view.seat or d.status is Status.STRUCK for d in view.deals):
            return None
        rival = max(spared, key=lambda at: battles.strength(view, at))
        _, welcome = replies.reply(self._seats, view._replace(deals=()), rival, view.seat)
        bought = (offer for offer in welcome if isinstance(offer, Offer) and not offer.gives.aid)
        return next(bought, Offer(rival, Terms(ROUND_SUM), Terms(peace=1)))

    def _routine(self) -> tuple[Order, ...]:
        """Return the orders that feed the city and collect its taxes."""
        feeding = self._feeding
        return (Again(),) if feeding == self._last_fed else (Feed(feeding), Done())

    @property
    def _last_fed(self) -> int:
        assert self._view.reckoning
        return next(c.fed for c in self._view.reckoning.cities if c.seat == self._own.seat)

    @property
    def _feeding(self) -> int:
        """Return last year's feeding, unless that was a famine or the store now lacks it."""
        ledger = self._ledger
        shares = (share for share in (self._last_fed, USUAL_FEEDING) if share >= 100)
        stored = (share for share in shares if not ledger.lacking(ledger.release_for(share)))
        return next(stored, min(100, 100 * ledger.most_providable // ledger.demand))

    @property
    def _next_title(self) -> str:
        return title_of(self._ledger.rules, self._realm.rank + 1, self._seats[self._own.seat].lady)

    @property
    def _needed(self) -> int:
        return self._ledger.points_for(self._realm.rank + 1)

    def _to_go(self) -> str:
        points, title = self._ledger.points, self._next_title
        if points >= self._needed:
            return f"Your {points} points are enough for {title}."
        return f"{title} takes {self._needed} points, and you have {points}."

    def _of_feeding(self) -> str:
        view, own = self._view, self._own
        fed, share = home.fed(view, own), appeal.settlers_share(view, own)
        generous = round(100 * fed) > 100
        other = 1 if generous else appeal.USUAL_FEEDING
        word = "Word of your bread gets about" if generous else "Nobody boasts of your bread"
        return (
            f"{word}. At {percent(fed)}, expect {share} of Italy's settlers; "
            f"{percent(other)} would have drawn {appeal.settlers_share(view, own, other)}."
        )

    def _of_rates(self) -> str:
        (florins, share), (before, shared) = map(self._yield, (self._realm, self._opening))
        return (
            f"That makes {some(florins, 'florin')} and {share} of the settlers. "
            f"Before, it was {number(before)} and {shared}."
        )

    def _of_taxes(self) -> str:
        if self._own.bankrupt:
            return "You are bankrupt in your first year, which takes some doing."
        florins, share = self._yield(self._realm)
        return f"Your taxes brought {some(florins, 'florin')}, and {share} of settlers should come."

    def _yield(self, taxed: Realm) -> tuple[int, str]:
        """Return the revenue and the likely share of the settlers, at another realm's rates."""
        realm = self._realm._replace(**_rates(taxed))
        share = appeal.settlers_share(self._view, self._own._replace(realm=realm))
        return sum(self._with(realm).revenue), share

    def _with(self, realm: Realm) -> Ledger:
        return self._ledger._replace(italy=self._ledger.italy.with_realm(realm))

    def _of_building(self) -> str:
        built = {
            what: n for what in BUILDINGS if (n := home.built(self._opening, self._realm, what))
        }
        if not built:
            return ""
        new = series([works_built(what, count) for what, count in built.items()])
        unbuilt = self._realm._replace(**{f: getattr(self._opening, f) for f in FIELDS.values()})
        worth = some(self._ledger.points - self._with(unbuilt).points, "point")
        return f"The whole city turns out to stare: {new}, and {worth} for you."

    def _of_last_year(self) -> str:
        assert self._view.reckoning
        came = {city.seat: city.arrivals.serfs for city in self._view.reckoning.cities}
        own = came.pop(self._own.seat)
        others = series([f"{number(n)} to {self._seats[at].name}" for at, n in came.items()])
        return f"Your bread and your taxes drew {some(own, 'settler')}, against {others}."

    def _of_title(self) -> str:
        if self._realm.rank == 1:
            justice = JUSTICE[max(self._view.cities[self._own.seat].past_justice)]
            return f"No title yet: after {justice} justice, {self._to_go()} A victory would help."
        name = titled(self._ledger.rules, self._realm.rank, self._seats[self._own.seat])
        points = home.points(self._view.cities[self._own.seat])
        return f"Arise, {name}! You have {points} points, and a title is never taken back."

    def _of_the_army(self) -> str:
        if self._own.council.stance is Stance.GUARD:
            return ""
        risk = CouncilTable(self._seats, self._view, self._own).risk()
        bandit = "Your army marches, and Baron Peppone, the bandit, may call"
        return f"{bandit}: {risk.value} risk {risk.note}."

    def _of_the_bid(self) -> str:
        if not (bid := self._own.council.bid):
            return "You have no florins to bid for the fief. Promises are cheaper."
        return f"Your bid of {some(bid, 'florin')} stays secret until the year's end."

    def _of_dealing(self) -> str:
        view = self._view
        if struck := [deal for deal in view.deals if deal.status is Status.STRUCK]:
            name = self._seats[struck[-1].other(view.seat)].name
            return f"{name} shakes on it. Goods bind, but promises have been known to break."
        if declined := [
            d for d in view.deals if d.seat == view.seat and d.status is Status.DECLINED
        ]:
            return f"{self._seats[declined[-1].to].name} said no. You may try other terms."
        return "Rulers can also deal in peace, aid and fiefs, at any time of the year."


def _stakes(phase: Phase) -> str:
    return QUESTIONS[phase][1]


def _rates(realm: Realm) -> dict[str, Any]:
    return {rate: getattr(realm, rate) for rate in RATES}


def _rounded(amount: int) -> int:
    return amount // ROUND_SUM * ROUND_SUM
