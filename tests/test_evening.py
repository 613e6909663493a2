"""A whole evening is played against a server process, which is killed partway through."""

import re

from tests.support.house import copy_data, mover_among, take_advice
from tests.support.process import Process, program
from tests.support.pty import Program

RULERS = ("Ada", "Bruno", "Chiara", "Dario", "Elena", "Fabio")
CLOCK = re.compile(r"\[\d:\d\d\]")


async def situations(*players):
    return {player.name: CLOCK.sub("", await player.do("status")) for player in players}


async def test_six_rulers_a_watcher_and_a_king_of_sumer_outlive_a_kill(process, tmp_path):
    await process.start()
    code, *rulers = await process.table(*RULERS)
    watcher = await process.connect()
    await watcher.do(f"watch {code}")
    solo = await process.newcomer("Gilgamesh")
    await solo.do("hamurabi")
    for _ in range(9):
        await take_advice(solo)
    for _ in range(3 * 20 + 1):  # into the taxes of the twenty-first turn
        await take_advice(await mover_among(rulers))
    assert (await mover_among(rulers)).prompt == "1403 taxes> "
    before = await situations(*rulers, solo)

    await process.kill()
    twin = Process(copy_data(process.data, tmp_path / "twin"))
    await process.start()

    *rulers, solo = [await process.returning(name) for name in before]
    assert await situations(*rulers, solo) == before
    watcher = await process.connect()
    assert "1403" in await watcher.do(f"watch {code}")

    await twin.start()
    try:
        twins = [await twin.returning(player.name) for player in rulers]
        await (await twin.connect()).do(f"watch {code}")
        for _ in range(12):  # the same dice to come
            here, there = await mover_among(rulers), await mover_among(twins)
            said = [CLOCK.sub("", await take_advice(p)) for p in (here, there)]
            assert said[0] == said[1]
    finally:
        await twin.kill()

    while mover := await mover_among(rulers):
        await take_advice(mover)
    while solo.to_move:
        await take_advice(solo)
    await watcher.heard()
    for client in (*rulers, watcher):
        assert re.search(rf"King ({'|'.join(RULERS)})", client.text.partition("Game over")[2])
    assert "Year 11" in solo.text
    assert "Game over" in solo.text
    assert "Traceback" not in process.log.read_text()


async def test_a_game_through_debians_telnet(house):
    with Program(program("inetutils-telnet"), "127.0.0.1", house.port) as telnet:
        await telnet.sign_up("Zoë")
        telnet.type("play\r")
        await telnet.asked("1400 market>")
        telnet.type("fede\x1b[D\x7f\x05d 100%; done\r")  # mended with an arrow and a backspace
        await telnet.asked("1400 works>")
        assert "Lady Zoë" in telnet.text
        for year in range(1401, 1460):
            telnet.type("auto\r")
            await telnet.asked(f"{year} market>|^table>")
            if telnet.prompt == "table>":
                break
        await telnet.sees("Game over")
        assert b"sesame" not in telnet.raw
