"""Exact examples of what the traces do not reach: intents, the ledger, cautions, agreed endings."""

import pytest

from paravia_rules import Dice, Finish, Most, Refusal, Setup, find
from paravia_rules.santa_paravia.cautions import Debt, Famine, Raid, SeedSold, Traps
from paravia_rules.santa_paravia.events import Ended
from paravia_rules.santa_paravia.italy import Phase, Realm, Work
from paravia_rules.santa_paravia.orders import (
    Build,
    BuyGrain,
    BuyLand,
    Collect,
    Done,
    EndTurn,
    Feed,
    Provide,
    Release,
    SellGrain,
    SellLand,
    SetCustoms,
)
from tests.rules.playing import STANDARD, fate, italy, play_out

ARMY = Realm(soldiers=200, mustered=200)


@pytest.mark.parametrize(
    ("view", "intent", "meant"),
    [
        (italy(grain=20_000), Feed(100), (Release(11_400),)),
        (italy(grain=20_000), Feed(130), (Release(14_821),)),
        (italy(grain=5000), Feed(100), (BuyGrain(9249), Release(11_400))),
        (italy(grain=100_000), Feed(100), (Release(20_000),)),
        (italy(grain=5000), Provide(4000), (Release(4000),)),
        (italy(grain=5000), Provide(4001), (BuyGrain(1), Release(4001))),
        (italy(grain=5000), Provide(180_001), Refusal("cannot_provide", 180_000)),
        (italy(), Provide(-1), Refusal("too_few", 0)),
        (italy(), Most(BuyGrain(0)), (BuyGrain(20_000),)),
        (italy(), Most(BuyLand(0)), (BuyLand(500),)),
        (italy(treasury=-1), Most(BuyLand(0)), ()),
        (italy(), Most(SellLand(0)), (SellLand(5000),)),
        (italy(), Most(Feed(0)), (Release(4000),)),
        (italy(Phase.TAXES), Most(SetCustoms(0)), (SetCustoms(100),)),
        (italy(Phase.WORKS, treasury=4999), Most(Build(Work.MILL)), (Build(Work.MILL, amount=2),)),
        (italy(Phase.WORKS, serfs=39), Most(Build(Work.SOLDIERS)), (Build(Work.SOLDIERS),)),
        (italy(Phase.WORKS), Most(Build(Work.PALACE)), ()),
        (italy(Phase.TAXES), Done(), (Collect(),)),
        (italy(Phase.WORKS), Done(), (EndTurn(),)),
    ],
)
def test_an_intent_resolves_to_plain_orders(view, intent, meant):
    assert STANDARD.resolve(view, intent) == meant


@pytest.mark.parametrize(("release", "lacking"), [(4000, 0), (4001, 1), (4004, 4), (4005, 6)])
def test_the_grain_lacking_allows_for_the_fifth_that_stays(release, lacking):
    assert STANDARD.ledger(italy(grain=5000)).lacking(release) == lacking


@pytest.mark.parametrize(("edition", "least"), [("standard", 14_821), ("blank-1978", 14_820)])
def test_the_least_release_that_draws_settlers(edition, least):
    assert find("santa-paravia", edition).ledger(italy()).settlers_release == least


@pytest.mark.parametrize(
    ("edition", "rival", "peppone", "everyone"),
    [
        ("standard", Realm(), 30, 30),
        ("standard", Realm(soldiers=100, mustered=100), 30, 42),
        ("standard", Realm(soldiers=100, mustered=25), 30, 30),
        ("standard", ARMY, 30, 61),
        ("standard", ARMY._replace(alive=False), 30, 30),
        ("knox-2003", Realm(), 60, 60),
    ],
)
def test_the_soldiers_needed_for_30000_hectares(edition, rival, peppone, everyone):
    ledger = find("santa-paravia", edition).ledger(italy(Phase.MARKET, rival, land=30_000))
    assert (ledger.soldiers_against_peppone, ledger.soldiers_against_all) == (peppone, everyone)


@pytest.mark.parametrize(
    ("edition", "level", "justice", "points"),
    [
        ("standard", 1, 1, 48),
        ("standard", 1, 2, 54),
        ("standard", 4, 2, 81),
        ("knox-2003", 2, 2, 18),
        ("blank-1978", 1, 2, 60),
    ],
)
def test_the_points_for_the_crown(edition, level, justice, points):
    game = find("santa-paravia", edition)
    assert game.ledger(italy(level=level, justice=justice)).points_for(game.rules.crown) == points


# The opening realm takes 436 + 137 + 55 + 100 = 728 florins in taxes and pays its soldiers 75.
@pytest.mark.parametrize(
    ("view", "order", "trap"),
    [
        (italy(grain=20_000), Release(11_398), Famine(11_398, 11_400)),
        (italy(grain=20_000), Release(11_399), None),
        (italy(), BuyLand(500), None),
        (italy(), BuyLand(600), Debt(-200, 453, bankrupt=False)),
        (italy(), BuyLand(2000), Debt(-3000, -3520, bankrupt=False)),
        (italy(), BuyLand(5000), Debt(-9000, -12_520, bankrupt=True)),
        (italy(), BuyLand(6000), None),  # it will be refused instead
        (italy(treasury=0), Feed(100), Debt(-463, 190, bankrupt=False)),
        (italy(Phase.TAXES, treasury=-9000), Done(), Debt(-9000, -12_408, bankrupt=True)),
        (italy(grain=20_000), SellGrain(3600), None),
        (italy(grain=20_000), SellGrain(3601), SeedSold(4999, 5000)),
        (italy(treasury=50_000), BuyLand(15_000), None),
        (italy(treasury=50_000), BuyLand(15_001), Raid(None, 26)),
        (italy(Phase.MARKET, ARMY, treasury=50_000), BuyLand(2500), Raid(1, 26)),
    ],
)
def test_a_caution_names_the_trap(view, order, trap):
    assert STANDARD.caution(view, order) == (trap and Traps((trap,)))


def test_an_agreed_length_ends_the_game_after_that_many_rounds():
    outcome = STANDARD.outcome(play_out(STANDARD, Setup(rulers=3, years=2), b"short"))
    assert outcome.ending == "uncrowned"
    assert [score["years"] for score in outcome.scores] == [2, 2, 2]
    assert outcome.places[outcome.winner] == 1


def test_finish_ranks_the_realms_as_they_stand():
    view = italy(Phase.TAXES, Realm(rank=2), Realm(markets=1), Realm(treasury=1001), Realm())
    played = STANDARD.play(fate(view), Finish(), Dice(b""))
    assert played.events == (Ended(winner=1, crowned=False),)
    assert STANDARD.outcome(played.state.italy).places == (4, 1, 2, 3, 5)
    assert STANDARD.play(played.state, Finish(), Dice(b"")).refusal == Refusal("over")
