"""These tests read the board and every other screen through a terminal emulator."""

import re
import statistics

import pytest
from wcwidth import width

from paravia_protocol.blocks import Prose
from paravia_protocol.terminal.capabilities import Capabilities
from paravia_rules.santa_paravia.italy import MOST_STOCK
from tests.support import client as t
from tests.support.house import mover_among

PAGE_UP = "\x1b[5~"
SIZES = [(40, 24), (80, 24), (132, 50)]
KINDS = {
    "utf-8": {"names": ["xterm-256color"]},
    "cp437": {"names": ["syncterm"], "encoding": "cp437"},
    "ascii": {"names": ["vt100"], "encoding": "ascii"},
}
LONGEST = (
    "Wwwwwwwwwwwwwwww",
    "漢字漢字漢字漢字",
    "Ünïcödéünïcödéün",
    "Абвгдежзийклмноп",
    "Mmmmmmmmmmmmmmmm",
)


def strictly(terminal):
    """Fail at the first character in the last column, and so at any accidental wrap."""
    screen, draw = terminal.screen, terminal.screen.draw

    def checked(text):
        assert screen.cursor.x + width(text) < screen.columns, f"too wide: {text!r}"
        draw(text)

    screen.draw = checked
    terminal.listen()
    return terminal


async def equals_a_fresh_drawing(terminal):
    await terminal.heard()
    before = terminal.cells, terminal.prompt
    await terminal.press("\x0c")
    return (terminal.cells, terminal.prompt) == before


@pytest.fixture
async def ada(house):
    ada = await house.terminal()
    await ada.sign_up("Ada", "lady")
    return ada


def inflate(house, code, treasury):
    """Give every realm this treasury, and otherwise the largest figures that the rules allow."""
    table = house.hall.tables.find(code)
    huge = dict.fromkeys(("land", "grain", "serfs"), MOST_STOCK) | {"soldiers": 10**9, "rank": 6}
    realms = [r._replace(treasury=treasury, merchants=10**6, **huge) for r in table.view.realms]
    table._state = table._state._replace(italy=table.view._replace(realms=tuple(realms)))
    table.public.made.clear()


@pytest.mark.parametrize("view", ["board", "scroll"])
@pytest.mark.parametrize("charset", KINDS)
@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_every_screen_fits(house, size, charset, view):
    code, *others = await house.table(*LONGEST, terms="clock=off", start=False)
    me = strictly(await house.terminal(size=size, **KINDS[charset]))
    await me.do(f"set view {view}")
    await me.sign_up("Xxxxxxxxxxxxxxxx", "lady")
    for line in (
        "help",
        "editions",
        "set",
        "scores",
        "profile",
        "night",
        f'night new "{"N" * 30}" fri 20:00',
        "nights",
        "night season",
        f"join {code}",
    ):
        await me.do(line)
    await others[0].do("start")
    while (mover := await mover_among([me, *others])) is not me:
        await mover.do("auto")
    for treasury, order in ((MOST_STOCK, "release max"), (-MOST_STOCK, "done")):
        inflate(house, code, treasury)
        await others[1].do("say " + "長い話 " * 40)
        shown = await me.do("")
        assert f"{treasury:,}" in shown
        for line in (
            "status",
            "standings",
            "map",
            "forecast",
            "chart treasury",
            "help commands",
            "watch",
            "who",
            "dice",
        ):
            await me.do(line)
            assert view == "scroll" or await equals_a_fresh_drawing(me)
        await me.do(f"set questions off; {order}")
    await me.do("hamurabi; 0; 0; 2000; max; chart")
    await others[0].do("finish")
    await others[0].do("y")
    assert "Game over" in await me.do(f"resume {code}") + me.text
    await me.do(f"replay {code}; pause; next 500")
    assert me.prompt == "replay> "


async def test_the_board_holds_all_its_parts_in_80_by_24(house, ada):
    screen = await ada.do("play bots=5 clock=2m")
    for part in (
        "1400, Lady Ada of",
        "6:00",
        "▀",
        "Demand 11,400",
        "Ottaviano",
        "harvest",
        "5 feed",
    ):
        assert part in screen
    assert (ada.screen.cursor.y, ada.prompt) == (23, "1400 market> ")
    await house.wait(7)
    await ada.heard()
    assert ada.lines[0].endswith("5:53")


async def test_another_players_ticking_board_does_not_disturb_a_plain_line(house, ada):
    code, first, _ = await house.table("Bruno", "Chiara")
    await ada.do(f"watch {code}")
    await house.wait(20)
    assert await first.heard() == ""


async def test_the_clock_ticks_again_after_leaving_and_coming_back(house, ada):
    await ada.do("play clock=2m")
    await ada.do("leave")
    await house.wait(10)
    await ada.do("back")
    await house.wait(20)
    await ada.heard()
    assert ada.lines[0].endswith("5:30")


async def test_a_watchers_clock_moves_every_fifth_second_and_with_the_news(house, ada):
    code, first, _ = await house.table("Bruno", "Chiara")
    await ada.do(f"watch {code}")
    faces = []
    for seconds, order in ((4, ""), (1, ""), (4, "buy grain 1"), (1, ""), (5, ""), (5, "")):
        await house.wait(seconds)
        await first.do(order)
        await ada.heard()
        faces.append(ada.lines[0].split()[-1])
    assert faces == ["6:00", "5:55", "5:51", "5:51", "5:45", "5:40"]


async def test_a_board_that_comes_up_after_a_quiet_spell_has_the_right_time(house, ada):
    code, *_ = await house.table("Bruno", "Chiara")
    await ada.do(f"watch {code}")
    await ada.do("leave")
    await house.wait(100)
    await ada.do(f"watch {code}")
    assert ada.lines[0].endswith("4:20")


async def test_a_mover_who_returns_to_the_board_sees_every_second_at_once(house, ada):
    await ada.do("play clock=2m; set view scroll")
    watcher = await house.terminal()
    await watcher.do(f"watch {house.hall.tables.of(house.hall.accounts.named('Ada'))[0].code}")
    await house.wait(2)
    await ada.do("set view board")
    assert ada.lines[0].endswith("5:58")
    await house.wait(1)
    await ada.heard()
    assert ada.lines[0].endswith("5:57")


async def test_a_long_answer_says_when_news_is_waiting_under_it(house, ada):
    code, first, _ = await house.table("Bruno", "Chiara")
    await ada.do(f"watch {code}")
    before = await ada.do("help rules")
    await first.do("say hello")
    await ada.heard()
    assert "news is waiting" in ada.text
    assert "news is waiting" not in before


async def test_the_chronicle_outlasts_a_window_too_small_for_the_board(ada):
    await ada.do("play; say remember this")
    await ada.resize(50, 24)
    assert "small for the board" in ada.text
    await ada.resize(80, 24)
    await ada.press(PAGE_UP)
    assert "<Ada> remember this" in ada.lines


async def test_a_large_window_gets_a_larger_map(house, ada):
    await ada.do("play")
    await ada.resize(132, 50)
    assert ada.lines[1].index("Grain") > 76
    assert (ada.screen.cursor.y, ada.prompt) == (49, "1400 market> ")
    assert await equals_a_fresh_drawing(ada)


async def test_after_a_whole_game_of_partial_updates_the_board_equals_a_fresh_drawing(house, ada):
    code = await ada.open_table("new bots=3")
    await ada.do("start")
    watcher = await house.terminal(size=(132, 50))
    await watcher.do(f"watch {code}")
    await ada.do("set questions off")
    start, sizes = len(ada.raw), []
    while ada.to_move:
        for order in (
            "buy grain 10",
            "feed 130%",
            "customs 24",
            "done",
            "build market max",
            "auto",
        ):
            if ada.to_move:
                sent = len(ada.raw)
                await ada.do(order)
                sizes.append(len(ada.raw) - sent)
    assert b"\x1b[2J" not in ada.raw[start:]
    assert statistics.median(sizes) < start / 5
    for terminal in (ada, watcher):
        assert await equals_a_fresh_drawing(terminal)
        assert "Game over" in "".join(terminal.lines)
        assert "Points by year" in "".join(terminal.lines)


async def test_news_leaves_what_is_being_typed_on_the_board(house, ada):
    code = await ada.open_table()
    bruno = await house.newcomer("Bruno")
    await bruno.do(f"join {code}")
    await ada.do("start")
    await ada.press("say one mo")
    await bruno.do("say hurry")
    await ada.press("ment")
    assert ada.row.endswith("> say one moment")
    assert "<Bruno> hurry" in ada.lines


async def test_the_chronicle_scrolls_back(ada):
    await ada.do("play")
    await ada.do("say first words")
    for _ in range(3):
        await ada.do("auto")
    assert "<Ada> first words" not in ada.lines
    await ada.press(PAGE_UP * 9)
    assert "<Ada> first words" in ada.lines
    await ada.press("\x1b[6~" * 9)
    assert "Demand" in ada.lines[2]


@pytest.mark.parametrize("leaving", ["leave", "set view scroll", "quit"])
async def test_the_terminal_is_left_as_it_was_found(ada, leaving):
    await ada.do("play; auto")
    ada.send(leaving)
    await (ada.closed() if leaving == "quit" else ada.until("hall> |View: scroll"))
    assert ada.raw.count(b"\x1b[?1049h") == ada.raw.count(b"\x1b[?1049l") == 1
    assert ada.screen.margins in (None, (0, 23))
    assert ada.screen.cursor.attrs == ada.screen.default_char


@pytest.mark.parametrize(
    ("names", "size", "profile"),
    [
        (["xterm-256color"], (0, 0), ("board", "utf-8", 256, 80, 24)),
        (["xterm"], (65535, 65535), ("board", "utf-8", 256, 250, 100)),
        (["XTERM"], (60, 20), ("scroll", "utf-8", 256, 60, 20)),
        (["syncterm"], (80, 25), ("board", "cp437", 16, 80, 25)),
        (["dumb"], (80, 24), ("scroll", "ascii", 0, 80, 24)),
        (["MUDLET", "ANSI-TRUECOLOR", "MTTS 13"], (100, 30), ("scroll", "utf-8", 256, 100, 30)),
        (["MUDLET", "ANSI", "MTTS 65"], (80, 24), ("spoken", "ascii", 16, 80, 24)),
    ],
)
async def test_a_terminal_is_recognised(house, names, size, profile):
    await house.terminal(names=names, size=size, encoding="cp437")
    (visit,) = house.hall.presence.everyone
    assert visit.connection.capabilities == Capabilities(*profile)


async def test_overrides_are_remembered_even_from_before_login(house, ada):
    await ada.do("set colours off; set charset ascii")
    again = await house.terminal()
    await again.do("set width 50")
    await again.log_in("Ada")
    last = await house.terminal()
    await last.log_in("Ada")
    start = len(last.raw)
    await last.do("play")
    assert re.fullmatch(rb"[ -~\r\n\a]*", re.sub(rb"\xff..", b"", last.raw[start:], flags=re.S))
    assert max(map(len, last.lines)) < 50


@pytest.mark.parametrize(("accepts", "mark"), [({t.EOR}, t.EOR_MARK), (set(), t.GA)])
async def test_a_mud_client_gets_a_mark_after_prompts_and_nowhere_else(house, accepts, mark):
    mud = await house.terminal(names=("TINTIN++", "xterm", "MTTS 13"), accepts=accepts)
    await mud.sign_up("Ada")
    await (await house.newcomer("Bruno")).do("say hello")
    await mud.do("play; feed 100%")
    await mud.heard()
    later = mud.raw.partition(bytes([t.IAC, t.GA]))[2]  # the first comes before EOR is agreed
    *marked, rest = re.sub(rb"\xff[\xfb-\xfe].", b"", later, flags=re.S).split(bytes([t.IAC, mark]))
    assert len(marked) == 7
    assert all(t.PROMPT.search(part.decode("latin-1")) for part in marked)
    assert rest == b""


async def test_a_listener_gets_one_sentence_a_rival_and_no_chat_while_deciding(house):
    code, first, second = await house.table("Ada", "Bruno")
    await second.do("set view spoken")
    await first.do("buy land 5; feed 100%; done")
    await first.do("done")
    heard = await second.heard()
    assert heard.count(first.name) == 1
    (summary,) = (block for block in heard.of_kind(Prose) if block.spans[0].text == first.name)
    table = house.hall.tables.find(code)
    realm, points = table.view.realms[0], table.game.ledger(table.view, 0).points
    figures = re.findall(r"\d+", summary.spans[1].text.replace(",", ""))
    assert [*map(int, figures)] == [1400, points, realm.land, realm.serfs]
    await first.do("say take your time")
    status = await second.do("status")
    assert await second.do("repeat") == status
    assert "take your time" not in second.text
    assert "take your time" in await second.do("auto")


async def test_a_keep_alive_is_sent_unless_switched_off_and_waiting_is_not_idleness(house, ada):
    nop, netcat = bytes([t.IAC, 241]), await house.newcomer("Bruno")
    await house.wait(120)
    await ada.heard()
    assert ada.raw.count(nop) >= 2
    await ada.do("set keepalive off")
    sent = ada.raw.count(nop)
    await house.leap(86_400)
    await house.wait(120)
    assert "Bruno" in await ada.do("who")
    await netcat.heard()
    assert (ada.raw.count(nop), netcat.raw.count(nop)) == (sent, 0)
