"""This module draws ratings, records and a night's seasons."""

from collections.abc import Sequence
from datetime import date

from paravia_protocol.blocks import Block, Column, Grid, Heading, Role, prose
from paravia_server.hall.records.night import Night
from paravia_server.hall.standings.results import (
    FOR_EACH_BEATEN,
    FOR_PLAYING,
    FOR_WINNING,
    LEAST_ROUNDS,
)
from paravia_server.hall.standings.scores import (
    RATED_EDITIONS,
    HighScore,
    MayKnow,
    Scores,
    SeasonGame,
    SeasonScore,
)
from paravia_server.hall.timing import zones
from paravia_server.screens.presenter import PRESENTERS
from paravia_server.screens.words import number, series

RECORDS_SHOWN = 5
RECORD_COLUMNS = Column("Player"), Column("Result"), Column("Table", optional=True)


def tables(scores: Scores, may_know: MayKnow) -> list[Block]:
    def code(feat: HighScore) -> str:
        return feat.code if may_know(feat.code) else "private"

    blocks = [block for edition in RATED_EDITIONS for block in _ratings(scores, edition)]
    for presenter in PRESENTERS.values():
        for board, title in presenter.boards.items():
            if feats := scores.feats(board, RECORDS_SHOWN):
                rows = ((f.name, presenter.feat(f.scores), code(f)) for f in feats)
                blocks += Heading(title), Grid(RECORD_COLUMNS, tuple(rows))
    return blocks


def _ratings(scores: Scores, edition: str) -> list[Block]:
    columns = Column("Player"), Column("Rating", True), Column("Games", True)
    best = scores.ratings(edition)
    rows = tuple((name, number(round(rating)), number(games)) for name, rating, games in best)
    return [
        Heading(f"Ratings, for {edition} games between people"),
        Grid(columns, rows) if rows else prose("No such game has been finished yet."),
    ]


RULE = (
    f"At a table that the night seats, of any size, the winner scores {FOR_WINNING} and the last "
    f"{FOR_PLAYING}, with the others evenly between. Elsewhere a game scores {FOR_PLAYING}, and "
    f"{FOR_EACH_BEATEN} more for each person beaten. Resigning scores none. A game that its owner "
    f"ends early counts after {LEAST_ROUNDS} years."
)
NO_GAMES = prose("No game has counted in this season.", code="no_games")


def points_table(table: Sequence[SeasonScore]) -> Grid:
    columns = Column("Player"), *(Column(label, True) for label in ("Points", "Wins", "Games"))
    return Grid(columns, tuple((name, *(f"{n:g}" for n in figures)) for name, *figures in table))


def season(night: Night, number: int, table: Sequence[SeasonScore]) -> list[Block]:
    return [
        Heading(f"{night.name}, season {number}"),
        points_table(table) if table else NO_GAMES,
        *([prose(RULE)] if number == night.season else []),  # an older one may have had another
        *(prose(f"Season {n} was won by {night.champion(n)}.") for n in range(1, night.season)),
    ]


def chronicle(
    night: Night, number: int, games: Sequence[SeasonGame], zone: str | None
) -> list[Block]:
    def day(time: float) -> date:
        return zones.local(time, zone or night.terms.zone).date()

    def entry(game: SeasonGame) -> Block:
        first, *rest = (f"{name} ({points:g})" for name, points in game.points)
        table = f"table {game.code}" if game.code else "a private table"
        return prose(
            f"{day(game.time)}, {table}: {first}{f', then {series(rest)}' if rest else ''}."
        )

    dated = [(game.time, entry(game)) for game in games] + [
        (won.ended, prose(f"{day(won.began)}: {won.verdict}", role=Role.STRONG, code="evening_won"))
        for won in night.evenings_won
        if won.season == number
    ]
    entries = [block for _, block in sorted(dated, key=lambda each: each[0])] or [NO_GAMES]
    return [Heading(f"{night.name}: the chronicle of season {number}"), *entries]
