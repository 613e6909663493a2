"""A finished game for people: as text to read, or as an asciicast to watch."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from paravia_protocol.blocks import Block, Board, Choices, Heading, Page, prose
from paravia_protocol.terminal.console import Console
from paravia_protocol.terminal.layout import lines_of
from paravia_protocol.terminal.profile import Charset, Presentation, Profile
from paravia_server.hall.news import Move
from paravia_server.hall.record import Record
from paravia_server.screens import boards, charts, tables
from paravia_server.screens.scenes import scene_of
from paravia_server.screens.words import series

PAPER = Profile(charset=Charset.UTF8)
SCREEN = Profile(Presentation.BOARD, Charset.UTF8, colours=256)
SECONDS_A_MOVE = 0.4
SECONDS_A_LINE = 0.6  # more, to read what the chronicle has gained
CURTAIN_SECONDS = 5
HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


def text(record: Record, moves: Sequence[Move]) -> str:
    began = datetime.fromtimestamp(moves[0].entry.time, UTC)
    first, last = scene_of(record, moves[0].view), scene_of(record, moves[-1].view)
    rulers = series([first.ruler(seat) for seat in range(len(record.seats))])
    blocks: list[Block] = [
        Heading(tables.description(record.terms)),
        prose(f"Table {record.code}, begun {began:%Y-%m-%d %H:%M} UTC by {rulers}."),
        Heading("The chronicle"),
    ]
    for _, turn in groupby(moves, lambda move: move.entry.seat):
        blocks += _told(record, *turn)
    blocks += tables.ending(record, last, race=(), boarded=False)
    return "\n".join(lines_of(Page(*blocks), PAPER)).lstrip() + "\n"


def cast(record: Record, moves: Sequence[Move]) -> str:
    header = {
        "version": 2,
        "width": SCREEN.width,
        "height": SCREEN.height,
        "timestamp": int(moves[0].entry.time),
        "title": f"{tables.game_name(record.terms)}, table {record.code}",
        "env": {"TERM": "xterm-256color"},
    }
    events, now = [(0.0, "o", HIDE_CURSOR)], 0.0
    for output, seconds in _frames(record, moves):
        events.append((round(now, 2), "o", output))
        now += seconds
    events.append((round(now, 2), "o", SHOW_CURSOR))
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in (header, *events))


def _frames(record: Record, moves: Sequence[Move]) -> Iterator[tuple[str, float]]:
    """What the terminal is sent, and how long it then stays on show."""
    console = Console(longest_line=0)
    console.echoes = True
    console.adopt(SCREEN)

    def frame(page: Page, board: Board | None) -> str:
        console.show(page)
        console.ask(None, board)
        return console.output().decode()

    for move in moves:
        page = Page(*_told(record, move))
        seconds = SECONDS_A_MOVE + SECONDS_A_LINE * len(lines_of(page, SCREEN))
        yield frame(page, _board(record, move)), seconds

    scene = scene_of(record, moves[-1].view)
    verdict = Page(Heading("Game over"), *scene.verdict())
    yield frame(verdict, _board(record, moves[-1])), CURTAIN_SECONDS
    views = [next(group).view for _, group in groupby(moves, lambda move: move.entry.round)]
    race = charts.by_year(scene, views, next(iter(scene.measures)), SCREEN.width)
    yield frame(Page(*scene.verdict(), *race), None), CURTAIN_SECONDS


def _told(record: Record, *moves: Move) -> list[Block]:
    return scene_of(record, moves[-1].view).narrate(moves, None, brief=False)


def _board(record: Record, move: Move) -> Board:
    """As a watcher has it, who follows the ruler to move and then the winner."""
    scene, notes = (
        scene_of(record, move.view),
        (tables.game_name(record.terms), f"table {record.code}"),
    )
    return boards.board(scene, boards.in_focus(scene), notes, Choices(()))
