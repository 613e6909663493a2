"""A line means the same in every view, and whether it is typed, pasted or piped."""

import re

import pytest

from paravia_protocol.controls import Buttons, Fold, Form, OneOf
from paravia_rules.santa_paravia.italy import Work
from paravia_rules.santa_paravia.orders import Build, Feed, Provide, SetCustoms
from paravia_server.games.santa_paravia.grammar import GRAMMAR
from paravia_server.games.santa_paravia.presenter import SantaParaviaPresenter
from paravia_server.hall.records.game import Status
from paravia_server.screens.presenter import PRESENTERS
from paravia_server.shell.command import commands_at
from paravia_server.shell.lines import orders
from tests.support.client import PASSWORD
from tests.support.process import ROOT

TAXES, WORKS = "feed 100%", "feed 100%; done"
# What leads up to it, a line with two readings, an answer, and what the realm then has.
DOUBTFUL = [
    (WORKS, "build 20 soldiers", "men", {"soldiers": 45}),
    (WORKS, "build 20 soldiers", "hire 20 men", {"soldiers": 45}),
    (TAXES, "customs +5", "by", {"customs": 30}),
    (TAXES, "lower customs 10", "to", {"customs": 10}),
    ("status", "sell land 1.500", "y", {"land": 8500}),
]


@pytest.fixture
async def ada(house):
    code, ada = await house.table("Ada", terms="1978")
    ada.record, ada.view = lambda: house.record(code), lambda: house.view(code)
    return ada


async def paste(client, *lines):
    """Send the lines in one packet, and return what is said until they have all been read."""
    await client.heard()
    client.writer.write("".join(f"{line}\r\n" for line in (*lines, "x" * 2000)).encode())
    return await client.until(r"(?s)too long.*(> |\] |: )\Z")


async def type_out(client, *lines):
    for line in lines:
        await client.do(line)


@pytest.mark.parametrize("send", [paste, type_out])
@pytest.mark.parametrize(("before", "line", "answer", "figures"), DOUBTFUL)
async def test_a_doubt_waits_for_its_answer(ada, send, before, line, answer, figures):
    await ada.do(before)
    number = ada.record().number
    await send(ada, line, "done", "customs to 3", "auto")
    assert ada.record().number == number
    await ada.do(answer)
    assert {name: getattr(ada.view().realm, name) for name in figures} == figures


@pytest.mark.parametrize(
    ("before", "line", "spellings"),
    [
        (WORKS, "build 20 soldiers", ["hire 20 men", "build 20 companies"]),
        (TAXES, "customs +5", ["customs to 5", "raise customs by 5"]),
        (TAXES, "preview raise customs 30", ["customs to 30", "raise customs by 30"]),
        ("status", "sell land 1.500", ["1,500"]),
        ("status", "feed 30000", ["feed 30,000 steres"]),
        ("status", "plan build 20 soldiers", ["hire 20 men", "build 20 companies"]),
        ("leave", "night new Club fri 7:30 UTC", ["7:30am", "7:30pm"]),
        ("leave", "new until=10:30", ["10:30am", "10:30pm"]),
    ],
)
async def test_with_questions_off_a_doubt_is_refused(ada, before, line, spellings):
    await ada.do(f"set questions off; {before}")
    number = ada.record().number
    said = await paste(ada, line, "who")
    assert said.text_of("two_readings").split('"')[1::2] == spellings
    assert (ada.record().number, "Logged in" in said) == (number, True)


@pytest.mark.parametrize(
    "lines", [("feed 60%", "y"), ("sell land 99999", "5"), ("buy land lots", "5")]
)
async def test_a_line_typed_ahead_answers_no_question_that_it_could_not_foresee(ada, lines):
    number = ada.record().number
    assert "typed_ahead" in (await paste(ada, *lines)).codes
    assert ada.record().number == number
    await ada.do(lines[1])
    assert ada.record().number > number


async def test_a_script_goes_on_after_a_refusal_and_answers_what_is_always_asked(ada):
    await paste(ada, "sell land 99999", "sell land", "5", "4", "7", "resign", "y")
    assert (ada.view().realm.land, ada.record().status) == (9988, Status.FINISHED)


@pytest.mark.parametrize(
    "lines", [("Adda", PASSWORD, "who"), ("Ada", PASSWORD, "feed 60%", "password", PASSWORD)]
)
async def test_a_password_that_meets_another_question_is_not_shown(house, ada, lines):
    terminal = await house.terminal()
    terminal.writer.write("".join(f"{line}\r\n" for line in lines).encode())
    await terminal.until(r"(?s)not run.*not run.*\[y/N\]")
    terminal.writer.write(b"n\r\n\x1b[A\x1b[A")
    await terminal.heard()
    assert b"sesame" not in terminal.raw


async def test_signing_up_twice_by_script_does_not_run_the_password(house, ada):
    said = await paste(await house.connect(), "Ada", "y", PASSWORD, PASSWORD, "sir")
    assert ("typed_ahead" in said.codes, "welcome_back" in said.codes) == (True, False)


@pytest.mark.parametrize("send", [paste, type_out])
@pytest.mark.parametrize("view", ["scroll", "spoken"])
@pytest.mark.parametrize("lines", [("feed everyone", "10", "10"), ("100",)])
async def test_hamurabi_warns_everyone_alike(house, ada, send, view, lines):
    await ada.do(f"set view {view}")
    code = await ada.open_table("hamurabi")
    await send(ada, *lines)
    assert (ada.prompt[-6:], house.view(code).acres) == ("[y/N] ", 1000)


@pytest.mark.parametrize("send", [paste, type_out])
@pytest.mark.parametrize("pause", [0, 5])
async def test_the_pieces_of_a_cut_plan_are_not_played_unasked(house, ada, send, pause):
    await ada.do("feed 100%")
    await ada.do("plan feed 130%")
    await house.wait(pause)
    await send(ada, "done", "build market max", "done")
    assert (ada.view().phase, len(ada.record().seats[0].plan)) == ("taxes", 1)
    await ada.do("y")
    assert ada.view().phase == "works"


@pytest.mark.parametrize(
    "order", [Build(Work.SOLDIERS, amount=20), Feed(1500), Provide(30), SetCustoms(5)]
)
def test_an_order_is_spelled_with_one_reading(order):
    (read,) = GRAMMAR.read(SantaParaviaPresenter.phrase(order), None)
    assert read == order


def lines_of(parts):
    """Yield what each control sends, with every amount at its most."""
    for part in parts:
        match part:
            case Fold(_, inside) | OneOf(inside):
                yield from lines_of(inside)
            case Buttons(buttons):
                yield from (button.command for button in buttons)
            case Form():
                yield " ".join(
                    x
                    if isinstance(x, str)
                    else x.words.format(x.limits.most if x.limits else x.value)
                    for x in part.parts
                )


@pytest.mark.parametrize("opener", ["play", "play 1978", "play intrigue", "hamurabi"])
async def test_advice_controls_and_the_example_plan_have_one_reading(house, opener):
    ada = await house.newcomer("Ada")
    await ada.do(f"set questions off; {opener}")
    (session,) = house.hall.presence.everyone
    room = session.room
    game = commands_at(room.table.public)
    assert "plan" in (await ada.do(f"plan {' then '.join(game.grammar.example)}")).codes
    for _ in range(16):
        advice = room.presenter.line(room.table.game.advise(room.view))
        for line in (advice, *lines_of(room.presenter.forms())):
            for part in orders.parts(game, line):
                assert orders.read_whole(game, part, orders.position(session))
        await ada.do(advice)


@pytest.mark.parametrize("opener", ["play", "play 1978", "play intrigue"])
async def test_a_terminal_lists_each_order_of_the_page_under_a_lasting_number(house, opener):
    ada = await house.newcomer("Ada")
    await ada.do(f"set questions off; {opener}")
    room, numbers = house.session("Ada").room, {}
    for _ in range(24):
        listed = [choice.command for choice in room.choices().choices]
        tapped = [part for line in lines_of(room.presenter.forms()) for part in line.split("; ")]
        assert all(part.startswith(tuple(listed)) for part in tapped)
        for command in {*listed} - {"bid", "send"}:  # which only some years have
            number = listed.index(command)
            assert numbers.setdefault((room.presenter.phase, command), number) == number
        await ada.do(room.presenter.line(room.table.game.advise(room.view)))
    assert numbers["market", "feed"] == numbers["taxes", "done"] == 4
    assert numbers.get(("council", "done")) == (4 if "intrigue" in opener else None)


def test_nothing_below_the_games_names_one():
    names = re.compile("|".join(name.replace("-", ".?") for name in PRESENTERS), re.I)
    for package in ("doors", "shell", "screens", "hall", "store"):
        files = [*ROOT.glob(f"server/paravia_server/{package}/**/*.py")]
        assert files
        assert [file.name for file in files if names.search(file.read_text())] == []
