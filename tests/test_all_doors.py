"""One game is played to its end with a player at every door."""

import asyncio

from paravia_server.hall.records.game import Status
from paravia_server.screens.presenter import presenter_of
from tests.support import certificates
from tests.support.bots import play_as_bot, token_of
from tests.support.browser import WebClient
from tests.support.client import PASSWORD, PROMPT, Client
from tests.support.house import eventually
from tests.support.pty import Program
from tests.support.ssh import new_key, ssh


async def test_five_doors_finish_one_game_and_a_player_changes_doors_midway(house, tmp_path):
    files, trust = certificates.make(tmp_path)
    await house.restart(tls_port=0, ssh_port=0, web_port=0, bot_port=0, **files)
    ports = house.server.ports

    async def by_browser(**options):
        house.clients.append(client := await WebClient.connect(ports["web"], **options))
        return client

    private_key, public_key = await new_key(tmp_path)
    await (keyed := await house.newcomer("Chiara")).do(f"key add {public_key}")
    await keyed.do(PASSWORD)
    ada = await house.newcomer("Ada")
    token = await token_of(ada)
    code = await ada.open_table("new programs=on")
    assert f"http://127.0.0.1:{ports['web']}/t/{code} ssh -p" in await ada.do("invite")

    house.clients.append(bruno := await Client.connect(ports["tls"], ssl=trust))
    await bruno.until(PROMPT)
    await bruno.sign_up("Bruno")
    await bruno.do(f"join {code}")
    dario = await by_browser(link=code)
    await dario.sign_up("Dario")
    bot = asyncio.create_task(play_as_bot(ports["bot"], token, code))
    players = {"Ada": ada, "Bruno": bruno, "Dario": dario}

    with Program(*ssh(ports["ssh"], "Chiara", "-i", private_key)) as chiara:
        await chiara.asked("hall>")
        chiara.type(f"join {code}\r")
        await eventually(lambda: len(house.record(code).seats) == 5)
        await ada.do("start")
        while turns := (record := house.record(code)).turns:
            (turn,) = turns
            if turn.round == 5 and players["Ada"] is ada:
                players["Ada"] = await by_browser()
                await players["Ada"].log_in("Ada", PASSWORD)
            mover = record.seats[record.turns[0].seat]
            if mover.name == "Chiara":
                chiara.type("auto\r")
            elif not mover.program:
                await players[mover.name].do("auto")
            await eventually(lambda turns=turns: house.record(code).turns != turns)
        await chiara.sees("Game over")

    assert record.status is Status.FINISHED
    assert await asyncio.wait_for(bot, 15) == house.view(code)
    table = house.hall.tables.find(code)
    assert table.view.realms[table.view.winner].rank == table.game.rules.crown
    (verdict,) = presenter_of(table.public, table.view).verdict()[0].spans
    for player in players.values():
        await player.heard()
        assert verdict.text in " ".join(player.text.partition("Game over")[2].split())
    assert {name for name, *_ in house.hall.scores.ratings()} == {*players, "Chiara"}
    seed = record.seed.hex()
    assert seed not in ada.text + bruno.text.partition("Game over")[0]
    assert seed.encode() not in chiara.raw.partition(b"Game over")[0]
