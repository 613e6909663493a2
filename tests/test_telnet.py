"""These tests check what different telnet clients see, through a terminal emulator."""

import pytest

from tests.support import client as t
from tests.support.client import PASSWORD, Client
from tests.support.house import eventually

UP, DOWN, LEFT = "\x1b[A", "\x1bOB", "\x1b[D"
MUD = ("TINTIN++", "xterm-256color", "MTTS 13")


@pytest.fixture
async def ada(house):
    ada = await house.terminal()
    await ada.sign_up("Ada")
    return ada


async def test_a_silent_client_gets_its_prompt_and_plain_ascii(house):
    client = await house.newcomer("Ada")
    await client.do("play; feed 100%; done")
    assert client.text.isascii()
    assert "\x1b" not in client.text
    assert max(map(len, client.text.splitlines())) < 80


async def test_a_modern_terminal_gets_colour_and_utf8(ada):
    assert b"\x1b[38;5;" in ada.raw
    assert "─" in ada.text


@pytest.mark.parametrize(
    ("keys", "row"),
    [
        ("wo" + LEFT + "h", "who"),
        ("say one two\x17", "say one"),
        ("say one\x15who", "who"),
        ("ho\x01w\x05!\x08", "who"),
        ("hamu\t", "hamurabi"),
        ("hamurabi fo\t", "hamurabi focal-1969"),
        ("who\rtables\r" + UP + UP, "who"),
        ("who\rsay" + UP + DOWN, "say"),
        ("say 漢字e\u0301\x7f\x7f", "say 漢"),
        ("say never\x03", ""),
    ],
)
async def test_the_line_editor(ada, keys, row):
    await ada.press(keys)
    assert ada.row == f"hall> {row}".rstrip()


async def test_text_that_arrives_leaves_what_was_being_typed(house, ada):
    bruno = await house.newcomer("Bruno")
    await ada.press("say half a sentnce" + LEFT * 3)
    await bruno.do("say sorry")
    await ada.press("e")
    y = ada.screen.cursor.y
    assert ada.lines[y - 1 : y + 1] == ["<Bruno> sorry", "hall> say half a sentence"]
    await ada.press("\r")
    assert "<Ada> half a sentence" in await bruno.heard()


async def test_a_long_line_stays_on_its_row(ada):
    y = ada.screen.cursor.y
    await ada.press("say " + "la " * 60 + "end")
    assert ada.screen.cursor.y == y
    assert ada.row.endswith("la end")
    assert len(ada.row) < 80


async def test_a_password_is_not_echoed_even_when_typed_ahead_nor_recalled(house, ada):
    again = await house.terminal()
    again.writer.write(f"Ada\r\0{PASSWORD}\r\0".encode())
    await again.until("hall> $")
    await again.press(UP * 3)
    assert b"sesame" not in ada.raw + again.raw


@pytest.mark.parametrize(
    "options", [{"names": MUD}, {"names": ["unheard-of"], "accepts": {t.ECHO, t.EOR}}]
)
async def test_a_line_mode_client_loses_its_echo_only_for_passwords(house, options):
    client = await house.terminal(**options)
    echoes = []
    for line in ("Ada", "y", PASSWORD, PASSWORD, "sir"):
        await client.do(line)
        await client.settle()
        echoes.append(t.ECHO in client.enabled)
    assert echoes == [False, True, True, False, False]


async def test_the_end_of_an_option_is_acknowledged_once(ada):
    ada.negotiate = lambda command: None
    ends = [(t.DONT, t.WONT, option) for option in (t.ECHO, t.SGA, t.BINARY)]
    for command, reply, option in (*ends, (t.WONT, t.DONT, t.NAWS)):
        before = len(ada.raw)
        ada.writer.write(bytes([t.IAC, command, option]) * 2)
        await ada.settle()
        assert ada.raw[before:].count(bytes([t.IAC, reply, option])) == 1


@pytest.mark.parametrize("names", [MUD, ["unheard-of"], ()])
async def test_the_first_prompt_is_marked_once_the_client_has_spoken_telnet(house, names):
    client = await house.terminal(names=names, accepts=set())
    go_ahead = bytes([t.IAC, t.GA])
    assert go_ahead not in client.raw.partition(b"Name: ")[0]
    assert client.raw.count(go_ahead) == 1
    assert go_ahead not in (await house.newcomer("Ada")).raw


async def test_a_client_with_no_type_can_still_have_character_mode(house):
    client = await house.terminal(names=())
    await client.press("Adx\x7fa")
    assert client.row == "Name: Ada"
    assert b"\x1b" not in client.raw


async def test_a_half_closed_line_gets_its_replies(house):
    client = await Client.connect(house.port)
    client.writer.write(f"Ada\ny\n{PASSWORD}\n{PASSWORD}\nlady\nwho\n".encode())
    client.writer.write_eof()
    said = await client.closed()
    assert "Ada" in said.text_of("here")
    assert said.text_of("here") in said


async def test_interrupt_process_drops_a_question(house):
    client = await house.connect()
    await client.do("Ada")
    client.writer.write(bytes([t.IAC, 244]))
    await client.until("Name: $")
    assert client.prompt == "Name: "


async def test_an_endless_subnegotiation_is_cut_off(house):
    client = await house.connect()
    client.writer.write(bytes([t.IAC, t.SB, t.TTYPE]) + b"x" * 20_000)
    assert await client.closed() == ""


async def streams_of_a_player(house):
    client = await house.newcomer("Ada")
    (session,) = house.hall.presence.everyone
    return client, session.connection._reader, session.connection._writer


async def test_the_private_buffer_of_telnetlib3s_reader_holds_the_unread_input(house):
    _, reader, _ = await streams_of_a_player(house)
    reader.feed_data(b"who")
    assert reader.unread_bytes() == 3
    await eventually(lambda: reader.unread_bytes() == 0)


async def test_the_private_buffer_of_telnetlib3s_writer_holds_the_subnegotiation(house):
    client, _, writer = await streams_of_a_player(house)
    client.writer.write(bytes([t.IAC, t.SB, t.TTYPE]) + b"\0xterm")
    await eventually(lambda: writer.subnegotiation_bytes() == 7)
    client.writer.write(bytes([t.IAC, t.SE]))
    await eventually(lambda: writer.subnegotiation_bytes() == 0)


async def test_the_private_table_of_telnetlib3s_editing_callbacks_is_emptied(house):
    _, _, writer = await streams_of_a_player(house)
    assert writer._slc_callback == {}
    writer.set_slc_callback(b"\x03", print)
    assert writer._slc_callback == {b"\x03": print}


async def test_compression_cannot_be_started(house):
    client = await house.connect()
    client.writer.write(bytes([t.IAC, t.WILL, 87, t.IAC, t.DO, 87, t.IAC, t.SB, 87, t.IAC, t.SE]))
    await client.do("Ada")
    assert client.prompt == "Create Ada? [y/N] "


async def test_one_address_has_its_limit_and_another_is_not_affected(house):
    await house.restart(max_per_address=2)
    first, _ = await house.connect(), await house.connect()
    assert (await (await Client.connect(house.port)).closed()).strip()
    assert house.hall.admission.turned_away == {"too_many_connections": 1}
    assert (await house.connect(source="127.0.0.2")).prompt == "Name: "
    await house.drop(first)
    assert (await house.connect()).prompt == "Name: "
