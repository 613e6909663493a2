"""A table's panel is drawn once for each seat, and each tab once for all who see it alike."""

from typing import NamedTuple

from paravia_protocol.blocks import Block, Heading, Prose, QrCode, Role, prose
from paravia_protocol.controls import (
    Button,
    Field,
    FieldKind,
    Fold,
    Form,
    Panel,
    Part,
    Tab,
    buttons,
)
from paravia_server.hall.records.status import Status
from paravia_server.hall.television import Exhibition
from paravia_server.hall.views import TableView, WaysIn
from paravia_server.screens import clocks, tables
from paravia_server.screens.cache import once
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import presenter_for
from paravia_server.screens.words import series
from paravia_server.shell.commands.plans import EXAMPLE, THEN
from paravia_server.shell.panels import lobby, owner, standings
from paravia_server.shell.panels.hall import rules
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.rooms.television import TelevisionBreak
from paravia_server.shell.session import Session

LEAVE = Button("leave", "Leave")
_FOR_TYPING = {"lesson", "council_lesson", "asked"}  # a form says the same
_HELP = buttons(Button("help rules", "How to play"), Button("who", "Who is here"))


class _Player(NamedTuple):
    """This is all that the last tab may know of a seated viewer, and so its cache key."""

    deciding: bool
    owns: bool
    holds_seat: bool
    plan: str
    plan_runs: bool


def panel(session: Session, room: TableRoom) -> Panel:
    guest, ways_in = session.account is None, session.hall.ways_in
    key = "panel", room.seat, room.pinned, room.key, room.on_television, guest

    def draw() -> Panel:
        return _television(room, ways_in) if room.on_television else _panel(room, ways_in, guest)

    return once(room.table.table_for(room.seat), key, draw)


def television_break(room: TelevisionBreak) -> Panel:
    return Panel("Paravia", "tv", (Tab("Television", room.briefing().blocks),), way_out=LEAVE)


def _television(room: TableRoom, ways_in: WaysIn) -> Panel:
    table = room.table.public
    if isinstance(room.table, Exhibition):
        state = [prose("Exhibition: computer rulers are playing.", role=Role.STRONG)]
    else:
        state = [prose(_awaited(table), role=Role.STRONG)] if table.turns else []
    way_in: list[Block] = []
    if url := ways_in.url:
        way_in += QrCode(url, "This server's address as a QR code"), prose(f"Join at {url}")
    ending = () if table.turns else room.ending().blocks
    return Panel("Paravia", "tv", (Tab("Television", ending, (*way_in, *state)),), way_out=LEAVE)


def _panel(room: TableRoom, ways_in: WaysIn, guest: bool) -> Panel:
    table, seat = room.table.public, room.seat
    key = room.key if seat is None else table.key
    at = "?at=watch" if seat is None else "?at=result" if room.place is Place.AFTERWARDS else ""
    note = ""
    if table.status is Status.CLEARED:
        tabs = [Tab("Table", (prose("This table has been cleared away."),))]
    elif table.status is Status.OPEN:
        viewer = None if seat is None else table.seats[seat].account
        tabs = [lobby.tab(table, ways_in, viewer, key, guest), _more(room, ways_in)]
        note = f"{len(table.seats)} of {table.terms.seats} seats taken · table {table.code}"
    else:
        tabs = [_realm(room), _standings(room), _more(room, ways_in)]
    way_out = Button("leave", "Sign in" if guest else "Hall")
    address = tables.path(table.code, key) + at
    return Panel(tables.game_name(table.terms), address, tuple(tabs), note, way_out, not guest)


def _realm(room: TableRoom) -> Tab:
    table, seated = room.table.public, room.seat is not None
    if not table.turns:
        replay = Button(f"replay {table.code} {room.key}".strip(), "Replay")
        rematch = [Button("rematch", "Rematch", role=Role.STRONG)] if seated else []
        if table.rematch and not seated:
            rematch = [Button(f"watch {table.rematch}", "Watch the rematch", role=Role.STRONG)]
        return Tab("Result", room.ending().blocks, (buttons(replay, *rematch),))
    if room.place is Place.TURN:
        return _turn(room)
    words = [*room.presenter.onlookers_words(seated), *(("report", "forecast") if seated else ())]
    offered = [Button(word, word.capitalize()) for word in words]
    if seated and (
        word := {Status.PAUSED: "unpause", Status.ADJOURNED: "reopen"}.get(table.status)
    ):
        offered.append(Button(word, word.capitalize(), role=Role.STRONG))
    waiting = prose(_awaited(table), role=Role.STRONG)
    return Tab("Realm", (), (waiting, buttons(*offered)) if offered else (waiting,))


def _awaited(table: TableView) -> str:
    if table.status is not Status.PLAYING:
        return f"The game is {table.status}. {tables.owners_name(table)} owns the table."
    return f"Waiting for {series([seat.name for seat in table.awaited])}."


def _turn(room: TableRoom) -> Tab:
    presenter, seat = room.presenter, room.subject
    steps = room.table.table_for(seat).turns[seat].undo
    tools = (
        *([Button("undo", "Undo")] if steps and steps[-1].changes is not None else []),
        *([Button("go", "Play your plan")] if room.record.seats[seat].plan else []),
        Button("advice", "Advice"),
        Button("report", "Report"),
    )
    said = [b for b in presenter.briefing() if not (isinstance(b, Prose) and b.code in _FOR_TYPING)]
    return Tab("Realm", tuple(said), (*presenter.forms(), buttons(*tools, minor=True)))


def _standings(room: TableRoom) -> Tab:
    own_view = room.seat if room.table.game.at_once else None
    key = "standings", own_view, room.pinned, room.place is Place.TURN
    return once(room.table.table_for(room.seat), key, lambda: standings.tab(room))


def _more(room: TableRoom, ways_in: WaysIn) -> Tab:
    table, player = room.table.public, None
    if room.seat is not None:
        seat = room.record.seats[room.seat]
        owns = seat.account == table.owner and not room.record.ended
        plan = presenter_for(table.terms).line(seat.plan, THEN)
        player = _Player(room.place is Place.TURN, owns, seat.held, plan, seat.plan_runs)
    return once(table, ("more", player), lambda: _more_for(player, table, ways_in))


def _more_for(player: _Player | None, table: TableView, ways_in: WaysIn) -> Tab:
    parts: list[Part] = [_HELP]
    if player and table.status is not Status.FINISHED:
        if player.deciding:
            note = "The adviser plays the rest of this year."
            parts.append(
                buttons(Button("auto", "Go ahead"), title="Leave it to the adviser", note=note)
            )
        parts.append(Fold("Standing orders", _plan(player)))
        if table.turns:
            parts.append(Fold("Invite a friend", lobby.invitation(table, ways_in)))
    parts.append(rules())
    if player and player.owns:
        parts += owner.controls(table)
    last = [Button("dice", "Proof of the dice")] if table.status is not Status.OPEN else []
    if player and player.holds_seat and table.status is not Status.FINISHED:
        last.append(Button("resign", "Give up your seat", role=Role.BAD))
    return Tab("More", (*parts, Heading(f"Table {table.code}"), *_about(table), buttons(*last)))


def _about(table: TableView) -> list[Block]:
    return [prose(f"{tables.description(table.terms)}. It has {clocks.rule(table.terms)}.")]


def _plan(player: _Player) -> tuple[Part, ...]:
    note = f'For example "{EXAMPLE.removeprefix("plan ")}".'
    orders = Field(FieldKind.LINE, "Orders", value=player.plan, note=note)
    ways = (
        Button("plan ask", "On a tap", chosen=not player.plan_runs),
        Button("plan auto", "By itself", chosen=player.plan_runs),
    )
    running = buttons(*ways, title="It runs"), buttons(Button("plan off", "Drop the plan"))
    return Form("Keep this plan", ("plan", orders)), *(running if player.plan else ())
