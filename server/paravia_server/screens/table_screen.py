"""This module draws a table's prompt, board and clock for one viewpoint."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from paravia_protocol.blocks import Board, Choices, Facts, Goal, Prose
from paravia_protocol.prompts import Location, Prompt
from paravia_protocol.terminal.capabilities import Presentation
from paravia_protocol.values import Value
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.records.game import UNSTARTED, Status
from paravia_server.hall.records.seat import OpenTurn
from paravia_server.screens import clocks, tables
from paravia_server.screens.places import Place, Screen, name_of
from paravia_server.screens.presenter import PRESENTERS, OpenOffer, Presenter

PresenterFor = Callable[[int | None], Presenter[Any, Any]]  # by seat, once the game has started
Report = Callable[[], tuple[Prose, ...]]  # called only to draw the board of the ruler to move


class Viewpoint(Value, frozen=True):
    """A viewpoint is all that a table's screen may know of its viewer. It is the cache key."""

    presentation: Presentation
    controls: bool  # as in `Capabilities`
    seated: bool
    acting: int | None  # their seat, while it has an open turn that is theirs to play
    menu: Hashable  # whatever sets their menu apart
    pinned: int | None
    watchers: int
    television: bool
    offers: tuple[OpenOffer, ...]  # the deals that await their answer
    who: str  # begins the prompt, at a keyboard that several share


def place(table: TableView, seated: bool, acting: int | None) -> Place:
    if not seated:
        return Place.WATCHING
    if table.status is Status.OPEN:
        return Place.LOBBY
    if not table.turns:
        return Place.AFTERWARDS
    return Place.TURN if acting is not None and table.status is Status.PLAYING else Place.WAITING


def turn_on_show(table: TableView, acting: int | None) -> OpenTurn | None:
    """Return the viewer's own open turn, or else the first that the table is waiting for."""
    return next(iter(table.turns.values()), None) if acting is None else table.turns[acting]


def draw(
    table: TableView,
    presenter_for: PresenterFor,
    viewpoint: Viewpoint,
    report: Report,
    choices: Callable[[], Choices],
) -> Screen:
    """Return the screen without its clock."""
    where = place(table, viewpoint.seated, viewpoint.acting)
    turn = turn_on_show(table, viewpoint.acting)
    year = PRESENTERS[table.terms.game].date(turn.round) if turn else None
    if turn and where is Place.TURN:
        presenter = presenter_for(viewpoint.acting)
        text = f"{year} {presenter.phase}> "
        situation: Hashable = turn.number, presenter.situation
    else:
        text = "table> " if viewpoint.seated else "watch> "
        if turn:
            held = "" if table.status is Status.PLAYING else f"({table.status}) "
            text = f"{held}{year} {text}"
        held_up = table.status not in (Status.PLAYING, Status.FINISHED)
        situation = where, table.status, held_up and (table.owner, viewpoint.menu)
    if viewpoint.who:
        text, situation = f"{viewpoint.who} {text}", (situation, viewpoint.who)
    location = Location(
        "television" if viewpoint.television else name_of(where),
        table.code,
        year,
        turn.number if turn else None,
        turn.clock.left if turn and turn.clock else None,
        turn.clock.deadline if turn and turn.clock else None,
    )
    board = None
    if viewpoint.presentation is Presentation.BOARD and table.status not in UNSTARTED:
        presenter, deciding = presenter_for(viewpoint.acting), where is Place.TURN
        notes = tables.notes(table, presenter, viewpoint.watchers)
        pinned, told = (None, report()) if deciding else (viewpoint.pinned, ())
        menu = None if viewpoint.controls else choices()
        board = draw_board(presenter, pinned, notes, menu, deciding, told, viewpoint.offers)
    return Screen((situation, board is not None), Prompt(text, location=location), board)


def with_clock(screen: Screen, table: TableView, viewpoint: Viewpoint, now: float) -> Screen:
    """Add the clock as it reads now. A board always has it; plain lines only for one to move."""
    turn = turn_on_show(table, viewpoint.acting)
    must_move = viewpoint.acting is not None and table.status is Status.PLAYING
    shown = viewpoint.presentation is Presentation.BOARD or (
        viewpoint.presentation is Presentation.SCROLL and must_move
    )
    if not (shown and turn and (clock := turn.clock)):
        return screen
    return replace(screen, clock=clocks.face(clock.remaining(now)), until=clock.next_second(now))


def followed(presenter: Presenter[Any, Any], pinned: int | None = None) -> int:
    """Return the seat to show: the pinned one, else the one to move, else the winner."""
    if pinned is not None:
        return pinned
    return presenter.turn.seat if presenter.turn else presenter.order[0]


def caption(presenter: Presenter[Any, Any], seat: int) -> str:
    turn = presenter.turn
    when = presenter.date(turn.round).capitalize() if turn else "At the end"
    return f"{when}, {presenter.ruler(seat)}"


def draw_board(
    presenter: Presenter[Any, Any],
    pinned: int | None,
    notes: tuple[str, ...],
    choices: Choices | None,
    deciding: bool = False,
    report: tuple[Prose, ...] = (),
    offers: tuple[OpenOffer, ...] = (),
) -> Board:
    """Return the board. Without choices it is the page's, which has no figures for a decision."""
    seat = followed(presenter, pinned)
    parts = presenter.board_parts(seat, deciding, pinned is not None)
    title = parts.title or caption(presenter, seat)
    report = *[offer.brief for offer in offers], *presenter.beside_figures(report)
    goal = _goal(presenter, seat, deciding, is_shown=not parts.title)
    facts = Facts(()) if deciding and not choices else parts.facts()
    menu = choices or Choices(())
    return Board(title, notes, parts.picture, facts, parts.standings, menu, deciding, report, goal)


def _goal(presenter: Presenter[Any, Any], seat: int, deciding: bool, is_shown: bool) -> Goal | None:
    """Return the goal of the ruler whom the board shows, or the leader's if it shows none."""
    if not presenter.turn:
        return None
    seat = seat if is_shown else presenter.order[0]
    goal = presenter.goal(seat)
    if deciding or not goal or len(presenter.seats) == 1:
        return goal
    return held_by(goal, f"{presenter.seats[seat].name} has")


@lru_cache(maxsize=4096)  # each waiting player's is needed after every order
def held_by(goal: Goal, who_has: str) -> Goal:
    """Say whose goal this is, for a screen whose other figures may be someone else's."""
    first, *others = goal.figures
    return replace(goal, figures=(f"{who_has} {first}", *others))
