"""These commands set and play standing orders, and show forecasts and previews."""

from paravia_protocol.blocks import Heading, hint, prose
from paravia_rules import Order
from paravia_server.hall.play import plans, turns
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import presenter_for
from paravia_server.shell.command import Command, commands_at, offering
from paravia_server.shell.lines import orders
from paravia_server.shell.parsing.words import UnreadableError, fold
from paravia_server.shell.rooms.table import seated
from paravia_server.shell.sessions.questions import Questions
from paravia_server.shell.sessions.session import Session

THEN = " then "  # since a MUD client would cut a plan at its first ";"
EXAMPLE = "plan ORDER then ORDER"
RUNS = {"auto": True, "auto on": True, "run": True, "ask": False, "auto off": False}


async def plan(session: Session, typed: str) -> None:
    room, text = seated(session), fold(typed)
    if text in RUNS:
        await room.change(plans.let_run, RUNS[text])
    elif text in ("off", "clear", "none"):
        await room.change(plans.set_plan, ())
    elif text:
        await room.change(plans.set_plan, await _read(session, text))
    if room.covered:  # the plan has run, and has ended the turn
        return
    table = room.table
    seat = table.record.seats[table.draft().seat_of(session.me)]
    if not seat.plan:
        example = THEN.join(commands_at(table.public).grammar.example)
        what = f'A plan is the orders for your turns, such as "plan {example}".'
        session.say("no_plan", "You have no plan.", hint(what))
        return
    line = presenter_for(table.record.terms).line(seat.plan, THEN)
    session.say("plan", "You have a plan.", hint(f"It is: {line}"))
    if seat.plan_runs:
        session.say(
            "plan_runs", "It runs by itself each turn.", hint('"plan ask" makes it wait for "go".')
        )
    else:
        how = hint('On your turn "go" plays it. "plan auto" makes it run by itself.')
        session.say("plan_waits", "It waits for your word.", how)


async def _read(session: Session, line: str) -> list[Order]:
    game = commands_at(seated(session).table.public)
    read: list[Order] = []

    async def add(part: str) -> None:
        read.extend(orders.read_whole(game, part, None))

    for part in orders.parts(game, line):
        await Questions(session, game.grammar.is_order).complete(add, part)
    return read


async def go(session: Session, _: str) -> None:
    table = seated(session).table
    turn = turns.require_turn(table.draft(), session.me, session.answering)
    if not (remaining := plans.remaining(table.draft(), turn.seat)):
        raise UnreadableError(
            "no_plan", "You have no plan for this part of the turn.", 'See "help plan".'
        )
    await orders.give(session, remaining)


async def forecast(session: Session, _: str) -> None:
    room = seated(session)
    room.require_next_year()
    session.show(Heading("Your next year"), room.presenter.forecast(room.subject))


async def preview(session: Session, line: str) -> None:
    session.show(*orders.of_line(session, line) or [prose("There is nothing to foresee.")])


COMMANDS = (
    Command(
        "plan",
        "[ORDERS]",
        "set standing orders for your turns",
        Place.LOBBY | Place.WAITING | Place.TURN,
        plan,
        whole_line=True,
        completions=offering("auto", "ask", "off"),
        details=(
            f'Write it like "{EXAMPLE}". It stands until you change it, stops at the first '
            "refusal, and is followed by a regent too.",
            '"plan auto" runs it when your turn comes, with no questions; "plan ask" waits for '
            '"go"; "plan off" drops it.',
        ),
    ),
    Command("go", "", "play your plan", Place.TURN, go),
    Command(
        "preview",
        "ORDERS",
        "what orders would cost or bring, without giving them",
        Place.TURN,
        preview,
        whole=True,
        whole_line=True,
    ),
    Command("forecast", "", "what your next year may bring", Place.WAITING | Place.TURN, forecast),
)
