"""Ratings and records."""

from paravia_protocol.blocks import Block, Column, Fact, Facts, Grid, Heading, prose
from paravia_server.hall.accounts import Account
from paravia_server.hall.standings import Standings
from paravia_server.screens.scenes import SCENES
from paravia_server.screens.words import number, some

RECORDS_SHOWN = 5


def scores(standings: Standings) -> list[Block]:
    blocks: list[Block] = [Heading("Ratings, for standard games between people")]
    columns = Column("Player"), Column("Rating", True), Column("Games", True)
    rows = tuple(
        (name, number(round(rating)), number(games)) for name, rating, games in standings.ratings()
    )
    blocks.append(Grid(columns, rows) if rows else prose("No such game has been finished yet."))
    for scene in SCENES.values():
        for board, title in scene.boards.items():
            feats = standings.feats(board, RECORDS_SHOWN)
            rows = tuple((feat.name, scene.feat(feat.scores), feat.code) for feat in feats)
            if rows:
                columns = Column("Player"), Column("Result"), Column("Table", optional=True)
                blocks += Heading(title), Grid(columns, rows)
    return blocks


def profile(standings: Standings, account: Account) -> list[Block]:
    rating = standings.rating(account)
    facts = [
        Fact("Rating", number(round(rating[0])), f"from {some(rating[1], 'game')}")
        if rating
        else Fact("Rating", "none")
    ]
    for game, finished, won in standings.tally(account):
        facts.append(
            Fact(
                SCENES[game].title, number(finished), f"finished, {won} won" if won else "finished"
            )
        )
    records = (
        prose(f"{title}: {scene.feat(feat.scores)}.")
        for scene in SCENES.values()
        for board, title in scene.boards.items()
        if (feat := standings.feat(board, account))
    )
    return [
        Heading(f"{'Lady' if account.profile.lady else 'Sir'} {account.name}"),
        Facts(tuple(facts)),
        *records,
    ]
