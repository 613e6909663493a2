"""The `intrigue` edition's implementation of the `Game` interface."""

from dataclasses import replace

from paravia_rules.dice import Draws
from paravia_rules.game import (
    Audience,
    Caution,
    Event,
    Feat,
    Finish,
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
from paravia_rules.santa_paravia import cautions, intents, regent
from paravia_rules.santa_paravia.events import Bankrupted, RealmEvent
from paravia_rules.santa_paravia.game import SantaParavia
from paravia_rules.santa_paravia.governing import govern
from paravia_rules.santa_paravia.intrigue import adviser, council, deals, home, honours, oaths, year
from paravia_rules.santa_paravia.intrigue.adviser.styles import Character
from paravia_rules.santa_paravia.intrigue.events import EVENTS, DealEvent, Decided, Sealed, Unsealed
from paravia_rules.santa_paravia.intrigue.home import INTRIGUE
from paravia_rules.santa_paravia.intrigue.orders import (
    ORDERS,
    Aid,
    Bid,
    Bribe,
    DealOrder,
    Guard,
    Raid,
    Send,
    Unseal,
)
from paravia_rules.santa_paravia.intrigue.state import (
    REVISION,
    Council,
    IntrigueState,
    IntrigueView,
    OwnYear,
    Stance,
    Status,
)
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase
from paravia_rules.santa_paravia.ledger import Ledger
from paravia_rules.santa_paravia.orders import Collect, Done, EndTurn, Release, Seal, phases

# High scores from before there were fiefs stay on boards of their own.
BOARD, FIRST_BOARD = "intrigue-fiefs", "intrigue"


class Intrigue(Game[IntrigueState, IntrigueView]):
    name = SantaParavia.name
    edition = INTRIGUE.id
    revision = REVISION
    least_seats, seats, levels = 2, SantaParavia.seats, SantaParavia.levels
    rated = True
    characters = tuple(Character)
    orders = ORDERS
    events = EVENTS
    state_type = IntrigueState
    view_type = IntrigueView

    def start(self, setup: Setup, dice: Draws) -> Played[IntrigueState]:
        self.check(setup)
        return Played(year.start(setup, dice))

    def play_for(
        self, state: IntrigueState, seat: int, order: Order, dice: Draws
    ) -> Played[IntrigueState]:
        """Play a seat's order. The dice given are not used, since each seat has its own."""
        view, phase = state.public, state.public.phases[seat]
        if phase is Phase.OVER:
            return Played(state, refusal=Refusal("over"))
        own = state.own_years[seat]
        match phase, order:
            case _, Finish():
                return year.finish(state)
            case _, DealOrder() as dealing:
                return deals.play(state, self.view_for(state, seat), dealing)
            case Phase.WORKS, EndTurn() if view.has_council:
                return Played(state.with_year(own, Phase.COUNCIL))
            case (Phase.WORKS, EndTurn()) | (Phase.COUNCIL, Seal()):
                state, sealed = state.with_year(own, Phase.SEALED), Sealed(seat, own.council)
                return (
                    Played(state, (sealed,))
                    if state.public.awaited
                    else year.end_year(state, sealed)
                )
            case Phase.SEALED, Unseal():
                return self._unseal(state, own)
            case Phase.COUNCIL, _:
                decided = council.decide(self.view_for(state, seat), order)
                if isinstance(decided, Refusal):
                    return Played(state, refusal=decided)
                state = state.with_year(own._replace(council=decided), phase)
                return Played(state, (Decided(seat, decided),))
        return self._govern(state, own, order)

    def _govern(self, state: IntrigueState, own: OwnYear, order: Order) -> Played[IntrigueState]:
        rules, italy, _ = self.ledger(self.view_for(state, own.seat))
        dice = state.dice(f"seat {own.seat}", own.draws)
        played = govern(rules, italy, order, dice)
        if played.refusal:
            return Played(state, refusal=played.refusal)
        realm = played.state.realm
        if aside := own.realm.treasury - italy.realm.treasury:
            realm = realm._replace(treasury=realm.treasury + aside)
        own = own._replace(
            realm=realm,
            released=order.amount if isinstance(order, Release) else own.released,
            bankrupt=own.bankrupt or Bankrupted(own.seat) in played.events,
            draws=dice.used,
        )
        return Played(state.with_year(own, played.state.phase), played.events)

    def _unseal(self, state: IntrigueState, own: OwnYear) -> Played[IntrigueState]:
        if not state.public.has_council:
            return Played(state, refusal=Refusal("no_council"))
        if own.reopened == council.MOST_REOPENINGS:
            return Played(state, refusal=Refusal("reopened_too_often", council.MOST_REOPENINGS))
        state = state.with_year(own._replace(reopened=own.reopened + 1), Phase.COUNCIL)
        return Played(state, (Unsealed(own.seat),))

    def view_for(self, state: IntrigueState, seat: int | None) -> IntrigueView:
        view = state.public
        if seat is None or view.phases[seat] is Phase.OVER:
            return view
        own, known = state.own_years[seat], tuple([d for d in state.deals if seat in d.seats])
        # The state's treasury still holds these florins, so that no undo can lose or double them.
        if aside := deals.set_aside(known, seat, view.year):
            own = own._replace(realm=own.realm._replace(treasury=own.realm.treasury - aside))
        return view._replace(own=own, deals=known)

    def audience(self, event: Event) -> Audience:
        """Keep what befalls a realm to its ruler, until the reckoning tells of it."""
        if isinstance(event, RealmEvent) and not isinstance(event, Unsealed):
            return (event.seat,)
        return event.deal.seats if isinstance(event, DealEvent) else None

    def order_audience(self, seat: int) -> Audience:
        return (seat,)

    def own_draws(self, state: IntrigueState, seat: int) -> int:
        if not state.own_years:
            return 0
        # A gift that was received stops nothing, or a rival could stop an undo for one florin.
        bound = (d for d in state.deals if d.year == state.public.year and d.binds(seat))
        struck = (d for d in bound if d.status is Status.STRUCK)
        return state.own_years[seat].draws + sum(d.seat == seat or not d.is_gift for d in struck)

    def restored(self, state: IntrigueState, seat: int, earlier: IntrigueState) -> IntrigueState:
        return state.with_year(earlier.own_years[seat], earlier.public.phases[seat])

    def reopening(self) -> Order:
        return Unseal()

    def turns(self, view: IntrigueView) -> tuple[Turn, ...]:
        own = view.own.seat if view.own else None
        awaited = sorted(view.awaited, key=lambda seat: seat != own)
        return tuple([Turn(seat, view.round, view.round) for seat in awaited])

    def reigns(self, view: IntrigueView, seat: int) -> bool:
        return view.phases[seat] is not Phase.OVER

    def standings(self, view: IntrigueView) -> list[int]:
        return list(view.order) or year.merit(view, range(len(view.cities)))

    def outcome(self, view: IntrigueView) -> Outcome | None:
        if not view.order:
            return None
        places = tuple(view.order.index(seat) + 1 for seat in range(len(view.order)))
        scores = tuple(
            {
                "rank": city.realm.rank,
                "points": home.points(city),
                "treasury": city.realm.treasury,
                "years": city.realm.year - FIRST_YEAR,
            }
            for city in view.cities
        )
        crowned = view.cities[view.order[0]].realm.rank == INTRIGUE.crown
        return Outcome("crowned" if crowned else "uncrowned", view.order[0], places, scores)

    def feat(self, view: IntrigueView, seat: int) -> Feat | None:
        city = view.cities[seat]
        if city.realm.rank < INTRIGUE.crown:
            return None
        merit = FIRST_YEAR - city.realm.year + home.points(city) / 1000
        return Feat(f"{BOARD if city.home else FIRST_BOARD}-{view.level}", merit)

    def honours(self, view: IntrigueView, seat: int) -> list[str]:
        return honours.earned(view, seat)

    def betrayed(self, view: IntrigueView, seat: int) -> set[int]:
        return {oath.victim for oath in view.broken if oath.seat == seat}

    def ledger(self, view: IntrigueView, seat: int | None = None) -> Ledger:
        """Return a seat's figures. Without a seat, the view must be that of one."""
        return home.ledger(view, view.seat if seat is None else seat)

    def advise(
        self, view: IntrigueView, strength: Strength = Strength.NORMAL, character: str | None = None
    ) -> tuple[Order, ...]:
        return adviser.follow(view, adviser.style_for(view, strength, character))

    def answer(
        self, view: IntrigueView, strength: Strength = Strength.NORMAL, character: str | None = None
    ) -> tuple[Order, ...]:
        if not (view.own and deals.offers_to(view)):
            return ()
        return adviser.answer(view, adviser.style_for(view, strength, character))

    def regent(self, view: IntrigueView) -> tuple[Order, ...]:
        """Govern with care, and add nothing to the council's orders but to keep a promise."""
        ledger = self.ledger(view)
        if ledger.phase is not Phase.COUNCIL:
            return regent.orders(ledger)
        assert view.own
        if not oaths.perjury(view, view.own.council):
            return (Seal(),)
        owed = oaths.aid_owed(view)
        return Guard() if owed is None else Aid(owed), Seal()

    def resolve(self, view: IntrigueView, order: Order) -> tuple[Order, ...] | Refusal:
        ledger = self.ledger(view)
        match ledger.phase, order:
            case Phase.COUNCIL, Most(Bribe() | Bid() | Send() as inner):
                florins = council.most(view, inner)
                return (replace(inner, amount=florins),) if florins else ()
        return intents.resolve(ledger, order)

    def out_of_turn(self, order: Order) -> bool:
        return isinstance(order, DealOrder)

    def out_of_phase(self, view: IntrigueView, order: Order) -> Refusal | None:
        fits = self.out_of_turn(order) or self.ledger(view).phase in phases(order)
        return None if fits else Refusal("wrong_phase")

    def ends_phase(self, order: Order) -> bool:
        return isinstance(order, Release | Collect | EndTurn | Seal)

    def planned(self, view: IntrigueView, plan: tuple[Order, ...]) -> tuple[Order, ...]:
        return intents.from_phase(self.ledger(view).italy.phase, plan)

    def caution(self, view: IntrigueView, order: Order) -> Caution | None:
        ledger = self.ledger(view)
        if ledger.phase is not Phase.COUNCIL:
            return cautions.caution(ledger, order)
        assert view.own
        standing = view.own.council
        if isinstance(order, Raid) and isinstance(raid := council.decide(view, order), Council):
            return oaths.perjury(view, raid)
        asked = standing.stance is Stance.RAID  # when the raid was ordered
        return (
            oaths.perjury(view, standing) if isinstance(order, Seal | Done) and not asked else None
        )
