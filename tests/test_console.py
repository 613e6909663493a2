"""Bytes to lines, without a socket."""

import asyncio
import gc
import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paravia_protocol.blocks import (
    Board,
    Choices,
    Column,
    Facts,
    Grid,
    Page,
    Prose,
    Role,
    Span,
    prose,
)
from paravia_protocol.picture import Cell, Picture
from paravia_protocol.prompts import AnswerKind, Prompt
from paravia_protocol.terminal.capabilities import (
    Capabilities,
    Charset,
    Presentation,
    detect,
    painter,
)
from paravia_protocol.terminal.console import Console
from paravia_protocol.terminal.display import draw_lines
from paravia_protocol.terminal.layout import lines_of
from paravia_protocol.text import clean
from tests.support.client import PASSWORD, Client

ENTERS = [b"\r\n", b"\r\0", b"\r", b"\n"]
BACKSPACES = [b"\x7f", b"\x08"]
LEFTS = [b"\x1b[D", b"\x1bOD"]
KEYS = [*ENTERS, *BACKSPACES, *LEFTS, b"\x1b[A", b"\x1bOA", b"\x1b[3~", b"\x1b", b"\x15", b"\x17"]
KEYS += [b"\x1bOq", b"\x1bOM", b"\x1b[[A", b"\x1b[M", b"\x1b]"]
TEXT = ["a", "feed 130%", " ", "é", "漢", "e\u0301", "👩‍🌾"]
typing = st.lists(st.sampled_from([*KEYS, *(text.encode() for text in TEXT), b"\xfe"]), max_size=30)


def lines_from(packets):
    console, lines = Console(500), []
    console.echoes = True
    for packet in packets:
        console.receive(packet)
        while console.ask(Prompt("> ")) is not None and (line := console.answer()) is not None:
            lines.append(line)
    return lines


def split(data, cuts):
    edges = sorted({0, len(data), *(cut % (len(data) + 1) for cut in cuts)})
    return [data[a:b] for a, b in pairwise(edges)]


@given(typing, st.lists(st.integers(0, 300)))
def test_the_same_bytes_give_the_same_lines_however_they_are_split(keys, cuts):
    data = b"".join(keys) + b"\r"
    whole = lines_from([data])
    assert whole
    assert lines_from(split(data, cuts)) == whole == lines_from(split(data, range(len(data))))


@pytest.mark.parametrize("enter", ENTERS)
@pytest.mark.parametrize("backspace", BACKSPACES)
@pytest.mark.parametrize("left", LEFTS)
def test_every_spelling_of_a_key_means_the_same(enter, backspace, left):
    data = b"wox" + backspace + left + b"h" + enter + enter + "漢".encode() + enter
    assert lines_from(split(data, range(len(data)))) == ["who", "", "漢"]


def lines_at_every_cut(data):
    whole = lines_from([data])
    assert all(lines_from(split(data, [cut])) == whole for cut in range(len(data)))
    assert lines_from(split(data, range(len(data)))) == whole
    return whole


@pytest.mark.parametrize("line", ["150", "buy", "OK", "[x]"])
def test_escape_by_itself_drops_nothing_that_is_typed_after_a_pause(line):
    console = Console(500)
    console.ask(Prompt("> "))
    console.receive(b"\x1b")
    console.receive(f"{line}\r".encode(), after_pause=True)
    assert console.answer() == line


def test_the_keypad_types_what_it_shows_in_application_mode():
    data = b"".join(b"\x1bO%c" % final for final in b"pqrstuvwxyjklmnoXM")
    assert lines_at_every_cut(data) == ["0123456789*+,-./="]


@pytest.mark.parametrize(
    "unused",
    [
        *("b", "B", "1", " ", "é", "]", "\\", "P", "\x1bb"),  # with Alt
        *("OP", "O2P", "[15~", "[1;2Q", "[23$", "[11^", "[[A", "[[E", "[Z", "[E", "[97;3u"),
        *("[M !!", "[M#AD", "[M \x7fq", "[<0;10;20M", "[<0;10;20m", "[32;10;20M"),  # the mouse
        *("[200~", "[201~", "[I", "[O", "[?1;2$y", "[q", "[" + "1;" * 50 + "m"),
        *("]0;title\x07", "]0;" + "long" * 30 + "\x1b\\"),
    ],
)
def test_a_key_that_we_do_not_use_types_nothing(unused):
    assert lines_at_every_cut(f"first\r1\x1b{unused}x2\r".encode()) == ["first", "1x2"]


@pytest.mark.parametrize("enter", ENTERS)
@pytest.mark.parametrize("size", [1, 2, 5, 1000])
async def test_text_sent_before_the_banner_in_any_packets_is_obeyed(house, enter, size):
    lines = [b"Zo\xff\xfb\x1f\xc3\xab", b"y", *[PASSWORD.encode()] * 2, b"lady", b"quit", b""]
    data, client = enter.join(lines), await Client.connect(house.port)
    for at in range(0, len(data), size):
        client.writer.write(data[at : at + size])
        await asyncio.sleep(0.001)
    said = await client.closed()
    assert "Welcome, Lady Zoe" in said
    assert said.count("hall> ") == 1
    assert house.hall.accounts.find("zoë")


def test_a_flood_of_tabs_asks_for_few_completions():
    console, asked = Console(500), []
    console.echoes, console.completer = True, lambda typed: asked.append(typed) or []
    console.ask(Prompt("> "))
    console.receive(b"\t" * 1000)
    console.answer()
    assert len(asked) == 4


def pages_kept(boards):
    """By a board that has been told much, once so many have come up."""
    picture, grid = Picture(lambda: ((Cell("x"),),), ()), Grid((), ((),))
    board = Board("Title", (), picture, Facts(()), grid, Choices(()), deciding=False)
    consoles = [Console(500) for _ in range(boards)]
    for at, console in enumerate(consoles):
        console.echoes = True
        console.adopt(Capabilities(Presentation.BOARD))
        for number in range(1 if at else 280):
            console.show(Page(prose(f"Line {number}.")))
        console.ask(Prompt("> "), board)
    console = consoles[0]
    for number in range(280, 300):
        console.show(Page(prose(f"Line {number}.")))
        console.ask(Prompt("> "), board)
    console.receive(b"\x1b[5~" * 20 + b"\x0c")
    console.output()
    console.answer()
    return 300 - int(re.search(rb"Line (\d+)", console.output())[1])


def test_a_chronicle_is_shorter_only_where_boards_are_many():
    gc.collect()  # other tests' boards would count
    assert 200 <= pages_kept(6) <= 210
    assert 50 <= pages_kept(2500) <= 60


def test_a_password_cut_short_is_not_remembered():
    console = Console(500)
    console.ask(Prompt("Password: ", AnswerKind.OLD_SECRET))
    console.receive(b"open sesame")
    console.answer()
    console.ask(None)
    kept = gc.get_referents(*gc.get_referents(*gc.get_referents(draw_lines)))
    assert "sesame" not in repr(kept)
    assert "Password: " in repr(kept)


@given(st.text())
def test_cleaned_text_holds_nothing_that_a_terminal_obeys(text):
    for char in clean(text):
        assert unicodedata.category(char) != "Cc"
        assert unicodedata.bidirectional(char) not in {
            "LRO",
            "RLO",
            "LRE",
            "RLE",
            "LRI",
            "RLI",
            "B",
        }


@pytest.mark.parametrize(
    ("charset", "names"),
    [
        (Charset.UTF8, ["漢字 ", "Zoë  ", "Ёж   "]),
        (Charset.CP437, ["???? ", "Zoë  ", "??   "]),
        (Charset.ASCII, ["???? ", "Zoe  ", "??   "]),
    ],
)
def test_names_in_any_script_line_up(charset, names):
    grid = Grid((Column("Ruler"), Column("N", True)), (("漢字", "1"), ("Zoë", "1"), ("Ёж", "1")))
    assert lines_of(Page(grid), Capabilities(charset=charset))[1:] == tuple(
        f"  {n}  1" for n in names
    )


@pytest.mark.parametrize("hanging", [False, True])
def test_wrapped_prose_keeps_its_colours_on_every_line(hanging):
    terminal = detect(["xterm-256color"]).sized(40, 24)
    spans = Span("Ada", Role.NAME), Span(" has  been "), Span("ransacked, " * 6 + "too", Role.BAD)
    paint, hang = painter(terminal), "  " * hanging
    assert lines_of(Page(Prose((*spans, Span(".")), hanging)), terminal) == (
        paint("Ada", Role.NAME) + " has  been " + paint("ransacked, ransacked,", Role.BAD),
        hang + paint("ransacked, ransacked, ransacked,", Role.BAD),
        hang + paint("ransacked, too", Role.BAD) + ".",
    )
