"""The lesson's steps. The present one follows from the learner's own view, so nothing is stored."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from paravia_rules import Order
from paravia_rules.santa_paravia import market
from paravia_rules.santa_paravia.intrigue import battles, council, deals, home, oaths
from paravia_rules.santa_paravia.intrigue.orders import Bid, Offer, Raid
from paravia_rules.santa_paravia.intrigue.roads import FIEF_POINTS
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, Stance, Status, Terms
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase
from paravia_rules.santa_paravia.orders import Again, Build, Done, Feed, SellGrain, SetJustice
from paravia_server.games.santa_paravia import briefing
from paravia_server.games.santa_paravia.decisions import QUESTIONS
from paravia_server.games.santa_paravia.intrigue import appeal, fiefs, roads
from paravia_server.games.santa_paravia.intrigue.council import orders_in_words
from paravia_server.games.santa_paravia.intrigue.dealing.terms import exchange
from paravia_server.games.santa_paravia.intrigue.lesson.outcomes import BUILDINGS, Outcomes
from paravia_server.games.santa_paravia.intrigue.rivals import replies
from paravia_server.games.santa_paravia.names import CITIES, JUSTICE
from paravia_server.games.santa_paravia.narration import works_built
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.words import number, series, some

USUAL_FEEDING = round(100 * appeal.USUAL_FEEDING)
FAIREST = min(JUSTICE)
ROUND_SUM = 50  # suggested amounts are multiples of this
TAXES = "customs", "sales", "income"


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
        self._told = Outcomes(seats, view)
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
        outcome = self._told.of_rates() or self._told.of_feeding()
        title, needed = self._told.next_title, self._told.needed
        if self._realm.justice == FAIREST:
            teaching = f"{title} now takes {needed} points. Send out the collectors."
            return Step(Topic.TAXES, outcome, teaching, (Done(),), "Collect the taxes", TAXES)
        fair = self._told.with_realm(self._realm._replace(justice=FAIREST))
        teaching = (
            f"High rates pay for buildings, but put off settlers. And with {JUSTICE[FAIREST]} "
            f"justice you are {title} at {fair.points_for(self._realm.rank + 1)} "
            f"points, not {needed}."
        )
        return Step(
            Topic.TAXES, outcome, teaching, (SetJustice(FAIREST),), "Be just", (*TAXES, "done")
        )

    def _build(self, topic: Topic) -> Step:
        ledger, built = self._ledger, self._told.of_building()
        outcome = built or (
            self._told.of_taxes() if topic is Topic.BUILDING else self._told.to_go()
        )
        what = min(BUILDINGS, key=ledger.cost)
        count = ledger.most_for_points(what)
        if count and not built:
            count = 1 if topic is Topic.BUILDING else count
            cost = some(ledger.cost(what, count), "florin")
            works = works_built(what, count)
            use = roads.uses(home.powers(self._view, self._own.seat))[what]
            worth = some(briefing.points_each(ledger, what), "point")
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
            teaching = (
                f"{self._told.to_go()} Settlers count too, and titles come at the year's end."
            )
        return Step(topic, outcome, teaching, (Done(),), "End the year")

    def _raise_florins(self) -> Step:
        ledger = self._ledger
        if ledger.phase is Phase.TAXES:
            teaching = "Your rates stand from year to year. Collect, and go on to the builders."
            return Step(
                Topic.TITLE, self._told.of_feeding(), teaching, (Done(),), "Collect the taxes"
            )
        if traded := self._realm.treasury - self._opening.treasury:
            verb = "brought" if traded > 0 else "cost"
            outcome = f"Your trading {verb} {some(abs(traded), 'florin')}."
        else:
            outcome = self._told.of_last_year()
        spare = _rounded(ledger.spare_grain(ledger.release_for(self._feeding)))
        pay = market.florins(ledger.rules, ledger.italy, SellGrain, spare)
        if traded or pay < ROUND_SUM:
            teaching = f"{self._told.to_go()} Now feed the city and tax it, both at a stroke."
            return Step(Topic.TITLE, outcome, teaching, self._routine(), "Feed and tax")
        teaching = (
            f"{self._told.to_go()} Points cost florins, and {some(spare, 'spare stere')} of grain "
            f"would fetch {number(pay)}. The rats pay nothing."
        )
        return Step(Topic.TITLE, outcome, teaching, (SellGrain(spare),), "Sell the spare grain")

    def _to_the_council(self) -> Step:
        phase = self._ledger.phase
        outcome = self._told.of_title() if phase is Phase.MARKET else ""
        before = self._routine() if phase is Phase.MARKET else (Done(),) * (phase is Phase.TAXES)
        teaching = (
            "So much for honest work. From this year a council follows the building, and you "
            "will want your florins there."
        )
        if Again() in before:
            teaching += " Doing as last year also sells spare grain, if you sold some then."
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
        return Step(Topic.BID, self._told.of_the_army(), teaching, (order,), "Bid", ("bid", "done"))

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
        label, others = f"Make {name} the offer", ("help deals", "done")
        return Step(Topic.DEAL, self._told.of_the_bid(), teaching, (offer,), label, others)

    def _seal(self) -> Step:
        orders = orders_in_words(self._seats, self._own.council)
        teaching = f"You will {orders}. Seal the year, and see what the others were plotting."
        return Step(Topic.DEAL, self._told.of_dealing(), teaching, (Done(),), "Seal the year")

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


def _stakes(phase: Phase) -> str:
    return QUESTIONS[phase][1]


def _rounded(amount: int) -> int:
    return amount // ROUND_SUM * ROUND_SUM
