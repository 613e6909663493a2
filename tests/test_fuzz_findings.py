"""These inputs once broke a parser. `house` fails a test in which an error is logged."""

import pytest


@pytest.mark.parametrize("space", ["\u00a0", "\u3000"])
async def test_an_unusual_space_between_semicolons_is_no_command(house, space):
    ada = await house.newcomer("Ada")
    await ada.do("hamurabi")
    assert (await ada.do(f";{space};")).codes == []
    assert ada.prompt.endswith("buy> ")
