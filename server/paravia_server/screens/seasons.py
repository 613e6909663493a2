"""This module draws a night's season and its chronicle."""

from collections.abc import Sequence

from paravia_protocol.blocks import Block, Column, Grid, Heading, prose
from paravia_server.hall.records.night import Night
from paravia_server.hall.scores import SEASON_POINTS, SeasonGame, SeasonScore
from paravia_server.hall.timing import zones
from paravia_server.screens.words import series


def season(night: Night, number: int, table: Sequence[SeasonScore]) -> list[Block]:
    columns = Column("Player"), *(Column(label, True) for label in ("Points", "Wins", "Games"))
    rows = tuple((name, *map(str, figures)) for name, *figures in table)
    return [
        Heading(f"{night.name}, season {number}"),
        Grid(columns, rows) if rows else prose("No game has been finished in this season."),
        prose(f"Places among the people at a table score {series([*map(str, SEASON_POINTS)])}."),
        *(prose(f"Season {n} was won by {night.champion(n)}.") for n in range(1, night.season)),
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
