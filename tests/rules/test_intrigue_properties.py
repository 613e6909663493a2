"""What holds in `intrigue`, whatever the rulers order and in whichever order they do."""

from hypothesis import given
from hypothesis import strategies as st

from paravia_rules import Amount, Finish, Most, Refusal, Strength
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bribe, Raid
from paravia_rules.santa_paravia.italy import MOST_STOCK, Phase, Work
from paravia_rules.santa_paravia.orders import Build
from tests.rules.intrigue import (
    GAME,
    advice,
    advised_year,
    after_years,
    attempt,
    city,
    give,
    table,
)
from tests.rules.playing import AMOUNTS
from tests.rules.test_properties import examples

SEATS, STRENGTHS = st.integers(0, 3), st.sampled_from(Strength)


def of(kind):
    if kind is Build:
        return st.builds(Build, st.sampled_from(Work), amount=AMOUNTS)
    if kind is Bribe:
        return st.builds(Bribe, AMOUNTS, SEATS)
    if kind in (Raid, Aid):
        return st.builds(kind, SEATS)
    return st.builds(kind, AMOUNTS) if issubclass(kind, Amount) else st.just(kind())


ORDERS = st.one_of([of(kind) for kind in GAME.orders if kind not in (Most, Finish)])
# A seat's year: for each phase, some orders, sensible or not, and the adviser who finishes it.
PHASES = st.tuples(st.lists(ORDERS | ORDERS.map(Most), max_size=8), STRENGTHS)
YEARS = st.lists(PHASES, min_size=4, max_size=4)
OPENINGS = st.builds(
    after_years, st.integers(0, 5), st.integers(2, 4), st.binary(max_size=2), st.integers(1, 4)
)
STOCKS = st.integers(0, 30) | st.integers(0, 30_000) | st.just(MOST_STOCK)
FEW = st.integers(0, 12)
CITIES = st.builds(
    city,
    glory=st.integers(0, 10),
    treasury=STOCKS | st.integers(-80_000, 0),
    soldiers=st.integers(15, 2000),
    rank=st.integers(1, 7),
    justice=st.integers(1, 4),
    raided=st.booleans(),
    **dict.fromkeys(("land", "grain", "serfs"), STOCKS),
    **dict.fromkeys(("merchants", "nobles", "markets", "mills", "palace", "cathedral"), FEW),
)


def secret_year(state, seat, phases):
    """Return the plain orders by which a seat seals its year, while the others do nothing."""
    given = []
    for orders, strength in phases:
        for order in orders:
            plain = GAME.resolve(GAME.view_for(state, seat), order)
            for each in () if isinstance(plain, Refusal) else plain:
                played = attempt(state, seat, each)
                state = played.state
                given += [] if played.refusal else [each]
        advised = advice(state, seat, strength)
        state = give(state, seat, *advised)
        given += advised
    assert state.public.phases[seat] is Phase.SEALED
    return given


def until_sealed(state, seat, orders):
    """Return the orders up to the first that seals the year, since the last seal is final."""
    for count, order in enumerate(orders, 1):
        state = give(state, seat, order)
        if state.public.phases[seat] is Phase.SEALED:
            return orders[:count]
    raise AssertionError("the year was never sealed")


@examples(30)
@given(OPENINGS, st.lists(YEARS, min_size=4, max_size=4), st.randoms(use_true_random=False))
def test_any_interleaving_of_the_same_orders_gives_the_same_year(opening, years, random):
    orders = {
        seat: until_sealed(opening, seat, secret_year(opening, seat, years[seat]))
        for seat in opening.public.awaited
    }
    seats = [seat for seat in orders for _ in orders[seat]]

    def played(seats):
        state, left = opening, {seat: iter(orders[seat]) for seat in orders}
        for seat in seats:
            state = give(state, seat, next(left[seat]))
        return state

    in_turn = played(seats)
    assert in_turn.public.year == opening.public.year + 1
    assert played(seats[::-1]) == played(random.sample(seats, len(seats))) == in_turn


@examples(30)
@given(OPENINGS, YEARS, STRENGTHS)
def test_advice_does_not_depend_on_another_rulers_secret_year(opening, year, strength):
    later = give(opening, 1, *secret_year(opening, 1, year))
    assert advised_year(later, 0, strength)[1] == advised_year(opening, 0, strength)[1]


@examples(150)
@given(st.lists(CITIES, min_size=2, max_size=4), st.booleans(), YEARS, st.binary(max_size=2))
def test_no_advice_is_refused(cities, rivals_dead, year, key):
    state = table(*cities, phase=Phase.MARKET, key=key)
    if rivals_dead:  # their phases stay open, so that the year is not resolved
        dead = [each._replace(realm=each.realm._replace(alive=False)) for each in cities[1:]]
        state = state._replace(public=state.public._replace(cities=(cities[0], *dead)))
    secret_year(state, 0, year)
