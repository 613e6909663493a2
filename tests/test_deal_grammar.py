"""Deals are read in the many ways that people type them, and never in place of another order."""

import random

import pytest

from paravia_rules import Dice, Most, Setup
from paravia_rules.santa_paravia.intrigue import Intrigue, deals
from paravia_rules.santa_paravia.intrigue.orders import (
    Accept,
    Aid,
    Bribe,
    DealOrder,
    Decline,
    Offer,
    Withdraw,
)
from paravia_rules.santa_paravia.intrigue.reasons import Reason
from paravia_rules.santa_paravia.intrigue.state import Deal, Status, Terms
from paravia_rules.santa_paravia.orders import BuyLand, Feed, SellLand
from paravia_server.games.santa_paravia.intrigue.commands import for_rulers
from paravia_server.games.santa_paravia.intrigue.dealing import grammar as deal_grammar
from paravia_server.games.santa_paravia.intrigue.dealing import news as deal_news
from paravia_server.games.santa_paravia.intrigue.dealing import refusals as deal_refusals
from paravia_server.games.santa_paravia.intrigue.dealing.grammar import DealGrammar
from paravia_server.games.santa_paravia.intrigue.dealing.overview import ADVICE, Deals
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.seat import Seat
from paravia_server.shell.lines.orders import parts
from paravia_server.shell.parsing.grammar import Position
from paravia_server.shell.parsing.words import MissingError, TwoReadingsError

NAMES = "Ada", "Bruno", "Landolfo", "Max"
GRAMMAR, GAME = DealGrammar(NAMES), Intrigue()
NOTHING, AID, PEACE = Terms(), Terms(aid=True), Terms(peace=2)
QUARRY, PORT = Terms(fief="quarry"), Terms(fief="port")
FROM_BRUNO = Deal(1405, 1, 0, Terms(400), PEACE, 1)


def ada_in_1405(*offers):
    """Ada has 3,000 florins and the quarry, and Bruno the port."""
    view = GAME.view_for(GAME.start(Setup(4, 1, None), Dice(bytes(32))).state, 0)
    fiefs = ("quarry",), ("port",), (), ()
    cities = (c._replace(home="bank", fiefs=f) for c, f in zip(view.cities, fiefs, strict=True))
    own = view.own._replace(realm=view.own.realm._replace(treasury=3000))
    return view._replace(year=1405, cities=tuple(cities), own=own, deals=offers)


def read(text, *answers, view=None):
    """Read a line, answering its questions as the shell would. Every answer must be asked for."""
    answers, position = list(answers), Position(GAME, view or ada_in_1405(FROM_BRUNO), list)
    while True:
        try:
            (order,) = GRAMMAR.read(text, position)
        except MissingError as missing:
            text = f"{missing.stem or text} {answers.pop(0)}"
        except TwoReadingsError as two:
            text = two.reworded(text, two.readings[answers.pop(0)])
        else:
            assert not answers
            return order


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("offer Bruno 400 florins for peace 2 years", Offer(1, Terms(400), PEACE)),
        ("Offer bruno 400 for 2 years of peace.", Offer(1, Terms(400), PEACE)),
        ("I offer four hundred to Fiumaccio for a 2-year truce", Offer(1, Terms(400), PEACE)),
        ("offer br 400f in exchange for peace for two years", Offer(1, Terms(400), PEACE)),
        ("pay Bruno 400 for peace until 1406", Offer(1, Terms(400), PEACE)),
        ("buy peace 2 from Bruno for 400", Offer(1, Terms(400), PEACE)),
        ("offer Bruno 400 for a year of peace", Offer(1, Terms(400), Terms(peace=1))),
        ("offer Bruno peace for 2 years for 1.5k", Offer(1, PEACE, Terms(1500))),
        ("offer Bruno 400 and aid for peace 2", Offer(1, Terms(400, aid=True), PEACE)),
        ("offer Bruno aid for 300 florins", Offer(1, AID, Terms(300))),
        ("ask Bruno for aid", Offer(1, NOTHING, AID)),
        ("ask Bruno for help for 300", Offer(1, Terms(300), AID)),
        ("pay Bruno 300 to defend me", Offer(1, Terms(300), AID)),
        ("offer Bruno quarry for 1500 florins", Offer(1, QUARRY, Terms(1500))),
        ("sell the Quarry of Carrara to Bruno for 1,500", Offer(1, QUARRY, Terms(1500))),
        ("sell Bruno my quarry 1500", Offer(1, QUARRY, Terms(1500))),
        ("buy port from Bruno for 2000", Offer(1, Terms(2000), PORT)),
        ("offer 2000 for Bruno's port", Offer(1, Terms(2000), PORT)),
        ("buy the port for 2000", Offer(1, Terms(2000), PORT)),
        ("swap quarry for port", Offer(1, QUARRY, PORT)),
        ("make peace with Bruno for 2 years", Offer(1, PEACE)),
        ("give Bruno 200", Offer(1, Terms(200))),
        ("send 200 florins to Bruno", Offer(1, Terms(200))),
        ("give Max 200", Offer(3, Terms(200))),
        ("give Bruno max", Offer(1, Terms(1500))),
        ("offer Bruno quarry for 2500 florins", Offer(1, QUARRY, Terms(2500))),
        ("sell Bruno quarry for max", Offer(1, QUARRY, Terms(3000))),
        ("offer Bruno quarry for peace 2 years and max", Offer(1, QUARRY, Terms(1500, peace=2))),
        ("give lan quarry", Offer(2, QUARRY)),
        ("accept", Accept(1, 1)),
        ("I accept Bruno's offer", Accept(1, 1)),
        ("accept Bruno 2", Accept(1, 2)),
        ("reject the deal", Decline(1)),
        ("cancel my offer to Bruno", Withdraw(1)),
        # These are no deals.
        ("send aid to Bruno", Aid(1)),
        ("offer Peppone 200 to attack Bruno", Bribe(200, 1)),
        ("pay 200 against Bruno", Bribe(200, 1)),
        ("bribe Bruno 200", Bribe(200, 1)),
        ("withdraw bribe", Bribe(0)),
        ("give 130%", Feed(130)),
        ("give the people max 130%", Feed(130)),
        ("sell land 100", SellLand(100)),
        ("sell la 100", SellLand(100)),
        ("buy max land", Most(BuyLand(0))),
        ("offer peace to Bruno | 2", Offer(1, PEACE)),
        ("truce | Bruno | 2 years", Offer(1, PEACE)),
        ("peace with Bruno for 400 | pay | 2", Offer(1, Terms(400), PEACE)),
        ("peace with Bruno for 400 | ask | 2", Offer(1, PEACE, Terms(400))),
        ("ally with Bruno | peace | 2", Offer(1, PEACE)),
        ("ally with Bruno | aid", Aid(1)),
        ("help Bruno | aid", Aid(1)),
        ("help Bruno | give | 50", Offer(1, Terms(50))),
        ("pay Bruno 200 | give", Offer(1, Terms(200))),
        ("pay Bruno 200 | bribe", Bribe(200, 1)),
        ("offer | Bruno | florins | 400 | peace | 2", Offer(1, Terms(400), PEACE)),
        ("offer Bruno | 400 for peace 2", Offer(1, Terms(400), PEACE)),
        ("offer Bruno 400 | nothing", Offer(1, Terms(400))),
        ("offer Brnuo 400 for aid | Bruno", Offer(1, Terms(400), AID)),
        ("offer 400 for aid | Max", Offer(3, Terms(400), AID)),
        ("offer Bruno florins for peace 2 | 400", Offer(1, Terms(400), PEACE)),
        ("pay Bruno for aid | 400", Offer(1, Terms(400), AID)),
        ("sell quarry | Bruno | 900", Offer(1, QUARRY, Terms(900))),
        ("buy port | 900", Offer(1, Terms(900), PORT)),
        ("ask Bruno | aid", Offer(1, NOTHING, AID)),
        ("give 5 florins | Bruno", Offer(1, Terms(5))),
        ("give | Bruno | florins | 5", Offer(1, Terms(5))),
        ("accept Bruno for 500 | accept", Accept(1, 1)),
    ],
)
def test_a_line_is_read_as_meant_with_the_answers_to_its_questions(typed, order):
    assert read(*typed.split(" | ")) == order


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("give Bruno 500 grain", "unexpected_words"),
        ("sell Bruno land", "unexpected_words"),
        ("offer Bruno 400 for pease", "unexpected_words"),
        ("offer Bruno 400 and 50 for aid", "ambiguous"),
        ("offer Bruno and Landolfo peace", "unexpected_words"),
        ("give Bruno 50%", "unexpected_words"),
        ("offer Bruno peace until 1400", "too_few"),
        ("accept Landolfo", "no_offer"),
        ("accept Brnuo", "unexpected_words"),
        ("withdraw", "no_offer"),
        ("offer Ada peace", "own_city"),
        ("accept Romagna", "no_such_ruler"),
        ("buy bank from Bruno", "home_fief"),
        ("sell port to Bruno", "fief_not_held"),
        ("give Bruno -5", "too_few"),
    ],
)
def test_a_slip_makes_no_deal(typed, code):
    with pytest.raises(DeniedError) as denied:
        read(typed)
    assert denied.value.code == code


def test_accept_asks_once_an_offer_has_been_withdrawn():
    gone = FROM_BRUNO._replace(seat=2, status=Status.WITHDRAWN)
    view = ada_in_1405(gone, FROM_BRUNO)
    assert read("accept", "accept", view=view) == read("accept Bruno", view=view) == Accept(1, 1)


@pytest.mark.parametrize(
    "line",
    [
        ("offer Bruno 400 and aid for peace and port",),
        ("offer Bruno 400 for peace, 2 years", "aid Landolfo"),
        ("give Bruno 5", "give Bruno 6", "done"),
        ("accept", "offer Bruno aid"),
    ],
)
def test_and_joins_the_terms_of_a_deal_as_well_as_orders(line):
    assert tuple(parts(for_rulers(NAMES), " and ".join(line))) == line


def test_every_offer_is_phrased_as_a_line_that_reads_the_same():
    gives, asks = (
        [
            Terms(n, fief, aid=aid)
            for n in (0, 1, 500)
            for fief in (None, key)
            for aid in (False, True)
        ]
        for key in ("quarry", "port")
    )
    orders = [Offer(1, a, b._replace(peace=n)) for a in gives for b in asks for n in (0, 1, 3)]
    orders = [order for order in orders if not deals.refusal(ada_in_1405(), order)]
    assert len(orders) > 100
    for order in (*orders, Offer(1, PEACE, Terms(5)), Accept(1, 1), Decline(1), Withdraw(3)):
        assert read(deal_grammar.phrase(order)) == order


def test_any_jumble_of_words_ends_in_an_order_a_question_or_a_worded_refusal():
    typed = (
        "offer give pay ask buy sell peace ally help accept decline withdraw for to Ada Bruno Max "
        "Romagna 0 2 -5 400 9000 florins years year until max nothing aid quarry port bank fair x"
    )
    words = typed.split()
    dice, position, refused = random.Random(1), Position(GAME, ada_in_1405(FROM_BRUNO), list), {}
    for _ in range(3000):
        text = " ".join((dice.choice(words[:12]), *dice.choices(words[7:], k=dice.randrange(6))))
        try:
            GRAMMAR.read(text, position)
        except (MissingError, TwoReadingsError):
            continue
        except DeniedError as denied:
            refused[str(denied)] = denied.code
    assert deal_refusals.OTHERWISE not in refused
    assert {*refused.values()} >= {"own_city", "home_fief", "too_many_florins_passed", "too_few"}


def test_every_reason_for_an_answer_is_worded():
    reasons = list(Reason)
    assert {*deal_news.ANSWERS} == {*ADVICE} == {*reasons[: reasons.index(Reason.THREATENED)]}


def test_the_advisers_offers_and_answers_can_be_typed_and_have_reasons():
    seats, advised = [Seat(name, False) for name in NAMES], set()
    for seed in range(3):
        dice = Dice(bytes([seed] * 32))
        state = GAME.start(Setup(4, 1, 10), dice).state
        while state.public.awaited:
            views = [GAME.view_for(state, at) for at in state.public.living]
            view = next(filter(GAME.answer, views), GAME.view_for(state, state.public.awaited[0]))
            advice = GAME.answer(view) or GAME.advise(view)
            if isinstance(first := advice[0], DealOrder):
                typed = read(deal_grammar.phrase(first), view=view)
                assert (type(typed), typed.seat) == (type(first), first.seat)
                assert Deals(seats, view).reasons(advice)
                advised.add(type(first))
            for order in advice:
                state = GAME.play_for(state, view.seat, order, dice).state
    assert advised >= {Offer, Accept}
