"""What is plainly meant is read as the right orders, and what is not is asked about or refused."""

from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest

from paravia_rules import Dice, Most, Setup, find
from paravia_rules.hamurabi import orders as h
from paravia_rules.santa_paravia import orders as o
from paravia_rules.santa_paravia.italy import Work
from paravia_server.games.hamurabi.grammar import GRAMMAR as SUMER
from paravia_server.games.santa_paravia.grammar import GRAMMAR as ITALY
from paravia_server.games.santa_paravia.presenter import SantaParaviaPresenter
from paravia_server.hall.timing.repeats import WEEKLY
from paravia_server.screens.places import Place
from paravia_server.shell.command import every_order, openers
from paravia_server.shell.commands import COMMANDS
from paravia_server.shell.lines import lookup, phrases
from paravia_server.shell.parsing import dates
from paravia_server.shell.parsing.grammar import Position
from paravia_server.shell.parsing.words import MissingError, TwoReadingsError, UnreadableError

JULY = datetime(2027, 7, 5, 12, tzinfo=UTC).timestamp()  # a Monday


def opening(name):
    game = find(name)
    return Position(
        game, game.view(game.start(Setup(), Dice(b"grammar")).state), lambda: [h.Buy(7)]
    )


def soldiers(companies):
    return o.Build(Work.SOLDIERS, amount=companies)


GRAIN = opening("santa-paravia").view.realm.grain
MEANT = {
    o.BuyLand(100): ("buy 100 hectares", "land 100 buy", "Purchase a hundred acres.", "buy 100ha"),
    o.BuyGrain(2500): ("buy two thousand five hundred steres", "i want to buy 2.5k of wheat"),
    o.SellGrain(GRAIN // 2): ("sell half my grain", "sell grain 50%", "sell half of the corn"),
    o.SellLand(2500): ("sell a quarter of my land", "sell 25 percent of the land"),
    Most(o.SellGrain(0)): ("sell all my grain", "sell as much grain as possible"),
    o.Feed(130): ("feed 130", "feed the people 130%", "130%", "give 130 per cent of the demand"),
    o.Feed(100): ("feed them enough", "feed the demand", "feed all the people"),
    o.Provide(30_000): ("feed 30000 steres", "give the people 30,000 grain"),
    o.SetCustoms(30): (
        "customs to 30",
        "set customs 30",
        "30% customs",
        "raise customs by 5",
        "raise customs 5",
        "raise the duties to 30%",
    ),
    o.SetCustoms(0): ("no customs", "customs none"),
    o.SetSalesTax(7): ("sales tax 7", "lower sales tax by 3", "make the sales tax 7%", "sales=7"),
    o.SetJustice(1): ("justice very fair", "fair justice", "set justice to 1"),
    o.Build(Work.MARKET): ("market", "buy market", "build a market", "build one more marketplace"),
    o.Build(Work.CATHEDRAL, amount=2): ("build 2 churches", "two cathedrals"),
    soldiers(1): ("build army", "hire 20 soldiers", "recruit twenty men", "raise an army"),
    soldiers(3): ("build soldiers 3", "build 3 soldiers", "hire 3 companies", "build 60 men"),
    o.Done(): ("end turn", "ok", "no change", "skip", "pass", "I'm done", "next year"),
    o.Collect(): ("collect", "collect the taxes"),
}


@pytest.mark.parametrize(("text", "order"), [(t, order) for order, ts in MEANT.items() for t in ts])
def test_santa_paravia(text, order):
    assert ITALY.understands(text)
    assert ITALY.read(text, opening("santa-paravia")) == [order]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("no customs at all", o.SetCustoms(0)),
        ("abolish the income tax", o.SetIncomeTax(0)),
        ("cut customs as much as possible", o.SetCustoms(0)),
        ("lower justice all", o.SetJustice(1)),
        ("customs 5 more", o.SetCustoms(30)),
        ("5% less customs", o.SetCustoms(20)),
        ("put customs up to 35", o.SetCustoms(35)),
        ("customs +5 raise by", o.SetCustoms(30)),
        ("customs +5 to", o.SetCustoms(5)),
        ("buy at most 100 land", o.BuyLand(100)),
        ("buy max 100 land", o.BuyLand(100)),
        ("sell all 500 steres", o.SellGrain(500)),
        ("sell all but 5000 grain", o.SellGrain(GRAIN - 5000)),
        ("buy two hundred and fifty hectares", o.BuyLand(250)),
        ("feed 30% more", o.Feed(130)),
        ("give them what they need", o.Feed(100)),
        ("hire max 40 men", soldiers(2)),
        ("market x2", o.Build(Work.MARKET, amount=2)),
        ("a couple of mills", o.Build(Work.MILL, amount=2)),
        ("upgrade the palace", o.Build(Work.PALACE)),
        ("leave as is", o.Done()),
        ("build nothing", o.Done()),
        ("done with taxes", o.Collect()),  # which cannot end the year
    ],
)
def test_a_word_that_qualifies_an_order_is_heeded(text, order):
    assert ITALY.understands(text)
    assert ITALY.read(text, opening("santa-paravia")) == [order]


@pytest.mark.parametrize("order", [*list(MEANT)[:-1], soldiers(25), o.Release(900)], ids=repr)
def test_an_order_is_shown_as_words_that_mean_it(order):
    assert ITALY.read(SantaParaviaPresenter.phrase(order), None) == [order]


def test_several_rates_may_share_a_sentence():
    assert ITALY.read("customs 20, sales 5", None) == [o.SetCustoms(20), o.SetSalesTax(5)]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("buy some land", o.BuyLand(0)),
        ("buy 50% grain", o.BuyGrain(0)),
        ("sell most of my land", o.SellLand(0)),
        ("feed people", o.Feed(0)),
        ("lower customs", o.SetCustoms(0)),
        ("hire soldiers", soldiers(1)),
        ("hire 30 soldiers", soldiers(1)),
        ("raise taxes", ("customs", "sales", "income")),
        ("tax 10", ("customs", "sales", "income")),
        ("100 hectares", ("buy", "sell")),
        ("sell 100", ("grain", "land")),
    ],
)
def test_what_is_missing_is_asked_for(text, asked):
    with pytest.raises(MissingError) as missing:
        ITALY.read(text, opening("santa-paravia"))
    assert getattr(missing.value.question, "choices", missing.value.question) == asked


@pytest.mark.parametrize(
    "text", ["build 20 soldiers", "lower customs 10", "raise customs 30", "customs +5"]
)
def test_two_readings_are_put_to_the_player(text):
    with pytest.raises(TwoReadingsError):
        ITALY.read(text, opening("santa-paravia"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("borrow 1000", "no_loans"),
        ("sell my palace", "not_on_the_market"),
        ("buy sell land 5", "ambiguous"),
        ("buy grain land 5", "ambiguous"),
        ("done buy land", "unexpected_words"),
        ("buy land 5 tomorrow", "unexpected_words"),
    ],
)
def test_what_makes_no_order_is_refused(text, code):
    with pytest.raises(UnreadableError) as slip:
        ITALY.read(text, opening("santa-paravia"))
    assert slip.value.code == code


@pytest.mark.parametrize("text", ["ok thanks", "nice market", "ok?", "that is harsh", "set", "go"])
def test_talk_is_no_order(text):
    assert not ITALY.understands(text)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        *((text, [h.Answer(0)]) for text in ("none", "nothing", "no", "skip", "pass", "zero")),
        ("ten acres", [h.Answer(10)]),
        ("buy some 5 acres of land", [h.Buy(5)]),
        ("sell 10", [h.Buy(0), h.Sell(10)]),
        ("sell half", [h.Buy(0), h.Sell(500)]),
        ("feed everyone", [h.Buy(0), h.Sell(0), h.Feed(2000)]),
        ("feed 90 people", [h.Buy(0), h.Sell(0), h.Feed(1800)]),
        ("sow all", [Most(h.Plant(0))]),
        ("again", [h.Buy(7)]),
        ("same as last year", [h.Buy(7)]),
        ("no thanks", [h.Answer(0)]),
        ("I don't want any", [h.Answer(0)]),
        ("don't buy land", [h.Buy(0)]),
        ("feed them all", [h.Buy(0), h.Sell(0), h.Feed(2000)]),
        ("19 bushels each", [h.Buy(0), h.Sell(0), h.Feed(1900)]),
        ("plant 300 bushels", [h.Plant(600)]),
        ("plant 300 acres of wheat", [h.Plant(300)]),
    ],
)
def test_hamurabi(text, orders):
    assert SUMER.read(text, opening("hamurabi")) == orders


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("sell 100 grain", "wrong_unit"),
        ("buy 500 bushels of land", "wrong_unit"),
        ("2000 bushels", "wrong_unit"),
        ("feed 100 acres", "wrong_unit"),
        ("plant 100 more", "wrong_unit"),
        ("plant 10 each", "wrong_unit"),
        ("don't sell 100", "ambiguous"),
        ("don't feed everyone", "unexpected_words"),
    ],
)
def test_hamurabi_refuses_a_number_that_is_not_the_answer(text, code):
    with pytest.raises(UnreadableError) as slip:
        SUMER.read(text, opening("hamurabi"))
    assert slip.value.code == code


@pytest.mark.parametrize(
    ("text", "day", "hour", "weekly", "zone"),
    [
        ("fri 8 p.m.", 9, "20:00", True, "UTC"),
        ("Fridays at 8:30 PM EST", 9, "20:30", True, "America/New_York"),
        ("8pm friday PST", 9, "20:00", True, "America/Los_Angeles"),
        ("fri 07:30 EDT", 9, "07:30", True, "America/New_York"),
        ("fri 7:30 in the evening ET", 9, "19:30", True, "America/New_York"),
        ("friday night at 8 pacific time", 9, "20:00", True, "America/Los_Angeles"),
        ("tonight 7:30", 5, "19:30", False, "UTC"),
        ("once sat noon UTC+2", 10, "12:00", False, "UTC+2"),
        ("July 16th, 20h CEST", 16, "20:00", False, "Europe/Paris"),
        ("fri 16 jul 2027 20.00 rome", 16, "20:00", False, "Europe/Rome"),
    ],
)
def test_dates_as_people_write_them(text, day, hour, weekly, zone):
    repeat = WEEKLY if weekly else None
    assert dates.when(text, "UTC", JULY) == (date(2027, 7, day), hour, repeat, zone)


def test_a_command_word_has_no_other_reading_where_it_is_at_home():
    commands = (*every_order(), *openers(), *COMMANDS)
    for command in COMMANDS:
        for word in command.words:
            assert not phrases.is_question(word)
            for place in command.home:
                session = SimpleNamespace(room=SimpleNamespace(place=place))
                assert phrases.command_for(session, word, commands) is None, word
                assert lookup.exactly(word, commands, place) in COMMANDS, word
            if Place.TURN in command.home:
                assert not ITALY.understands(word), word
                assert not SUMER.understands(word), word
