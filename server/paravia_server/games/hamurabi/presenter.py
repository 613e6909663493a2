"""This presenter turns Hamurabi's views, moves and refusals into blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from paravia_protocol.blocks import (
    Block,
    Column,
    Fact,
    Facts,
    Goal,
    Grid,
    Prose,
    Role,
    prose,
)
from paravia_protocol.controls import Field, amount_field
from paravia_protocol.picture import Picture
from paravia_protocol.prompts import AnswerKind, Limits, Prompt, amount_question
from paravia_rules import Amount, Caution, Most, Order, Refusal
from paravia_rules.hamurabi import Hamurabi, steward
from paravia_rules.hamurabi.adviser import LEAST_ACRES, MOST_STARVED
from paravia_rules.hamurabi.city import ACRES_A_BUSHEL, RATION, City, Ending, Question
from paravia_rules.hamurabi.events import Famine, FoodSpent, Waste
from paravia_rules.hamurabi.orders import ANSWERS, Answer, Buy, Continue, Feed, Plant, Sell
from paravia_rules.hamurabi.year import acres_a_head
from paravia_server.games.hamurabi import decisions, forms, manual, narration
from paravia_server.games.hamurabi.art.city import sumer_picture
from paravia_server.games.hamurabi.honours import HONOURS
from paravia_server.games.hamurabi.reasons import reason
from paravia_server.hall.audience.views import RecentPlay
from paravia_server.hall.records.game import Author, Move, Terms
from paravia_server.screens.presenter import Measure, Presenter
from paravia_server.screens.turn_menu import MenuItem, TurnMenu
from paravia_server.screens.words import number, short, some

STANDINGS = (
    Column("Ruler"),
    Column("People", numeric=True),
    *(Column(label, True, True) for label in ("Acres", "Bushels", "Starved")),
)
MEASURES: Mapping[str, Measure] = {
    "people": lambda _, city, __: city.people,
    "acres": lambda _, city, __: city.acres,
    "bushels": lambda _, city, __: city.bushels,
    "harvest": lambda _, city, __: city.report.harvest,
    "rats": lambda _, city, __: city.report.rats,
    "starved": lambda _, city, __: city.report.starved,
}
SYNONYMS = {
    "people": "population subjects serfs",
    "acres": "land hectares",
    "bushels": "treasury grain food store wheat money wealth",
    "harvest": "harvests crops",
    "starved": "starvation deaths",
}


class HamurabiPresenter(Presenter[Hamurabi, City]):
    title = "Hamurabi"
    opener = "hamurabi"
    editions = manual.EDITIONS
    topics = manual.TOPICS
    boards = manual.BOARDS
    honours = HONOURS
    numbers_menu = False
    first_year = 1
    measures = MEASURES
    measure_synonyms = SYNONYMS

    @staticmethod
    def date(year: int) -> str:
        return f"year {year}"

    @staticmethod
    def usual_years(terms: Terms) -> int:
        return 10

    @staticmethod
    def feat(scores: Mapping[str, Any]) -> str:
        return f"{scores['ending'].removeprefix('rated_')}, {some(scores['acres'], 'acre')}"

    @property
    def phase(self) -> str:
        return str(self.view.asks)

    @property
    def _most(self) -> int:
        return steward.most(self.game.rules, self.view)

    def ruler(self, seat: int) -> str:
        return f"{self.seats[seat].name} of Sumer"

    def picture(self, seat: int) -> Picture:
        return sumer_picture(self.view)

    def status(self, seat: int) -> Facts:
        city, term = self.view, self.game.rules.term
        facts = [
            Fact("Year", number(city.year), f"of {term}" if term and city.year <= term else ""),
            Fact("People", number(city.people), f"eat {number(steward.demand(city))}"),
            Fact("Acres", number(city.acres), f"{acres_a_head(city):,.1f} a head"),
            Fact("Bushels", number(city.bushels), "in store"),
        ]
        if city.price and city.asks not in (Question.CONTINUE, None):
            facts.append(Fact("Land at", number(city.price), "bushels an acre"))
        if city.ending is Ending.IMPEACHED:  # the rules leave that year out of the average
            share = 100 * city.report.starved / city.people
            facts.append(Fact("Starved", f"{share:.1f}%", "in the final year", Role.BAD))
        elif term:
            facts.append(Fact("Starved", f"{city.average_starved:.1f}%", "in an average year"))
        if term and city.asks:
            note = f"acres a head, {MOST_STARVED}% starved"
            facts.append(Fact("Goal", str(LEAST_ACRES), note))
        return Facts(tuple(facts))

    def goal(self, seat: int) -> Goal:
        return decisions.goal(self.game.rules, self.view)

    def points(self, seat: int) -> list[Block]:
        so_far = [prose(self.goal(seat).text)] if self.view.asks else []
        return [*decisions.ratings(self.game.rules), *so_far]

    @property
    def is_last_round(self) -> bool:
        return self.view.asks is not None and self.view.year == self.game.rules.term

    def report(self, seat: int, play: RecentPlay, was_told: bool = False) -> list[Prose]:
        told = [] if was_told else narration.year_in_brief(self.view)
        orders = [x.order for x in play.past.entries if x.order and x.author is Author.REGENT]
        if orders:
            last = self.all_in_words(orders[-len(ANSWERS) :])
            text = f"A regent answered for you, and last chose to {last}."
            told.append(prose(text, code="report_regent"))
        return told

    def standings(self) -> Grid:
        city = self.view
        last = city.report.starved if city.ending is Ending.IMPEACHED else 0
        figures = map(short, (city.people, city.acres, city.bushels, city.total_starved + last))
        return Grid(STANDINGS, ((self.seats[0].name, *figures),))

    def decision_figures(self) -> list[Block]:
        opening = Question.BUY if self.game.rules.term else Question.CONTINUE
        return [self.picture(0), self.status(0)] if self.view.asks is opening else []

    def briefing(self) -> list[Block]:
        asked = prose(self.question(Answer(0)).text, role=Role.STRONG, code="asked")
        return [*decisions.shortage(self.game.rules, self.view), asked]

    def decision(self) -> list[Block]:
        return [self.picture(0), *decisions.decision(self.view)]

    @classmethod
    def plan_parts(cls) -> tuple[str | Field, ...]:
        food = amount_field("Bushels for the people", "feed {}", Limits("bushels", 0, 10_000, 2000))
        return "buy 0 then sell 0 then", food, "then plant max"

    def menu(self) -> TurnMenu:
        return forms.for_question(self.game.rules, self.view), MenuItem(("advice", "help"))

    def preview(self, orders: Sequence[Order]) -> list[Block]:
        """Preview the first answer that does more than pass over a question about land."""
        ahead = self
        for order in orders:
            game, city = self.game, ahead.view
            (plain,) = cast("tuple[Order]", game.resolve(city, order))
            if plain is not orders[-1] and plain in (Buy(0), Sell(0)) and plain.tag == city.asks:
                asks = Question.SELL if isinstance(plain, Buy) else Question.FEED
                ahead = HamurabiPresenter(game, self.seats, replace(city, asks=asks))
                continue
            return ahead._preview(plain)
        return []

    def _preview(self, order: Order) -> list[Block]:
        city = self.view
        if not isinstance(order, Amount):
            return []
        refusal = self.game.out_of_phase(city, order)
        if not refusal and (lacking := steward.shortage(self.game.rules, city, order.amount)):
            refusal = Refusal(lacking, self._most)
        if refusal:
            return [prose(self.refusal(order, refusal), role=Role.BAD, code=refusal.reason)]
        caution = self.game.caution(city, order)
        blocks: list[Block] = []
        if order.amount >= 0:
            blocks.append(prose(forms.preview(self.game.rules, city, order.amount), code="preview"))
        if caution:
            blocks.append(prose(self.warning(caution), role=Role.BAD, code="caution"))
        elif order.amount >= 0 and city.asks is not Question.PLANT:
            left, acres = steward.bushels_after(city, order.amount), city.acres
            if city.asks is not Question.FEED:
                left -= steward.demand(city)
                acres += order.amount if city.asks is Question.BUY else -order.amount
            blocks += decisions.seed_warning(self.game.rules, city, left, acres)
        return blocks

    def narrate(self, moves: Sequence[Move], viewer: int | None, brief: bool) -> list[Block]:
        ruler = self.seats[0].name if viewer is None else None
        blocks: list[Block] = []
        for entry, _ in moves:
            if entry.restores and ruler:
                blocks.append(prose(f"{ruler} takes back the last orders.", code="taken_back"))
            blocks += [block for event in entry.events for block in narration.tell(event, ruler)]
        return blocks

    def reasons(self, advice: Sequence[Order]) -> list[str]:
        return [reason(self.game.rules, self.view, order) for order in advice]

    def verdict(self) -> list[Block]:
        return narration.verdict(self.view)

    def question(self, order: Order) -> Prompt:
        city, most = self.view, self._most
        limit, acres = f"At most {number(most)}", Limits("acres", 0, most)
        match city.asks:
            case Question.BUY:
                ask = f"How many acres will you buy, at {city.price} bushels?"
                spare = decisions.safe_trade(self.game.rules, city)
                safe = f", or {number(spare)} safely" if 0 < spare < most else ""
                return amount_question(f"{ask} {limit}{safe}; after 0 you may sell.", acres)
            case Question.SELL:
                ask = f"How many acres will you sell, at {city.price} bushels?"
                return amount_question(f"{ask} {limit}.", acres)
            case Question.FEED:
                ask, demand = "How many bushels will you feed the people?", steward.demand(city)
                need = f"{number(demand)} feeds everyone, at {RATION} each"
                limits = Limits("bushels", 0, most, min(most, demand))
                return amount_question(f"{ask} {limit}; {need}.", limits)
            case Question.PLANT:
                ask = f"How many acres will you plant? {limit}; a bushel sows {ACRES_A_BUSHEL}."
                return amount_question(ask, acres)
        return Prompt("Will you go on for another year?", AnswerKind.YES_OR_NO, ("yes", "no"))

    def refusal(self, order: Order, refusal: Refusal) -> str:
        city = self.view
        lacks = {
            "grain": f"there are only {some(city.bushels, 'bushel')} in store",
            "acres": f"you own only {some(city.acres, 'acre')}",
            "people": f"there are only {some(city.people, 'person', 'people')} to tend the fields",
        }
        if refusal.reason in lacks:
            return (
                f"Think again: {lacks[refusal.reason]}. The most is {number(refusal.limit or 0)}."
            )
        if refusal.reason == "too_many":
            return f"The steward cannot count so far. The most is {number(self._most)}."
        if isinstance(order, Sell) and city.asks is Question.BUY:
            return "The steward asks about buying first. Answer 0, and he will ask about selling."
        return f"That is not what the steward asked. {self.question(order).text}"

    @classmethod
    def instructions(cls, terms: Terms | None) -> Sequence[Block]:
        endless = terms is not None and cast("Hamurabi", terms.rules).rules.term is None
        return manual.WITHOUT_A_TERM if endless else manual.WITH_A_TERM

    def warning(self, caution: Caution) -> str:
        if isinstance(caution, FoodSpent):
            left, needed = some(caution.left, "bushel"), number(steward.demand(self.view))
            return f"That leaves {left}, and it takes {needed} to feed everyone."
        if isinstance(caution, Waste):
            return f"That is {number(caution.bushels)} more than they can eat, out of the seed."
        if not isinstance(caution, Famine):
            return "A negative number insults the steward. He will leave, and that ends the reign."
        fate = ", and you will be thrown out for it" if caution.impeached else ""
        return f"{number(caution.starving)} of {number(self.view.people)} will starve{fate}."

    @classmethod
    def in_words(cls, order: Order) -> str:
        match order:
            case Feed(bushels):
                return f"give the people {some(bushels, 'bushel')}"
            case Buy(acres) | Sell(acres) | Plant(acres):
                return f"{order.tag} {some(acres, 'acre') if acres else 'nothing'}"
            case Most(Plant()):
                return "plant all you can"
            case Continue():
                return "rule another year"
        return cls.phrase(order)

    @staticmethod
    def phrase(order: Order) -> str:
        match order:
            case Most():
                return "max"
            case Answer(amount):
                return number(amount)
            case Amount(amount):
                return f"{order.tag} {number(amount)}"
        return "yes" if isinstance(order, Continue) else "no"
