"""How the computer rulers of `intrigue` behave."""

from collections import Counter

import pytest

from paravia_rules import Strength
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bribe, Guard, Raid
from paravia_rules.santa_paravia.orders import Release, Seal, SetRate, Trade
from tests.rules.intrigue import advice, advised_year, after_years, city, give, table


def councils(*cities, strength=Strength.NORMAL):
    """Count the first seat's orders over 200 years that differ only in the secret dice."""
    states = (table(*cities, key=bytes([n, 0])) for n in range(200))
    return Counter(order for state in states for order in advice(state, 0, strength))


@pytest.mark.parametrize("strength", Strength)
def test_every_strength_uses_the_whole_council(strength):
    used = set()
    for army, land in ((25, 5000), (60, 5000), (60, 20_000), (200, 5000)):
        own = city(soldiers=army, land=land, raided=land == 5000)
        rivals = [city(soldiers=60, glory=n, land=5000) for n in range(5)]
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
        assert orders[Raid(raider)] > 2 * orders[Raid(other)]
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


def test_normal_advice_is_in_round_numbers():
    for years in range(0, 10, 3):
        _, orders = advised_year(after_years(years, 3, b"round"), 0)
        for order in orders:
            for kind, step in ((Trade | Release, 100), (Bribe, 50)):
                assert not isinstance(order, kind) or order.amount % step == 0, order
            assert (
                not isinstance(order, SetRate) or order.rate == "justice" or order.amount % 5 == 0
            )
