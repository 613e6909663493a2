"""Santa Paravia's implementation of the `Game` interface."""

from paravia_rules.dice import Draws
from paravia_rules.game import (
    Caution,
    Feat,
    Finish,
    Game,
    Order,
    Outcome,
    Played,
    Refusal,
    Setup,
    Strength,
    Turn,
)
from paravia_rules.santa_paravia import (
    adviser,
    cautions,
    harvest,
    honours,
    intents,
    regent,
    turn_end,
)
from paravia_rules.santa_paravia.editions import Edition
from paravia_rules.santa_paravia.events import EVENTS
from paravia_rules.santa_paravia.governing import govern
from paravia_rules.santa_paravia.italy import (
    FIRST_YEAR,
    Italy,
    Phase,
    Realm,
    SantaParaviaState,
    merit,
    points,
)
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import ORDERS, Collect, EndTurn, Release, phases


class SantaParavia(Game[SantaParaviaState, Italy]):
    name = "santa-paravia"
    revision = 1
    seats = 6
    levels = 4
    orders = ORDERS
    events = EVENTS
    state_type = SantaParaviaState
    view_type = Italy

    def __init__(self, rules: Edition) -> None:
        self.rules = rules
        self.edition = rules.id
        self.rated = rules.limited_credit  # with unlimited credit a crown can be bought

    def start(self, setup: Setup, dice: Draws) -> Played[SantaParaviaState]:
        self.check(setup)
        death_years = tuple(turn_end.draw_death_year(self.rules, dice) for _ in range(setup.rulers))
        if self.rules.draws_for_peppone:
            dice.draw()
        italy = Italy(setup.level, (Realm(),) * setup.rulers, setup.years)
        reaped = harvest.reap(self.rules, italy, dice)
        return Played(SantaParaviaState(reaped.state, death_years), reaped.events)

    def play_for(
        self, state: SantaParaviaState, seat: int, order: Order, dice: Draws
    ) -> Played[SantaParaviaState]:
        played = self._play(state, seat, order, dice)
        return Played(
            SantaParaviaState(played.state, state.death_years), played.events, played.refusal
        )

    def _play(
        self, state: SantaParaviaState, seat: int, order: Order, dice: Draws
    ) -> Played[Italy]:
        rules, italy = self.rules, state.italy
        match italy.phase, order:
            case Phase.OVER, _:
                return Played(italy, refusal=Refusal("over"))
            case _ if seat != italy.seat:
                return Played(italy, refusal=Refusal("not_your_turn"))
            case Phase.WORKS, EndTurn():
                return turn_end.end_turn(rules, italy, state.death_years[italy.seat], dice)
            case _, Finish():
                return turn_end.finish(rules, italy)
        return govern(rules, italy, order, dice)

    def view_for(self, state: SantaParaviaState, seat: int | None) -> Italy:
        return state.italy

    def turns(self, view: Italy) -> tuple[Turn, ...]:
        if view.phase is Phase.OVER:
            return ()
        return (Turn(view.seat, view.turn, view.realm.year - FIRST_YEAR + 1),)

    def reigns(self, view: Italy, seat: int) -> bool:
        return view.phase is not Phase.OVER and view.realms[seat].alive

    def standings(self, view: Italy) -> list[int]:
        """Return the seats, best first. In the ports the winner need not be first in merit."""
        return sorted(merit(view, self.rules.whole), key=lambda seat: seat != view.winner)

    def outcome(self, view: Italy) -> Outcome | None:
        if view.phase is not Phase.OVER:
            return None
        order = self.standings(view)
        places = tuple(order.index(seat) + 1 for seat in range(len(order)))
        scores = tuple(
            {
                "rank": realm.rank,
                "points": points(realm, self.rules.whole),
                "treasury": realm.treasury,
                # A crown that wins at once does so before the year goes up.
                "years": realm.year - FIRST_YEAR + self._crowned_mid_year(realm),
            }
            for realm in view.realms
        )
        crowned = view.winner is not None and view.realms[view.winner].rank == self.rules.crown
        return Outcome("crowned" if crowned else "uncrowned", view.winner, places, scores)

    def _crowned_mid_year(self, realm: Realm) -> bool:
        return self.rules.crown_wins_at_once and realm.rank == self.rules.crown

    def ledger(self, view: Italy, seat: int | None = None) -> Ledger:
        return Ledger(self.rules, view, view.seat if seat is None else seat)

    def advise(
        self, view: Italy, strength: Strength = Strength.NORMAL, character: str | None = None
    ) -> tuple[Order, ...]:
        return adviser.advise(self.ledger(view), strength)

    def regent(self, view: Italy) -> tuple[Order, ...]:
        return regent.orders(self.ledger(view))

    def resolve(self, view: Italy, order: Order) -> tuple[Order, ...] | Refusal:
        return intents.resolve(self.ledger(view), order)

    def out_of_phase(self, view: Italy, order: Order) -> Refusal | None:
        return None if view.phase in phases(order) else Refusal("wrong_phase")

    def ends_phase(self, order: Order) -> bool:
        return isinstance(order, Release | Collect | EndTurn)

    def planned(self, view: Italy, plan: tuple[Order, ...]) -> tuple[Order, ...]:
        return intents.from_phase(view.phase, plan)

    def feat(self, view: Italy, seat: int) -> Feat | None:
        realm = view.realms[seat]
        if not self.rated or realm.rank < self.rules.crown:
            return None
        tie_break = points(realm, self.rules.whole) / 1000
        return Feat(f"crown-{view.level}", FIRST_YEAR - realm.year + tie_break)

    def honours(self, view: Italy, seat: int) -> list[str]:
        is_crowned = view.winner == seat and self.feat(view, seat)
        return honours.earned(view.realms[seat]) if is_crowned else []

    def caution(self, view: Italy, order: Order) -> Caution | None:
        return cautions.caution(self.ledger(view), order)
