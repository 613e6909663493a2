"""The `daily` command plays the day's game, shows its boards, and practises a past day."""

from contextlib import suppress
from datetime import date, datetime
from itertools import product

from paravia_protocol.blocks import Glossary, Page, actions
from paravia_protocol.text import quoted
from paravia_server.hall.records.game import DAILY_GAMES
from paravia_server.hall.standings.daily import DAY, LAST_CALL, WEEK
from paravia_server.screens import daily as screens
from paravia_server.screens.places import Place
from paravia_server.screens.presenter import main_game
from paravia_server.shell.command import Command
from paravia_server.shell.entry import guests
from paravia_server.shell.menus.daily import show_board
from paravia_server.shell.parsing.words import UnreadableError, fold, nearest, starting_with
from paravia_server.shell.rooms.table import return_to
from paravia_server.shell.sessions.session import Session

_WORDS = "board", "week", "practice", "yesterday"
_SYNONYMS = {
    **dict.fromkeys(("scores", "standings", "leaderboard", "results", "result"), "board"),
    **dict.fromkeys(("streak", "share"), "board"),
    **{"practise": "practice", "weekly": "week"},
}
_FILLERS = "game", "play", "the", "for", "of"
_DATE_FORMS = "%Y-%m-%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"


async def daily(session: Session, text: str) -> None:
    games = {
        word: name for name, game in DAILY_GAMES.items() for word in (name, game.terms.edition)
    }
    fillers = *_FILLERS, *main_game().split("-")
    words = [_meant(word) for word in fold(text).split() if word not in fillers]
    game = next((games[word] for word in words if word in games), main_game())
    when = " ".join(word for word in words if word not in (*games, "board", "week", "practice"))
    today = session.hall.daily.today()
    day = _past_day(when, today) if when else today
    if "practice" in words:
        await _practise(session, game, day if when else today - DAY)
    elif "week" in words:
        _show_week(session, game, day)
    elif "board" in words or day != today:
        await show_board(session, game, day)
    else:
        await _play(session, game)


def _meant(word: str) -> str:
    """Return the word of this command that was meant by a synonym, a prefix or a slip."""
    known = {each: each for each in (*_WORDS, *DAILY_GAMES)} | _SYNONYMS
    known |= {alias: name for name, game in DAILY_GAMES.items() for alias in game.aliases}
    begun = {known[each] for each in starting_with(word, known)}
    return begun.pop() if len(begun) == 1 else known.get(nearest(word, known) or "", word)


def _past_day(typed: str, today: date) -> date:
    """Return the day that is named. A weekday, or a date with no year, is the latest such."""
    recent = (today - n * DAY for n in range(WEEK))
    named = {"today": today, "yesterday": today - DAY, "tomorrow": today + DAY}
    named |= {f"{day:%A}".lower(): day for day in recent}
    if len(found := starting_with(typed, named)) == 1:
        return named[found[0]]
    for year, form in product(("", today.year, today.year - 1), _DATE_FORMS):
        with suppress(ValueError):
            day = datetime.strptime(f"{typed} {year}".strip(), form).date()
            if day <= today or not year:
                return day
    examples = f'"board", "week", "yesterday" or a date such as "{today - DAY}"'
    raise UnreadableError("bad_day", f'"daily" cannot read {quoted(typed)}. Try {examples}.')


async def _play(session: Session, game: str) -> None:
    hall = session.hall
    await guests.admit_unnamed(session)
    if table := await hall.daily_tables.take_up(game, session.me):
        await return_to(session, table)
        session.brief_now()  # which would otherwise push the reminder off a board
        record = table.record
        session.put(Page(screens.reminder(record.terms, bool(record.unrated), hall.clock.now())))
    else:
        await show_board(session, game, hall.daily.today())


async def _practise(session: Session, game: str, day: date) -> None:
    session.hall.daily_tables.require_over(game, day)  # before a guest is made for nothing
    await guests.admit_unnamed(session)
    await return_to(session, await session.hall.daily_tables.practise(game, day, session.me))


def _show_week(session: Session, game: str, last: date) -> None:
    session.hall.daily_tables.require_day(last)
    reader = session.account.name if session.account else ""
    back = actions({screens.command(game, "board"): "Today's board"})
    session.show(*screens.week(game, last, session.hall.daily.week(game, last), reader), back)


COMMANDS = (
    Command(
        "daily",
        "[GAME] [WHAT]",
        "today's game, on the same dice for everyone",
        Place.HALL | Place.ENTRANCE | Place.AFTERWARDS,
        daily,
        details=(
            Glossary(
                (
                    ("daily", "play today's game, or go on with it"),
                    ("daily board", "today's results, and yours to paste into a chat"),
                    ("daily week", "the last seven days"),
                    ("daily DAY", "a past day's board, with its winner's replay"),
                    ("daily practice [DAY]", "play a past day, for no record"),
                    ("daily GAME", "the same for another game, with any of those words"),
                ),
                commands=True,
            ),
            "You have one try a day, with no adviser and no plan, and resigning uses it up. The "
            f"day ends at the host's midnight, and a try must be finished by {LAST_CALL}. The "
            f"board's (hard) is the best computer ruler, in your seat. {screens.GUESTS}",
        ),
        whole=True,
        completions=lambda _: (*_WORDS, *(game for game in DAILY_GAMES if game != main_game())),
    ),
)
