"""This module draws a player's profile and honours."""

from collections.abc import Mapping
from functools import cache

from paravia_protocol.blocks import (
    Block,
    Chart,
    ChartLine,
    Choice,
    Column,
    Glossary,
    Grid,
    Heading,
    Prose,
    Role,
    Span,
    actions,
    hint,
    prose,
)
from paravia_rules import find
from paravia_server.hall.records.account import Account
from paravia_server.hall.standings.careers import Career, HeldFeat, Result, scores_of
from paravia_server.hall.standings.daily import DailyTally
from paravia_server.screens.presenter import PRESENTERS, Honour
from paravia_server.screens.words import number, sentence, series, some

TALLY_COLUMNS = Column("Game"), *(Column(label, True) for label in ("Finished", "Won", "Rating"))
RIVALS_OFFERED = 3
HONOURS_RULE = (
    "None is earned against an easy computer ruler, in a lesson or a daily game, at a shared "
    "keyboard, or if auto or a regent ended most of your turns."
)


@cache
def boards() -> Mapping[str, str]:
    """Return the game of each board of records."""
    return {board: game for game, presenter in PRESENTERS.items() for board in presenter.boards}


def every_honour() -> dict[str, Honour]:
    groups = (group for presenter in PRESENTERS.values() for group in presenter.honours.values())
    return {name: honour for group in groups for name, honour in group.items()}


def victory(result: Result) -> str:
    """Say how a game was won, in plain words if its result has no scores."""
    presenter, scores = PRESENTERS[result.game], scores_of(result)
    return (scores and presenter.victory(result.edition, scores)) or f"won at {presenter.title}"


def feat(held: HeldFeat) -> str:
    presenter = PRESENTERS[held.result.game]
    return f"{presenter.boards[held.board]}: {presenter.feat(held.scores)}"


def with_replay(reader: Account, game: HeldFeat | Result, text: str, code: str) -> Prose:
    """Return a sentence on a game, with the way to its replay if the reader is sure to have it."""
    # Only someone who stayed to the end has a feat or scores. Anyone else may have been barred.
    result, stayed = (game.result, True) if isinstance(game, HeldFeat) else (game, game.scores)
    if result.listed or (stayed and result.account == reader.id):
        return replayed(text, code, result.code)
    return prose(text, code=code)


def replayed(text: str, code: str, table: str) -> Prose:
    replay = Choice(f"replay {table}", "Replay")
    return prose(text, hint(f'("{replay.command}")'), code=code, offer=replay)


def profile(career: Career, reader: Account) -> list[Block]:
    player = career.account
    return [
        Heading(f"{'Lady' if player.profile.lady else 'Sir'} {player.name}"),
        *_tally(career),
        *map(_daily, career.dailies),
        *_course(career),
        *_rivals(career),
        *_best_games(career, reader),
        _honours_in_brief(career, reader),
    ]


def _tally(career: Career) -> list[Block]:
    ratings = {edition: number(round(rating.now)) for edition, rating in career.ratings.items()}
    rows = [
        (
            f"{PRESENTERS[game].title}, {edition}".removesuffix(", "),
            number(finished),
            number(won) if find(game).seats > 1 else "",
            ratings.get(edition, ""),
        )
        for game, edition, finished, won in career.tally
    ]
    if rows:
        return [Grid(TALLY_COLUMNS, tuple(rows))]
    return [] if career.dailies else [prose("The chronicles record no game.", code="no_games")]


def _daily(tally: DailyTally) -> Block:
    label = Span(f"Daily {PRESENTERS[tally.game].title}: ", Role.STRONG)
    figures = [f"{some(tally.finished, 'day')} finished", f"{number(tally.won)} won"]
    figures += [f"a streak of {number(tally.streak)}"] * bool(tally.streak)
    return prose(label, f"{series(figures)}.", code="daily_tally")


def _course(career: Career) -> list[Block]:
    courses = {e: r.course for e, r in career.ratings.items() if len(r.course) > 1}
    if not courses:
        return []
    games = max(map(len, courses.values()))
    lines = (ChartLine(e, (*c, *[None] * (games - len(c)))) for e, c in courses.items())
    numbers = tuple(range(1, games + 1))
    return [Chart("Rating after each of the latest games", numbers, tuple(lines), "game", True)]


def _rivals(career: Career) -> list[Block]:
    scores = [f"{ahead}-{behind} against {name}" for name, ahead, behind in career.rivals]
    if not scores:
        return []
    label = Span("Games ahead and behind: ", Role.STRONG)
    profiles = {f"profile {name}": name for name, *_ in career.rivals[:RIVALS_OFFERED]}
    return [prose(label, f"{series(scores)}.", code="rivals"), actions(profiles)]


def _best_games(career: Career, reader: Account) -> list[Block]:
    def among(win: Result) -> str:
        return f", among {win.people} people" if win.people > 1 else ""

    games: list[tuple[HeldFeat | Result, str]] = [(held, feat(held)) for held in career.feats]
    games += [(win, sentence(victory(win)) + among(win)) for win in career.wins]
    lines = [with_replay(reader, game, f"{text}.", "best_game") for game, text in games]
    return [Heading("Best games"), *lines] if lines else []


def _honours_in_brief(career: Career, reader: Account) -> Block:
    every = every_honour()
    titles = [honour.title for name, honour in every.items() if name in career.honours]
    whose = "" if career.account.id == reader.id else f" {career.account.name}"
    see = Choice(f"honours{whose}", "See them all")
    return prose(
        Span("Honours: ", Role.STRONG),
        f"{len(titles)} of {len(every)}" + (f", as {series(titles)}." if titles else "."),
        hint(f'"{see.command}" shows what earns each.'),
        code="honours",
        offer=see,
    )


def honours(player: Account, earned: Mapping[str, Result]) -> list[Block]:
    blocks: list[Block] = [Heading(f"The honours of {player.name}")]
    for presenter in PRESENTERS.values():
        for heading, group in presenter.honours.items():
            entries = (
                (honour.title, honour.aim + " (earned)" * (name in earned))
                for name, honour in group.items()
            )
            blocks += prose(f"{heading}:", role=Role.STRONG), Glossary(tuple(entries))
    return [*blocks, prose(HONOURS_RULE, role=Role.FAINT)]
