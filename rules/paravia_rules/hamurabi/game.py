"""Hamurabi's implementation of the `Game` interface."""

from dataclasses import replace

from paravia_rules.dice import Draws
from paravia_rules.game import (
    MOST_IN_AN_ORDER,
    Amount,
    Caution,
    Feat,
    Game,
    Most,
    Order,
    Outcome,
    Played,
    Refusal,
    Setup,
    Strength,
    Turn,
)
from paravia_rules.hamurabi import adviser, answers, honours, steward, year
from paravia_rules.hamurabi.city import ACRES_A_BUSHEL, RATION, City, Ending
from paravia_rules.hamurabi.editions import Edition
from paravia_rules.hamurabi.events import EVENTS, Famine, FoodSpent, Insult, Waste
from paravia_rules.hamurabi.orders import ANSWERS, ORDERS, Answer, Buy, Feed


class Hamurabi(Game[City, City]):
    name = "hamurabi"
    revision = 1
    seats = 1
    levels = 1
    orders = ORDERS
    events = EVENTS
    state_type = view_type = City

    def __init__(self, rules: Edition) -> None:
        self.rules = rules
        self.edition = rules.id

    def start(self, setup: Setup, dice: Draws) -> Played[City]:
        self.check(setup)
        return year.report(self.rules, City(), dice)

    def play_for(self, state: City, seat: int, order: Order, dice: Draws) -> Played[City]:
        return answers.play(self.rules, state, order, dice)

    def view_for(self, state: City, seat: int | None) -> City:
        return state

    def turns(self, view: City) -> tuple[Turn, ...]:
        return () if view.asks is None else (Turn(0, view.year, view.year),)

    def outcome(self, view: City) -> Outcome | None:
        if view.ending is None:
            return None
        scores = {
            "years": view.year - 1,
            "people": view.people,
            "acres": view.acres,
            "acres_a_head": year.acres_a_head(view),
            "average_starved": view.average_starved,
        }
        return Outcome(view.ending.value, None, (1,), (scores,))

    def advise(
        self, view: City, strength: Strength = Strength.NORMAL, character: str | None = None
    ) -> tuple[Order, ...]:
        return (adviser.advise(self.rules, view, strength),)

    def resolve(self, view: City, order: Order) -> tuple[Order, ...] | Refusal:
        return (self._plain(view, order),)

    def out_of_phase(self, view: City, order: Order) -> Refusal | None:
        return None if self._plain(view, order).tag == view.asks else Refusal("not_asked")

    def feat(self, view: City, seat: int) -> Feat | None:
        """Return the feat of a full term, ranked by its rating and then by its acres."""
        ratings = [*(ending for _, _, ending in year.RATINGS), Ending.RATED_FANTASTIC]
        if view.ending not in ratings:
            return None
        return Feat("term", ratings.index(view.ending) * MOST_IN_AN_ORDER + view.acres)

    def honours(self, view: City, seat: int) -> list[str]:
        return honours.earned(view)

    def caution(self, view: City, order: Order) -> Caution | None:
        order = self._plain(view, order)
        if not isinstance(order, Amount) or order.tag != view.asks:
            return None
        if -MOST_IN_AN_ORDER <= order.amount < 0:
            return Insult()
        if isinstance(order, Buy) and order.amount > 0:
            kept = int(view.bushels - order.amount * (view.price or 0))
            return FoodSpent(kept) if 0 <= kept < steward.demand(view) else None
        starving = view.people - order.amount // RATION
        if isinstance(order, Feed) and starving > 0 and 0 <= order.amount <= view.bushels:
            return Famine(starving, steward.impeaches(self.rules, view, starving))
        spare = order.amount - steward.demand(view)
        left = view.bushels - order.amount
        if isinstance(order, Feed) and spare >= RATION and 0 <= left < view.acres // ACRES_A_BUSHEL:
            return Waste(spare)
        return None

    def _plain(self, city: City, order: Order) -> Order:
        match order:
            case Most(Amount() as inner):
                return self._plain(city, replace(inner, amount=steward.most(self.rules, city)))
            case Answer(amount) if city.asks in ANSWERS:
                return ANSWERS[city.asks](amount)
        return order
