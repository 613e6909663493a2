"""Someone who only taps is never told to type, and is never led into harm by a suggestion."""

import re

import pytest

from paravia_protocol.blocks import Choices, Fact, Facts, Glossary, Grid, Prose, Role, hint, prose
from paravia_protocol.controls import Button, Field, Fold, Form, Tab
from paravia_rules import Dice, Setup, find
from paravia_rules.hamurabi import orders as sumer
from paravia_rules.hamurabi.city import Question
from paravia_server.screens import manual
from paravia_server.shell.command import every_order
from paravia_server.shell.commands import COMMANDS
from paravia_server.shell.panels import MOST_TABS, Panels
from paravia_server.shell.sessions.session import Session
from tests.support.intrigue import in_council
from tests.test_figures import presenter
from tests.test_panels import SCENES, controls, line_of, on_the_page, session_of

WORDS = "|".join({re.escape(c.word) for c in (*COMMANDS, *every_order())} | {"max", "hamurabi"})
TYPING = re.compile(rf'"({WORDS})\b[^"]*"|\b[Tt]ypes?\b|\bEnter\b|\b(RULER|NAME|CODE)\b')
# These only show something, so one scene serves for all of them.
LOOKS = ("help", "editions", "advice", "points", "report", "forecast", "fiefs", "herald", "deals")
LOOKS += ("reckoning", "story", "who", "dice", "inbox", "scores", "profile", "chart", "tell")
LOOKS += ("news", "honours")


def shown(part):
    """Yield each piece of text that the page draws of a part, while its typed line is closed."""
    match part:
        case str():
            yield part
        case Prose(spans, offer=offer):
            hidden = {Role.HINT, Role.COMMAND} if offer else {Role.HINT}
            yield "".join(span.text for span in spans if span.role not in hidden)
            if offer:
                yield _label(offer.command, offer.label)
        case Choices(choices, _, captions):
            for at, command in enumerate(choice.command for choice in choices):
                yield _label(command, captions[at] if captions else command)
        case Glossary(commands=True):
            return
        case Button(command, label, note):
            yield from (_label(command, label), note)
        case Form(label):
            yield from (label, *shown(tuple(part.fields)))
        case Field(label="Orders"):  # a standing order is text, so its field gives an example
            return
        case Field(label=label, note=note, options=options):
            yield from (label, note, *(option.label for option in options))
        case tuple():
            for each in part:
                yield from shown(each)
        case _:
            for name in getattr(part, "__struct_fields__", ()):
                if name not in ("about", "word", "command"):
                    yield from shown(getattr(part, name))


def _label(command, label):
    """Quote a label that is only its command, so that it counts as a fault."""
    return f'"{label}"' if label == command else label


def panels_of(session):
    for number in range(MOST_TABS):
        (panels := Panels(session)).open(number)
        yield panels.current()


async def deciding(house, line):
    await (ada := await house.newcomer("Ada")).do(f"set questions off; {line}")
    return [ada]


async def council(house):
    return (await in_council(house, "Ada", "Bruno"))[1:]


async def invited(house):
    bruno = await house.newcomer("Bruno")
    (ada,) = await deciding(house, "new; start; invite Bruno")
    return ada, bruno


TURNS = [
    f"play {edition}{orders}"
    for edition in ("standard", "intrigue")
    for orders in ("", "; feed 100%", "; feed 100%; done")
]


@pytest.mark.parametrize(
    "scene", [*SCENES, council, invited, *TURNS, "hamurabi", "hamurabi focal-1969"]
)
async def test_the_page_quotes_no_command_and_uses_none_as_a_label(house, scene, monkeypatch):
    told, put = [], Session.put

    def note(session, page):
        if session.account and not page.briefing:
            told.append(page.blocks)
        put(session, page)

    monkeypatch.setattr(Session, "put", note)
    players = await (deciding(house, scene) if isinstance(scene, str) else scene(house))
    for player in players:
        session = session_of(house, player.name)
        with monkeypatch.context() as patch:
            patch.setattr(Session, "boarded", True)  # as a browser's is
            told += panels_of(session)
        lines = dict.fromkeys(filter(None, map(line_of, on_the_page(session))))
        for line in (line for line in lines if line.startswith(LOOKS)):
            await player.do(line)
    assert told
    assert {text for text in shown(tuple(told)) if TYPING.search(text)} == set()


def test_no_page_of_the_manual_tells_one_who_taps_to_type():
    pages = [page for topic, page in manual.topics().items() if topic != "typing"]
    for game, edition in ("santa-paravia", "intrigue"), ("hamurabi", "focal-1969"):
        pages += presenter(find(game, edition), None).topics.values()
    assert [text for text in shown(tuple(map(tuple, pages))) if TYPING.search(text)] == []


def test_a_quoted_command_is_found_unless_it_is_a_hint():
    assert TYPING.search(*shown(prose('"done" collects.')))
    assert not TYPING.search(*shown(prose("Collect.", hint('"done" collects.'))))
    assert TYPING.search(next(shown(Button("feed 130%", "feed 130%"))))
    deep = Tab("Realm", (Fold("More", (Facts((Fact("Grain", "9", 'try "feed"'),)),)),))
    assert any(map(TYPING.search, shown(deep)))


@pytest.mark.parametrize("edition", ["ahl-1978", "dec-1975", "focal-1969"])
@pytest.mark.parametrize("buys", [False, True])
def test_nobody_starves_in_sumer_and_the_land_is_sown_if_each_suggestion_is_taken(edition, buys):
    game = find("hamurabi", edition)
    for seed in range(20):
        dice = Dice(bytes([seed]))
        city = game.start(Setup(1), dice).state
        while city.asks and city.year <= 10:
            if city.asks is Question.PLANT and city.year < 10:
                assert city.bushels >= min(city.acres, 10 * city.people) // 2
            for order in suggested(presenter(game, city).forms(), city, buys):
                played = game.play(city, order, dice)
                assert not played.refusal
                city = played.state
        assert city.total_starved == 0
        assert city.year == 11


def suggested(parts, city, buys):
    """Return the orders of the control that is open, or of the mark for buying if there is one."""
    first, *others = controls(parts)
    marks = [f.fields[0].options for f in others if isinstance(f, Form) and f.command == "buy"]
    if buys and marks and marks[0]:
        return [sumer.Buy(int(marks[0][0].value))]
    if city.asks is Question.CONTINUE:
        return [sumer.Continue()]
    amount = int(first.fields[0].value) if isinstance(first, Form) else 0
    if city.asks is Question.BUY:
        return [sumer.Buy(0), sumer.Sell(amount)]
    return [sumer.ANSWERS[city.asks](amount)]


async def test_a_player_who_waits_is_sent_their_own_goal(site, house):
    ada, bruno = [await site.newcomer(name) for name in ("Ada", "Bruno")]
    await ada.do("new clock=off")
    code = session_of(house, "Ada").room.code
    await bruno.do(f"join {code}")
    await ada.do("start")
    await bruno.heard()
    mover, waiter = (ada, bruno) if ada.board["deciding"] else (bruno, ada)
    before = waiter.goal
    await mover.do("set questions off; feed 100%; justice 4")
    await waiter.heard()
    assert waiter.goal == before
    assert mover.goal["end"] == before["end"] + 12


async def test_points_lists_a_rivals_sources_which_add_up(house):
    _, ada, _ = await in_council(house, "Ada", "Bruno")
    said = await ada.do("points Bruno")
    (grid,), room = said.of_kind(Grid), session_of(house, "Ada").room
    rival = room.presenter.ledger(room.seat_named("Bruno"))
    assert sum(int(points) for _, _, points, _ in grid.rows) == rival.points > 0
