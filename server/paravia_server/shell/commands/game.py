"""These commands start a game, show its state, and hand over a turn or a seat."""

from collections.abc import Sequence
from typing import Any

from paravia_protocol.blocks import Block, Heading, Role, Span, prose
from paravia_rules import Order, Strength
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.play import turns
from paravia_server.hall.records.game import Status
from paravia_server.hall.tables import codes, seating
from paravia_server.screens import charts
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import Presenter
from paravia_server.screens.table_screen import caption
from paravia_server.screens.tables import game_name
from paravia_server.screens.words import series
from paravia_server.shell.command import Command, commands_at, offering
from paravia_server.shell.commands.keyboard import give_up_seat
from paravia_server.shell.lines.orders import latest_order
from paravia_server.shell.parsing.table_settings import STRENGTHS
from paravia_server.shell.parsing.words import (
    first_word,
    fold,
    nothing_more,
    pick,
    starting_with,
    whole_number,
)
from paravia_server.shell.rooms.game import at_game
from paravia_server.shell.rooms.hall import HallRoom
from paravia_server.shell.rooms.table import TableRoom, seated
from paravia_server.shell.sessions.questions import confirm_order, require_confirmation
from paravia_server.shell.sessions.reader import CancelledByPlayerError
from paravia_server.shell.sessions.session import Session

_FILLERS = ("of", "the", "my", "our", "by", "year")  # as in "chart of my land by year"


async def start(session: Session, _: str) -> None:
    table = seated(session).table
    if table.record.offers and session.wants("questions"):
        seating.start(table.draft(), session.me)  # on a draft, so that a denial comes first
        warning = f"Yet to answer: {series([offer.name for offer in table.record.offers])}."
        await require_confirmation(session, "confirm_start", warning, "Start without them?")
    await table.change(seating.start, session.me)
    for seat in table.record.seats:
        if seat.account is None or seat.program or seat.aside:
            continue
        if not (devices := session.hall.presence.devices(seat.account)):
            session.say("started_without", f"{seat.name} is not connected, but keeps the seat.")
        elif table.viewers.everyone.isdisjoint(devices):
            text = f"{seat.name} is busy elsewhere, and has been told that the game has started."
            session.say("started_while_elsewhere", text)


async def add_computer(session: Session, text: str) -> None:
    first, rest = first_word(text)
    count, text = (whole_number(first), rest) if first.isdecimal() else (1, text)
    strength = pick(text, STRENGTHS, "a strength") if text else Strength.NORMAL
    await seated(session).table.change(seating.add_computer, session.me, strength, count)


async def status(session: Session, name: str) -> None:
    room = at_game(session)
    if room.table.record.status is Status.OPEN:
        session.brief_again()
        return
    seat = room.seat_named(name) if name else room.subject
    session.put(room.status(seat))


async def points(session: Session, name: str) -> None:
    room = at_game(session)
    seat = room.seat_named(name) if name else room.subject
    session.show(Heading(caption(room.presenter, seat)), *room.presenter.points(seat))


async def standings(session: Session, _: str) -> None:
    session.show(at_game(session).presenter.standings())


async def show_map(session: Session, name: str) -> None:
    room = at_game(session)
    seat = room.seat_named(name) if name else room.subject
    session.show(Heading(caption(room.presenter, seat)), room.presenter.picture(seat))


async def chart(session: Session, text: str) -> None:
    room = at_game(session)
    measure = _measure(room.presenter, text)
    await room.table.journal.prepare()
    presenter = room.presenter
    session.show(
        charts.by_year(presenter, room.years(), measure), charts.others(presenter, measure)
    )


def _measure(presenter: Presenter[Any, Any], text: str) -> str:
    """Return the measure that the text names. Its own name counts before any synonym."""
    word = " ".join(word for word in fold(text).split() if word not in _FILLERS)
    names = {name: name for name in presenter.measures}
    if not word:
        return next(iter(names))
    if not starting_with(word, names):
        for name, synonyms in presenter.measure_synonyms.items():
            names |= dict.fromkeys(synonyms.split(), name)
    return pick(word, names, "charted")


async def dice(session: Session, _: str) -> None:
    record = at_game(session).table.record
    session.say(
        "fingerprint", f"The dice were fixed by a seed whose SHA-256 is {record.fingerprint}."
    )
    if session.hall.daily.hides_seed(record.terms):
        session.say("seed_kept", "The seed is shown here once the day is over.")
    elif record.status is Status.FINISHED:
        session.say("seed", f"The seed was {record.seed.hex()}.")


async def advice(session: Session, _: str) -> None:
    """Advise on the offers that are open, and on the player's turn if they have one."""
    room, told = seated(session), list[Block]()
    turns.require_help_allowed(room.record.terms)
    if room.open_offers():
        answers = room.table.game.answer(room.view)
        told += _suggestion(room.presenter, "advice_on_offers", answers)
    if room.acting is not None or not told:
        turns.require_turn(room.table.draft(), session.me, session.answering)
        told += _suggestion(room.presenter, "advice", room.table.game.advise(room.view))
    session.show(*told)


def _suggestion(presenter: Presenter[Any, Any], code: str, orders: Sequence[Order]) -> list[Block]:
    offer = presenter.suggestion(orders)
    line = Span(offer.command, Role.COMMAND)
    suggestion = prose("Your adviser suggests: ", line, code=code, offer=offer)
    why = " ".join(presenter.reasons(orders))
    return [suggestion, *([prose(why, code="reasons")] if why else [])]


async def auto(session: Session, _: str) -> None:
    await seated(session).change(turns.auto, session.answering)


async def undo(session: Session, _: str) -> None:
    room = seated(session)
    await _ask_after_an_offer(session, room)
    if room.acting is None and room.table.public.status is not Status.OPEN:
        why = "Only the orders of your present turn can be taken back, and your last one is over."
        if room.may_reopen():
            word = commands_at(room.table.public).reopening
            why += f' While others still play the year, "{word}" goes back into it.'
        raise DeniedError("turn_closed", why)
    step = await room.change(turns.undo, session.answering)
    what = f"the order to {room.presenter.all_in_words(step.orders)}"
    if step.changes is None and room.table.game.out_of_turn(step.orders[-1]):
        raise DeniedError("deal_binds", "Nothing before a deal or a gift can be taken back.")
    if step.changes is None:
        raise DeniedError("dice_drawn", f"You cannot take back {what}: the dice have spoken.")
    session.say("undone", f"You take back {what}.")
    session.brief_again()


async def _ask_after_an_offer(session: Session, room: TableRoom) -> None:
    """If the last order was an offer, which undo passes over, ask before undoing an earlier one."""
    latest = latest_order(room) if room.place in Place.TURN | Place.WAITING else None
    if not (way_back := latest and room.presenter.way_back(latest)):
        return
    turn = room.record.turn_of(room.subject)
    if not (turn and turn.undo and turn.undo[-1].changes is not None):
        raise DeniedError("offer_stands", way_back)
    earlier = room.presenter.all_in_words(turn.undo[-1].orders)
    warning = f"{way_back} Before it came the order to {earlier}."
    asks = session.wants("questions")
    if asks and not await confirm_order(session, "offer_stands", warning, "Undo that?"):
        raise CancelledByPlayerError


async def resign(session: Session, code: str) -> None:
    table = session.hall.tables.find_for(code, session.me) if code else seated(session).table
    if code:
        nothing_more(codes.split(code)[1])
    elif table.record.turns and len(table.record.at_keyboard(session.me.id)) > 1:
        return await give_up_seat(session, room := seated(session), room.subject)
    seating.resign(table.draft(), session.me)  # on a draft, so that a denial comes first
    if table.record.status is not Status.OPEN:
        game = f"{game_name(table.record.terms)} at table {table.record.code}"
        warning = f"Resigning from {game} is for good. If you only leave, you keep your seat."
        await require_confirmation(session, "confirm_resign", warning, "Resign?")
    elif session.room.chat_table is table:
        session.move_to(HallRoom(session))  # first, or a private table would eject them
    return await table.change(seating.resign, session.me)


def rulers(session: Session) -> list[str]:
    return [seat.name for seat in at_game(session).table.record.seats]


async def report(session: Session, _: str) -> None:
    room = seated(session)
    if told := (*(offer.brief for offer in room.open_offers()), *room.report()):
        session.show(*told)
    else:
        session.say("nothing_to_report", "Nothing has befallen your realm yet.")


COMMANDS = (
    Command("start", "", "begin the game (the owner)", Place.LOBBY, start, whole=True),
    Command(
        "bot",
        "[N] [STRENGTH]",
        "add easy, normal or hard computer rulers (the owner)",
        Place.LOBBY,
        add_computer,
        whole=True,
        completions=offering(*STRENGTHS),
    ),
    Command("advice", "", "what the adviser would do now", Place.TURN, advice),
    Command("auto", "", "let the adviser play the rest of this year", Place.TURN, auto, whole=True),
    Command(
        "undo", "", "take back your last order, unless it drew dice", Place.TURN, undo, whole=True
    ),
    Command("status", "[RULER]", "a realm's figures", Place.GAME, status, completions=rulers),
    Command(
        "points",
        "[RULER]",
        "where they come from, and the cheapest next ones",
        Place.GAME,
        points,
        completions=rulers,
    ),
    Command("standings", "", "who leads", Place.GAME, standings),
    Command("map", "[RULER]", "a realm's picture", Place.GAME, show_map, completions=rulers),
    Command(
        "chart",
        "[WHAT]",
        "any figure by year, such as land or people",
        Place.GAME,
        chart,
        completions=lambda session: at_game(session).presenter.measures,
    ),
    Command("dice", "", "the proof that the dice were fixed before play", Place.GAME, dice),
    Command(
        "resign",
        "[CODE]",
        "give up your seat for good",
        Place.LOBBY | Place.WAITING | Place.TURN,
        resign,
        whole=True,
    ),
    Command(
        "report",
        "",
        "what has befallen your realm since your last turn",
        Place.WAITING | Place.TURN | Place.AFTERWARDS,
        report,
    ),
)
