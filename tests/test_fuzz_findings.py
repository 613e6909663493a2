"""The fuzzer's targets still run, and the inputs that once broke a parser no longer do."""

import logging

import pytest

from benchmarks.fuzz.targets import TARGETS
from paravia_server.shell import conversation
from paravia_server.shell.live_session import LiveSession


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_takes_its_first_seeds(name, tmp_path, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [*logging.root.handlers])  # it may add one
    monkeypatch.setattr(conversation, "LiveSession", LiveSession)  # there is no socket to record
    target = TARGETS[name](tmp_path)
    assert target.seeds
    for seed in list(target.seeds)[:6]:
        target(seed.ljust(2))  # raises on a finding


@pytest.mark.parametrize("space", ["\u00a0", "\u3000"])
async def test_an_unusual_space_between_semicolons_is_no_command(house, space):
    ada = await house.newcomer("Ada")
    await ada.do("hamurabi")
    assert (await ada.do(f";{space};")).codes == []
    assert ada.prompt.endswith("buy> ")
