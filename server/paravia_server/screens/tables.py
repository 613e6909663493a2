"""A table as such: its lobby, its waiting and its end."""

from collections.abc import Sequence
from typing import Any

from paravia_protocol.blocks import Block, Heading, Role, Span, prose
from paravia_rules import find
from paravia_server.hall.hall import WaysIn
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.records.status import Status
from paravia_server.hall.records.table import Record
from paravia_server.hall.records.terms import Terms
from paravia_server.screens import clocks
from paravia_server.screens.presenter import PRESENTERS, Presenter
from paravia_server.screens.words import series


def game_name(terms: Terms) -> str:
    """The edition is named only where it is not the usual one."""
    title = PRESENTERS[terms.game].title
    return title if terms.rules is find(terms.game) else f"{title} ({terms.edition})"


def description(terms: Terms) -> str:
    presenter = PRESENTERS[terms.game]
    level = (
        f", level {terms.level} ({presenter.levels[terms.level - 1]})" if presenter.levels else ""
    )
    return f"{presenter.title}: {terms.edition}{level}"


def owners_name(record: Record) -> str:
    return record.owners_seat.name if record.owners_seat else "The owner"


def introduction(record: Record, with_key: bool) -> list[Block]:
    caveat = PRESENTERS[record.terms.game].editions[record.terms.edition].caveat
    return [
        Heading(description(record.terms)),
        prose("Table code: ", Span(record.code, Role.STRONG)),
        *([prose("Key: ", Span(record.key, Role.STRONG))] if record.key and with_key else []),
        *([prose(caveat)] if caveat else []),
    ]


def _way_to(record: Record, with_key: bool = True) -> str:
    verb = "join" if record.status is Status.OPEN else "watch"
    return " ".join(filter(None, (verb, record.code, record.key if with_key else None)))


def link(ways_in: WaysIn, code: str, key: str | None = None) -> list[Block]:
    url = f"{ways_in.url}/t/{code}{f'-{key}' if key else ''}"
    return [prose("Link: ", Span(url, Role.COMMAND))] if ways_in.url else []


def invitation(record: Record, ways_in: WaysIn) -> list[Block]:
    return [
        prose("Send your friends this:"),
        *link(ways_in, record.code, record.key),
        *(prose(way, role=Role.COMMAND) for way in ways_in.commands),
        prose("and then type: ", Span(_way_to(record), Role.COMMAND)),
    ]


def lobby(record: Record, with_key: bool) -> list[Block]:
    def note(seat: Seat) -> str:
        if seat.strength:
            return f"{seat.name} (computer, {seat.strength})"
        if seat.program:
            return f"{seat.name} (bot)"
        return f"{seat.name} (owner)" if seat.account == record.owner else seat.name

    taken = f"{len(record.seats)} of {record.terms.seats} seats taken"
    return [
        prose(clocks.prospect(record.terms)),
        prose(f"{taken}: {series([note(seat) for seat in record.seats])}."),
        prose(f'Friends sit down with "{_way_to(record, with_key)}".'),
    ]


def waiting(record: Record, watchers: int) -> str:
    assert record.mover
    if record.status is Status.PAUSED:
        return f'The game is paused, until {owners_name(record)} types "unpause".'
    if record.status is Status.ADJOURNED:
        until = "its night's next date, or until " if record.night else ""
        return f'The game is adjourned until {until}{owners_name(record)} types "reopen".'
    return f"It is {record.mover.name}'s turn.{f' {watchers:,} watching.' if watchers else ''}"


def notes(record: Record, presenter: Presenter[Any, Any], watchers: int) -> tuple[str, ...]:
    """For the board's rule."""
    state = "Game over" if record.mover is None else f"{record.mover.name}: {presenter.phase:6}"
    if record.status in (Status.PAUSED, Status.ADJOURNED):
        state = record.status
    return state, *([f"{watchers:,} watching"] if watchers else []), f"table {record.code}"


def ending(
    record: Record, presenter: Presenter[Any, Any], race: Sequence[Block], boarded: bool
) -> list[Block]:
    """The board has the standings already, and no room for them beside the race."""
    opening = [Heading("Game over"), *presenter.verdict()]
    if not boarded:
        seed = prose(f"The dice came from the seed {record.seed.hex()}.", role=Role.FAINT)
        return [*opening, *race, presenter.standings(), seed]
    order = enumerate(presenter.game.standings(presenter.view), 1)
    places = prose(" ".join(f"{place}. {record.seats[seat].name}." for place, seat in order))
    return [*opening, *([places] if len(record.seats) > 1 else []), *race]
