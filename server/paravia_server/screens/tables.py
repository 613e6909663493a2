"""This module words what all tables share: the introduction, lobby, waiting and ending."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from paravia_protocol.blocks import (
    Block,
    Choice,
    Choices,
    Heading,
    Link,
    Prose,
    Role,
    Span,
    hint,
    prose,
    typing_help,
)
from paravia_rules import find
from paravia_server.hall.accounts.computer_rulers import character_of
from paravia_server.hall.audience.views import TableView, WaysIn
from paravia_server.hall.records.account import GUEST_MARK
from paravia_server.hall.records.game import UNDER_WAY, Author, Entry, LastOrders, Status, Terms
from paravia_server.hall.records.seat import Seat
from paravia_server.hall.standings.daily import day_of
from paravia_server.hall.timing import zones
from paravia_server.screens import clocks, daily
from paravia_server.screens.presenter import PRESENTERS, Presenter
from paravia_server.screens.words import series

NAMES_IN_A_NOTE = 3
NOT_RATED = prose(
    "Players at one keyboard take turns, so allow longer. Alone, they have no clock unless one is "
    "set. Such a game earns nobody a rating, a record or a night's points.",
    code="not_rated",
)


def game_name(terms: Terms) -> str:
    """Return the game's title, with its scenario, or with an edition that is not the usual."""
    title = PRESENTERS[terms.game].title
    if terms.day:
        return f"{title} ({terms.scenario}, {daily.short_date(day_of(terms))})"
    if terms.scenario:
        return f"{title} ({terms.scenario})"
    return title if terms.rules is find(terms.game) else f"{title} ({terms.edition})"


def description(terms: Terms) -> str:
    title, levels = PRESENTERS[terms.game].title, PRESENTERS[terms.game].levels
    level = f", level {terms.level} ({levels[terms.level - 1]})" if levels else ""
    return f"{title}: {terms.edition}{level}"


def owners_name(table: TableView) -> str:
    return next((s.account_name for s in table.seats if s.account == table.owner), "The owner")


def introduction(table: TableView, with_key: bool) -> list[Block]:
    if table.terms.scenario:  # nobody else can come, so its code is of no use
        return [Heading(game_name(table.terms))]
    caveat = PRESENTERS[table.terms.game].editions[table.terms.edition].caveat
    return [
        Heading(description(table.terms)),
        prose("Table code: ", Span(table.code, Role.STRONG)),
        *([prose("Key: ", Span(table.key, Role.STRONG))] if table.key and with_key else []),
        *([prose(caveat)] if caveat else []),
    ]


def _way_to(table: TableView, with_key: bool = True) -> str:
    verb = "join" if table.status is Status.OPEN else "watch"
    return " ".join(filter(None, (verb, table.code, table.key if with_key else None)))


def path(code: str, key: str | None = None) -> str:
    """Return the page's address for a table or a night, relative to its root."""
    return f"t/{code}-{key}" if key else f"t/{code}"


def link(ways_in: WaysIn, code: str, key: str | None = None) -> list[Block]:
    return [Link(f"{ways_in.url}/{path(code, key)}", "Link")] if ways_in.url else []


def invitation(table: TableView, ways_in: WaysIn) -> list[Block]:
    return [
        prose("Send your friends this:"),
        *link(ways_in, table.code, table.key),
        *(prose(way, role=Role.COMMAND) for way in ways_in.commands),
        prose("and then type: ", Span(_way_to(table), Role.COMMAND)),
        *([way_in(table, "a friend", "NAME")] if table.status in UNDER_WAY else []),
    ]


def way_in(table: TableView, invitee: str, name: str) -> Prose:
    """Tell the owner how an invitee without a seat can come to a game that has started."""
    gate = "" if table.terms.watchers else 'after "gallery open" '
    text = f'So {gate}{invitee} can "watch {table.code}".'
    if len(table.seats) > 1:
        text += f' "substitute RULER {name}" offers them a seat, even a computer\'s.'
    return prose("The game has started.", hint(text), code="way_in")


def offer(table: TableView, account: int) -> list[Block]:
    """Put to an account the offer of a seat that this table has for it."""
    made = next(offer for offer in table.offers if offer.account == account)
    if made.seat is None:
        which, note = "a seat", ""
    elif table.seats[made.seat].account == account:
        which = "your seat back"
        note = " Your place stands until you have made up the turns missed."
    else:
        which = f"the realm of {table.seats[made.seat].name}"
        note = " The game is under way, so you would not be rated."
    where = f"{game_name(table.terms)} at table {table.code}, with {clocks.rule(table.terms)}"
    text = f"{made.sender_name} offers you {which} in {where}.{note}"
    answers = tuple(Choice(f"{word} {table.code}") for word in ("accept", "decline"))
    return [
        prose(text, role=Role.STRONG, code="offer"),
        Choices(answers, numbered=False, captions=("Accept", "Decline")),
    ]


def company(table: TableView) -> Prose:
    """Say who owns the table and who has gone, for a player who may have missed the news."""
    gone = "".join([f" {s.name} is not connected." for s in table.seats if s.held and s.away])
    return prose(f"{owners_name(table)} owns the table.{gone}", code="company")


def computer_note(terms: Terms, seat: Seat) -> str:
    """Return a computer ruler's strength, and its character in an edition that has them."""
    character = f" {character_of(seat.name)}" if terms.rules.characters else ""
    return f"computer, {seat.strength}{character}"


def lobby(table: TableView, with_key: bool) -> list[Block]:
    def note(seat: Seat) -> str:
        if seat.strength:
            return f"{seat.name} ({computer_note(table.terms, seat)})"
        if seat.program:
            return f"{seat.name} (bot)"
        if seat.keyboard_of:
            return f"{seat.name} (at {seat.keyboard_of}'s keyboard)"
        if seat.account == table.owner:
            return f"{seat.name} (owner)"
        return f"{seat.name} (guest)" if seat.name.endswith(GUEST_MARK) else seat.name

    asked = series([offer.name for offer in table.offers])
    taken = f"{len(table.seats)} of {table.terms.seats} seats taken"
    return [
        prose(clocks.expected_length(table.terms)),
        prose(f"{taken}: {series([note(seat) for seat in table.seats])}."),
        *([NOT_RATED] if table.keyboards else []),
        *([prose(f"Yet to answer: {asked}.", code="unanswered")] if asked else []),
        prose(f'Friends sit down with "{_way_to(table, with_key)}".'),
    ]


def waiting(table: TableView, watchers: int) -> str:
    if table.status is Status.PAUSED:
        when = table.anyone_unpauses and zones.in_words(table.anyone_unpauses, table.terms.zone)
        anyone = f" From {when}, any player may." if when else ""
        return f'The game is paused, until {owners_name(table)} types "unpause".{anyone}'
    if table.status is Status.ADJOURNED:
        until = "its night's next date, or until " if table.night else ""
        return f'The game is adjourned until {until}{owners_name(table)} types "reopen".'
    state = f"Waiting for {series([seat.name for seat in table.awaited])}."
    return f"{state}{f' {watchers:,} watching.' if watchers else ''}"


def notes(table: TableView, presenter: Presenter[Any, Any], watchers: int) -> tuple[str, ...]:
    """Return the notes for the board's dividing line, the most important first."""
    names = ", ".join([seat.name for seat in table.awaited])
    state = f"{names}: {presenter.phase:6}" if names else "Game over"
    if len(table.turns) > 1 or (names and not presenter.phase):
        state = f"waiting for {names if len(table.turns) <= NAMES_IN_A_NOTE else len(table.turns)}"
    if table.status in (Status.PAUSED, Status.ADJOURNED):
        state = table.status
    last = ["final year"] if presenter.is_last_round else []
    gone = [f"{seat.name} away" for seat in table.seats if names and seat.held and seat.away]
    clocks_of = ((at, turn.clock) for at, turn in table.turns.items() if turn.clock)
    on_holiday = (at for at, clock in clocks_of if clock.holiday and not clock.holiday_starts)
    gone = [f"{table.seats[at].name} on holiday" for at in on_holiday] + gone
    watching = [f"{watchers:,} watching"] if watchers else []
    return state, *last, *gone, *watching, f"table {table.code}"


def missed_ending(table: TableView, presenter: Presenter[Any, Any]) -> list[Block]:
    """Return the result of a game, for a player who was away when it ended."""
    ended = f"{game_name(table.terms)} at table {table.code} ended while you were away."
    again = f'"resume {table.code}" shows how, and there "rematch" asks for another game.'
    return [
        prose(ended, role=Role.STRONG, code="ended_while_away"),
        *presenter.verdict(),
        *_places(table, presenter),
        *_as_counted(table, presenter),
        typing_help(again, code="rematch_offered", offer=Choice(f"resume {table.code}", "Show")),
    ]


def as_played(table: TableView, entry: Entry, last_orders: LastOrders) -> TableView:
    """Return a finished table with its seats as they were at this entry.

    Only a seat's final state is stored, so it counts as resigned or left to a regent where its
    latest order bears that out.
    """
    then = table.as_of(entry.number)
    if entry.round is None:
        return then
    taken = {handover.seat: handover.after for handover in table.handovers}
    authors = {at: by for at, (number, by) in last_orders.items() if number > taken.get(at, 0)}
    seats = []
    for index, seat in enumerate(then.seats):
        resigned = seat.resigned and authors.get(index) is Author.COMPUTER
        by_regent = authors.get(index) is Author.REGENT
        present = seat if by_regent else replace(seat, kicked=False, missed=0)
        seats.append(replace(present, resigned=resigned))
    return then.with_seats(tuple(seats))


def handovers(table: TableView, number: int) -> list[Block]:
    """Say which seats changed hands just before the journal's entry of this number."""
    return [
        prose(f"{handover.successor} takes {handover.former.name}'s seat.", code="substituted")
        for handover in table.handovers
        if handover.after == number - 1
    ]


def ending(
    table: TableView, presenter: Presenter[Any, Any], chart_blocks: Sequence[Block], boarded: bool
) -> list[Block]:
    """Return the game's ending. On a board, which has the standings already, list only places."""
    opening = [Heading("Game over"), *presenter.verdict(), *_as_counted(table, presenter)]
    if presenter.sequels():
        return opening
    if not boarded:
        seed = prose(f"The dice came from the seed {table.revealed_seed}.", role=Role.FAINT)
        return [*opening, *chart_blocks, presenter.standings(), *[seed] * bool(table.revealed_seed)]
    return [*opening, *_places(table, presenter), *chart_blocks]


def _as_counted(table: TableView, presenter: Presenter[Any, Any]) -> list[Block]:
    """Say how the game counts among its people, if that is not the order on show."""
    counted, names = table.placings, {name for _, name in table.placings}
    shown = (table.seats[at].name for at in presenter.order)
    is_as_shown = counted == (*enumerate(filter(names.__contains__, shown), 1),)
    if table.void or len(counted) < 2 or is_as_shown:
        return []
    order = " ".join(f"{place}. {name}." for place, name in counted)
    rule = "People are ranked by the whole years that they played together"
    return [prose(f"{rule}, so it counts as: {order}", role=Role.STRONG, code="as_counted")]


def _places(table: TableView, presenter: Presenter[Any, Any]) -> list[Block]:
    order = enumerate(presenter.order, 1)
    text = " ".join(f"{place}. {table.seats[seat].name}." for place, seat in order)
    return [prose(text, code="places")] if len(table.seats) > 1 else []
