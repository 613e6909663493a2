"""What a table offers, apart from the orders of a turn."""

from collections.abc import Iterable
from dataclasses import replace

from paravia_protocol.blocks import Heading, Role, prose
from paravia_protocol.controls import (
    Button,
    Buttons,
    Field,
    FieldKind,
    Fold,
    Form,
    buttons,
    choice_field,
    folded,
)
from paravia_rules import Strength
from paravia_server.hall.audience.views import TableView
from paravia_server.hall.play.draft import TableDraft
from paravia_server.hall.records.account import Account
from paravia_server.hall.records.game import USUAL_CLOCK, Status
from paravia_server.hall.records.table import Record
from paravia_server.hall.tables import handovers, offers, owner_controls, seating, succession
from paravia_server.hall.tables.table import Table
from paravia_server.hall.timing.durations import roughly
from paravia_server.screens import listings, tables
from paravia_server.screens.words import series, some
from paravia_server.shell.menus import Menu, Rights, keyboard, offered, passes, terms
from paravia_server.shell.sessions.session import Session

SENDING_AWAY = "{0} is sent away, and cannot come back unless you invite them."


KEEPING = buttons(
    Button("keep", "Keep my games"),
    title="You are a guest",
    note="A password keeps your name and games.",
    about="choose a password, and keep your name and games",
)


def row(record: Record, viewer: int | None, verb: str, now: float) -> Buttons:
    """Return a table's row in a list: how its game stands, and the button that leads to it.

    A game with no other person in it is told apart by its rivals and its age, and can be dropped.
    """
    table = TableView.of(record)
    urgent = viewer is not None and record.status is Status.PLAYING and record.awaits(viewer)
    role = Role.STRONG if urgent or verb == "join" else Role.PLAIN
    state = listings.state(table, viewer)
    if record.status is Status.PLAYING and not urgent:
        state += f", waiting for {series([seat.name for seat in table.awaited])}"
    company = ", ".join(seat.name for seat in table.seats if seat.account)
    alone = record.players == (viewer,)
    if alone and not table.keyboards:
        rivals = len(table.seats) - 1
        age = f"played {roughly(now - record.updated)} ago"
        company = f"{some(rivals, 'rival')}, {age}" if rivals else age.capitalize()
    return buttons(
        alone and giving_up(record, f"resign {table.code}", "Drop"),
        Button(f"{verb} {table.code}", verb.capitalize(), role=role),
        title=f"{tables.game_name(table.terms)}: {state}",
        note=" · ".join(filter(None, (company, f"table {table.code}"))),
    )


def giving_up(record: Record, command: str, label: str) -> Button:
    """Return a button that resigns. Once the game has started, the command itself asks first."""
    warning = f"You give up your seat at table {record.code}." * (record.status is Status.OPEN)
    return Button(command, label, role=Role.BAD, warning=warning)


def lobby(table: Table, account: Account | None, seated: bool, key: str) -> Menu:
    waiting = prose(f"{tables.owners_name(table.public)} will start the game.")
    if account is None:
        return (waiting,)
    may = Rights(table, account)
    if not seated:
        join = Button(f"join {table.record.code} {key}".strip(), "Sit down", role=Role.STRONG)
        return offered(waiting, may(offers.join) and buttons(join))
    adding = table.record.has_room and keyboard.ADD
    if not may(succession.claim):
        return offered(waiting, adding)
    computers = buttons(
        *(may(seating.add_computer, s) and Button(f"bot {s}", s.capitalize()) for s in Strength),
        title="Add a computer ruler",
        word="bot",
        about="add a computer ruler: bot easy, bot normal or bot hard",
    )
    start = Button("start", "Start the game", role=Role.STRONG)
    if may(seating.start):
        return offered(
            computers, adding, buttons(start, about="draw lots for the seats, and begin")
        )
    return offered(computers, adding, prose(f"This edition needs {table.game.least_seats} rulers."))


def going_on(table: Table, account: Account) -> list[Button]:
    """Return the button that would let a paused or adjourned game go on, if there is one."""
    may = Rights(table, account)
    ways = {"unpause": owner_controls.unpause, "reopen": owner_controls.reopen}
    return [Button(w, w.capitalize(), role=Role.STRONG) for w, edit in ways.items() if may(edit)]


def may_watch(session: Session, code: str) -> bool:
    return passes(session.hall.tables.find_for, code, session.account, watching=True)


def afterwards(session: Session, table: Table, seated: bool, key: str, own: Iterable[str]) -> Menu:
    """Return what a finished table offers, with the words of the game's own commands."""
    code, rematch = f"{table.record.code} {key}".strip(), table.record.rematch or ""
    watch = Button(f"watch {rematch}", "Watch the rematch", role=Role.STRONG)
    label, night = _rematch_label(session, table) if seated else "", table.record.night or ""
    is_member = seated and bool(night) and not session.hall.talk.is_outsider(session.me, night)
    return offered(
        buttons(
            may_watch(session, code) and Button(f"replay {code}", "Replay"),
            Button("rematch", label, role=Role.STRONG)
            if label
            else may_watch(session, rematch) and watch,
            is_member and Button(f"night {night}", "The night"),
            *(Button(word, word.capitalize()) for word in own),
        ),
        seated and session.me.is_guest and KEEPING,
    )


def _rematch_label(session: Session, table: Table) -> str:
    """Say what `rematch` would do for a player, or return nothing if it would be refused."""
    directory, me, code = session.hall.tables, session.me, table.record.rematch
    rematch = directory.find(code) if code and passes(directory.find, code) else None
    if rematch and rematch.record.status is not Status.CLEARED:
        return "Join the rematch" if Rights(rematch, me)(offers.join) else ""
    if (may := Rights(table, me))(seating.agree_rematch, ""):
        return "Rematch"
    asks = session.hall.presence.is_connected(table.record.owner) and not may(succession.claim)
    return "Ask for a rematch" if asks else ""


def owner(table: Table, account: Account) -> Menu:
    """Return all that the owner can do, but for starting the game and adding computer rulers."""
    may, record = Rights(table, account), table.record
    if record.ended or not may(succession.claim):
        return ()
    course = buttons(
        may(owner_controls.pause) and Button("pause", "Pause"),
        may(owner_controls.unpause) and Button("unpause", "Unpause"),
        may(owner_controls.extend, None) and Button("extend", "More time"),
        may(owner_controls.adjourn) and Button("adjourn", "Adjourn"),
        may(owner_controls.finish) and Button("finish", "End the game", role=Role.BAD),
    )
    names, now = [seat.name for seat in record.seats], record.terms
    stranger = replace(account, id=0)  # stands for whoever is offered the seat
    free = (
        name
        for at, name in enumerate(names)
        if len(names) > 1 and passes(handovers.check, table.draft(), stranger, at, account.id)
    )
    others = (seat.name for seat in record.seats if seat.account != account.id)
    heirs = (name for name in others if may(owner_controls.hand_over, name))
    own_last = sorted(free, key=account.name.__eq__)
    seat = choice_field("Whose seat", own_last, "Whose seat"), _player("Who takes the seat")
    giving = "If {1} accepts, {0}'s realm is theirs for good."
    passing = "{0} becomes the owner, and only they can pass the table back."
    heir = choice_field("New owner", heirs)
    bots = _either(
        "Players' own bots", ("programs on", "Yes"), ("programs off", "No"), now.programs
    )
    return offered(
        Heading("As the owner"),
        course,
        _who_may_come(record),
        _either("Watchers", ("gallery open", "Yes"), ("gallery closed", "No"), now.watchers),
        may(owner_controls.allow_bots, True) and bots,
        Fold("Clock", _clocks(record, may)),
        folded("Invite a player by name", "Invite", "invite", _player()),
        folded(
            "Send someone away",
            "Send away",
            "kick",
            _player("Send whom away"),
            warning=SENDING_AWAY,
        ),
        folded("Offer someone a seat", "Offer the seat", "substitute", *seat, warning=giving),
        folded("Pass the table on", "Pass it on", "owner", heir, warning=passing),
    )


def _who_may_come(record: Record) -> Buttons:
    is_private = bool(record.key)
    listing = "The table is listed for all to see, and its key is forgotten." * is_private
    new_key = "The table gets a new key, so the links that you have sent stop working."
    return buttons(
        Button("public", "Anyone", chosen=not is_private, warning=listing),
        Button("private", "By key", chosen=is_private, warning=new_key),
        title="Who may come",
    )


def _player(question: str = "") -> Field:
    return Field(FieldKind.TEXT, "Player", question=question)


def _either(title: str, yes: tuple[str, str], no: tuple[str, str], holds: bool) -> Buttons:
    return buttons(Button(*yes, chosen=holds), Button(*no, chosen=not holds), title=title)


def _clocks(record: Record, may: Rights[TableDraft]) -> Menu:
    seconds = USUAL_CLOCK if record.terms.clock is None else record.terms.clock
    lengths = terms.clock_lengths(seconds)
    longer = (n for n in lengths if may(owner_controls.give_clock, may.account.name, n))
    player = choice_field("One player", (seat.name for seat in record.seats if seat.held))
    return offered(
        Form("Set the clock", ("clock", terms.clock_field("Everyone", lengths, seconds))),
        Form(
            "Give more time", ("clock", player, terms.clock_field("Their clock", longer, seconds))
        ),
    )
