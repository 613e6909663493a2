"""`paravia arena` plays computer rulers against one another, with no server."""

import json
import sys
from collections import Counter
from collections.abc import Iterator, Mapping
from textwrap import fill
from typing import Any

import click

from paravia_rules import GAMES, Setup, Strength, find
from paravia_rules.santa_paravia.intrigue import Intrigue
from paravia_server.arena import ONE_IDEA, figures, play
from paravia_server.arena.contest import SACK_YEAR

MOST_GAMES = 100_000
BAR_COLUMNS = 40
MOST_HISTOGRAM_ROWS = 25


@click.command(epilog=f"\b\nOne-idea rulers:\n{fill(', '.join(ONE_IDEA), break_on_hyphens=False)}")
@click.argument(
    "strategies",
    nargs=-1,
    metavar="[easy|normal|hard]...",
    type=click.Choice([*map(str, Strength), *ONE_IDEA], case_sensitive=False),
)
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=200, show_default=True)
@click.option(
    "--game",
    "name",
    type=click.Choice(sorted({game.name for game in GAMES})),
    help="Needed only without --edition.",
)
@click.option(
    "--edition",
    type=click.Choice([game.edition for game in GAMES]),
    help="By default the game's first: standard, or ahl-1978.",
)
@click.option("--level", type=int, default=1, show_default=True, help="1 to 4 in Santa Paravia.")
@click.option("--seed", type=int, default=0, show_default=True, help="Fixes every game's dice.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def arena(
    strategies: tuple[str, ...],
    games: int,
    name: str | None,
    edition: str | None,
    level: int,
    seed: int,
    as_json: bool,
) -> None:
    """Play seeded games between computer rulers, and count the wins.

    Name a strength for each ruler, as in `paravia arena hard normal normal`; by default every
    seat is normal. The rulers move on a seat after each game. With `--edition intrigue` a ruler may
    also be one of those below, who play as normal does but for one idea.
    """
    try:
        game = find(name or next(g.name for g in GAMES if edition in (None, g.edition)), edition)
        strategies = strategies or (Strength.NORMAL,) * game.seats
        game.check(Setup(len(strategies), level))
    except (LookupError, ValueError) as error:
        raise click.UsageError(str(error)) from error
    if not isinstance(game, Intrigue) and (ideas := [s for s in strategies if s in ONE_IDEA]):
        raise click.UsageError(f"{ideas[0]} plays only with --edition {Intrigue.edition}")

    with click.progressbar(range(games), label="Playing", file=sys.stderr) as numbers:
        results = [play(game, strategies, level, seed, number) for number in numbers]
    report = {
        "game": game.name,
        "edition": game.edition,
        "level": level,
        "strategies": strategies,
        "games": games,
        "seed": seed,
        **figures(game, results),
    }
    click.echo(json.dumps(report, indent=2) if as_json else "\n".join(_tables(report)))


def _tables(report: Mapping[str, Any]) -> Iterator[str]:
    games = report["games"]
    yield "{game} {edition}, level {level}, seed {seed}, games: {games:,}".format_map(report)
    yield f"Rulers: {', '.join(report['strategies'])}"
    yield from _table("Endings", report["endings"], games)
    if "wins_by_seat" in report:
        yield from _table("Wins by strategy", report["wins_by_strategy"], games)
        seats = {str(seat): wins for seat, wins in enumerate(report["wins_by_seat"], 1)}
        yield from _table("Wins by seat", seats, games)
    if report["honours"]:
        yield from _table("Honours", report["honours"], games)
    if contest := report.get("contest"):
        yield from _contest(contest)
    for key, title in (("years_to_crown", "Years to the crown"), ("people", "People at the end")):
        if spread := report.get(key):
            summary = "least {least}, median {median:g}, mean {mean:g}, most {most}"
            yield from _table(f"{title}: {summary.format_map(spread)}", _rows(spread), games)


def _contest(contest: Mapping[str, Any]) -> Iterator[str]:
    yield (
        "\nIn a game: {raids:.1f} raids, {peppone_rides:.1f} rides of Peppone, {sacks:.1f} sacks,"
        "\n  {fiefs_seized:.1f} fiefs seized, {deals:.1f} deals, {warnings:.1f} warnings of a crown"
    ).format_map(contest)
    for key, line in (
        ("half_way_leader_wins", "The leader at half way wins {:.1%}"),
        ("promises_broken", "Promises broken: {:.1%}"),
        ("sack_points", f"A sack in {SACK_YEAR} brings its raider {{:.1f}} points"),
        ("crownings_warned", "Crownings that the council warned of: {:.1%}"),
    ):
        if contest[key] is not None:
            yield line.format(contest[key])
    for key in ("winners_with", "wins_by_character", "wins_by_home_fief"):
        yield f"\n{key.replace('_', ' ').capitalize()}"
        yield from (f"  {label:<16}{share:>7.1%}" for label, share in contest[key].items())


def _rows(spread: Mapping[str, Any]) -> dict[str, int]:
    """Return the histogram with no gaps, and with neighbours merged if it would be too long."""
    counts, least, most = Counter(spread["histogram"]), spread["least"], spread["most"]
    width = (most - least) // MOST_HISTOGRAM_ROWS + 1
    rows = (range(low, low + width) for low in range(least, most + 1, width))
    return {
        f"{row[0]}-{row[-1]}" if width > 1 else str(row[0]): sum(counts[n] for n in row)
        for row in rows
    }


def _table(title: str, counts: Mapping[str, int], games: int) -> Iterator[str]:
    yield f"\n{title}"
    largest = max(1, *counts.values())
    for label, count in counts.items():
        bar = "#" * round(BAR_COLUMNS * count / largest)
        yield f"  {label:<16}{count:>7,} {count / games:>6.1%}  {bar}".rstrip()
