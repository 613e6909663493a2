"""A short version of the monkey's run in docs/endurance.md, and faults that it must notice."""

import random

import pytest

from benchmarks.monkey.checks import check_secrecy, check_table_moves
from benchmarks.monkey.keyboards import check_keyboard
from benchmarks.monkey.people import TelnetPerson
from benchmarks.monkey.run import run
from benchmarks.monkey.spite import Episode
from benchmarks.monkey.world import World
from paravia_server.hall.audience import secrets
from paravia_server.shell.lines.interpreter import Interpreter
from paravia_server.shell.sessions.session import Session
from tests.support.client import PASSWORD


async def test_nothing_breaks(tmp_path):
    counts = await run(tmp_path, seed=1, steps=1000)
    doors = (f"lines by {door}" for door in ("telnet", "netcat", "tls", "ssh", "browser"))
    for kind in (*doors, "bots' steps", "controls used", "tables seen to move", "games verified"):
        assert counts[kind], kind
    assert counts["lessons"]
    assert counts["daily games"]
    assert all(counts[kind] for kind in ("devices added", "dozes", "private messages checked"))


async def test_a_logged_error_is_noticed(tmp_path, monkeypatch):
    monkeypatch.delattr(Interpreter, "obey")
    with pytest.raises(AssertionError, match="AttributeError"):
        await run(tmp_path, seed=1, steps=1000)


async def test_a_leak_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(secrets, "concerned_seats", lambda *_: None)
    with pytest.raises(AssertionError, match="was told to"):
        await run(tmp_path, seed=1, steps=2000)


async def newcomer_typing(world, first_line):
    person = await TelnetPerson.connect("telnet", world.port, None, (), (80, 24))
    await world.admit(person)
    for line in ("Ada", "y", PASSWORD, PASSWORD, "sir", first_line):
        await person.type(line)
        await world.settle()
    return person


@pytest.mark.parametrize("edition", ["standard", "intrigue"])
async def test_a_table_whose_keyboard_is_with_one_who_waits_is_seen_to_move(tmp_path, edition):
    async with (world := World(tmp_path, 1)).running():
        person = await newcomer_typing(world, f"play {edition} players=Ann,Bo")
        code = person.tap.prompt.location.table
        await person.type(f"keyboard {world.record(code).seats[-1].name}")
        await world.settle()
        before = world.record(code)
        assert before.seats[0].aside
        await check_table_moves(world, code)
        assert world.record(code).number > before.number


async def test_a_keyboard_that_is_no_longer_shared_may_count(tmp_path):
    async with (world := World(tmp_path, 1)).running():
        person = await newcomer_typing(world, "new; add Bo; remove Bo; bot; start")
        record = world.record(person.tap.prompt.location.table)
        assert record.turns
        assert record.terms.counts
        assert not check_keyboard(person)


async def test_a_seat_taken_back_at_another_table_is_no_leak(tmp_path):
    async def typing(person, *lines):
        for line in lines:
            await person.type(line)
            await world.settle()
        return person.tap.prompt.location.table

    async with (world := World(tmp_path, 1)).running():
        for name in ("Ada", "Bruno", "Chiara"):
            person = await TelnetPerson.connect("netcat", world.port, None, (), (80, 24))
            await typing(await world.admit(person), name, "y", PASSWORD, PASSWORD, "sir")
        ada, bruno, chiara = world.people
        timed = await typing(ada, "new clock=1m")
        await typing(bruno, f"join {timed}")
        await typing(ada, "start")
        secret = await typing(bruno, "leave", "new edition=intrigue clock=off")
        await typing(chiara, f"join {secret}")
        await typing(bruno, "start")
        await world.wait(400)

        assert await check_secrecy(world, bruno, chiara, "status")


async def spite(folder, episodes):
    async with (world := World(folder, 1)).running():
        for number in range(episodes):
            await Episode(world, random.Random(number), number, lambda *_: None).run()


async def test_spite_wrongs_nobody(tmp_path):
    await spite(tmp_path, 8)


async def test_a_screen_that_is_not_cleared_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(Session, "clear_screen", lambda *_, **__: None)
    async with (world := World(tmp_path, 1)).running():
        person = await TelnetPerson.connect("netcat", world.port, None, (), (80, 24))
        await world.admit(person)
        for line in ("Ada", "y", PASSWORD, PASSWORD, "sir", "play intrigue players=Bo,Cy", "ready"):
            await person.type(line)
        assert check_keyboard(person)
        await person.type("auto; ready")
        with pytest.raises(AssertionError, match="was not cleared"):
            check_keyboard(person)


@pytest.mark.parametrize(
    ("guard", "stand_in", "complaint"),
    [
        (
            "hall.audience.secrets.knows_turn",
            lambda record, at: record.seats[at].held,
            "sealed year",
        ),
        ("hall.tables.handovers._note_departure", lambda *_, **__: None, "the victim led"),
        ("hall.play.draft.TableDraft.write_to", lambda *_: None, "untold"),
    ],
)
async def test_a_wrong_is_noticed(tmp_path, monkeypatch, guard, stand_in, complaint):
    monkeypatch.setattr(f"paravia_server.{guard}", stand_in)
    with pytest.raises(AssertionError, match=complaint):
        await spite(tmp_path, 30)
