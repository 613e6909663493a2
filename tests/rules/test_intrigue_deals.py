"""Deals in `intrigue`: offers, goods that are set aside, promises, and the limits on them."""

import pytest

from paravia_rules import Refusal
from paravia_rules.santa_paravia.intrigue import deals, home, oaths
from paravia_rules.santa_paravia.intrigue.events import Result
from paravia_rules.santa_paravia.intrigue.orders import (
    Accept,
    Aid,
    Bid,
    Bribe,
    Decline,
    Guard,
    Offer,
    Raid,
    Unseal,
    Withdraw,
)
from paravia_rules.santa_paravia.intrigue.state import (
    BrokenOath,
    Council,
    Gains,
    Peace,
    Promise,
    Source,
    Stance,
    Terms,
)
from paravia_rules.santa_paravia.italy import Phase, Realm, Work
from paravia_rules.santa_paravia.orders import Build, Done, Seal
from tests.rules.intrigue import GAME, attempt, city, fort, give, reckoned, seal_all, table

PEACE, AID, PORT = Terms(peace=2), Terms(aid=True), Terms(fief="port")


def struck(state, gives, asks, seat=0, to=1):
    return give(give(state, seat, Offer(to, gives, asks)), to, Accept(seat))


def treasury(state, seat):
    return GAME.view_for(state, seat).own.realm.treasury


def at_the_council(state):
    for own in state.own_years:
        state = state.with_year(own, Phase.COUNCIL)
    return state


@pytest.mark.parametrize("phase", sorted(set(Phase) - {Phase.OVER}))
def test_a_deal_is_made_in_any_phase_and_only_its_two_rulers_know(phase):
    state = table(city(), city(), city(), phase=phase)
    offered = attempt(state, 0, Offer(1, Terms(400), PEACE))
    accepted = attempt(offered.state, 1, Accept(0))
    assert [GAME.audience(e) for e in (*offered.events, *accepted.events)] == [(0, 1)] * 2
    assert [len(GAME.view_for(accepted.state, at).deals) for at in (0, 1, 2, None)] == [1, 1, 0, 0]
    assert accepted.state.public == state.public


@pytest.mark.parametrize(("seat", "order"), [(0, Withdraw(1)), (1, Decline(0))])
def test_offered_florins_are_set_aside_until_the_offer_is_closed(seat, order):
    state = give(table(city(), city(), phase=Phase.WORKS), 0, Offer(1, Terms(400), PEACE))
    assert attempt(state, 0, Build(Work.MARKET)).refusal == Refusal("no_cash", 0)
    state = give(state, seat, order)
    assert treasury(state, 0) == 1000
    assert attempt(state, 1, Accept(0)).refusal == Refusal("no_offer")


def test_an_offer_lapses_at_the_reckoning():
    state = give(
        give(table(fort(), fort(glory=9)), 0, Offer(1, Terms(400), PEACE), Seal()), 1, Guard()
    )
    played = attempt(state, 1, Seal())
    assert [len(e.lapsed) for e in played.events if isinstance(e, Result)] == [1, 1]
    assert (treasury(played.state, 0), played.state.deals) == (1000, ())


def test_goods_change_hands_at_the_reckoning_and_the_florins_stay_secret():
    state = struck(table(city(fiefs=("port",)), city(), city(glory=9)), PORT, Terms(700, peace=3))
    assert [treasury(state, seat) for seat in (0, 1)] == [1000, 300]
    view, _ = reckoned(state)
    assert [(c.realm.treasury, c.fiefs) for c in view.cities[:2]] == [(1700, ()), (300, ("port",))]
    assert [(d.gives, d.asks) for d in view.reckoning.deals] == [(PORT, Terms(peace=3))]
    assert view.peaces == (Peace((0, 1), 1407),)


def test_a_gift_needs_no_answer_and_does_not_stop_its_receivers_undo():
    state = give(table(city(), city(), city(glory=9)), 0, Offer(1, Terms(200)))
    assert [GAME.own_draws(state, seat) for seat in (0, 1)] == [1, 0]
    view, _ = reckoned(state)
    assert [each.realm.treasury for each in view.cities[:2]] == [800, 1200]
    assert view.reckoning.deals == ()


def test_undo_stops_for_both_rulers_at_an_accepted_deal():
    state = give(table(city(), city()), 0, Offer(1, PEACE))
    assert [GAME.own_draws(state, seat) for seat in (0, 1)] == [0, 0]
    assert [GAME.own_draws(give(state, 1, Accept(0)), seat) for seat in (0, 1)] == [1, 1]


@pytest.mark.parametrize(("answer", "left"), [((), 1600), ((Decline(0),), 2000)])
def test_undo_neither_loses_nor_doubles_what_is_offered(answer, left):
    opening = table(city(treasury=2000), city(), phase=Phase.WORKS)
    offered = give(opening, 0, Offer(1, Terms(400), PEACE))
    state = give(give(offered, 0, Build(Work.MARKET)), 1, *answer)
    assert {treasury(GAME.restored(state, 0, earlier), 0) for earlier in (opening, offered)} == {
        left
    }


def test_an_undo_past_an_offer_cannot_bid_the_same_florins_again():
    bidden = give(table(city(), city(), city(glory=9), for_sale="bank"), 0, Bid(1000))
    state = GAME.restored(give(bidden, 0, Bid(0), Offer(1, Terms(400), PEACE)), 0, bidden)
    assert reckoned(state)[0].reckoning.sale.price == 600


def test_a_new_offer_replaces_the_last_and_cannot_be_accepted_in_its_place():
    state = give(table(city(), city()), 0, Offer(1, Terms(900), PEACE), Offer(1, Terms(200), PEACE))
    assert treasury(state, 0) == 800
    assert attempt(state, 1, Accept(0, 1)).refusal == Refusal("offer_changed", 2)
    assert attempt(state, 1, Accept(0, 2)).refusal is None


@pytest.mark.parametrize(
    ("orders", "refusal"),
    [
        ([Offer(0, PEACE)], Refusal("own_city")),
        ([Offer(7, PEACE)], Refusal("no_such_ruler")),
        ([Offer(1)], Refusal("empty_offer")),
        ([Offer(1, Terms(-1), PEACE)], Refusal("too_few", 0)),
        ([Offer(1, Terms(peace=4))], Refusal("peace_too_long", 3)),
        ([Offer(1, Terms(1001))], Refusal("no_cash", 1000)),
        ([Bribe(300, 1), Offer(1, Terms(701))], Refusal("no_cash", 700)),
        ([Offer(1, Terms(300), PEACE), Bribe(701, 1)], Refusal("no_cash", 700)),
        ([Offer(1, Terms(fief="quarry"))], Refusal("home_fief")),
        ([Offer(1, PEACE, PORT)], Refusal("fief_not_held")),
        ([Offer(1, Terms(fief="moon"))], Refusal("fief_not_held")),
        ([Offer(1, PORT, PEACE), Offer(2, PORT, PEACE)], Refusal("fief_set_aside")),
        ([Offer(1, AID), Offer(2, AID)], Refusal("aid_promised")),
        ([Offer(1, PORT), Offer(1, Terms(fief="bank"))], Refusal("too_many_fiefs_passed", 1)),
        ([Offer(3, Terms(1))], Refusal("near_the_crown")),
        ([Offer(3, PORT, Terms(900))], Refusal("near_the_crown")),
        (
            [Offer(1, PEACE)] * (deals.MOST_OFFERS + 1),
            Refusal("too_many_offers", deals.MOST_OFFERS),
        ),
        ([Withdraw(1)], Refusal("no_offer")),
        ([Decline(1)], Refusal("no_offer")),
    ],
)
def test_a_deal_is_refused(orders, refusal):
    king = city(glory=10, markets=6, mills=8, palace=5, cathedral=4)
    state = give(
        table(city(home="quarry", fiefs=("port", "bank")), city(), city(), king), 0, *orders[:-1]
    )
    played = attempt(state, 0, orders[-1])
    assert (played.refusal, played.state) == (refusal, state)


def test_there_are_no_deals_before_the_first_council():
    state = table(city(), city(), year=1401, phase=Phase.MARKET)
    assert attempt(state, 0, Offer(1, PEACE)).refusal == Refusal("no_deals_yet", 1402)


def test_a_ruler_cannot_accept_what_they_cannot_pay():
    state = give(table(city(), city()), 0, Offer(1, PEACE, Terms(1001)))
    assert attempt(state, 1, Accept(0)).refusal == Refusal("no_cash", 1000)


def test_the_florins_passed_to_one_ruler_are_capped_over_the_whole_game():
    state = table(city(treasury=20_000), city(), city(glory=10))
    state = seal_all(give(state, 0, Offer(1, Terms(deals.MOST_FLORINS - 5))))
    refusal = Refusal("too_many_florins_passed", 5)
    assert attempt(state, 0, Offer(1, Terms(6))).refusal == refusal
    assert attempt(state, 1, Offer(0, PEACE, Terms(6))).refusal == refusal
    assert attempt(state, 0, Offer(2, Terms(6))).refusal is None


@pytest.mark.parametrize(
    ("gives", "asks", "left"),
    [
        (PORT, Terms(2500), (1500, 500)),
        (PORT, Terms(3000), (1500, 0)),
        (PORT, Terms(500), (500, 1500)),
        (PORT, PEACE, (0, 1500)),
        (PORT, Terms(1500, peace=2), (0, 0)),
        (PORT, Terms(3001), None),
        (PORT, Terms(1501, aid=True), None),
        (Terms(1, "port"), PEACE, None),
    ],
)
def test_a_fief_counts_as_florins_and_only_a_plain_sale_offsets_them(gives, asks, left):
    state = table(city(fiefs=("port",)), city(treasury=4000))
    if left is None:
        refusal = attempt(state, 0, Offer(1, gives, asks)).refusal
        assert refusal == Refusal("too_many_florins_passed", 1500)
    else:
        view = GAME.view_for(struck(state, gives, asks), 0)
        assert (deals.allowance(view, 0, 1)[0], deals.allowance(view, 1, 0)[0]) == left


def test_a_deal_changes_sealed_orders_that_would_break_it():
    state = give(give(table(city(), city(), city()), 0, Raid(1), Seal()), 1, Raid(2), Seal())
    state = struck(state, PEACE, AID)
    assert [own.council for own in state.own_years[:2]] == [Council(), Council(Stance.AID, 0)]
    assert reckoned(state)[0].broken == ()


@pytest.mark.parametrize(("florins", "fiefs"), [(400, ()), (0, ("port",))])
def test_an_oathbreaker_is_asked_then_named_and_returns_the_price(florins, fiefs):
    state = table(city(fiefs=("port",)), city(glory=5), city(glory=10))
    price = Terms(florins, *fiefs)
    state = at_the_council(seal_all(struck(state, price, Terms(peace=3))))
    oath = BrokenOath(1406, 1, 0, Promise.PEACE)
    assert GAME.caution(GAME.view_for(state, 1), Raid(2)) is None
    assert GAME.caution(GAME.view_for(state, 1), Raid(0)) == oaths.Perjury((oath,), (price,))
    view, items = reckoned(give(state, 1, Raid(0)))
    assert (view.reckoning.broken, view.broken, view.peaces) == ((oath,), (oath,), ())
    assert items[1][Source.OATHS][1:] == (Gains(florins=-florins, glory=-2), (), fiefs)
    assert items[0][Source.OATHS][1:] == (Gains(florins=florins), fiefs, ())


def test_a_peace_adds_to_appeal_once_it_is_public():
    state = struck(table(city(), city(), city()), PEACE, Terms())
    for view, factor in ((state.public, 1), (seal_all(state).public, 1.5)):
        appeals = [home.appeal_of(view, seat, Realm(), 1.3) for seat in range(3)]
        assert appeals[0] == appeals[1] == pytest.approx(factor * appeals[2])


def test_a_peace_ends_with_its_last_year():
    state = at_the_council(seal_all(struck(table(city(), city()), Terms(peace=1), Terms())))
    assert reckoned(give(state, 1, Raid(0)))[0].broken == ()


def test_aid_that_is_withheld_is_asked_about_and_explains_a_weak_defence():
    state = give(struck(table(city(glory=9), city()), Terms(300), AID), 1, Guard())
    oath = BrokenOath(1405, 1, 0, Promise.AID)
    assert GAME.caution(GAME.view_for(state, 1), Done()).oaths == (oath,)
    assert GAME.regent(GAME.view_for(state, 1)) == (Aid(0), Seal())
    view, _ = reckoned(state)
    assert (view.broken, view.reckoning.battles[0].absent) == ((oath,), (1,))


def test_a_sealed_ruler_can_go_back_to_betray():
    state = struck(give(table(city(), city()), 0, Seal()), PEACE, Terms())
    assert len(reckoned(give(state, 0, Unseal(), Raid(1)))[0].broken) == 1


@pytest.mark.parametrize(("herald", "exposed"), [(None, 0), ("books", 1)])
def test_paying_peppone_against_a_friend_is_known_only_if_his_books_are_opened(herald, exposed):
    state = struck(table(city(glory=5), city(), next_herald=herald), PEACE, Terms())
    state = seal_all(give(state, 0, Bribe(100, 1)))
    assert state.public.broken == ()
    view, _ = reckoned(at_the_council(state))
    assert view.broken == (BrokenOath(1405, 0, 1, Promise.PURSE),) * exposed
    assert len(view.reckoning.books) == exposed


def test_an_oathbreaker_who_had_no_glory_loses_some_of_what_the_sack_brings():
    state = struck(table(city(), city(soldiers=90_000), city(glory=10)), PEACE, Terms())
    _, items = reckoned(give(state, 1, Raid(0)))
    assert items[1][Source.RAID].gains.glory > 0 > items[1][Source.OATHS].gains.glory


def test_a_computers_refusal_does_not_tell_whether_it_could_have_paid():
    def reason(treasury):
        state = give(table(city(), city(treasury=treasury)), 0, Offer(1, asks=Terms(florins=900)))
        return GAME.answer(GAME.view_for(state, 1))

    assert reason(100) == reason(5000)
