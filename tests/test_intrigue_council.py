"""Fiefs, the herald, bids and common dangers, as a ruler meets them at a table of `intrigue`."""

import pytest

from paravia_protocol.blocks import Choice, Choices, Glossary, Grid
from paravia_protocol.terminal.board_layout import layout_of
from paravia_protocol.terminal.capabilities import Capabilities
from paravia_rules import Most
from paravia_rules.santa_paravia.intrigue import year
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.orders import Aid, Bid, Raid, Send
from paravia_rules.santa_paravia.intrigue.state import Council, Peace
from paravia_server.games.santa_paravia.intrigue import herald
from paravia_server.games.santa_paravia.intrigue.dealing.grammar import DealGrammar
from paravia_server.games.santa_paravia.intrigue.presenter import IntriguePresenter
from paravia_server.hall.accounts.names import WIDEST
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.table_screen import draw_board
from tests.rules import intrigue
from tests.support.intrigue import TO_THE_COUNCIL, in_council, own, seat, seated


@pytest.fixture
def decks(monkeypatch):
    """Deal two home fiefs, sell the quarry and then the bank, and bring the French in 1402."""
    news, fiefs = ("feast", "french", "books"), ("port", "cousin", "quarry", "bank")
    monkeypatch.setattr(year, "_shuffled", lambda deck, _: news if deck is HERALDS else fiefs)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("bid 1,500", Bid(1500)),
        ("I bid 2k florins for the fief", Bid(2000)),
        ("buy the fief for 300", Bid(300)),
        ("bid max", Most(Bid(0))),
        ("bid nothing", Bid(0)),
        ("withdraw my bid", Bid(0)),
        ("send 200", Send(200)),
        ("send 200 florins against the French", Send(200)),
        ("send all", Most(Send(0))),
        ("send help to Bruno", Aid(1)),
        ("send aid to Bruno", Aid(1)),
        ("send my army to Bruno", Aid(1)),
    ],
)
def test_bids_and_sendings_are_read_as_people_write_them(text, order):
    grammar = DealGrammar(("Ada", "Bruno", "Max"))
    assert grammar.read(text, None) == [order]
    assert grammar.read(IntriguePresenter.phrase(order), None) == [order]


async def test_a_ruler_is_told_their_fief_and_the_news_and_a_watcher_can_ask(house, decks):
    table, ada, bruno = await seated(house, "Ada", "Bruno")
    assert {"home_fief", "next_herald"} <= {*(await ada.do("report")).codes}
    watcher = await house.newcomer("Chiara")
    await watcher.do(f"watch {table.record.code}")
    await bruno.do(TO_THE_COUNCIL)
    assert {"herald", "next_herald"} <= {*(await ada.do(TO_THE_COUNCIL)).codes}
    assert {"herald", "next_herald"} <= {*(await watcher.heard()).codes}
    for player in (ada, watcher):
        assert {"herald", "next_herald"} <= {*(await player.do("herald")).codes}
        (listing,) = (await player.do("fiefs")).of_kind(Glossary)
        assert [text.split(":")[0] for _, text in listing.entries] == ["port", "cousin", "quarry"]


async def test_the_council_takes_bids_and_florins_and_asks_for_what_is_wrong(house, decks):
    table, ada, bruno = await in_council(house, "Ada", "Bruno")
    treasury = own(table, ada).realm.treasury
    for lines, council in (
        (["bid", "5"], Council(bid=5)),
        (["6", "max"], Council(bid=treasury)),
        (["bid 7 for the Quarry of Carrara"], Council(bid=7)),
        (["bid 7 for the bank"], Council()),
        ([f"bid {treasury + 1}", "8"], Council(bid=8)),
        (["send", "9"], Council(sent=9)),
        (["bid 9; send max"], Council(bid=9, sent=treasury - 9)),
    ):
        await ada.do("bid 0; send 0")
        for line in lines[:-1]:
            assert "question" in (await ada.do(line)).codes, lines
        await ada.do(lines[-1])
        assert own(table, ada).council == council, lines
    await ada.do("done")
    await bruno.do("done")
    assert table.view.cities[seat(table, ada)].fiefs == ("quarry",)
    await bruno.do(TO_THE_COUNCIL)
    for line in ("send", "send 5"):
        assert "no_danger" in (await bruno.do(line)).codes
    (odds,) = (await bruno.do("council")).of_kind(Grid)
    assert odds.rows[seat(table, ada)][-1] == "quarry"


@pytest.mark.parametrize("news", HERALDS)
def test_a_council_of_six_long_names_keeps_every_column_and_both_heralds_at_80_by_24(news):
    longest = max(HERALDS, key=lambda key: len(HERALDS[key].name + HERALDS[key].news))
    fief = max(FIEFS, key=len)
    city = intrigue.city(soldiers=1200, treasury=90_000, land=20_000)._replace(fiefs=(fief,))
    state = intrigue.table(*[city] * 6)
    peaces = (Peace((0, 1), 1406),)
    public = state.public._replace(herald=news, next_herald=longest, for_sale=fief, peaces=peaces)
    view = intrigue.GAME.view_for(state._replace(public=public), 0)
    seats = [Seat(letter * WIDEST, False) for letter in "ABCDEF"]
    shown = IntriguePresenter(intrigue.GAME, seats, view)
    drawn = draw_board(shown, None, (), shown.choices(), True, tuple(herald.news(view)))
    layout = layout_of(drawn, Capabilities(width=80, height=24))
    text = " ".join(piece for row in layout.body for _, piece in row)
    assert all(column.label in text for column in drawn.standings.columns)
    assert "Next year" in text
    assert f"{seats[1].name}*" in text
    assert len(layout.chronicle) >= 5


def test_an_onlookers_board_has_room_for_the_herald_and_for_six_rulers_points():
    state = intrigue.table(*[intrigue.city()] * 6)
    view = state.public._replace(herald="french", next_herald="books")
    shown = IntriguePresenter(intrigue.GAME, [Seat(name, False) for name in "ABCDEF"], view)
    two_rows = Choices((Choice("reckoning"),) * 8)
    layout = layout_of(draw_board(shown, None, (), two_rows), Capabilities(width=80, height=24))
    text = " ".join(piece for row in layout.body for _, piece in row)
    assert all(words in text for words in (HERALDS["books"].name, "Sir F [6]"))


async def test_advice_names_rulers_and_replaces_a_bid_without_withdrawing_it(house):
    table, ada, bruno, most = await in_council(house, "Ada", "Bruno", "Max")
    await ada.do("bid 2")
    view = table.view_for(seat(table, ada))
    shown = IntriguePresenter(table.game, table.record.seats, view)
    line = shown.suggestion([Raid(seat(table, bruno)), Bid(0), Bid(3)]).command
    assert line == "raid Bruno; bid 3"
    assert shown.suggestion([Bid(0)]).command == "bid 0"
    assert "Max" not in shown.suggestion([Raid(seat(table, most))]).command


async def test_the_report_does_not_repeat_a_reckoning_that_was_just_told(house):
    _, ada, bruno = await in_council(house, "Ada", "Bruno")
    await bruno.do("done")
    told = await ada.do("raid Bruno; done")
    assert "own_result" in told.codes
    assert not {"report_result", "report_battle"} & {*told.codes}
    assert {"report_result", "report_battle"} <= {*(await ada.do("report")).codes}
