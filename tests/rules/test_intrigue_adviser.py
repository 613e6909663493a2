"""How the computer rulers of `intrigue` behave."""

from collections import Counter

import pytest

from paravia_rules import Strength
from paravia_rules.santa_paravia.intrigue import adviser
from paravia_rules.santa_paravia.intrigue.orders import (
    Accept,
    Aid,
    Bid,
    Bribe,
    Decline,
    Guard,
    Offer,
    Raid,
)
from paravia_rules.santa_paravia.intrigue.reasons import Reason
from paravia_rules.santa_paravia.intrigue.state import BrokenOath, Promise, Terms
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.orders import Build, Release, Seal, SetRate, Trade
from tests.rules.intrigue import GAME, advice, advised_year, after_years, city, give, table

PEACE = Terms(peace=2)


def councils(*cities, strength=Strength.NORMAL):
    """Count the first seat's orders over 200 years that differ only in the secret dice."""
    states = (table(*cities, key=bytes([n, 0])) for n in range(200))
    return Counter(order for state in states for order in advice(state, 0, strength))


@pytest.mark.parametrize("strength", Strength)
def test_every_strength_uses_the_whole_council(strength):
    used = set()
    for army, land in ((25, 5000), (60, 5000), (60, 20_000), (150, 5000)):
        own = city(soldiers=army, land=land, raided=land == 5000)
        rivals = [city(soldiers=60, glory=n, land=5000, mills=10, palace=5) for n in range(5)]
        rivals[0] = rivals[0]._replace(fiefs=("port",))
        used |= set(map(type, councils(own, *rivals, strength=strength)))
    assert used == {Guard, Raid, Aid, Bribe, Seal}


def test_the_same_table_draws_different_orders_but_the_same_year_never_does():
    cities = city(soldiers=45), city(), city(), city(glory=5, soldiers=200)
    assert {Raid(1), Raid(2)} <= set(councils(*cities))
    assert len({advice(table(*cities), 0) for _ in range(5)}) == 1


def test_a_ruler_remembers_who_raided_them():
    rivals = city(), city(), *[city(glory=5, soldiers=200)] * 3
    for raider, other in ((1, 2), (2, 1)):
        orders = councils(city(soldiers=45, raiders=(raider,)), *rivals)
        assert orders[Raid(raider)] > 1.5 * orders[Raid(other)]
        assert orders[Aid(raider)] == 0


def test_the_table_turns_on_a_ruler_who_is_near_the_crown():
    king = city(soldiers=100, glory=3, markets=10, mills=10, palace=10, cathedral=10)
    orders = councils(city(soldiers=100), city(soldiers=100), king)
    assert orders[Raid(2)] > 150
    assert {order.seat for order in orders if isinstance(order, Bribe)} == {2}


def test_advice_replaces_the_councils_standing_orders():
    state = table(city(), city(soldiers=500))
    changed = give(state, 0, Raid(1), Bribe(999, 1))
    assert give(changed, 0, *advice(changed, 0)) == give(state, 0, *advice(state, 0))


@pytest.mark.parametrize("standing", [Bid(50), Bid(9000), Bribe(9000, 1)])
def test_advice_names_each_sum_once_and_frees_florins_before_it_spends_them(standing):
    state = table(city(treasury=9000), city(), for_sale="port")
    changed = give(state, 0, standing)
    orders = advice(changed, 0)
    assert [order.amount > 0 for order in orders if isinstance(order, Bid)] == [True]
    assert give(changed, 0, *orders) == give(state, 0, *advice(state, 0))


def test_no_ruler_gets_two_offers_in_a_year_or_one_from_the_same_rival_in_the_next():
    cities, made = [city(soldiers=40, treasury=3000)] * 6, set()
    for n, year in enumerate((1403, 1404) * 10):
        state = table(*cities, phase=Phase.WORKS, year=year, key=bytes([n, 0]))
        for seat in range(6):
            made |= {(year, seat, o.seat) for o in advice(state, seat) if isinstance(o, Offer)}
    assert len(made) == len({(year, to) for year, _, to in made}) == len({m[1:] for m in made}) > 6


def test_normal_advice_is_in_round_numbers():
    for years in range(0, 10, 3):
        _, orders = advised_year(after_years(years, 3, b"round"), 0)
        for order in orders:
            for kind, step in ((Trade | Release, 100), (Bribe, 50)):
                assert not isinstance(order, kind) or order.amount % step == 0, order
            assert (
                not isinstance(order, SetRate) or order.rate == "justice" or order.amount % 5 == 0
            )


def answer(state, offer, character="neighbour"):
    """Return the first seat's answer to an offer from the second."""
    (order,) = GAME.answer(GAME.view_for(give(state, 1, offer), 0), Strength.NORMAL, character)
    return type(order), order.reason


BROKEN = (BrokenOath(1404, 1, 0, Promise.PEACE),)


@pytest.mark.parametrize(
    ("offer", "broken", "expected"),
    [
        (Offer(0, Terms(900), Terms(peace=1)), (), (Accept, Reason.GOOD_PRICE)),
        (Offer(0, Terms(), PEACE), (), (Accept, Reason.WANTS_PEACE)),
        (Offer(0, Terms(900), PEACE), BROKEN, (Decline, Reason.OATHBREAKER)),
        (Offer(0, Terms(peace=1), Terms(1000)), (), (Decline, Reason.TOO_LITTLE)),
        (Offer(0, Terms(peace=2, fief="bank"), Terms(1001)), (), (Decline, Reason.CANNOT_GIVE)),
        (Offer(0, Terms(100), Terms(fief="port")), (), (Decline, Reason.KEEPS_FIEF)),
        (Offer(0, Terms(fief="bank"), Terms(100)), (), (Accept, Reason.WANTS_FIEF)),
    ],
)
def test_an_offer_is_answered_with_a_reason_even_after_sealing(offer, broken, expected):
    cities = city(fiefs=("port",)), city(fiefs=("bank",)), city(), city()
    assert answer(give(table(*cities, broken=broken), 0, Seal()), offer) == expected


def test_nobody_swears_peace_with_a_ruler_who_is_near_the_crown():
    state = table(city(), city(glory=10, markets=6, mills=8, palace=5, cathedral=4), city())
    assert answer(state, Offer(0, Terms(1000), PEACE)) == (Decline, Reason.NEAR_THE_CROWN)


@pytest.mark.parametrize("character", GAME.characters)
def test_a_ruler_accepts_what_it_would_consider(character):
    state = table(city(fiefs=("port",)), city(treasury=9000, fiefs=("bank",)), city(), city())
    offers = adviser.would_consider(GAME.view_for(state, 0), 1, Strength.NORMAL, character)
    assert len(offers) >= 3
    assert {answer(state, offer, character)[0] for offer in offers} == {Accept}


@pytest.mark.parametrize(
    ("character", "breaks"), [("schemer", True), ("bishop", False), (None, False)]
)
def test_only_some_characters_break_their_word(character, breaks):
    def raids(key):
        state = table(city(soldiers=150), city(glory=5, mills=10, fiefs=("port",)), city(), key=key)
        state = give(give(state, 1, Offer(0, PEACE)), 0, Accept(1))
        return Raid(1) in advice(state, 0, character=character)

    assert any(raids(bytes([n, 0])) for n in range(20)) is breaks


def built(character=None, home=None, **news):
    own = city(treasury=6000, markets=6, home=home, glory=0)
    state = table(own, city(glory=10, mills=10, soldiers=0), phase=Phase.WORKS, year=1401, **news)
    return {
        order.what for order in advice(state, 0, character=character) if isinstance(order, Build)
    }


def test_a_ruler_suits_its_works_to_its_fief_and_the_herald():
    assert Work.CATHEDRAL not in built("banker") | built("banker", "river")
    assert Work.CATHEDRAL in built("banker", herald="jubilee")
    assert built("schemer", "river") != built("schemer", "quarry")


def test_the_reasons_are_those_of_the_advised_orders():
    state = table(city(treasury=5000), city(), city(), for_sale="port", herald="french")
    counsel = adviser.counsel(GAME.view_for(state, 0))
    assert (*(each.order for each in counsel), Seal()) == advice(state, 0)
    assert {Reason.FAIR_SHARE, Reason.WORTH_IT} <= {each.reason for each in counsel}
