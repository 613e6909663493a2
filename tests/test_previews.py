"""A preview tells what orders would cost or bring, and changes nothing."""

import pytest

from paravia_server.hall.runtime.services import BURST_SECONDS
from tests.support.browser import words
from tests.support.house import figures


@pytest.mark.parametrize("edition", ["standard", "gilbert-csharp", "knox-2003", "blank-1978"])
async def test_a_preview_names_the_treasury_that_the_order_then_leaves(house, edition):
    code, ada = await house.table("Ada", terms=f"edition={edition}")
    await ada.do("set questions off")
    for line in (
        "buy land 70",
        "sell grain 300",
        "sell land 200",
        "customs 40; done",
        "build market",
    ):
        if line.startswith("customs"):
            await ada.do("feed 100%")
        before = house.record(code)
        told = figures(await ada.do(f"preview {line}"))
        assert house.record(code) is before
        await ada.do(line)
        assert house.record(code).number > before.number
        assert abs(int(house.view(code).realm.treasury)) in told, line


async def test_a_preview_in_sumer_names_the_store_that_the_answer_then_leaves(house):
    ada = await house.newcomer("Ada")
    await ada.do("set questions off; hamurabi")
    (record,) = house.hall.tables.of(house.hall.accounts.named("Ada"))
    for line in ("buy 10", "feed 2000"):
        told = figures(await ada.do(f"preview {line}"))
        await ada.do(line)
        assert house.view(record.code).bushels in told


@pytest.mark.parametrize(
    ("line", "code"),
    [("", "not_an_order"), ("resign", "not_an_order"), ("buy land", "incomplete_order")],
)
async def test_only_a_whole_order_has_a_preview(house, line, code):
    _, ada = await house.table("Ada")
    assert code in (await ada.do(f"preview {line}")).codes


async def test_previews_have_a_rate_limit_apart_from_that_of_orders(site, house):
    await site.restart(commands_per_second=2)
    ada = await site.newcomer("Ada")
    await ada.do("play")
    await house.wait(60)
    (record,) = house.hall.tables.of(house.hall.accounts.named("Ada"))
    previews = [await ada.preview(f"buy land {n}") for n in range(1, 60)]
    assert 0 < sum(blocks is not None for blocks in previews) <= 2 * BURST_SECONDS + 1
    await ada.do("buy land 10")
    assert house.record(record.code).number == record.number + 1
    await house.wait(60)
    assert 10_020 in figures(words((await ada.preview("buy land 10"))[0]))


async def test_only_the_mover_gets_a_preview(site, house):
    code, _ = await house.table("Ada")
    for stranger in (await site.connect(), await site.connect(link=code)):
        ((spans, refusal),) = [(b["spans"], b["code"]) for b in await stranger.preview("feed 90%")]
        assert refusal
        assert not figures(spans[0][0])
