"""This module draws a game night's next date, lobby, season and chronicle."""

import calendar
from collections.abc import Sequence
from datetime import date

from paravia_protocol.blocks import Block, Column, Grid, Heading, Role, Span, prose
from paravia_server.hall.records.night import Member, Night, Rsvp
from paravia_server.hall.scores import SEASON_POINTS, SeasonGame, SeasonScore
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import duration
from paravia_server.hall.views import Arrangement
from paravia_server.screens import clocks, tables
from paravia_server.screens.words import series

ANSWERS = {Rsvp.YES: "Coming", Rsvp.WATCH: "Watching", Rsvp.NO: "Not coming", None: "No answer"}


def _date(night: Night, zone: str | None) -> str:
    """Return the night's next date in the reader's time zone, or else in the night's own."""
    if night.starts is None:
        return "no date to come"
    zone = zone or night.terms.zone
    at = zones.local(night.starts, zone)
    return f"{at:%A} {at.day} {at:%B}, {at:%H:%M} ({zone})"


def _names(members: Sequence[Member]) -> str:
    return series([member.name for member in members])


def next_date(night: Night, zone: str | None, inside: bool = False) -> list[Block]:
    way = "" if inside else '; type "night"'
    when = f"the lobby is open{way}" if night.lobby else _date(night, zone)
    answers = (
        (word, [m for m in night.members if m.rsvp is rsvp]) for rsvp, word in ANSWERS.items()
    )
    replies = " ".join(f"{word}: {_names(members)}." for word, members in answers if members)
    return [prose(Span(night.name, Role.STRONG), f": {when}."), prose(replies)]


def details(night: Night, zone: str | None) -> list[Block]:
    organiser = night.member(night.organiser)
    blocks: list[Block] = [prose(f'Friends become members with "night join {night.code}".')]
    if night.weekly and night.day:
        weekday = calendar.day_name[date.fromisoformat(night.day).weekday()]
        blocks.append(prose(f"Every {weekday} at {night.hour} ({night.terms.zone})."))
    if night.skipped:
        blocks.append(prose(f"Called off: {series(night.skipped)}.", code="dates_skipped"))
    if organiser:
        blocks.append(prose(f"Organised by {organiser.name}. {tables.description(night.terms)}."))
    return [
        *blocks,
        prose(clocks.expected_length(night.terms)),
        *next_date(night, zone, inside=True),
    ]


def lobby(arranged: Arrangement, seconds: float) -> list[Block]:
    wait = duration(max(60, round(seconds / 60) * 60))
    return [
        prose(f'Seating in {wait}, or when the organiser types "start". As things stand:'),
        *(
            prose(f"Table {table.code} reopens: {series([seat.name for seat in table.seats])}.")
            for table in arranged.reopening
        ),
        *(prose(f"Table {n}: {_names(t) or 'empty'}.") for n, t in enumerate(arranged.tables, 1)),
        *([prose(f"No seat: {_names(arranged.left_over)}.")] if arranged.left_over else []),
    ]


def listing(nights: Sequence[Night], zone: str | None) -> Grid:
    rows = tuple((night.code, night.name, _date(night, zone)) for night in nights)
    return Grid((Column("Code"), Column("Night"), Column("Next")), rows)


def season(night: Night, number: int, table: Sequence[SeasonScore]) -> list[Block]:
    columns = Column("Player"), *(Column(label, True) for label in ("Points", "Wins", "Games"))
    rows = tuple((name, *map(str, figures)) for name, *figures in table)
    return [
        Heading(f"{night.name}, season {number}"),
        Grid(columns, rows) if rows else prose("No game has been finished in this season."),
        prose(f"Places among the people at a table score {series([*map(str, SEASON_POINTS)])}."),
        *(prose(f"Champion of season {n}: {name}.") for n, name in enumerate(night.champions, 1)),
    ]


def chronicle(
    night: Night, number: int, games: Sequence[SeasonGame], zone: str | None
) -> list[Block]:
    def entry(game: SeasonGame) -> Block:
        day = zones.local(game.time, zone or night.terms.zone).date()
        first, *rest = game.names
        table = f"table {game.code}" if game.code else "a private table"
        return prose(f"{day}, {table}: {first}{f', then {series(rest)}' if rest else ''}.")

    entries = [*map(entry, games)] or [prose("No game has been finished in this season.")]
    return [Heading(f"{night.name}: the chronicle of season {number}"), *entries]
