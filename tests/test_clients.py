"""A turn is played in each of the client programs that people really have."""

import pytest

from tests.support.client import PASSWORD
from tests.support.house import eventually
from tests.support.process import program
from tests.support.pty import Program

BOARD = b"\x1b[?1049h"
CLIENTS = {
    # The command; whether it can hide a password; whether it gets the board.
    "inetutils": ("inetutils-telnet 127.0.0.1 {port}", True, True),
    "busybox": ("busybox telnet 127.0.0.1 {port}", True, True),
    "netcat": ("nc.openbsd 127.0.0.1 {port}", False, False),
    "plink": ("plink -telnet -P {port} 127.0.0.1", True, True),
    "tintin": ("tt++ -G {script}", True, False),
}


@pytest.mark.parametrize(("command", "hides", "boarded"), CLIENTS.values(), ids=CLIENTS)
async def test_a_turn(house, tmp_path, command, hides, boarded):
    script = tmp_path / "paravia.tin"
    script.write_text(f"#session paravia 127.0.0.1 {house.port}\n")
    name, *arguments = (word.format(port=house.port, script=script) for word in command.split())
    with Program(program(name), *arguments, home=str(tmp_path)) as client:
        await client.sign_up("Zoë")
        assert (PASSWORD.encode() not in client.raw) == hides
        for line, prompt in (
            ("new", "table>"),
            ("start", "1400 market>"),
            ("feed 100%", "1400 taxes>"),
            ("done", "1400 works>"),
            ("build market", "1400 works>"),
            ("done", "1401 market>"),
        ):
            client.type(line + "\r")
            await client.asked(prompt)
        assert (BOARD in client.raw) == boarded
        assert client.text.startswith("1401, ") == boarded
    (record,) = house.hall.tables.of(house.hall.accounts.named("Zoë"))
    assert house.view(record.code).realm.markets == 1


async def test_typing_shows_once_after_each_change_of_telnets_mode(house):
    with Program(program("inetutils-telnet"), "127.0.0.1", house.port) as client:
        await client.sign_up("Ada")
        (session,) = house.hall.presence.everyone
        for number, mode in enumerate(["line", "character"] * 2):
            client.type("\x1d")
            await client.asked("telnet>")
            client.type(f"mode {mode}\r")
            echoes = mode == "character"
            await eventually(lambda echoes=echoes: session.connection.console.echoes == echoes)
            await client.asked("hall>")
            client.type(f"say word{number}")
            await client.asked(f"hall> say word{number}")
            client.type("\r")
            await client.sees(f"\n<Ada> word{number}\n")
            assert client.text.count(f"say word{number}") == 1
