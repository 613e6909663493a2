"""A table's news: as it happens, afterwards, and to a player who is elsewhere."""

from collections.abc import Sequence
from typing import Any

from paravia_protocol.blocks import Block, Page, Role, prose
from paravia_server.hall.news import News
from paravia_server.hall.records.journal import Move
from paravia_server.hall.records.status import Status
from paravia_server.screens.presenter import Presenter, presenter_of
from paravia_server.screens.tables import game_name
from paravia_server.screens.words import series

RECAP_ENTRIES = 60  # a round or two of six
RECAP_LINES = 8


def news_page(news: News, viewer: int | None, brief: bool) -> Page:
    """Everyone but the ruler who moved is told the same, so it is worded once."""
    if viewer is not None:
        seat = news.record.seats[viewer]
        viewer = viewer if seat.account in news.concerns and seat.held else None
    if (page := news.tellings.get((viewer, brief))) is None:
        record = news.record
        deserted = not record.players and any(seat.resigned for seat in record.seats)
        page = news.tellings[viewer, brief] = Page(*_tell(news, viewer, brief or deserted))
    return page


def _tell(news: News, viewer: int | None, brief: bool) -> list[Block]:
    record = news.record
    blocks: list[Block] = []
    if news.moves:
        presenter = presenter_of(record, news.moves[-1].view)
        if news.before.status is Status.OPEN and len(record.seats) > 1:
            rulers = series([presenter.ruler(seat) for seat in range(len(record.seats))])
            blocks.append(prose(f"The lots are drawn. In order of play: {rulers}."))
        blocks += presenter.narrate(news.moves, viewer, brief)
    notices = [prose(text, role=Role.BAD if news.warns else Role.PLAIN) for text in news.notices]
    # An adjournment follows from the moves; any other notice explains them.
    return blocks + notices if record.status is Status.ADJOURNED else notices + blocks


def recap(title: str, presenter: Presenter[Any, Any], moves: Sequence[Move]) -> list[Block]:
    told = presenter.narrate(moves, None, brief=True)[-RECAP_LINES:]
    return [prose(title, role=Role.STRONG), *told] if told else []


def from_elsewhere(news: News, me: int | None) -> Page | None:
    record = news.record
    where = f"{game_name(record.terms)} at table {record.code}"
    if me not in (*record.players, *news.before.players):
        return None
    if me not in record.players:
        text = f"You no longer have a seat in {where}."
    elif news.summons == me:
        what = "Your time is running out" if news.warns else "It is your turn"
        text = f'{what} in {where}. Type "back".'
    elif me in news.called:
        text = f'{where} is ready for you. Type "back".'
    elif record.status is news.before.status:
        return None
    elif record.status is Status.FINISHED:
        text = f'Game over: {where} has ended. "resume {record.code}" shows how.'
    else:
        text = f"{where} is now {record.status}."
    return Page(prose(text, role=Role.STRONG))
