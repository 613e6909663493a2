"""The moves of a year as prose. The hall has already left out what the reader may not know."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from paravia_protocol.blocks import Block, Grid, Heading, Prose, Role, Span, hint, prose
from paravia_rules.santa_paravia import events
from paravia_rules.santa_paravia.intrigue import home
from paravia_rules.santa_paravia.intrigue.events import Decided, Reckoned, Sealed, Unsealed
from paravia_rules.santa_paravia.intrigue.state import IntrigueView, Reckoning
from paravia_rules.santa_paravia.italy import Phase
from paravia_server.games.santa_paravia import narration
from paravia_server.games.santa_paravia.intrigue import appeal, herald, roads
from paravia_server.games.santa_paravia.intrigue.council import CouncilTable, orders_in_words
from paravia_server.games.santa_paravia.intrigue.dealing import news as deal_news
from paravia_server.games.santa_paravia.intrigue.history import annals, reckoning, results
from paravia_server.games.santa_paravia.intrigue.history.annals import Year
from paravia_server.games.santa_paravia.intrigue.history.reckoning import Detail
from paravia_server.games.santa_paravia.intrigue.rivals import speech
from paravia_server.games.santa_paravia.names import Names
from paravia_server.hall.audience.views import PastYear
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.records.game import Entry, Move
from paravia_server.hall.records.seat import Seat
from paravia_server.screens.presenter import Beat
from paravia_server.screens.words import series

SHEET_ROWS = 20  # what a screen of 24 rows has left for a reckoning
ROW_LENGTH = 75  # characters, since a row ends at a whole word


def beats(
    seats: Sequence[Seat],
    moves: Sequence[Move],
    viewer: int | None,
    brief: bool,
    past: Callable[[], Sequence[PastYear]],
) -> list[Beat]:
    earlier: list[Beat] = []
    blocks: Beat = []  # of the last beat
    for entry, view in moves:
        if (seat := entry.seat) is None:
            continue
        if any(isinstance(event, Reckoned) for event in entry.events):
            told = _reckoning(seats, Move(entry, view), viewer, past)
            *resolved, blocks = blocks + told[0], *told[1:]
            earlier += resolved
        elif deal_news.is_about_a_deal(entry):
            blocks += deal_news.narrate(seats, Move(entry, view), viewer)
        elif Unsealed(seat) in entry.events and seat != viewer:
            name = Span(seats[seat].name, Role.NAME)
            blocks.append(prose(name, " goes back into the council.", code="rival_unsealed"))
        elif seat == viewer or entry.order or entry.restores:
            blocks += _with_secrets(seats, Move(entry, view), seat, viewer, brief)
        elif seats[seat].held and entry.changes:
            blocks += _progress(seats, view, seat)
    return [*earlier, blocks]


def _reckoning(
    seats: Sequence[Seat], move: Move, viewer: int | None, past: Callable[[], Sequence[PastYear]]
) -> list[Beat]:
    """Return the reckoning's beats. They end with a ruler's own result, which so stays in view."""
    entry, view = move
    speeches = _speech(Year(entry.number, seats, view.reckoning), past)
    # A ruler has the new year's news in their report.
    ending = (
        herald.news(view) if viewer is None else own_result(seats, entry, viewer, view.reckoning)
    )
    if not view.reckoning.ride:  # a year with no council has nothing to wait for
        return [[*reckoning.in_full(seats, view.reckoning), *speeches, *ending]]
    shorter_and_shorter: tuple[tuple[Detail, Sequence[Block]], ...] = (
        (Detail.USUAL, speeches),
        (Detail.LESS, speeches),
        (Detail.LESS, []),
        (Detail.LEAST, speeches),
        (Detail.LEAST, []),
    )
    for detail, spoken in shorter_and_shorter:
        (*earlier, last), rows = _told(tuple(seats), view.reckoning, detail)
        if rows + _rows((*spoken, *ending)) <= SHEET_ROWS:
            break
    return [*map(list, earlier), [*last, *spoken, *ending]]


@lru_cache(maxsize=16)  # each ruler at a table is told the same, but for an ending of their own
def _told(
    seats: tuple[Seat, ...], year: Reckoning, detail: Detail
) -> tuple[tuple[tuple[Block, ...], ...], int]:
    """Return the beats that everyone is told, and the rows that they take."""
    told = reckoning.beats(seats, year, detail)
    return tuple(map(tuple, told)), _rows(chain(*told))


def _rows(blocks: Iterable[Block]) -> int:
    """Estimate the rows that these blocks take at 80 columns, which is quicker than a layout."""
    rows = 0
    for block in blocks:
        match block:
            case Prose(spans):
                rows += math.ceil(sum(len(span.text) for span in spans) / ROW_LENGTH)
            case Grid():
                rows += 1 + len(block.rows)
            case Heading():
                rows += 1
    return rows


def _speech(year: Year, past: Callable[[], Sequence[PastYear]]) -> list[Prose]:
    """Return what the computer rulers say. If the journal is damaged, play goes on without it."""
    if any(seat.strength for seat in year.seats):
        with suppress(DeniedError):
            return speech.after([*annals.before(year.reckoning.year, past()), year])
    return []


def own_result(
    seats: Sequence[Seat], entry: Entry, seat: int | None, year: Reckoning
) -> list[Prose]:
    own = results.of(seat, [entry])
    return [told for result in own for told in results.paragraph(seats, result, year)]


def _with_secrets(
    seats: Sequence[Seat], move: Move, seat: int, viewer: int | None, brief: bool
) -> list[Block]:
    """Narrate a move to its own ruler, or to anyone once the game is over."""
    entry, view = move
    ledger = home.ledger(view, seat)
    names = Names(ledger.rules, seats, ledger.italy)
    blocks = narration.narrate(names, [Move(entry, ledger.italy)], viewer, brief)
    for event in entry.events:
        match event:
            case Sealed(_, council) if seat != viewer:
                orders = (
                    f", resolved to {orders_in_words(seats, council)}" if view.has_council else ""
                )
                blocks.append(prose(Span(seats[seat].name, Role.NAME), f" seals the year{orders}."))
            case Sealed(_, council) if view.has_council:
                text = f"You seal {view.year}: you will {orders_in_words(seats, council)}."
                blocks.append(prose(text, hint('"council" reopens it.'), code="sealed"))
            case Sealed():
                blocks.append(prose(f"You seal {view.year}.", code="sealed"))
            case Decided() if view.own:
                text = CouncilTable(seats, view, view.own).decided()
                blocks.append(prose(text, hint('"done" seals it.'), code="decided"))
            case events.Traded(good="land") if view.own:
                worth = roads.land_points(view.cities[seat], view.own.realm)
                blocks.append(prose(worth, code="land_points"))
            case events.Released() | events.RateSet() if view.own:
                blocks.append(prose(appeal.in_words(view, view.own), code="appeal"))
    return blocks


def _progress(seats: Sequence[Seat], view: IntrigueView, seat: int) -> list[Block]:
    if view.phases[seat] is not Phase.SEALED:
        return []
    awaited = series([seats[at].name for at in view.awaited])
    name = Span(seats[seat].name, Role.NAME)
    return [prose(name, f" has sealed. Waiting for {awaited}.", code="rival_sealed")]
