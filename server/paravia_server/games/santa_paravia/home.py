"""The base of every edition's presenter, with all that they show alike of a year at home."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from paravia_protocol.blocks import Block, Goal, Heading, Role, prose
from paravia_protocol.controls import Button, Field, FieldKind, Option, amount_field
from paravia_protocol.picture import Picture
from paravia_protocol.prompts import Limits, Prompt
from paravia_rules import Amount, Caution, Most, Order, Refusal
from paravia_rules.santa_paravia.cautions import Traps
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase, Realm, Work
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import (
    Again,
    Build,
    BuildForPoints,
    Collect,
    Done,
    EndTurn,
    Feed,
    Provide,
    Release,
    SetJustice,
    SetRate,
    Trade,
)
from paravia_rules.santa_paravia.works import PLATOON
from paravia_server.games.santa_paravia import briefing, grammar, points, questions, refusals
from paravia_server.games.santa_paravia.art.realm import realm_picture
from paravia_server.games.santa_paravia.figures import Figures
from paravia_server.games.santa_paravia.names import JUSTICE, RATES, WORK_NAMES, Names
from paravia_server.games.santa_paravia.narration import works_built
from paravia_server.games.santa_paravia.points import Other
from paravia_server.screens.presenter import Measure, Presenter, Rules, View
from paravia_server.screens.words import number, some

CHARTED = (
    *("land", "serfs", "treasury", "grain", "soldiers", "merchants", "nobles", "clergy"),
    *("markets", "mills", "palace", "cathedral"),
)
SYNONYMS = {
    "points": "score standings",
    "land": "hectares acres",
    "serfs": "people population peasants subjects",
    "treasury": "florins money gold cash wealth debt",
    "grain": "steres bushels food wheat granary",
    "soldiers": "army troops platoons",
    "nobles": "nobility",
    "clergy": "priests",
    "markets": "marketplaces",
    "palace": "palaces",
    "cathedral": "cathedrals",
}


def realm_measures(realm: Callable[[Any, int], Realm]) -> Mapping[str, Measure]:
    """Return what can be charted of a realm, given the way to find a seat's realm in a view."""

    def measure(field: str) -> Measure:
        return lambda _, view, seat: getattr(realm(view, seat), field)

    return {field: measure(field) for field in CHARTED}


class HomePresenter(Presenter[Rules, View]):
    first_year = FIRST_YEAR
    measure_synonyms = SYNONYMS

    @abstractmethod
    def ledger(self, seat: int | None = None) -> Ledger:
        """Return a seat's ledger, by default that of the ruler who is deciding."""

    def names(self, seat: int | None = None) -> Names:
        rules, italy, _ = self.ledger(seat)
        return Names(rules, self.seats, italy)

    def figures(self, seat: int) -> Figures:
        return Figures(self.ledger(seat), self.seats[seat].lady)

    @staticmethod
    def date(year: int) -> str:
        return str(FIRST_YEAR + year - 1)

    def ruler(self, seat: int) -> str:
        return self.names(seat).in_full(seat)

    def goal(self, seat: int) -> Goal:
        return points.goal(self.ledger(seat), self.seats[seat].lady)

    def points(self, seat: int) -> list[Block]:
        ledger = self.ledger(seat)
        sources = points.sources(ledger, self._other_points(seat))
        if not (self.turn and ledger.realm.alive):
            return [prose(f"{some(ledger.points, 'point')} in all.", code="points"), sources]
        return [prose(self.goal(seat).text, code="points"), sources, *points.cheapest(ledger)]

    def _other_points(self, seat: int) -> Sequence[Other]:
        return ()

    def picture(self, seat: int) -> Picture:
        ledger = self.ledger(seat)
        grade = ledger.rules.grade(ledger.italy.season.weather) if ledger.phase else None
        return realm_picture(ledger, grade=grade, raided=ledger.realm.raided)

    def decision_figures(self) -> list[Block]:
        seat = self.ledger().seat
        picture = [self.picture(seat)] if self.phase == Phase.WORKS else []
        return [self._heading(), *picture, self.key_figures(seat, deciding=True)]

    def _heading(self) -> Heading:
        ledger = self.ledger()
        goal = ", ".join(self.goal(ledger.seat).figures[:2])
        return Heading(f"{ledger.realm.year}, {self.ruler(ledger.seat)}: {self.phase} ({goal})")

    @classmethod
    def plan_parts(cls) -> tuple[str | Field, ...]:
        feeding = amount_field("Feed the city", "feed {}%", Limits("%", 100, 200, 130))
        works = (Option(f"build {what} max then done", WORK_NAMES[what]) for what in Work)
        options = *works, Option("done", "Nothing")
        note = "Taxes stay as they are, and you build what cash allows and points reward."
        building = Field(FieldKind.CHOICE, "Build", "{}", options[0].value, options, note=note)
        return feeding, "then done then", building

    def shortcuts(self) -> tuple[Button, ...]:
        repeats = self.phase == Phase.MARKET and self.ledger().realm.year > FIRST_YEAR
        return (Button("again", "As last year"),) if repeats else ()

    def _outcome(self, tie_break: str) -> list[Block]:
        """Name the table's winner. The ledger has the rules' own, who may have resigned."""
        winner, (rules, italy, _) = self.winner, self.ledger(0)
        if italy.winner is None:
            return [prose("Every ruler is dead. In this edition that means nobody wins.")]
        if winner is None:
            why = "The game was not played out" if self.void else "Every ruler has resigned"
            return [prose(f"{why}, so nobody wins.", code="no_winner")]
        rank = italy.realms[winner].rank
        how = "wears the crown, and wins" if rank == rules.crown else "wins, though without a crown"
        blocks: list[Block] = [prose(f"{self.ruler(winner)} {how}.", role=Role.GOOD, code="winner")]
        if winner != italy.winner:
            passed_over = f"{self.ruler(italy.winner)} stood higher, but had resigned."
            blocks.append(prose(passed_over, code="leader_resigned"))
        elif sum(realm.rank == rank for realm in italy.realms) > 1:
            blocks.append(prose(f"Between equal titles, {tie_break}."))
        return blocks

    def question(self, order: Order) -> Prompt:
        return questions.question(self.ledger(), order)

    def refusal(self, order: Order, refusal: Refusal) -> str:
        return refusals.explain(self.ledger(), order, refusal)

    def why_idle(self, seat: int, order: Order) -> str:
        ledger = self.ledger(seat)
        if isinstance(order, BuildForPoints) and briefing.is_past_points(ledger, order.what):
            insist = self.phrase(Most(Build(order.what)))
            return f'{briefing.last_point(ledger, [order.what])} "{insist}" builds more.'
        return super().why_idle(seat, order)

    def remedy(self, order: Order, refusal: Refusal) -> tuple[str, Order] | None:
        return refusals.remedy(self.ledger(), order, refusal)

    def warning(self, caution: Caution) -> str:
        assert isinstance(caution, Traps)
        return briefing.warning(self.names(), caution)

    @classmethod
    def in_words(cls, order: Order) -> str:
        match order:
            case Trade(amount):
                goods = f"{some(amount, briefing.UNITS[order.good])} of {order.good}"
                return f"{'buy' if order.buys else 'sell'} {goods}"
            case Release(steres) | Provide(steres):
                return f"give the city {some(steres, 'stere')}"
            case Feed(percent):
                return f"give the city {number(percent)}% of its demand"
            case SetJustice(step) if step in JUSTICE:
                return f"make justice {JUSTICE[step]}"
            case SetRate(amount):
                return f"set {RATES[order.rate]} to {number(amount)}%"
            case Build(what, amount=count):
                return f"raise {works_built(what, count)}"
            case BuildForPoints(what):
                return f"raise {briefing.COUNTED[what]} as cash allows"
            case Collect():
                return "collect the taxes"
            case EndTurn():
                return "end the works"
            case Done():
                return "go on"
            case Again():
                return "do as last year"
        return cls.phrase(order)

    @staticmethod
    def phrase(order: Order) -> str:
        match order:
            case Feed(percent):
                return f"feed {number(percent)}%"
            case Provide(steres):
                return f"feed {number(steres)} steres"
            case Build(Work.SOLDIERS, amount=companies):
                return f"build soldiers {companies}{' companies' if companies >= PLATOON else ''}"
            case BuildForPoints(what):
                return f"build {what} max"
            case Most(Build(what)):
                return f"build {what} max anyway"
            case Again():
                return "again"
            case Most(inner):
                return f"{grammar.stem(inner)} max"
            case Amount(amount):
                return f"{grammar.stem(order)} {number(amount)}"
        return "done"
