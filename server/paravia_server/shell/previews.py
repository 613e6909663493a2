"""This module tells what a line of orders would cost or bring. It commits and draws nothing."""

from paravia_protocol.blocks import Block
from paravia_protocol.text import quoted
from paravia_rules import Order
from paravia_server.hall.play import turns
from paravia_server.shell.game_commands import commands_at
from paravia_server.shell.joining import MOST_COMMANDS, first_command
from paravia_server.shell.orders import position
from paravia_server.shell.parsing.words import (
    DoubtError,
    MissingError,
    TwoReadingsError,
    UnreadableError,
)
from paravia_server.shell.rooms.table import seated
from paravia_server.shell.session import Session


def of_line(session: Session, line: str) -> list[Block]:
    room = seated(session)
    turns.require_turn(room.table.draft(), session.me, room.turn)
    grammar = commands_at(room.table.public).grammar
    orders: list[Order] = []
    while (line := line.strip("; ")) and len(orders) < MOST_COMMANDS:
        part, line = first_command(line, grammar.understands, grammar.is_order)
        try:
            read = grammar.read(part, position(room))
        except (MissingError, DoubtError, TwoReadingsError):
            text = f"{quoted(part)} needs a plain amount."
            raise UnreadableError("incomplete_order", text) from None
        if not read:
            raise UnreadableError("not_an_order", f"{quoted(part)} is not an order.")
        orders += read
    if not orders:
        raise UnreadableError("not_an_order", 'Give an order, as in "preview feed 130%".')
    return room.presenter.preview(orders)
