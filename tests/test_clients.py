"""A turn is played in each of the client programs that people really have."""

import pytest

from tests.support.client import PASSWORD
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
