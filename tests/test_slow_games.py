"""A slow game's note, nudge and channel."""

import json
import secrets

import pytest

from paravia_server.hall.operator import Operator
from paravia_server.hall.play.reminders import LONGEST_NOTE
from tests.support.process import command

HOUR, DAY = 3600, 86_400
NOTE = "Sell land; watch Bruno's <b>marzipan</b>"


@pytest.mark.parametrize("edition", ["standard", "intrigue"])
async def test_a_note_is_shown_when_the_turn_comes_and_to_nobody_else(house, site, edition):
    code, first, second = await house.table("Ada", "Bruno", terms=f"clock=2d edition={edition}")
    page = await site.connect()
    await page.log_in(first.name)
    await page.do(f"resume {code}")
    others = [second, await site.connect(link=code, at="watch")]
    for other in others:
        await other.heard()
    sent = len(others[1].raw)
    assert NOTE in (await first.do(f"note {NOTE}")).text_of("note")
    assert "bad_note" in (await first.do(f"note {'x' * (LONGEST_NOTE + 1)}")).codes
    assert not [said for other in others if (said := await other.heard()).strip()]
    assert json.loads(others[1].raw[sent:]).keys() == {"alive"}  # the answer to `heard`
    await page.heard()
    assert NOTE in str(page.panel["tabs"][0]).replace("\\'", "'")

    assert "note" not in (await first.do("auto")).codes
    await second.do("auto")
    assert NOTE in (await first.heard()).text_of("note")
    assert "no_note" in (await second.do("note")).codes
    await others[1].heard()
    assert "marzipan" not in second.text + str(others[1].raw)

    await house.restart()
    first = await house.returning(first.name)
    assert "note" in (await first.do(f"leave; resume {code}")).codes
    assert "no_note" in (await first.do("note off")).codes
    await first.do(f"note {NOTE}")
    await Operator(house.hall, house.server.store).end_game(code)
    assert "marzipan" not in await command(house.data, "export", code, "--format", "json")
    assert not any(seat.note for seat in house.record(code).seats)


async def test_a_nudge_comes_once_a_turn_after_a_wait_and_never_on_holiday(house):
    code, first, second, third = await house.table("Ada", "Bruno", "Chiara", terms="clock=2d")

    def nudges():
        return len(house.hall.inbox.of(house.hall.accounts.named(first.name)))

    assert "too_soon" in (await second.do("nudge")).codes
    await first.do("holiday 1 day")
    await house.leap(HOUR)
    assert "own_move" in (await first.do("nudge")).codes
    assert "nudge_on_holiday" in (await second.do("nudge")).codes
    await first.do("holiday off")
    watcher = await house.newcomer("Dario")
    assert "not_seated" in (await watcher.do(f"watch {code}; nudge")).codes
    assert "nudge" in await second.do("look")
    assert "nudged" in (await second.do("nudge")).codes
    assert f"resume {code}" in await first.heard()

    await house.restart(HOUR)
    first, second, third = [await house.returning(p.name) for p in (first, second, third)]
    for player in (second, third):
        assert "nudged_already" in (await player.do(f"resume {code}; nudge")).codes
    assert nudges() == 1

    await first.do(f"resume {code}; ignore {third.name}")
    for player in (first, second, third):
        await player.do("auto")
    await house.leap(HOUR)
    assert "nudged" in (await third.do("nudge")).codes  # who is not told of being ignored
    assert nudges() == 1


@pytest.mark.parametrize("edition", ["standard", "intrigue"])
async def test_a_tables_channel_is_told_whose_move_it_is_and_the_result(house, ntfy, edition):
    terms = f"clock=2d years=4 edition={edition}"
    code, first, second = await house.table("Ada", "Bruno", terms=terms)
    topic, operator = secrets.token_hex(8), Operator(house.hall, house.server.store)
    await operator.channel(code, f"ntfy://127.0.0.1:{ntfy.port}/{topic}")

    async def awaited():
        await house.wait(0)
        posts = await ntfy.new(topic)
        return [[p.name for p in (first, second) if p.name in post["message"]] for post in posts]

    await first.do("auto")
    in_turn = edition == "standard"
    assert await awaited() == ([[second.name]] if in_turn else [])
    await second.do("auto")
    assert await awaited() == [[first.name] if in_turn else [first.name, second.name]]
    await first.do("customs 20")
    assert await awaited() == []

    await operator.end_game(code)
    await house.wait(0)
    assert (await ntfy.titles(topic))[-1] == f"Game over at table {code}"
    await house.leap(DAY)
    assert not house.hall.alerts.channels
