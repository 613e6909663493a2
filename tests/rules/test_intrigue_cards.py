"""The roads to the crown, the fiefs and their sale, and the herald."""

import pytest

from paravia_protocol.wire import changes
from paravia_protocol.wire.codec import codec_for
from paravia_rules import Dice, Most, Refusal, Setup
from paravia_rules.santa_paravia import market
from paravia_rules.santa_paravia.intrigue import awards, battles, home, peppone, roads, sale, year
from paravia_rules.santa_paravia.intrigue.events import Result
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bid, Bribe, Raid, Send
from paravia_rules.santa_paravia.intrigue.state import (
    Awarded,
    Gains,
    IntrigueView,
    Payment,
    Peace,
    Sale,
    Source,
)
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.orders import (
    Build,
    BuildForPoints,
    BuyLand,
    EndTurn,
    Seal,
    SellGrain,
)
from tests.rules.intrigue import (
    GAME,
    advised_year,
    after_years,
    attempt,
    city,
    fort,
    give,
    reckoned,
    seal_all,
    table,
)


@pytest.mark.parametrize(
    ("changed", "points"),
    [
        ({"markets": 9}, 6),
        ({"mills": 4}, 4),
        ({"palace": 2}, 4),
        ({"cathedral": 2}, 6),
        ({"land": 12_999}, 2),
        ({"land": 5000}, -5),
        ({"soldiers": 500}, 0),
        ({"home": "port"}, 0),
        ({"fiefs": ("port", "bank")}, 4),
    ],
)
def test_the_points_of_each_road(changed, points):
    assert home.points(city(**changed)) - home.points(city()) == points


def test_a_palace_adds_weight_and_a_cathedral_appeal():
    view = table(city(palace=3, cathedral=2), city()).public
    assert (sale.weighed(view, 0, 100), peppone.weighed(view, 0, 100)) == (130, 130)
    own, plain = (home.appeal_of(view, seat, view.cities[seat].realm, 1.3) for seat in (0, 1))
    assert own == pytest.approx(1.2 * plain)


@pytest.mark.parametrize(("markets", "orders"), [(4, (Build(Work.MARKET, amount=2),)), (6, ())])
def test_building_stops_where_the_points_do_unless_the_ruler_insists(markets, orders):
    state = table(city(markets=markets, treasury=9000), city(), phase=Phase.WORKS)
    view = GAME.view_for(state, 0)
    assert GAME.resolve(view, BuildForPoints(Work.MARKET)) == orders
    assert GAME.resolve(view, Most(Build(Work.MARKET))) == (Build(Work.MARKET, amount=6),)


def test_the_decks_are_large_enough_and_their_words_fit_a_line():
    assert (len(FIEFS) >= 18, len(HERALDS) >= 20) == (True, True)
    assert all(key.isalpha() and len(fief.power) <= 50 for key, fief in FIEFS.items())
    assert all(len(herald.news) <= 72 for herald in HERALDS.values())


def figures(fief=None, herald=None):
    """Return every figure of a year that a power can change."""
    own = city(home=fief, markets=1, mills=2, merchants=100, soldiers=100, grain=20_000)
    state = table(own, city(), herald=herald, next_herald=herald, peaces=(Peace((0, 1), 1405),))
    view, ledger = state.public, home.ledger(state.public, 0)
    raid = give(give(state, 0, Raid(1)), 1, Bribe(1, 0), Raid(0))
    result = next(
        e for e in attempt(give(raid, 0, Seal()), 1, Seal()).events if isinstance(e, Result)
    )
    return (
        [ledger.cost(what) for what in Work],
        [market.florins(ledger.rules, ledger.italy, deal, 1000) for deal in (BuyLand, SellGrain)],
        ledger.revenue,
        year.open_year(state).public.cities[0].season,
        home.appeal_of(view, 0, own.realm, 1.3),
        (sale.weighed(view, 0, 100), peppone.weighed(view, 0, 100), peppone.band(view)),
        (battles.strength(view, 0), battles.defence(view, 0, True), battles.spoils(view, 0)),
        result.items,
    )


@pytest.mark.parametrize("key", FIEFS)
def test_every_fief_has_a_power(key):
    assert figures(fief=key) != figures()


@pytest.mark.parametrize(
    "key", [key for key, news in HERALDS.items() if any(news.powers) or news.band]
)
def test_news_changes_the_years_rules(key):
    assert figures(herald=key) != figures()


def test_a_discount_lets_a_ruler_build_what_others_cannot_afford():
    state = table(city(home="quarry", treasury=2900), city(treasury=2900), phase=Phase.WORKS)
    assert [home.ledger(state.public, seat).most(Work.PALACE) for seat in (0, 1)] == [1, 0]


def test_cards_are_shown_a_year_ahead_and_the_decks_stay_secret():
    state, views = GAME.start(Setup(3), Dice(b"cards")).state, []
    assert sorted((*state.fiefs, *(c.home for c in state.public.cities))) == sorted(FIEFS)
    assert not any(
        key in repr(GAME.view_for(state, 0)).split("'") for key in (*state.fiefs, *state.heralds)
    )
    for _ in range(4):
        views.append(state.public)
        for seat in state.public.awaited:
            state, _ = advised_year(state, seat)
    assert [view.herald for view in views] == [None, *(view.next_herald for view in views[:-1])]
    assert [view.for_sale for view in views] == [None, None, *(v.next_for_sale for v in views[1:3])]
    assert None not in (views[1].herald, views[2].for_sale, views[3].for_sale)


def test_no_news_comes_before_its_time():
    firsts = set()
    for n in range(40):
        state = GAME.start(Setup(2), Dice(bytes([n]))).state
        deck = [state.public.next_herald, *state.heralds]
        years = {key: 1401 + at for at, key in enumerate(deck)}
        assert sorted(deck) == sorted(HERALDS)
        assert min(years["cannon"], years["french"]) >= 1402
        assert min(years["jubilee"], years["emperor"], years["masons"]) >= 1405
        firsts.add(deck[0])
    assert len(firsts) > 5


def test_the_fair_and_the_bridge_earn_from_markets_and_from_rivals_who_march():
    state = table(fort(home="bridge"), fort(home="fair", markets=7), fort(), fort())
    for seat in (0, 1, 2):
        state = give(state, seat, Aid(3))
    _, items = reckoned(state)
    assert items[0][Source.TOLLS].gains == Gains(florins=2 * FIEFS["bridge"].powers.toll)
    drawn = 7 * FIEFS["fair"].powers.market_merchants
    assert items[1][Source.FIEFS].gains == Gains(merchants=drawn)


def test_the_shrine_denies_a_raider_glory():
    view = table(city(), city(home="shrine"), city()).public
    assert [battles.glory(view, 0, seat) for seat in (1, 2)] == [0, 3]


@pytest.mark.parametrize(
    ("cities", "bids", "buyer"),
    [
        ((city(), city()), (500, 400), 0),
        ((city(glory=1), city()), (500, 500), 1),
        ((city(), city(palace=3)), (500, 400), 1),
    ],
    ids=["the highest", "a tie", "a palace"],
)
def test_the_best_bid_pays_and_the_others_are_returned(cities, bids, buyer):
    state = table(*cities, city(glory=10), for_sale="port")
    view, _ = reckoned(give(give(state, 0, Bid(bids[0])), 1, Bid(bids[1])))
    assert view.reckoning.sale == Sale("port", buyer, bids[buyer], 2)
    assert (view.cities[buyer].fiefs, view.cities[buyer].realm.treasury) == (
        ("port",),
        1000 - bids[buyer],
    )
    assert view.cities[1 - buyer].realm.treasury == 1000


@pytest.mark.parametrize(
    ("news", "orders", "refusal"),
    [
        ({}, [Bid(5)], Refusal("no_sale")),
        ({"herald": "jubilee"}, [Send(5)], Refusal("no_danger")),
        ({"for_sale": "port"}, [Bid(-1)], Refusal("too_few", 0)),
        ({"for_sale": "port"}, [Bid(900), Bribe(100, 1), Bid(901)], Refusal("no_cash", 900)),
        ({"for_sale": "port", "herald": "french"}, [Bid(900), Send(101)], Refusal("no_cash", 100)),
    ],
)
def test_the_councils_florins_are_refused(news, orders, refusal):
    state = give(table(city(), city(), **news), 0, *orders[:-1])
    assert attempt(state, 0, orders[-1]).refusal == refusal


def test_a_sack_takes_the_latest_fief_for_the_raider_who_brought_most_men():
    victim = city(home="quarry", fiefs=("bank", "port"), cathedral=1)
    state = table(victim, fort(), city(), city(glory=10, mills=9), city(), for_sale="cousin")
    view, items = reckoned(give(give(give(state, 0, Bid(5)), 1, Raid(0)), 2, Raid(0)))
    assert [each.fiefs for each in view.cities[:3]] == [("bank", "cousin"), ("port",), ()]
    assert (items[1][Source.RAID].fiefs_won, view.cities[0].realm.cathedral) == (("port",), 1)


def test_a_fief_that_peppone_takes_is_for_sale_again():
    state = table(city(fiefs=("port",)), fort(), fort(), next_for_sale="bank")
    view, _ = reckoned(state._replace(fiefs=("quarry",)))
    assert (view.cities[0].fiefs, view.for_sale, view.next_for_sale) == ((), "bank", "port")


def test_only_the_cousin_learns_who_paid_peppone():
    state = give(give(table(city(home="cousin"), city()), 1, Bribe(70, 0), Seal()), 0, Raid(1))
    results = [event for event in attempt(state, 0, Seal()).events if isinstance(event, Result)]
    assert [(e.spied, e.purse_kept) for e in results] == [
        ((Payment(1405, 1, 70, 0),), False),
        ((), True),
    ]
    assert [GAME.audience(event) for event in results] == [(0,), (1,)]


@pytest.mark.parametrize(("stages", "winners"), [((2, 1), [0]), ((1, 1), [0, 1]), ((0, 0), [])])
def test_a_prize_goes_to_whoever_builds_most(stages, winners):
    rich = city(treasury=20_000)
    state = table(rich, rich, year=1401, phase=Phase.WORKS, herald="jubilee")
    for seat, amount in enumerate(stages):
        state = give(state, seat, *[Build(Work.CATHEDRAL)] * amount, EndTurn())
    assert state.public.reckoning.herald.awarded == tuple(
        Awarded(at, Gains(glory=2)) for at in winners
    )


@pytest.mark.parametrize(
    ("short", "gains"),
    [(0, [Gains(glory=1)]), (1, [Gains(land=-500), Gains(land=-500), Gains(land=-2000)])],
)
def test_a_danger_is_averted_by_the_sum_or_falls_hardest_on_the_meanest(short, gains):
    state = table(city(treasury=4000), city(), city(glory=9, land=20_000), herald="french")
    needed = awards.needed(state.public)
    view, items = reckoned(give(give(state, 0, Send(needed - 10 - short)), 1, Send(10)))
    assert [each.gains for each in view.reckoning.herald.awarded] == gains
    assert items[1][Source.SENT].gains == Gains(florins=-10)


@pytest.mark.parametrize(
    "key", [key for key, news in HERALDS.items() if news.awards or news.failing]
)
def test_no_news_favours_the_leader(key):
    view, _ = reckoned(table(city(glory=5), city(glory=4), city(glory=3), herald=key))
    gains = dict(view.reckoning.herald.awarded)
    assert gains.get(0, Gains()).glory <= gains.get(2, Gains()).glory
    assert gains.get(0, Gains()).florins <= gains.get(2, Gains()).florins


def first_revision(state):
    """Return the state as the first rules stored it: no cards, and the points of `standard`."""
    cities = tuple(each._replace(home=None, fiefs=(), revision=1) for each in state.public.cities)
    view = IntrigueView(*state.public[:3], cities, state.public.phases)
    return state._replace(public=view, fiefs=(), heralds=())


def test_a_stored_year_keeps_its_points_and_the_game_goes_on_with_its_titles():
    old = city(markets=10, soldiers=500, rank=5)
    state = first_revision(table(old, old, year=1401, phase=Phase.WORKS))
    assert home.points(state.public.cities[0]) == home.ledger(state.public, 0).points == 22
    view = seal_all(state).public
    assert [each.points for each in view.reckoning.cities] == [22, 22]
    assert (home.points(view.cities[0]), view.cities[0].realm.rank) == (12, 5)
    assert sum(roads.terms(view.cities[0], view.cities[0].realm).values()) == 12


def test_a_game_without_cards_is_played_to_a_crown_on_the_first_board():
    state = first_revision(after_years(1, 2, b"old"))
    while state.public.awaited:
        state, _ = advised_year(state, state.public.awaited[0])
        assert (state.public.herald, state.public.for_sale) == (None, None)
    assert GAME.feat(state.public, state.public.order[0]).board == "intrigue-1"


def test_a_journal_that_the_first_rules_began_takes_the_new_fields():
    codec, state = codec_for(GAME), first_revision(table(city(), city()))
    stored = codec.to_data(state.public)
    for each in stored["cities"]:
        del each["home"], each["fiefs"], each["revision"]
    after = seal_all(state).public
    replayed = changes.apply(stored, codec.changes_between(state.public, after))
    assert codec.from_data(replayed, IntrigueView) == after
