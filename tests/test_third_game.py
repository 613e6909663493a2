"""A third game brings its rules, screens and commands, and touches no hall, store or door."""

import re

import pytest

from tests.support.house import mentions, play_to_the_end
from tests.support.nim import Nim, Took, install


@pytest.fixture(autouse=True)
def nim(monkeypatch):
    install(monkeypatch, Nim())


async def test_it_is_played_saved_watched_timed_and_replayed(house):
    ada, bruno = await house.newcomer("Ada"), await house.newcomer("Bruno")
    code = await ada.open_table("nim")
    await bruno.do(f"join {code}")
    await ada.do("start")
    first = ada if ada.to_move else bruno
    assert "too_many" in (await first.do("take 4")).codes
    await first.do("take 2")

    await house.restart()
    players = [await house.returning(name) for name in ("Ada", "Bruno")]
    watcher = await house.terminal()
    assert f"Stones {house.view(code).stones}" in await watcher.do(f"watch {code}")
    await house.wait(360)
    assert "out_of_time" in (await players[0].heard()).codes
    await house.wait(2)
    await play_to_the_end(*players)
    assert house.view(code).stones == 0
    winner = house.record(code).seats[house.events(code, Took)[-1].seat]
    assert re.search(rf"Game over\W+{winner.name}\b", players[0].text)
    assert mentions(await players[1].do(f"replay {code}; next"), first.name, 2)
