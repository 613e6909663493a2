"""Each rule of docs/intrigue.md, with exact values."""

import pytest

from paravia_rules import Dice, Finish, Refusal, Setup, Tape
from paravia_rules.santa_paravia.events import Ended
from paravia_rules.santa_paravia.intrigue import battles, crown, home, peppone
from paravia_rules.santa_paravia.intrigue.accounts import Accounts
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bribe, Guard, Raid, Unseal
from paravia_rules.santa_paravia.intrigue.state import (
    Arrivals,
    Council,
    Payment,
    Peppone,
    Ride,
    Spoils,
    Stance,
)
from paravia_rules.santa_paravia.italy import Phase, Realm, Work
from paravia_rules.santa_paravia.orders import (
    Build,
    BuyGrain,
    BuyLand,
    EndTurn,
    Release,
    Seal,
    SellGrain,
    SellLand,
)
from tests.rules.intrigue import GAME, attempt, city, give, seal_all, table

SACKED, HELD = 0, 0.999999  # a battle's draw
GUARD = Council()
CROWNED = {"markets": 6, "mills": 8, "palace": 5, "cathedral": 4, "justice": 1}  # 42 points


def raid(seat):
    return Council(Stance.RAID, seat)


def aid(seat):
    return Council(Stance.AID, seat)


def bribe(florins, seat):
    return Council(purse=florins, against=seat)


def spent(phase, *orders, **realm):
    state = give(table(city(treasury=50_000, **realm), city(), phase=phase), 0, *orders)
    return 50_000 - state.own_years[0].realm.treasury


def war(cities, councils, ride, draws, purses=None):
    """Return the battles, the cities after them, and Peppone."""
    view, accounts = table(*cities).public, Accounts(cities)
    fought = battles.fight(view, cities, dict(enumerate(councils)), ride, (), Tape(draws))
    battles.settle(view, fought, accounts)
    baron = battles.pay_peppone(view.peppone, ride, fought[0], purses or {}, accounts)
    return fought, accounts.cities, baron


def test_a_year_opens_with_one_weather_and_one_pair_of_prices():
    seasons = [each.season for each in GAME.start(Setup(6), Dice(b"1")).state.public.cities]
    assert len({(each.weather, each.grain_price, each.land_price) for each in seasons}) == 1
    assert len({(each.rats, each.harvest) for each in seasons}) == 6


@pytest.mark.parametrize(
    ("orders", "florins"),
    [
        ([BuyGrain(60_000)], 4500),
        ([BuyGrain(30_000)], 1875),
        ([BuyGrain(30_000), BuyGrain(30_000)], 4500),
        ([BuyGrain(30_000), SellGrain(30_000)], 0),
        ([SellGrain(30_000)], -1200),
        ([BuyGrain(1)], 1),
        ([SellGrain(1)], 0),
        ([BuyLand(4000)], 12_000),
        ([SellLand(2000)], -3200),
        ([BuyLand(1)], 3),
        ([SellLand(1)], -1),
    ],
)
def test_a_rulers_own_trading_moves_the_price(orders, florins):
    assert spent(Phase.MARKET, *orders, grain=30_000) == florins


@pytest.mark.parametrize(
    ("orders", "florins"),
    [
        ([Build(Work.MARKET, amount=3)], 3300),
        ([Build(Work.MARKET)] * 3, 3300),
        ([Build(Work.MARKET), Build(Work.MILL)], 3000),
        ([Build(Work.SOLDIERS), Build(Work.SOLDIERS, amount=2)], 3750),
    ],
)
def test_each_further_work_of_a_kind_costs_a_tenth_more(orders, florins):
    assert spent(Phase.WORKS, *orders, markets=4) == florins


def test_no_newcomer_or_invader_follows_the_release():
    state = table(city(grain=50_000, soldiers=0), city(soldiers=500), phase=Phase.MARKET)
    realm = give(state, 0, Release(40_000)).own_years[0].realm
    assert (realm.land, realm.merchants, realm.nobles, realm.clergy) == (10_000, 25, 4, 5)


@pytest.mark.parametrize(("past", "rank"), [((1, 1), 7), ((4, 1), 4), ((1, 3), 5)])
def test_the_harshest_justice_of_three_years_judges_the_title(past, rank):
    state = seal_all(
        table(city(past_justice=past, **CROWNED), city(), year=1401, phase=Phase.WORKS)
    )
    assert state.public.cities[0].realm.rank == rank
    assert state.public.cities[0].past_justice == (past[1], 1)


def test_appeal_grows_with_grain_and_falls_with_taxes():
    assert home.appeal(Realm(), 1.2) == pytest.approx(0.5 * 69**2)
    assert home.appeal(Realm(income_tax=0, justice=1), 1.95) == pytest.approx(87**2)
    assert home.appeal(Realm(), 0.95) == home.appeal(Realm(customs=100), 2) == 0


def test_the_cities_share_the_settlers_by_appeal():
    shares = home.share_settlers(1405, [3, 1], Tape([0] * 4 + [0.5] * 4))
    assert shares == [Arrivals(225, 48, 2, 4), Arrivals(75, 16, 1, 1)]
    assert home.share_settlers(1405, [0, 0], Tape([0.9] * 8)) == [Arrivals()] * 2


def test_the_settlers_arrive_at_the_reckoning():
    state = table(city(), city(), year=1400, phase=Phase.WORKS)
    state = state.with_year(state.own_years[0]._replace(released=15_000), Phase.WORKS)
    realms = [each.realm for each in seal_all(state).public.cities]
    assert [(realm.serfs, realm.merchants) for realm in realms] == [(2220, 89), (2000, 25)]


@pytest.mark.parametrize(("year", "phase"), [(1401, Phase.SEALED), (1402, Phase.COUNCIL)])
def test_the_council_meets_from_1402(year, phase):
    state = give(table(city(), city(), year=year, phase=Phase.WORKS), 0, EndTurn())
    assert state.public.phases[0] is phase


def test_a_later_order_replaces_the_stance_or_the_purse_but_not_both():
    state = give(table(city(), city(), city()), 0, Raid(1), Bribe(300, 1), Aid(2), Bribe(1000, 2))
    assert state.own_years[0].council == Council(Stance.AID, 2, 1000, 2)
    assert give(state, 0, Guard()).own_years[0].council == bribe(1000, 2)
    assert give(state, 0, Bribe(0)).own_years[0].council == aid(2)


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (Raid(0), Refusal("own_city")),
        (Aid(2), Refusal("no_such_ruler")),
        (Raid(-1), Refusal("no_such_ruler")),
        (Bribe(5), Refusal("no_such_ruler")),
        (Bribe(5, 0), Refusal("own_city")),
        (Bribe(-1, 1), Refusal("too_few", 0)),
        (Bribe(1001, 1), Refusal("no_cash", 1000)),
        (Build(Work.MARKET), Refusal("wrong_phase")),
        (Unseal(), Refusal("wrong_phase")),
    ],
)
def test_the_council_refuses(order, refusal):
    state = table(city(), city(), city(alive=False))
    played = attempt(state, 0, order)
    assert (played.refusal, played.state) == (refusal, state)


@pytest.mark.parametrize(
    ("councils", "ride"),
    [
        ([], Ride(1, 100, 0)),
        ([bribe(300, 0), bribe(200, 2), bribe(209, 2)], Ride(2, 127, 409)),
        ([bribe(300, 0), bribe(300, 2)], Ride(1, 100, 0)),
    ],
    ids=["unpaid", "purses add up", "a tie"],
)
def test_peppone_takes_the_best_offer_or_else_the_leader_not_sacked_last_year(councils, ride):
    view = table(city(glory=9, raided=True), city(glory=5, soldiers=40), city(soldiers=99)).public
    assert peppone.ride(view, dict(enumerate(councils)), Tape([0.9])) == ride


def test_peppone_draws_lots_among_equals_and_spares_nobody_if_all_were_sacked():
    view = table(city(raided=True), city(glory=9, alive=False), city(raided=True)).public
    assert [peppone.ride(view, {}, Tape([draw])).target for draw in (0.4, 0.5)] == [0, 2]


def test_peppone_keeps_only_the_best_purses_and_names_their_payers_at_the_end():
    state = table(city(), city(), city(soldiers=10**6))
    state = seal_all(give(give(state, 0, Bribe(300, 2)), 1, Bribe(200, 0)))
    assert [each.realm.treasury for each in state.public.cities] == [700, 1000, 1000]
    assert (state.public.peppone.purse, state.public.payments) == (300, ())
    assert give(state, 0, Finish()).public.payments == (Payment(1405, 0, 300, 2),)


@pytest.mark.parametrize(
    ("stance", "ally", "raided", "defence"),
    [
        (GUARD, GUARD, False, 300),
        (aid(1), GUARD, False, 100),
        (GUARD, aid(0), False, 360),
        (aid(1), aid(0), True, 240),
    ],
)
def test_the_defence_and_the_odds(stance, ally, raided, defence):
    cities = city(soldiers=100, raided=raided), city(soldiers=60), city(soldiers=40)
    (battle,), *_ = war(cities, [stance, raid(0), ally], Ride(0, 40, 0), [HELD])
    assert (battle.force, battle.defence) == (100, defence)
    assert battle.chance == 100**2 / (100**2 + defence**2)


def test_a_city_that_holds_leaves_its_glory_to_its_allies_and_costs_the_raider_a_fifth():
    cities = city(glory=7), city(soldiers=100), city(glory=3)
    _, after, _ = war(cities, [GUARD, raid(0), aid(0)], Ride(0, 50, 0), [HELD])
    assert [(each.glory, each.realm.soldiers) for each in after] == [(7, 25), (0, 80), (4, 25)]
    assert (after[0].realm, after[0].raiders) == (cities[0].realm, (1,))
    assert war([city(), city()], [GUARD] * 2, Ride(0, 50, 0), [HELD])[1][0].glory == 1


def test_aid_counts_for_less_at_the_same_city_in_the_next_year():
    view = seal_all(give(table(city(), city(), city(glory=9)), 0, Aid(1))).public
    assert [battles.aid(view, *pair) for pair in ((0, 1), (0, 2), (1, 0))] == [12.5, 37.5, 37.5]


def test_a_sack_is_shared_by_force_and_peppones_florins_by_purse():
    rich = {"land": 11_000, "treasury": 4000, "merchants": 80, "markets": 3, "mills": 4}
    cities = city(glory=5, soldiers=100, **rich), city(soldiers=100), city(), city()
    councils = [GUARD, raid(0), GUARD, GUARD]
    (battle,), after, baron = war(cities, councils, Ride(0, 300, 400), [SACKED], {2: 300, 3: 100})
    assert battle.spoils == Spoils(land=2000, florins=1000, merchants=20, plunder=400)
    left = {"land": 9000, "treasury": 3000, "merchants": 60, "markets": 2, "mills": 4}
    assert after[0] == city(glory=4, raiders=(1,), soldiers=90, raided=True, **left)
    assert after[1] == city(glory=3, soldiers=90, land=10_500, treasury=1350, merchants=30)
    assert [each.realm.treasury for each in after[2:]] == [1787, 1262]
    assert baron == Peppone(land=11_500, purse=400)


def test_peppone_unpaid_keeps_his_florins():
    *_, baron = war([city(), city()], [GUARD] * 2, Ride(0, 50, 0), [SACKED])
    assert baron == Peppone(land=11_666, purse=370)


def test_a_poor_city_yields_little_and_less_glory_to_a_greater_one():
    poor = city(land=4000, treasury=-500, merchants=3, soldiers=15)
    _, after, _ = war([poor, city()], [GUARD, raid(0)], Ride(0, 0, 0), [SACKED])
    assert after[0] == poor._replace(realm=poor.realm._replace(raided=True), raiders=(1,))
    assert (after[1].glory, after[1].realm.treasury) == (1, 1020)


def test_two_rulers_can_sack_each_other_at_the_same_moment():
    _, after, _ = war([city(), city()], [raid(1), raid(0)], Ride(0, 0, 0), [SACKED] * 2)
    assert after[0].realm == after[1].realm == Realm(treasury=1120, soldiers=21, raided=True)


def test_soldiers_raised_this_year_do_not_fight():
    state = table(city(treasury=2000), city(), phase=Phase.WORKS)
    state = give(give(state, 0, Build(Work.SOLDIERS), EndTurn(), Raid(1)), 1, EndTurn(), Raid(0))
    fought = seal_all(give(state, 1, Bribe(1, 0))).public.reckoning.battles
    assert [(battle.force, battle.defence) for battle in fought] == [(87, 25), (25, 25)]


@pytest.mark.parametrize(("stance", "winner"), [(Guard(), 0), (Raid(0), None)])
def test_battles_come_before_titles(stance, winner):
    state = table(city(glory=6, **CROWNED), city(soldiers=10**6), city())
    outcome = GAME.outcome(seal_all(give(state, 1, stance, Bribe(1, 2))).public)
    assert (outcome and outcome.winner) == winner


def test_the_warning_of_a_crown_counts_past_justice():
    view = table(city(**CROWNED), city(past_justice=(2, 1), **CROWNED), city()).public
    assert [crown.points_to_crown(view, seat) for seat in range(3)] == [6, 12, 42]
    assert [crown.points_to_crown(view, seat) > crown.reach(view, seat) for seat in (1, 2)] == [
        True
    ] * 2


def test_the_warning_names_a_ruler_who_can_buy_the_crown_and_not_a_poorer_one_with_more_points():
    rich = city(treasury=49_000, glory=10, markets=6, nobles=15, justice=1)
    poor = city(glory=10, markets=6, nobles=15, justice=1, mills=10, treasury=0)
    state = table(rich, poor, phase=Phase.WORKS)
    assert [home.points(each) for each in state.public.cities] == [34, 35]
    assert crown.near_the_crown(state.public) == [0]


def test_rulers_crowned_together_rank_by_points_then_treasury_then_lots():
    def order(key, *cities):
        return seal_all(table(*cities, key=key, year=1401, phase=Phase.WORKS)).public.order

    king, keys = city(glory=6, **CROWNED), [bytes([n]) for n in range(8)]
    richer, greater = city(glory=6, treasury=1001, **CROWNED), city(glory=7, **CROWNED)
    assert {order(key, king, richer, greater) for key in keys} == {(2, 1, 0)}
    assert {order(key, king, king) for key in keys} == {(0, 1), (1, 0)}


def test_the_dead_leave_the_game_and_the_last_death_ends_it():
    state = seal_all(table(city(), city(glory=9), deaths=(1407, 1406)))
    assert [each.death is not None for each in state.public.reckoning.cities] == [False, True]
    assert state.public.awaited == [0]
    assert attempt(state, 1, Guard()).refusal == Refusal("over")
    state = seal_all(state.with_year(state.own_years[0], Phase.COUNCIL))
    outcome = GAME.outcome(state.public)
    assert (outcome.ending, outcome.winner) == ("uncrowned", 1)


@pytest.mark.parametrize(("years", "order"), [(6, (1, 0)), (7, ())])
def test_an_agreed_length_ends_the_game_after_its_last_reckoning(years, order):
    assert seal_all(table(city(), city(glory=9), years=years)).public.order == order


def test_finish_ends_the_game_on_the_opening_figures():
    state = table(city(treasury=4000), city(glory=1), phase=Phase.WORKS)
    played = attempt(give(state, 0, Build(Work.MARKET, amount=3)), 0, Finish())
    assert played.events == (Ended(1, False),)
    assert [home.points(each) for each in played.state.public.cities] == [6, 7]
    assert GAME.turns(played.state.public) == ()


def test_a_sealed_ruler_may_reopen_the_council_ten_times_a_year():
    state = give(table(city(), city()), 0, Raid(1), Seal())
    assert attempt(state, 0, Guard()).refusal == Refusal("wrong_phase")
    state = give(state, 0, *[Unseal(), Seal()] * 10)
    assert state.own_years[0].council == raid(1)
    assert attempt(state, 0, Unseal()).refusal == Refusal("reopened_too_often", 10)
    assert give(state, 1, Seal()).own_years[0].reopened == 0


def test_a_year_without_a_council_cannot_be_reopened():
    state = give(table(city(), city(), year=1401, phase=Phase.WORKS), 0, EndTurn())
    assert attempt(state, 0, Unseal()).refusal == Refusal("no_council")


def test_a_regent_adds_nothing_to_the_councils_orders():
    state = give(table(city(), city()), 0, Raid(1))
    assert GAME.regent(GAME.view_for(state, 0)) == (Seal(),)
