"""Every figure on a game's screens agrees with the rules. One that has no check fails."""

import random
import re

import pytest

from paravia_rules import Dice, Most, Refusal, Setup, Strength, find
from paravia_rules.hamurabi import orders as sumer
from paravia_rules.santa_paravia import EDITIONS
from paravia_rules.santa_paravia import orders as o
from paravia_rules.santa_paravia.intrigue import awards, home, year
from paravia_rules.santa_paravia.intrigue.fiefs import FIEFS
from paravia_rules.santa_paravia.intrigue.heralds import HERALDS
from paravia_rules.santa_paravia.intrigue.orders import Bid, Bribe, Raid, Send
from paravia_rules.santa_paravia.intrigue.state import Peace
from paravia_rules.santa_paravia.italy import Phase, Work
from paravia_rules.santa_paravia.works import COST
from paravia_server.games.santa_paravia.intrigue import fiefs, herald
from paravia_server.hall.audience.views import PastTurns, RecentPlay
from paravia_server.hall.records.game import Author, Entry, Move
from paravia_server.screens.presenter import EDITION_PRESENTERS, PRESENTERS
from tests.figures.cards import CARD_TEXTS, WITH_CARDS, figures_of
from tests.figures.deals import DEALT
from tests.figures.goal import GOAL_IN_INTRIGUE, GOAL_IN_TURN
from tests.figures.italy import IN_TURN, Ruler
from tests.figures.reading import FIGURE, SEATS, Reader
from tests.figures.reckoning import RECKONED
from tests.figures.sumer import SUMER, Steward
from tests.rules import intrigue

STRENGTHS = Strength.NORMAL, Strength.HARD, Strength.EASY
# Orders that the advisers do not give, so that there are debts, famines, raids and refusals.
RASH = {
    Phase.MARKET: (
        *(o.Feed(percent) for percent in (50, 130, 300, 90_000)),
        *(
            o.BuyGrain(3000),
            o.SellGrain(20_000),
            o.BuyLand(4000),
            o.BuyLand(30_000),
            o.SellLand(6000),
        ),
    ),
    Phase.TAXES: (o.SetCustoms(10), o.SetJustice(4)),
    Phase.WORKS: (o.Build(Work.SOLDIERS), o.Build(Work.PALACE, amount=2)),
    Phase.COUNCIL: (
        Raid(0),
        Raid(1),
        Bribe(200, 1),
        Bribe(10**6, 0),
        Bid(150),
        Bid(10**6),
        Send(40),
    ),
}
ASKED = {
    Phase.MARKET: (o.BuyGrain, o.SellGrain, o.BuyLand, o.SellLand, o.Release, o.Feed),
    Phase.TAXES: (o.SetCustoms, o.SetJustice),
    Phase.WORKS: (lambda _: o.Build(Work.MILL), lambda _: o.Build(Work.SOLDIERS)),
    Phase.COUNCIL: (Raid, lambda n: Bribe(n, 1), Bid, Send),
}


def presenter(game, view):
    kind = EDITION_PRESENTERS.get(game.edition) or PRESENTERS[game.name]
    return kind(game, SEATS[: game.seats], view)


def moves(game, seed, slips, years, handicap=lambda state: state):
    """Yield the state, seat, order and result of each move. Now and then the order is a slip."""
    dice, luck = Dice(seed), random.Random(seed)
    state = handicap(game.start(Setup(min(3, game.seats)), dice).state)
    for _ in range(2000):
        turns = game.turns(game.view(state))
        if not turns or turns[0].round > years:
            return
        seat = turns[0].seat
        view = game.view_for(state, seat)
        orders = game.advise(view, STRENGTHS[seat])
        if luck.random() < 0.25:
            slip = game.resolve(view, luck.choice(slips(view)))
            orders = () if isinstance(slip, Refusal) else slip
        for order in orders:
            played = game.play_for(state, seat, order, dice)
            if not played.refusal:
                yield state, seat, order, played
                state = played.state


def as_move(seat, order, played, view):
    return Move(Entry(1, 0, seat, Author.REGENT, 1, order, played.events, {}, 1), view)


def read_decision(reader, game, state, seat):
    view = game.view_for(state, seat)
    shown, ruler = presenter(game, view), Ruler(game, state, view, seat)
    reader.read(ruler, shown.status(seat), shown.key_figures(seat))
    if seat == ruler.realm.year % 3:  # a forecast is slow to check
        reader.read(ruler, shown.forecast(seat))
    ruler.deciding = True
    board = shown.board_parts(seat, deciding=True, pinned=False)
    reader.read(ruler, shown.goal(seat), shown.decision())
    if seat == (ruler.realm.year + 1) % 3:  # as is a list of points
        reader.read(ruler, shown.points(seat))
    reader.read(ruler, board.facts(), board.standings, shown.decision_figures(), shown.briefing())
    reader.read(
        ruler,
        shown.forms(),
        [
            shown.question(kind(0))
            for kind in ASKED[ruler.phase]
            if kind is not Send or awards.needed(view)
        ],
    )
    for order in (o.Collect(),) if ruler.phase is Phase.TAXES else RASH[ruler.phase]:
        ruler = Ruler(game, state, view, seat)
        ruler.order = order
        reader.read(ruler, shown.preview([order]))


def read_as_watcher(reader, game, state, seat):
    view = game.view(state)
    shown, ruler = presenter(game, view), Ruler(game, state, view, seat)
    boards = [shown.board_parts(seat, False, pinned) for pinned in (False, True)]
    reader.read(ruler, [(board.title, board.facts(), board.standings) for board in boards])
    reader.read(ruler, shown.status(seat), shown.standings(), shown.points(seat))
    if game.outcome(view):
        reader.read(ruler, shown.verdict())


def read_news(reader, game, state, seat, order, played):
    view = game.view_for(played.state, seat)
    shown, ruler = presenter(game, view), Ruler(game, played.state, view, seat)
    ruler.before = Ruler(game, state, game.view_for(state, seat), seat)
    ruler.events, move = played.events, as_move(seat, order, played, view)
    reader.read(ruler, [shown.narrate([move], viewer, False) for viewer in (seat, None)])
    reader.read(ruler, shown.report(seat, RecentPlay(PastTurns([], 0), [move.entry])))


def in_trouble(state):
    """Give two rulers too much land to guard, and one of them debts and an early death."""
    first, second, third = state.italy.realms
    second = second._replace(land=60_000, treasury=-14_000)
    realms = first._replace(land=40_000, treasury=60_000), second, third._replace(soldiers=90)
    return state._replace(italy=state.italy._replace(realms=realms), death_years=(1450, 1402, 1450))


def check_game(game, checks, *plan):
    reader, decided = Reader(checks, CARD_TEXTS), set()

    def slips(view):
        return RASH[game.ledger(view).phase]

    for state, seat, order, played in moves(game, b"figures", slips, *plan):
        ledger = game.ledger(game.view_for(state, seat))
        decision = seat, ledger.realm.year, ledger.phase
        if decision not in decided or game.ends_phase(order):
            decided.add(decision)
            read_decision(reader, game, state, seat)
        read_news(reader, game, state, seat, order, played)
        if isinstance(order, o.EndTurn | o.Seal):
            read_as_watcher(reader, game, played.state, seat)
    assert not reader.faults, "\n".join(sorted(reader.faults))


@pytest.mark.parametrize("edition", [edition.id for edition in EDITIONS])
def test_the_figures_of_an_edition_in_turn_agree_with_the_rules(edition):
    game = find("santa-paravia", edition)
    check_game(game, IN_TURN | GOAL_IN_TURN, 9 if edition == "standard" else 3)
    check_game(game, IN_TURN | GOAL_IN_TURN, 3, in_trouble)


def test_the_figures_of_intrigue_agree_with_the_rules():
    check_game(
        find("santa-paravia", "intrigue"), WITH_CARDS | RECKONED | DEALT | GOAL_IN_INTRIGUE, 20
    )


def dealt(fief, news, coming):
    """Return a rich year in which the first ruler's city has this fief, under this herald."""
    others = [key for key in FIEFS if key != fief]
    realm = {"year": 1404, "treasury": 9000, "grain": 30_000, "mills": 2, "palace": 1}
    cities = (
        intrigue.city(cathedral=1, soldiers=120, **realm)._replace(home=fief),
        intrigue.city(soldiers=90, **realm)._replace(home=others[0], fiefs=(others[1],)),
        intrigue.city(year=1404, raided=True)._replace(home=others[2]),
    )
    state = intrigue.table(*cities, year=1404)
    public = state.public._replace(
        next_herald=news, next_for_sale=others[3], peaces=(Peace((0, 2), 1405),)
    )
    return year.open_year(state._replace(public=public, heralds=(coming,), fiefs=(others[4],)))


def read_year(state, *seats):
    """Read each decision of these seats as they follow advice, and all that the others see."""
    game, reader = intrigue.GAME, Reader(WITH_CARDS | DEALT | GOAL_IN_INTRIGUE, CARD_TEXTS)
    for seat in seats:
        while state.public.phases[seat] is not Phase.SEALED:
            read_decision(reader, game, state, seat)
            view = game.view_for(state, seat)
            shown, ruler = presenter(game, view), Ruler(game, state, view, seat)
            advice = game.advise(view)
            reader.read(ruler, fiefs.listing(SEATS, view), herald.news(view), herald.reward(view))
            if ruler.phase in (Phase.WORKS, Phase.COUNCIL):
                ruler.advice = advice
                reader.read(ruler, shown.forecast(seat), shown.reasons(advice))
            for order in advice:
                played = intrigue.attempt(state, seat, order)
                if not game.out_of_turn(order):
                    read_news(reader, game, state, seat, order, played)
                    state = played.state
    read_as_watcher(reader, game, state, 0)
    assert not reader.faults, "\n".join(sorted(reader.faults))


@pytest.mark.parametrize("at", range(max(len(FIEFS), len(HERALDS))))
def test_the_figures_agree_with_the_rules_under_each_fief_and_each_herald(at):
    fief, news, coming = (
        [*deck][n % len(deck)] for deck, n in ((FIEFS, at), (HERALDS, at), (HERALDS, at + 1))
    )
    guards_well = FIEFS[fief].powers.defence or FIEFS[fief].powers.florins_lost
    read_year(dealt(fief, news, coming), *((0, 1) if guards_well else (0,)))


def test_a_year_that_was_stored_before_there_were_fiefs_shows_true_figures():
    old = intrigue.city(year=1405, treasury=9000, grain=30_000, markets=8, palace=1, soldiers=120)
    state = year.open_year(intrigue.table(old, old, old))
    cities = tuple(city._replace(revision=1) for city in state.public.cities)
    read_year(state._replace(public=state.public._replace(cities=cities)), 0)


def test_each_figure_in_the_words_of_a_fief_or_the_herald_is_one_of_its_own():
    for card in (*FIEFS.values(), *HERALDS.values()):
        shown = {int(figure.replace(",", "")) for figure in re.findall(FIGURE, card[1])}
        assert shown <= figures_of(card), card[1]


@pytest.mark.parametrize("edition", ["ahl-1978", "dec-1975", "focal-1969"])
def test_the_figures_of_hamurabi_agree_with_the_rules(edition):
    game, reader = find("hamurabi", edition), Reader(SUMER)
    answers = [sumer.Answer(n) for n in (3, 40, 900, 1500, 2300, 10_000)]
    for seed in b"a", b"b", b"c":
        for city, _, order, played in moves(game, seed, lambda _: answers, 10):
            shown, after = presenter(game, city), presenter(game, played.state)
            reader.read(
                Steward(game, city), shown.decision_figures(), shown.briefing(), shown.forms()
            )
            reader.read(Steward(game, city), shown.decision(), shown.points(0))
            for answer in (*answers, Most(answers[0])) if city.asks in sumer.ANSWERS else ():
                (plain,) = game.resolve(city, answer)
                reader.read(Steward(game, city, plain), shown.preview([answer]))
            told = after.narrate([as_move(0, order, played, played.state)], 0, False)
            told += after.report(0, RecentPlay(PastTurns([], 0), []))
            told += after.verdict() if played.state.ending else []
            steward = Steward(game, played.state, order, city)
            reader.read(steward, told, after.status(0), after.standings())
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_a_false_figure_and_one_with_no_check_are_both_faults():
    reader = Reader({"Serfs #": lambda serfs: serfs})
    reader.read(2000, "Serfs 2,000", "Serfs 2,001", "Geese 12")
    assert sorted(fault.split(":")[0] for fault in reader.faults) == ["false", "no check"]


async def test_the_works_of_intrigue_show_their_prices_at_80_by_24(house):
    await house.newcomer("Ada")
    ada = await house.terminal()
    await ada.log_in("Ada")
    for line in ("play intrigue", "release max", "done"):
        screen = await ada.do(line)
    prices = COST | {Work.SOLDIERS: COST[Work.SOLDIERS] * home.SOLDIERS_PRICE // 100}
    assert all(f"cost {price:,}" in screen for price in prices.values())
