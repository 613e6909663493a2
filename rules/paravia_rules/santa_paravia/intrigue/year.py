"""The start of a game, the opening and the end of each year, and the end of the game."""

from collections.abc import Iterable, Sequence

from paravia_rules.dice import Draws
from paravia_rules.game import Event, Played, Setup
from paravia_rules.santa_paravia import harvest, turn_end
from paravia_rules.santa_paravia.events import Ended
from paravia_rules.santa_paravia.intrigue import home, reckoning
from paravia_rules.santa_paravia.intrigue.events import Reckoned
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.home import INTRIGUE
from paravia_rules.santa_paravia.intrigue.state import (
    FIRST_COUNCIL,
    FIRST_HERALD,
    REVISION,
    City,
    IntrigueState,
    IntrigueView,
    OwnYear,
)
from paravia_rules.santa_paravia.italy import FIRST_YEAR, Phase, Season


def start(setup: Setup, dice: Draws) -> IntrigueState:
    """Shuffle both decks, deal each city its home fief, and open the first year."""
    key = b"".join(dice.below(2**32).to_bytes(4, "big") for _ in range(8))
    death_years = tuple(turn_end.draw_death_year(INTRIGUE, dice) for _ in range(setup.rulers))
    fiefs, heralds = _shuffled(FIEFS, dice), _timely(_shuffled(HERALDS, dice))
    cities = tuple(City(home=fief) for fief in fiefs[: setup.rulers])
    view = IntrigueView(setup.level, setup.years, FIRST_YEAR, cities, ())
    state = IntrigueState(view, key, death_years, fiefs=fiefs[setup.rulers :], heralds=heralds)
    return open_year(state._replace(fixed_deck=setup.fixed_deck))


def _shuffled(deck: Iterable[str], dice: Draws) -> tuple[str, ...]:
    return tuple(sorted(deck, key=lambda _: dice.draw()))


def _timely(heralds: Sequence[str]) -> tuple[str, ...]:
    """Return the deck with each piece of news put off until a year that it fits."""
    left, deck = list(heralds), []
    for year in range(FIRST_HERALD, FIRST_HERALD + len(heralds)):
        deck.append(min(left, key=lambda key: not HERALDS[key].fits(year)))
        left.remove(deck[-1])
    return tuple(deck)


def open_year(state: IntrigueState) -> IntrigueState:
    """Show next year's news and fief, and bring in every harvest under one weather."""
    state = _turn_cards(state)
    view, dice = state.public, state.dice("harvest")
    weather = harvest.draw_weather(INTRIGUE, dice)
    cities = [
        city._replace(revision=REVISION) if city.realm.alive else city for city in view.cities
    ]
    gathered = {
        at: harvest.gather(home.harvest_rules(city, view.herald), city.realm, weather, dice)
        for at, city in enumerate(cities)
        if city.realm.alive
    }
    crop = sum(season.harvest for _, season in gathered.values())
    demand = sum(season.demand for _, season in gathered.values())
    prices = harvest.priced(INTRIGUE, Season(weather, 0, crop, demand), dice)
    for seat, (realm, own) in gathered.items():
        season = prices._replace(rats=own.rats, harvest=own.harvest, demand=own.demand)
        cities[seat] = cities[seat]._replace(realm=realm, season=season)
    phases = tuple(Phase.MARKET if city.realm.alive else Phase.OVER for city in cities)
    whims = state.dice("whims")
    return state._replace(
        public=view._replace(cities=tuple(cities), phases=phases),
        own_years=tuple(OwnYear(at, c.realm, whims.below(2**53)) for at, c in enumerate(cities)),
    )


def _turn_cards(state: IntrigueState) -> IntrigueState:
    view = state.public
    view = view._replace(herald=view.next_herald, next_herald=next(iter(state.heralds), None))
    state = state._replace(public=view, heralds=state.heralds[1:])
    if view.year + 1 < FIRST_COUNCIL:
        return state
    view = view._replace(for_sale=view.next_for_sale, next_for_sale=next(iter(state.fiefs), None))
    return state._replace(public=view, fiefs=state.fiefs[1:])


def end_year(state: IntrigueState, *events: Event) -> Played[IntrigueState]:
    """Reckon the year, and then open the next or end the game."""
    view = state.public
    state, results = reckoning.reckon(state)
    after, events = state.public, (*events, Reckoned(view.year), *results)
    crowned = any(city.realm.rank == INTRIGUE.crown for city in after.cities)
    if crowned or not after.living or view.round == view.years:
        return finish(state, *events)
    return Played(open_year(state), events)


def merit(view: IntrigueView, seats: Sequence[int]) -> list[int]:
    """Return the seats, best first: by rank, then points, then treasury, then as they are given."""

    def standing(seat: int) -> tuple[int, int, int]:
        city = view.cities[seat]
        return -city.realm.rank, -home.points(city), -city.realm.treasury

    return sorted(seats, key=standing)


def finish(state: IntrigueState, *events: Event) -> Played[IntrigueState]:
    """End the game on the public figures, so a year that is not resolved counts for nothing."""
    view, dice = state.public, state.dice("lots")
    order = merit(view, sorted(range(len(view.cities)), key=lambda _: dice.draw()))
    over = (Phase.OVER,) * len(order)
    view = view._replace(phases=over, order=tuple(order), payments=state.payments)
    ended = Ended(order[0], view.cities[order[0]].realm.rank == INTRIGUE.crown)
    return Played(state._replace(public=view, own_years=()), (*events, ended))
