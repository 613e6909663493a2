"""This module words the daily games: their terms, boards, weeks and the lines to paste."""

from collections.abc import Sequence
from datetime import date

from paravia_protocol.blocks import Block, Column, Grid, Heading, Link, Prose, Role, prose
from paravia_server.hall.audience.views import WaysIn
from paravia_server.hall.records.game import DAILY_GAMES, Terms
from paravia_server.hall.standings.daily import LAST_CALL, WEEK, Standing
from paravia_server.hall.standings.results import FOR_EACH_BEATEN, FOR_PLAYING
from paravia_server.hall.standings.scores import LISTED, SeasonScore
from paravia_server.hall.timing import zones
from paravia_server.hall.timing.durations import roughly
from paravia_server.screens.presenter import PRESENTERS, main_game
from paravia_server.screens.words import ordinal, some

_WEEK_COLUMNS = "Points", "Firsts", "Days"
GUESTS = "A guest's try is shown, but takes no place."


def command(game: str, *words: object) -> str:
    """Return the `daily` command for a game, with these words after it."""
    return " ".join(map(str, ("daily", *[game] * (game != main_game()), *words)))


def path(game: str) -> str:
    """Return the page's address for a game's daily, relative to its root."""
    return command(game).replace(" ", "/")


def short_date(day: date) -> str:
    return f"{day.day} {day:%b}"


def title(game: str, day: date) -> str:
    return f"Daily {PRESENTERS[game].title}, {day:%a} {short_date(day)}"


def rule(game: str) -> Prose:
    return prose(
        f"{DAILY_GAMES[game].aim}. The same dice for everyone, one try, and no adviser. The day "
        f"ends at midnight ({zones.shown(zones.hosts_zone())}), and a try must be finished by "
        f"{LAST_CALL}.",
        code="daily_rule",
    )


def reminder(terms: Terms, is_guests: bool, now: float) -> Prose:
    """Tell someone who begins a try, or returns to it, what it is. A board has one line for it."""
    assert terms.deadline
    hours, seconds = divmod(terms.deadline - now, 3600)
    left = some(hours, "hour") if hours > 0 else roughly(seconds)
    guests = " Guests are not ranked." * is_guests
    text = f"Your one try: {DAILY_GAMES[terms.game].aim}. You have {left}.{guests}"
    return prose(text, code="one_try")


def board(standings: Sequence[Standing], reader: int | None, with_codes: bool) -> Grid:
    def row(each: Standing) -> tuple[str, ...]:
        result = each.result or ("playing" if each.is_playing else "not finished")
        name = each.name if each.account else f"({each.name})"
        return str(each.place or "-"), name, result, *[each.code] * with_codes

    codes = [Column("Table", optional=True)] * with_codes
    columns = Column("#", True), Column("Player"), Column("Result"), *codes
    own = (at for at, each in enumerate(standings) if reader and each.account == reader)
    return Grid(columns, tuple(map(row, standings)), next(own, None))


def to_paste(
    game: str,
    day: date,
    own: Standing,
    par: Standing | None,
    streak: int,
    is_final: bool,
    ways_in: WaysIn,
) -> list[Block]:
    """Return a result as lines for a chat. They tell nothing of what the day brings."""
    when = "of the day" if is_final else "so far"
    place = f"{ordinal(own.place)} {when}" if own.place else ""
    lines = (
        title(game, day),
        f"{own.name}: {own.result}",
        par and f"The computer on hard: {par.result}",
        ", ".join(filter(None, (place, f"{streak} days running" * (streak > 1)))).capitalize(),
    )
    told = tuple(filter(None, lines))
    if ways_in.url:
        return [Link(f"{ways_in.url}/{path(game)}", "To paste into a chat", told)]
    ways = (f"{way}, then: {command(game)}" for way in ways_in.commands[:1])
    paste = (prose(line, code="to_paste") for line in (*told, *ways))
    return [prose("To paste into a chat:", role=Role.STRONG), *paste]


def streak(days: int) -> Prose:
    return prose(f"Your streak: {some(days, 'day')}.", code="streak")


def week(game: str, last: date, scores: Sequence[SeasonScore], reader: str) -> list[Block]:
    columns = Column("#", True), Column("Player"), *(Column(c, True) for c in _WEEK_COLUMNS)
    shown = [(n, s) for n, s in enumerate(scores, 1) if n <= LISTED or s.name == reader]
    rows = tuple(tuple(map(str, (place, *score))) for place, score in shown)
    own = next((at for at, (_, score) in enumerate(shown) if score.name == reader), None)
    return [
        Heading(f"Daily {PRESENTERS[game].title}: the {WEEK} days to {short_date(last)}"),
        Grid(columns, rows, own) if rows else prose("No member has finished one."),
        prose(
            f"A finished try scores {FOR_PLAYING} point, and {FOR_EACH_BEATEN} more for each "
            "member beaten that day."
        ),
    ]
