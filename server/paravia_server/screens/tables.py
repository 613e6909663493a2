"""A table as such: its lobby, its news, its end, and lists of tables."""

from collections.abc import Sequence
from typing import Any

from paravia_protocol.blocks import Block, Column, Grid, Heading, Page, Role, Span, prose
from paravia_rules import find
from paravia_server.hall.news import News
from paravia_server.hall.record import Record, Seat, Status, Terms
from paravia_server.screens.scene import Scene
from paravia_server.screens.scenes import SCENES, scene_of
from paravia_server.screens.words import series


def game_name(terms: Terms) -> str:
    """The edition is named only where it is not the usual one."""
    title = SCENES[terms.game].title
    return title if terms.rules is find(terms.game) else f"{title} ({terms.edition})"


def introduction(record: Record) -> list[Block]:
    terms, scene = record.terms, SCENES[record.terms.game]
    level = f", level {terms.level} ({scene.levels[terms.level - 1]})" if scene.levels else ""
    caveat = scene.editions[terms.edition].caveat
    return [
        Heading(f"{scene.title}: {terms.edition}{level}"),
        prose("Table code: ", Span(record.code, Role.STRONG)),
        *([prose(caveat)] if caveat else []),
    ]


def lobby(record: Record) -> list[Block]:
    def note(seat: Seat) -> str:
        if seat.strength:
            return f"{seat.name} (computer, {seat.strength})"
        return f"{seat.name} (owner)" if seat.account == record.owner else seat.name

    taken = f"{len(record.seats)} of {record.terms.seats} seats taken"
    return [
        prose(f"{taken}: {series([note(seat) for seat in record.seats])}."),
        prose(f'Friends sit down with "join {record.code}".'),
    ]


def telling(news: News, viewer: int | None, brief: bool) -> Page:
    """Everyone but the ruler who moved is told the same, so it is worded once."""
    turn = news.record.turn
    involved = [entry.seat for entry, _ in news.moves] + [turn and turn.seat]
    if viewer not in involved:
        viewer = None
    if (viewer, brief) not in news.tellings:
        news.tellings[viewer, brief] = Page(*_tell(news, viewer, brief))
    page: Page = news.tellings[viewer, brief]
    return page


def _tell(news: News, viewer: int | None, brief: bool) -> list[Block]:
    record = news.record
    blocks: list[Block] = [prose(notice) for notice in news.notices]
    if news.moves:
        scene = scene_of(record, news.moves[-1].view)
        if news.before.status is Status.OPEN and len(record.seats) > 1:
            rulers = series([scene.ruler(seat) for seat in range(len(record.seats))])
            blocks.append(prose(f"The lots are drawn. In order of play: {rulers}."))
        blocks += scene.narrate(news.moves, viewer, brief)
    return blocks


def from_elsewhere(news: News, summoned: bool) -> Page | None:
    """The little that a player is told of their table while they are in another room."""
    record = news.record
    where = f"{game_name(record.terms)} at table {record.code}"
    if summoned:
        text = f'It is your turn in {where}. Type "back".'
    elif record.status is news.before.status:
        return None
    elif record.status is Status.FINISHED:
        text = f'Game over: {where} has ended. "resume {record.code}" shows how.'
    elif news.before.status is Status.OPEN and record.turn:
        text = f'{where} has begun. Type "back".'
    else:
        return None
    return Page(prose(text, role=Role.STRONG))


def ending(record: Record, scene: Scene[Any, Any]) -> list[Block]:
    return [
        Heading("Game over"),
        *scene.verdict(),
        scene.standings(),
        prose(f"The dice came from the seed {record.seed.hex()}.", role=Role.FAINT),
    ]


def listing(records: Sequence[Record], viewer: int | None = None) -> Grid:
    def state(record: Record) -> str:
        if record.turn is None or record.mover is None:
            return f"{len(record.seats)} of {record.terms.seats} seats"
        yours = viewer is not None and record.mover.account == viewer
        date = SCENES[record.terms.game].date(record.turn.round)
        return f"{date}, your move" if yours else date

    def company(record: Record) -> str:
        first, *rest = [seat.name for seat in record.seats if seat.account] or ["nobody"]
        return f"{first} +{len(rest)}" if len(rest) > 1 else ", ".join([first, *rest])

    columns = Column("Code"), Column("Game"), Column("State"), Column("Players", optional=True)
    return Grid(columns, tuple((r.code, game_name(r.terms), state(r), company(r)) for r in records))
