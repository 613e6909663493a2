"""The panel of a table: its lobby, a turn, the wait for one, or the result."""

from functools import partial

from msgspec.structs import replace

from paravia_protocol.blocks import Block, Board, Heading, Prose, Role, prose, qr_code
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
    tabs,
)
from paravia_server.hall.audience.views import TableView, WaysIn
from paravia_server.hall.play import plans, reminders
from paravia_server.hall.records.account import GUEST_MARK
from paravia_server.hall.records.game import Status
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.tables import owner_controls, seating
from paravia_server.hall.tables.television import Exhibition
from paravia_server.screens import clocks, tables, talk
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import PRESENTERS, presenter_for
from paravia_server.screens.words import series
from paravia_server.shell.menus import Menu, Rights, keyboard, offered
from paravia_server.shell.menus.table import SENDING_AWAY, giving_up, owner
from paravia_server.shell.panels import game, hall
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.sessions.session import Session

# The decision or its forms say the same as these parts of a briefing.
_SAID_BY_FORMS = {"council_terms", "asked", "appeal", "justice", "too_dear", "at_peace"}


def panel(session: Session, room: TableRoom, board: Board | None, opened: int) -> Panel:
    """Return the panel. Those who share a board share this too, and the message that sends it."""
    audience = room.audience if session.account else ""
    draw = partial(_panel, session, room, opened, audience)
    if board is None or ((opened or room.keyboard or not room.record.turns) and room.is_player):
        return draw()
    return room.known.once(("panel", board, room.key, opened, audience), draw)


def television(parts: Menu, dock: Menu = ()) -> Panel:
    return Panel("Paravia", "tv", (Tab("Television", parts, dock),), way_out=game.LEAVE)


def _on_television(room: TableRoom, ways_in: WaysIn) -> Panel:
    table = room.table.public
    way_in: list[Part] = []
    if url := ways_in.url:
        way_in = [qr_code(url, "This server's address as a QR code"), prose(f"Join at {url}")]
    if isinstance(room.table, Exhibition):
        state = [prose("Exhibition: computer rulers are playing.", role=Role.STRONG)]
    else:
        state = [_awaited(table)] if table.turns else []
    return television(() if table.turns else _televised_end(room), (*way_in, *state))


def _televised_end(room: TableRoom) -> Menu:
    """Return the end of a game, with the rulers' standings in place of the list of places."""
    told = (b for b in room.ending().blocks if not (isinstance(b, Prose) and b.code == "places"))
    standings = room.presenter.standings()
    return *told, replace(standings, rows=standings.rows[: len(room.record.seats)])


def _panel(session: Session, room: TableRoom, opened: int, audience: str) -> Panel:
    if room.on_television:
        return _on_television(room, session.hall.ways_in)
    table, watches, note = room.table.public, not room.is_player, ""
    more = partial(_more, session, room)
    if table.status is Status.CLEARED:
        shown = tabs(opened, Tab("Table", (prose("This table has been cleared away."),)))
    elif table.status is Status.OPEN:
        shown = tabs(opened, _lobby(session, room), More=more)
        note = f"{len(table.seats)} of {table.terms.seats} seats taken · table {table.code}"
    else:
        standings = partial(game.standings, room)
        deals = {"Deals": lambda: room.presenter.deal_forms()} if room.may_deal else {}
        shown = tabs(opened, _realm(room), Standings=standings, **deals, More=more)
    at = "?at=watch" if watches else "?at=result" if room.place is Place.AFTERWARDS else ""
    address = tables.path(table.code, room.key if watches else table.key) + at
    way_out = Button("leave", "Hall" if session.account else "Sign in")
    return Panel(tables.game_name(table.terms), address, shown, note, way_out, audience)


def _lobby(session: Session, room: TableRoom) -> Tab:
    table, seated = room.table.public, room.seat is not None
    caveat = PRESENTERS[table.terms.game].editions[table.terms.edition].caveat

    def row(seat: Seat) -> Part:
        notes = (
            seat.account == table.owner and not seat.keyboard_of and "owner",
            seat.keyboard_of and f"at {seat.keyboard_of}'s device",
            seat.strength and tables.computer_note(table.terms, seat),
            seat.program and "bot",
            seat.name.endswith(GUEST_MARK) and "guest",
            seat.away and "not connected",
        )
        may_remove = seated and Rights(room.table, session.me)(owner_controls.kick, seat.name, None)
        note = " · ".join(note for note in notes if note)
        warning = SENDING_AWAY.format(seat.name) if seat.account and not seat.keyboard_of else ""
        remove = Button(f"kick {seat.name}", "Remove", warning=warning)
        if len(own := room.record.seats_of(seat.account)) > 1 and room.seat in own:
            return buttons(Button(f"remove {seat.name}", "Remove"), title=seat.name, note=note)
        return buttons(may_remove and remove, title=seat.name, note=note)

    parts = (
        *map(row, table.seats),
        *(buttons(title=offer.name, note="has yet to answer") for offer in table.offers),
        *([tables.NOT_RATED] if table.keyboards else ()),
        *(_invitation(session, table) if seated else ()),
        prose(f"{clocks.expected_length(table.terms)} {caveat}".strip(), role=Role.FAINT),
    )
    sign_in = buttons(Button("leave", "Sign in to sit down", role=Role.STRONG))
    return Tab(
        "Table",
        parts,
        offered(*room.menu(), not session.account and room.record.has_room and sign_in),
    )


def _invitation(session: Session, table: TableView) -> Menu:
    return hall.invitation(session, tables.path(table.code, table.key), "Friends come by this link")


def _realm(room: TableRoom) -> Tab:
    if not room.table.public.turns:
        return Tab("Result", room.ending().blocks, room.menu())
    answers = _answers(room)
    if room.place is not Place.TURN:
        nudge = offered(buttons(room.offers_nudge and Button("nudge", "Nudge"), minor=True))
        return Tab("Realm", (), (*answers, _awaited(room.table.public), *nudge, *room.menu()))
    presenter, seat = room.presenter, room.subject
    steps = room.table.viewers.table_for(seat).turns[seat].undo
    planned = room.record.seats[seat].plan and plans.remaining(room.table.draft(), seat)
    tools = buttons(
        bool(steps) and steps[-1].changes is not None and Button("undo", "Undo"),
        bool(planned) and Button("go", "Play your plan"),
        *presenter.shortcuts(),
        not room.record.terms.is_try and Button("advice", "Advice"),
        Button("points; status", "Figures"),
        minor=True,
    )
    said = [
        b for b in presenter.briefing() if not (isinstance(b, Prose) and b.code in _SAID_BY_FORMS)
    ]
    note = room.record.seats[seat].note
    return Tab(
        "Realm",
        (
            *([talk.note(note)] if note else []),
            *presenter.decision(),
            *sorted(said, key=_urgency),
        ),
        (*answers, *presenter.forms(), tools),
    )


def _answers(room: TableRoom) -> Menu:
    """Return the answers to the latest offer. Those to all would crowd out a phone's forms."""
    if not (offers := room.open_offers()):
        return ()
    answers, others = offers[-1].answers, len(offers) - 1
    return (
        replace(answers, note=f"{answers.note} ({others} more under Deals)") if others else answers,
    )


def _urgency(block: Block) -> int:
    """Put warnings first and lessons next, since a phone shows only the top of a briefing."""
    if not isinstance(block, Prose):
        return 2
    return 0 if block.spans[0].role is Role.BAD else 1 if block.code.endswith("lesson") else 2


def _awaited(table: TableView) -> Prose:
    if table.status is Status.PLAYING:
        text = f"Waiting for {series([seat.name for seat in table.awaited])}."
    else:
        text = f"The game is {table.status}. {tables.owners_name(table)} owns the table."
    return prose(text, role=Role.STRONG)


def _more(session: Session, room: TableRoom) -> Menu:
    """Return the last tab, with all that is seldom needed."""
    table, seated = room.table.public, room.is_player
    note = "The adviser plays the rest of this year."
    auto = buttons(Button("auto", "Go ahead"), title="Leave it to the adviser", note=note)
    plays = room.seat is not None and Rights(room.table, session.me)(seating.resign)
    return offered(
        buttons(
            Button("help rules", "How to play"),
            Button("who", "Who is here"),
            room.place is Place.TURN and Button("report", "Report"),
            room.may_nudge() and Button("nudge", "Nudge"),
        ),
        room.place is Place.TURN and not table.terms.is_try and auto,
        seated and bool(table.turns) and keyboard.players(room.record, session.me.id),
        plays and not table.terms.is_try and Fold("Standing orders", _plan(room)),
        plays and Fold("Your note", _note(room)),
        seated
        and bool(table.turns)
        and not table.terms.scenario
        and Fold("Invite a friend", _invitation(session, table)),
        hall.rules(),
        *(owner(room.table, session.me) if seated else ()),
        Heading(f"Table {table.code}"),
        prose(f"{tables.description(table.terms)}. It has {clocks.rule(table.terms)}."),
        buttons(
            table.status is not Status.OPEN and Button("dice", "Proof of the dice"),
            plays and giving_up(room.record, "resign", "Give up your seat"),
        ),
    )


def _note(room: TableRoom) -> Menu:
    assert room.seat is not None
    kept = room.record.seats[room.seat].note
    about = f"Only you see it, when your turn comes. Up to {reminders.LONGEST_NOTE} characters."
    form = Form("Keep this note", ("note", Field(FieldKind.LINE, "Note", value=kept, note=about)))
    return offered(form, buttons(bool(kept) and Button("note off", "Erase the note")))


def _plan(room: TableRoom) -> Menu:
    assert room.seat is not None
    seat, presenter = room.record.seats[room.seat], presenter_for(room.record.terms)
    parts = presenter.plan_parts()
    form = bool(parts) and Form("Keep this plan", ("plan", *parts))
    if not seat.plan:
        return offered(prose("A plan plays your turn in one tap, and a regent follows it."), form)
    ways = (
        Button("plan ask", "On a tap", chosen=not seat.plan_runs),
        Button("plan auto", "By itself", chosen=seat.plan_runs),
    )
    return offered(
        prose(f"Each year you {presenter.all_in_words(seat.plan)}.", code="plan"),
        buttons(*ways, title="It runs"),
        buttons(Button("plan off", "Drop the plan")),
        form,
    )
