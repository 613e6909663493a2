"""This module words a table's news: as it happens, as a recap, and for a player elsewhere."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from paravia_protocol.blocks import Block, Choice, Page, Prose, Role, hint, prose
from paravia_server.hall.audience.news import News
from paravia_server.hall.audience.views import RecentPlay, TableView
from paravia_server.hall.records.game import Move, Status
from paravia_server.screens.presenter import Beat, Presenter, presenter_for, shared_presenter
from paravia_server.screens.tables import game_name
from paravia_server.screens.words import notice, series

RECAP_LINES = 8


class Story(NamedTuple):
    """A story is one piece of news, both as a whole and as a page for each of its beats."""

    whole: Page
    beats: tuple[Page, ...] = ()  # none if it has only one


def story(news: News, viewer: int | None, brief: bool, covered: bool = False) -> Story:
    """Word the news for a seat. Everyone whose turn it does not concern is told the same.

    Players round a `covered` screen are told only what a watcher is, but on a player's sheet.
    """
    if viewer is not None:
        seat = news.after.seats[viewer]
        concerned = seat.account in news.concerns or news.before.round != news.after.round
        viewer = viewer if (concerned or viewer in news.own_moves) and seat.held else None
    sheet = covered or viewer is not None
    return news.once((viewer, brief, sheet), lambda: _story(_beats(news, viewer, brief), sheet))


def _beats(news: News, viewer: int | None, brief: bool) -> list[Beat]:
    table, role = news.after, Role.BAD if news.warned else Role.PLAIN
    notices: Beat = [notice(each, role) for each in news.notices]
    if not (moves := news.moves_for(viewer)):
        return [notices]
    presenter = shared_presenter(table, moves[-1].view)
    beats = presenter.beats(moves, viewer, brief)
    if news.before.status is Status.OPEN and len(table.seats) > 1:
        rulers = series([presenter.ruler(seat) for seat in range(len(table.seats))])
        order = "All play at once" if len(table.turns) > 1 else "In order of play"
        beats[0].insert(0, prose(f"The lots are drawn. {order}: {rulers}.", code="lots_drawn"))
    # An adjournment follows from the moves; any other notice explains them.
    if table.status is Status.ADJOURNED:
        return [*beats[:-1], beats[-1] + notices]
    return [notices + beats[0], *beats[1:]]


def _story(beats: list[Beat], sheet: bool) -> Story:
    """Make the pages. Only a player gets a sheet, since a watcher may not be there to close it."""
    if len(beats) == 1:
        return Story(Page(*beats[0], story=True))
    so_far = [Page(*blocks, sheet=sheet, story=True) for blocks in accumulate(beats)]
    pages = (
        Page(*beat, sheet=sheet, so_far=told if sheet else None, story=True)
        for beat, told in zip(beats, so_far, strict=True)
    )
    return Story(so_far[-1], tuple(pages))


def recap(title: str, presenter: Presenter[Any, Any], moves: Sequence[Move]) -> list[Block]:
    told = presenter.narrate(moves, None, brief=True)[-RECAP_LINES:]
    return [prose(title, role=Role.STRONG, code="recap"), *told] if told else []


def brings_offer(news: News, me: int | None) -> bool:
    """Say whether this news puts a deal to the account's seat."""
    seat = news.after.seat_by_account.get(me)
    if seat is None or seat not in news.own_moves:
        return False
    return presenter_for(news.after.terms).brings_offer(news.moves_for(seat), seat)


def from_elsewhere(news: News, me: int | None) -> Page | None:
    """Return what a player who is not at the table needs to know of this news, if anything."""
    table = news.after
    where = f"{game_name(table.terms)} at table {table.code}"
    if me not in (*table.players, *news.before.players):
        return None
    if me not in table.players:
        text = f"You no longer have a seat in {where}."
        return Page(prose(text, role=Role.STRONG, code="seat_lost"))
    how = [hint('Type "back".')]
    if me in news.warned:
        code, text = "time_short_elsewhere", f"Your time is running out in {where}."
    elif _is_absent(table, me) and not _is_absent(news.before, me):
        code, text = "regent_elsewhere", f"A regent now plays for you in {where}."
    elif news.before.status is Status.OPEN and table.status is Status.PLAYING:
        code = "turn_elsewhere" if me in news.summoned else "ready_elsewhere"
        first = ", and it is your turn" if me in news.summoned else ""
        text = f"{where} has started{first}."
    elif me in news.summoned:
        code, text = "turn_elsewhere", f"It is your turn in {where}."
    elif brings_offer(news, me):
        code, text = "offer_elsewhere", f"You are offered a deal in {where}."
    elif me in news.called:
        code, text = "ready_elsewhere", f"{where} is ready for you."
    elif me == table.owner != news.before.owner:
        code, text, how = "owner_elsewhere", f"You now own {where}.", []
    elif table.status is news.before.status:
        return None
    elif table.status is Status.FINISHED:
        code, text = "ended_elsewhere", f"Game over: {where} has ended."
        how = [hint(f'"resume {table.code}" shows how.')]
    else:
        code, text, how = "status_elsewhere", f"{where} is now {table.status}.", []
    offer = None if table.status is Status.CLEARED else Choice(f"resume {table.code}", "Go there")
    return Page(prose(text, *how, role=Role.STRONG, code=code, offer=offer))


def _is_absent(table: TableView, account: int | None) -> bool:
    return any(seat.account == account and seat.absent for seat in table.seats)


def turn_report(
    presenter: Presenter[Any, Any], seat: int, play: RecentPlay, was_told: bool
) -> tuple[Prose, ...]:
    told = presenter.report(seat, play, was_told)
    if presenter.is_last_round:
        return prose("This year is the last!", role=Role.BAD, code="last_round"), *told
    return tuple(told)
